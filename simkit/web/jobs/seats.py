"""Someone's game against the strategies. `private` goes to the server alone, and `shown` on to the page."""

import hashlib
import json
from pathlib import Path
from typing import Any

from simkit.analysis.estimates import Estimate
from simkit.errors import InputError
from simkit.players.learned.weights import read_weights
from simkit.reporting.wording import number, percent
from simkit.runs.execution import DEFAULT_EXECUTION
from simkit.runs.storage.manifest import new_manifest
from simkit.scenario.model import Scenario
from simkit.web.jobs.job import Job
from simkit.web.jobs.tables import ShownMatch
from simkit.web.jobs.training import ADVISER, prepared, seated_as

Players = dict[str, dict[str, Any]]  # by label: the `file` of its weights, and whether it is fully `trained`


class _Game:
    def __init__(self, scenario: Scenario, seat: int) -> None:
        self.match, self.seat, self.moves = ShownMatch(scenario), seat, list[str]()
        self.match.view(seat)  # which refuses a seat that is not at the table

    def go_to(self, moves: list[str]) -> None:
        while self.moves != moves[: len(self.moves)]:
            self.undo()
        for move in moves[len(self.moves) :]:
            self.play(move)

    def play(self, move: str) -> None:
        self.match.play(move)
        self.moves.append(move)

    def undo(self) -> None:
        self.match.undo()
        self.moves.pop()

    def let_the_others_move(self, job: Job) -> None:
        while self.match.to_move not in (None, self.seat):
            job.pause()
            self.moves.append(self.match.step())

    @property
    def own_steps(self) -> list[int]:
        return [step for step, mover in enumerate(self.match.movers()) if mover == self.seat]

    @property
    def log(self) -> list[dict[str, Any]]:
        """Moves that the seat heard nothing of are left out, since even their number may be a secret."""
        own = {step + 1 for step in self.own_steps}
        steps = enumerate(self.match.heard(self.seat))
        return [{"lines": lines, "own": step in own} for step, lines in steps if lines or step in own]

    @property
    def position(self) -> str:
        """Shows up a move that was meant for an earlier position. It rests only on what the seat knows."""
        return hashlib.sha256(json.dumps(self.log).encode()).hexdigest()[:12]


_latest: dict[str, _Game] = {}


def play(
    job: Job, deal: dict[str, Any], players: Players, action: str, move: str = "", position: str = ""
) -> dict[str, Any]:
    game, code = _game(job, deal, players, afresh=action == "again")
    if action == "move":
        if position != game.position or game.match.to_move != game.seat:
            raise InputError("The game has moved on since that move was offered.")
        game.play(move)
    elif action == "undo" and game.own_steps:
        game.go_to(game.moves[: game.own_steps[-1]])
    game.let_the_others_move(job)

    match, seat = game.match, game.seat
    shown = {
        "seat": seat,
        "strategies": list(match.scenario.strategies),
        "stand_ins": any(
            not players[label]["trained"] for label in match.scenario.strategies if label in players
        ),
        "legend": match.legend(),
        "table": match.table_at(match.moves_made, seat),
        "log": game.log,
        "moves": match.choices() if match.to_move == seat else [],
        "position": game.position,
    }
    return {"private": {"moves": game.moves, "code": code}, "shown": shown}


def hint(job: Job, deal: dict[str, Any], players: Players) -> dict[str, Any]:
    game, _ = _game(job, deal, players)
    if game.match.to_move != game.seat:
        raise InputError("It is not your move.")
    adviser = _with_weights(seated_as(deal, ADVISER), players)
    found = game.match.hint(adviser)
    words = number if found.is_score else percent
    better = found.better_than_the_likeliest(adviser.book.game.low_score_wins)
    return {
        "position": game.position,
        "is_score": found.is_score,
        "better": better and better.words,
        "trained": players.get(ADVISER, {}).get("trained", True),
        "moves": [
            {
                "words": move.words,
                "chosen": move.chosen,
                "games": move.games,
                "outcome": move.outcome and str(words(Estimate("", "", "", *move.outcome, move.games))),
            }
            for move in found.moves
        ],
    }


def _game(job: Job, deal: dict[str, Any], players: Players, afresh: bool = False) -> tuple[_Game, str]:
    """At the position that the deal has reached. A game goes on with the same rules, or not at all."""
    scenario = seated_as(deal, deal["strategies"])
    code = new_manifest(scenario).exact_identity
    if deal["code"] not in ("", code) and not afresh:
        raise InputError(
            "The game's files have been edited since this game began. Deal again to play by them."
        )
    key = json.dumps([code, deal["seat"], [players.get(label) for label in scenario.strategies]])
    if key not in _latest:
        scenario = _with_weights(scenario, players)
        prepared(job, scenario)
        _latest.clear()
        _latest[key] = _Game(scenario, deal["seat"])
    _latest[key].go_to([] if afresh else deal["moves"])
    return _latest[key], code


def _with_weights(scenario: Scenario, players: Players) -> Scenario:
    files = {label: Path(players[label]["file"]) for label in scenario.strategies if label in players}
    known = {
        label: read_weights(f.read_bytes(), f, scenario.book, scenario.players) for label, f in files.items()
    }
    return DEFAULT_EXECUTION.coach.seated(scenario, known)
