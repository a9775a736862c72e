"""A run for each number of players, and for each other table that was playtested."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from simkit.errors import DealError
from simkit.runs.storage.study_manifest import Notes, Role
from simkit.scenario.axes import cell_label, read_axis
from simkit.scenario.loading import vary
from simkit.scenario.model import Scenario
from simkit.scenario.pace import MOVE_KEYS, Pace
from simkit.scenario.reading.written import Setting
from simkit.scenario.strategies import spec_of
from simkit.studies.box.playtests.records import Playtests
from simkit.studies.shared.efforts import affordable_games
from simkit.studies.shared.request import Request
from simkit.studies.shared.runner import identity, start_study
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.shared.trials import Trial, trial

GAMES_A_TABLE = 40_000
COUNT, PLAYTESTED = "count", "playtested"
_TRACED, _FEWEST_TRACED = 5_000, 200


class BoxNotes(Notes):
    own_players: int = 0  # the scenario's
    seats_are_named: bool = False  # so that no other number of players could be tried
    playtests: Playtests | None = None


def player_counts(base: Scenario, given: int | str | Iterable[int] | None) -> list[int]:
    game = base.book.game
    if given is None:
        return [base.players] if _names_each_seat(base) else [*range(game.min_players, game.max_players + 1)]
    axis = read_axis(Setting("players", [given] if isinstance(given, int) else given, "--players", Path()))
    return sorted(setting.whole_number(game.min_players, game.max_players) for setting in axis.settings)


def _names_each_seat(base: Scenario) -> bool:
    return len(set(base.strategies)) > 1 or len(set(base.roles)) > 1


def _for_any_table(base: Scenario) -> Scenario:
    """Lists that name the same for every seat become that one name, which suits any number of players."""
    if _names_each_seat(base):
        return base
    alike = {"strategies": spec_of(base.lineup[0]), "roles": list(base.roles[:1])}
    return vary(base, {key: value for key, value in alike.items() if key in base.written})


def play_box(base: Scenario, counts: Sequence[int], sheet: Playtests | None, request: Request) -> StoredStudy:
    detail = max(base.detail, _FEWEST_TRACED) if "detail" in base.written else _TRACED
    has_a_pace = any(key in base.written for key in ("seconds_per_turn", *MOVE_KEYS))
    by_move = {} if has_a_pace else {"seconds_per_choice": Pace.seconds_per_choice}
    base = vary(_for_any_table(base), {"detail": detail, **by_move})
    # The scenario's own table goes first: learned players train there, and adapt to the others.
    tables = [(COUNT, {"players": n}) for n in sorted(counts, key=lambda n: abs(n - base.players))]
    tables += [(PLAYTESTED, playtest.table) for playtest in (sheet.games if sheet else ())]
    trials: dict[str, Trial] = {}
    for part, changes in tables:
        if (label := cell_label(changes)) not in trials:
            trials[label] = _trial(base, label, part, changes, request.gives_games)
    if not any(each.scenario for each in trials.values() if each.role.part == COUNT):
        first = next(iter(trials.values()))
        raise DealError(f"none of these tables can be dealt. With {first.label}: {first.refusal}")
    with start_study(request, base.name, {"scenario": identity(base)}, list(trials.values())) as runner:
        notes = runner.notes(BoxNotes)
        notes.own_players, notes.seats_are_named, notes.playtests = (
            base.players,
            _names_each_seat(base),
            sheet,
        )
        for each in trials.values():
            runner.play_trial(each)
    return runner.stored


def _trial(base: Scenario, label: str, part: str, changes: dict[str, Any], games_are_given: bool) -> Trial:
    tried = trial(base, label, Role(part=part), changes)
    tried = replace(tried, optional=changes != {"players": base.players})
    if not tried.scenario:
        return tried
    games = base.games if games_are_given else affordable_games(tried.scenario)
    return tried.with_games(games if part == COUNT else min(games, base.detail))
