"""`skill`: a ladder of stronger and stronger players, and how much the opening deal decides."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from simkit.analysis import luck
from simkit.analysis.detail import detail_estimates
from simkit.analysis.estimates import Estimate, by_metric
from simkit.analysis.headline import headline_estimates
from simkit.analysis.intervals import Interval
from simkit.analysis.sharing import shares_wins, winners_in_a_game
from simkit.players.resampling import why_no_resample
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.stored import StoredRun
from simkit.runs.storage.study_manifest import Variant
from simkit.scenario.model import Scenario
from simkit.scenario.strategies import spec_of
from simkit.studies.stored import StoredStudy
from simkit.studies.trials import Trial, trial
from simkit.studies.workbench import Venue, identity, open_workbench

DEFAULT_GAMES = 100_000
SEARCH_ALLOWANCE = 1.5  # a run with search gets this many times the games, over the worlds at its table
MISTAKES = 0.1
REPLAYS = 10
_WORLDS = {f"search:worlds={worlds}": worlds for worlds in (16, 64, 256)}
_TRACED = 1000  # games, to see whether anybody ever has a choice


@dataclass(frozen=True)
class Match:
    """One `strong` player, with `weak` ones in every other seat."""

    strong: str
    weak: str
    is_step: bool  # of the ladder
    is_against_beginners: bool
    wins: Estimate  # of the games that somebody won
    edge: Estimate
    joint_edge: Interval  # holds together with those of all the other matches
    unwon: int  # finished games that nobody won
    all_win_together: bool
    shared: bool  # whether wins often are
    winners: int | None  # in each game that was won, if that never varied

    @property
    def side_wins(self) -> Estimate | None:
        """How often the strong player is among the winners, where a win is always split the same way."""
        if not self.winners or self.winners == 1:
            return None
        won = self.wins
        estimate, low, high = (min(self.winners * share, 1.0) for share in (won.estimate, won.low, won.high))
        return replace(won, estimate=estimate, low=low, high=high)

    @property
    def beginner_wins(self) -> Estimate:
        won = self.wins
        return Estimate(
            won.variant, "beginner_wins", self.weak, 1 - won.estimate, 1 - won.high, 1 - won.low, won.games
        )


@dataclass(frozen=True)
class Skill:
    """Whatever was played: any part may be missing."""

    manifests: list[Manifest]
    matches: list[Match]
    solo_wins: list[Estimate]  # by rung, in a game for one
    deal_luck: Estimate | None
    luck_strategy: str
    real_choices: Estimate | None
    unfinished: list[Estimate]  # by run
    why_no_search: str | None

    @property
    def players(self) -> int:
        return self.manifests[0].scenario.players

    @property
    def estimates(self) -> list[Estimate]:
        return [
            *(row for match in self.matches for row in (match.edge, match.wins)),
            *(match.beginner_wins for match in self.matches if match.is_against_beginners),
            *self.solo_wins,
            *filter(None, [self.deal_luck]),
            *self.unfinished,
        ]


def skill_trials(scenario: Scenario, games: int = DEFAULT_GAMES) -> list[Trial]:
    """Cheapest first. A role's `worlds` is the search budget at its table: 0 for a cheap run."""
    own, why_no_search = scenario.book.default_strategy, why_no_resample(scenario.book)
    searches = [] if why_no_search else list(_WORLDS)
    rungs = [*dict.fromkeys(["random", own]), *searches]
    trials = [_luck_trial(scenario, games)]
    if scenario.players == 1:
        trials += [_trial(scenario, f"{rung} alone", {"kind": "solo"}, [rung], games, 1) for rung in rungs]
    elif len(rungs) > 1:
        steps = [(strong, weak) for weak, strong in pairwise(rungs)]
        upset = rungs[-1], f"{own}:mistakes={MISTAKES}" if searches and own != "random" else "random"
        for pair in dict.fromkeys([*steps, *((search, own) for search in searches), upset]):
            strong, weak = pair
            role = {"kind": "match", "step": pair in steps, "beginners": pair == upset}
            lineup = [strong, *[weak] * (scenario.players - 1)]
            # Each deal is played once with the strong player in each seat, so that its luck cancels.
            trials.append(_trial(scenario, f"{strong} against {weak}", role, lineup, games, len(lineup)))
    if why_no_search:
        role = {"part": "skill", "kind": "no_search", "worlds": 0}
        trials.append(Trial("search", role, {}, None, why_no_search))
    return sorted(trials, key=lambda planned: planned.role["worlds"])


def _luck_trial(scenario: Scenario, games: int) -> Trial:
    casual = f"{scenario.book.default_strategy}:mistakes={MISTAKES}"
    if own := next((c for c in scenario.lineup if c.agent.slowdown == 1), None):
        casual = spec_of(own, mistakes=max(own.mistakes, MISTAKES))
    return _trial(scenario, "deals replayed", {"kind": "luck"}, [casual], games, REPLAYS, _TRACED)


def _trial(
    base: Scenario,
    label: str,
    role: dict[str, Any],
    lineup: list[str],
    games: int,
    replays: int,
    detail: int = 0,
) -> Trial:
    worlds = sum(_WORLDS.get(spec, 0) for spec in lineup)
    deals = math.ceil((games * SEARCH_ALLOWANCE / worlds if worlds else games) / replays)
    changes = {"strategies": lineup, "rotate": len(lineup) > 1}
    planned = trial(base, label, {"part": "skill", **role, "worlds": worlds}, changes)
    scenario = planned.scenario and replace(
        planned.scenario, games=deals * replays, replays=replays, detail=detail
    )
    return replace(planned, scenario=scenario)


def play_skill(scenario: Scenario, venue: Venue) -> StoredStudy:
    trials = skill_trials(scenario, scenario.games)
    scenarios = [planned.scenario for planned in trials if planned.scenario]
    with open_workbench("skill", scenario.name, {"scenario": identity(scenario)}, venue, scenarios) as bench:
        for planned in trials:
            bench.play_trial(planned)
    return bench.stored


def read_skill(study: StoredStudy) -> Skill:
    variants = [variant for variant in study.manifest.variants if variant.role.get("part") == "skill"]
    played = [(variant, study.run_of(variant)) for variant in variants if variant.folder]
    matches, solos, lucks = (
        [(variant, run) for variant, run in played if variant.role["kind"] == kind]
        for kind in ("match", "solo", "luck")
    )
    replayed = lucks[0][1] if lucks else None
    choices = by_metric(detail_estimates(replayed)).get("real_choices") if replayed else None
    return Skill(
        manifests=[run.manifest for _, run in played],
        matches=[_match(variant, run, len(matches)) for variant, run in matches],
        solo_wins=[by_metric(headline_estimates(run))["strategy_win_share"][0] for _, run in solos],
        deal_luck=_deal_luck(replayed) if replayed else None,
        luck_strategy=replayed.manifest.scenario.strategies[0] if replayed else "",
        real_choices=choices[0] if choices else None,
        unfinished=[
            Estimate(variant.label, "unfinished", "", *luck.cut_off_share(run), run.tally.games)
            for variant, run in played
        ],
        why_no_search=next((v.refusal for v in variants if v.role["kind"] == "no_search"), None),
    )


def _match(variant: Variant, run: StoredRun, comparisons: int) -> Match:
    players, (strong, weak, *_) = run.manifest.scenario.players, run.manifest.scenario.strategies
    wins, games = luck.lone_player_wins(luck.deals_of(run))
    return Match(
        strong,
        weak,
        is_step=variant.role["step"],
        is_against_beginners=variant.role["beginners"],
        wins=Estimate(variant.label, "strategy_win_share", strong, *wins.share(), games),
        edge=Estimate(variant.label, "skill_edge", strong, *luck.skill_edge(wins.share(), players), games),
        joint_edge=luck.skill_edge(wins.share(comparisons), players),
        unwon=run.tally.ends["loss"],
        all_win_together={winners for _, winners in run.tally.outcomes if winners} == {2**players - 1},
        shared=shares_wins(run.tally),
        winners=winners_in_a_game(run.tally),
    )


def _deal_luck(run: StoredRun) -> Estimate:
    share, games = luck.deal_luck(luck.deals_of(run), run.manifest.scenario.players)
    return Estimate(run.manifest.scenario.name, "deal_luck", "", *share, games)
