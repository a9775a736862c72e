"""The runs of `skill`: a ladder of stronger and stronger players, and deals that are replayed."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Literal

from simkit.players.learned.agent import LEARNED
from simkit.players.resampling.worlds import why_no_resample
from simkit.runs.storage.study_manifest import Role
from simkit.scenario.model import Scenario
from simkit.scenario.strategies import spec_of
from simkit.studies.shared.efforts import NOVICE, can_learn, learned_spec
from simkit.studies.shared.swaps import exploit_trials
from simkit.studies.shared.trials import Trial, trial

SKILL = "skill"  # the part that its runs are in
EXPLOITING = "exploiting"  # and that of the runs which measure `exploit_edge`
LEARNED_IS_SLOWER = 4  # so its runs get this many times fewer games
DEFAULT_GAMES = 100_000
SEARCH_ALLOWANCE = 1.5  # a run with search gets this many times the games, over the worlds at its table
MISTAKES = 0.1
REPLAYS = 10
_WORLDS = {f"search:worlds={worlds}": worlds for worlds in (16, 64, 256)}
_TRACED = 1000  # games, to see whether anybody ever has a choice


class SkillRole(Role):
    kind: Literal["luck", "solo", "match", "no_search"]
    step: bool = False  # of the ladder
    beginners: bool = False
    worlds: int = 0  # searched at its table


def skill_trials(scenario: Scenario, games: int = DEFAULT_GAMES, effort: float = 0) -> list[Trial]:
    """Cheapest first. With no `effort`, no player learns."""
    own, why_no_search = scenario.book.own_strategy, why_no_resample(scenario.book)
    searches = [] if why_no_search else list(_WORLDS)
    rungs = [*dict.fromkeys(["random", own]), *searches]
    trials = [_luck_trial(scenario, games)]
    if (players := scenario.players) == 1 or scenario.book.game.cooperative:
        solo, where = SkillRole(kind="solo"), "alone" if players == 1 else "in every seat"
        trials += [_trial(scenario, f"{rung} {where}", solo, [rung] * players, games, 1) for rung in rungs]
    elif len(rungs) > 1:
        steps = [(strong, weak) for weak, strong in pairwise(rungs)]
        upset = rungs[-1], f"{own}:mistakes={MISTAKES}" if searches and own != "random" else "random"
        for pair in dict.fromkeys([*steps, *((search, own) for search in searches), upset]):
            strong, weak = pair
            role = SkillRole(kind="match", step=pair in steps, beginners=pair == upset)
            lineup = [strong, *[weak] * (scenario.players - 1)]
            # Each deal is played once with the strong player in each seat, so that its luck cancels.
            trials.append(_trial(scenario, f"{strong} against {weak}", role, lineup, games, len(lineup)))
    if effort and can_learn(scenario.book):
        trials += _learned_trials(scenario, games, effort)
    if why_no_search:
        role = SkillRole(part=SKILL, kind="no_search", worlds=0)
        trials.append(Trial("search", role, {}, None, why_no_search))
    return sorted(
        trials, key=lambda planned: SkillRole.of(planned.role).worlds if planned.role.part == SKILL else 0
    )


def _learned_trials(scenario: Scenario, games: int, effort: float) -> Iterator[Trial]:
    own, players, games = scenario.book.own_strategy, scenario.players, -(-games // LEARNED_IS_SLOWER)
    novice, learned = learned_spec(effort / NOVICE), learned_spec(effort)
    if players == 1 or scenario.book.game.cooperative:
        for rung in dict.fromkeys([novice, learned]):
            label = f"{rung} {'alone' if players == 1 else 'in every seat'}"
            yield _trial(scenario, label, SkillRole(kind="solo"), [rung] * players, games, 1)
    else:
        for strong, weak in dict.fromkeys([(novice, own), (learned, novice), (learned, own)]):
            role = SkillRole(kind="match", step=(strong, weak) != (learned, own))
            if strong != weak:
                yield _trial(
                    scenario,
                    f"{strong} against {weak}",
                    role,
                    [strong, *[weak] * (players - 1)],
                    games,
                    players,
                )
    for player in {player.label: player for player in scenario.lineup}.values():
        slower = max(player.agent.slowdown // LEARNED.slowdown, 1)
        yield from exploit_trials(scenario, EXPLOITING, player, effort, -(-games // slower))


def _luck_trial(scenario: Scenario, games: int) -> Trial:
    casual = f"{scenario.book.own_strategy}:mistakes={MISTAKES}"
    if own := next((c for c in scenario.lineup if c.agent.slowdown == 1), None):
        casual = spec_of(own, mistakes=max(own.mistakes, MISTAKES))
    return _trial(scenario, "deals replayed", SkillRole(kind="luck"), [casual], games, REPLAYS, _TRACED)


def _trial(
    base: Scenario, label: str, role: SkillRole, lineup: list[str], games: int, replays: int, detail: int = 0
) -> Trial:
    worlds = sum(_WORLDS.get(spec, 0) for spec in lineup)
    deals = math.ceil((games * SEARCH_ALLOWANCE / worlds if worlds else games) / replays)
    changes = {"strategies": lineup, "rotate": len(set(lineup)) > 1}
    planned = trial(base, label, role.model_copy(update={"part": SKILL, "worlds": worlds}), changes)
    scenario = planned.scenario and replace(
        planned.scenario, games=deals * replays, replays=replays, detail=detail
    )
    return replace(planned, scenario=scenario)
