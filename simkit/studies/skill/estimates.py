"""What each match and the replayed deals show, from the stored runs."""

from dataclasses import dataclass, replace

from simkit.analysis.estimates import Estimate, by_metric
from simkit.analysis.headline import headline_estimates
from simkit.analysis.intervals import Interval
from simkit.analysis.newcomer import Swap
from simkit.analysis.sharing import shares_wins, winners_in_a_game
from simkit.analysis.traced.detail import Detail
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.stored import StoredRun
from simkit.runs.storage.study_manifest import Variant
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.shared.swaps import EXPLOIT, read_swaps
from simkit.studies.skill import luck
from simkit.studies.skill.trials import EXPLOITING, SKILL, SkillRole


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
    rivals: float  # seats, or sides where the game declares them
    by_side: bool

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
    solo_wins: list[
        Estimate
    ]  # by rung, where the table has no rivals; the score, if one player plays for that
    deal_luck: Estimate | None
    luck_strategy: str
    real_choices: Estimate | None
    unfinished: list[Estimate]  # by run
    why_no_search: str | None
    exploits: list[Swap]  # of each of the scenario's strategies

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
            *(swap.gain for swap in self.exploits),
            *self.unfinished,
        ]


def read_skill(study: StoredStudy) -> Skill:
    played = study.played(SKILL)
    no_search = [v.refusal for v in study.variants(SKILL) if SkillRole.of(v.role).kind == "no_search"]
    matches, solos, lucks = (
        [(variant, run) for variant, run in played if SkillRole.of(variant.role).kind == kind]
        for kind in ("match", "solo", "luck")
    )
    replayed = lucks[0][1] if lucks else None
    choices = by_metric(Detail(replayed).ratios()).get("real_choices") if replayed else None
    return Skill(
        manifests=[run.manifest for _, run in played],
        matches=[_match(variant, run, len(matches)) for variant, run in matches],
        solo_wins=[_against_the_game(run) for _, run in solos],
        deal_luck=_deal_luck(replayed) if replayed else None,
        luck_strategy=replayed.manifest.scenario.strategies[0] if replayed else "",
        real_choices=choices[0] if choices else None,
        unfinished=[
            Estimate(variant.label, "unfinished", "", *luck.cut_off_share(run), run.tally.games)
            for variant, run in played
        ],
        why_no_search=next(iter(no_search), None),
        exploits=read_swaps(study, EXPLOITING, EXPLOIT),
    )


def _against_the_game(run: StoredRun) -> Estimate:
    rows = by_metric(headline_estimates(run))
    (wins,) = rows["strategy_win_share"]
    return replace(rows["score_mean"][0], of=wins.of) if run.manifest.is_for_score else wins


def _match(variant: Variant, run: StoredRun, comparisons: int) -> Match:
    players, (strong, weak, *_) = run.manifest.scenario.players, run.manifest.scenario.strategies
    role, rivals, by_side = SkillRole.of(variant.role), luck.rivals_in(run), bool(run.manifest.game.sides)
    wins, games = luck.lone_player_wins(luck.deals_of(run))
    return Match(
        strong,
        weak,
        is_step=role.step,
        is_against_beginners=role.beginners,
        wins=Estimate(variant.label, "strategy_win_share", strong, *wins.share(), games),
        edge=Estimate(variant.label, "skill_edge", strong, *luck.skill_edge(wins.share(), rivals), games),
        joint_edge=luck.skill_edge(wins.share(comparisons), rivals),
        unwon=run.tally.ends["loss"],
        all_win_together={winners for _, winners in run.tally.outcomes if winners} == {2**players - 1},
        shared=shares_wins(run.tally),
        winners=None if by_side else winners_in_a_game(run.tally),
        rivals=rivals,
        by_side=by_side,
    )


def _deal_luck(run: StoredRun) -> Estimate:
    share, games = luck.deal_luck(luck.deals_of(run), run.manifest.scenario.players)
    return Estimate(run.manifest.scenario.name, "deal_luck", "", *share, games)
