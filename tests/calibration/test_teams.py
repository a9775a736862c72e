"""Sides and roles, on outcomes drawn from a list of every possible game. So the truth is exact."""

from collections import Counter
from itertools import combinations, permutations, product

import numpy as np
import pytest

from simkit.analysis.differences import Side, differences
from simkit.analysis.estimates import Estimate, by_metric
from simkit.analysis.headline import team_figures
from simkit.analysis.terms import terms_of
from simkit.engine.results import OWN_COLUMNS, WINNERS, End, Results
from simkit.runs.group_sums import group_sums
from simkit.runs.tally import Tally
from tests.analysis.made_up import manifest_of
from tests.calibration.playing import SEEDS

pytestmark = pytest.mark.slow

GAMES = 1000
ROLES, SIDES = ["a", "b", "c", "d"], ["few", "many"]


class Listed:
    """Each kind of game is (chance, sides, roles, each seat's win)."""

    def __init__(self, kinds, **declared):
        chances, self.sides, self.roles, self.wins = map(np.array, zip(*kinds, strict=True))
        self.chances = chances / chances.sum()
        self.reached = np.cumsum(self.chances)[:-1]
        self.manifest = manifest_of(self.wins.shape[1], GAMES)
        facts = {"roles": ROLES, "game_columns": {}, "seat_columns": {}, **declared}
        self.manifest.game = self.manifest.game.model_copy(update=facts)

    def truth(self):
        rates = {
            ("role_win", name): self.chances @ (self.wins * held).sum(1) / (self.chances @ held.sum(1))
            for role, name in enumerate(ROLES)
            for held in [self.roles == role]
        }
        truth = rates | {("role_gap", ""): np.ptp(list(rates.values()))}
        if self.manifest.game.cooperative:
            return truth | {("table_wins", ""): self.chances @ self.wins[:, 0]}
        for side, name in enumerate(self.manifest.game.sides):
            truth["side_win", name] = self.chances @ (self.wins * (self.sides == side)).max(1)
        return truth

    def played(self, seed):
        kinds = self.reached.searchsorted(np.random.default_rng(seed).random(GAMES))
        games, game = np.zeros((OWN_COLUMNS, GAMES), np.int32), self.manifest.game
        games[WINNERS] = (self.wins[kinds] > 0) @ (1 << np.arange(self.wins.shape[1]))
        seats = np.array([0 * self.sides[kinds], self.sides[kinds], self.roles[kinds]], np.int32)
        results = Results.from_kernel(0, games, seats, [], ["side", "role"], alliance=game.alliance)
        tally = Tally(Counter(End(end).name.lower() for end in results.end.tolist() if end))
        tally.ends["win"] = GAMES - tally.games
        tally.groups = {column: group_sums(results, column) for column in game.groups}
        figures = team_figures(tally, self.manifest, 1)
        rows = [Estimate("", metric, of, *interval, games) for metric, of, interval, games in figures]
        return Side(self.manifest, tally, rows, [lambda: [(0, terms_of(results, self.manifest))]])


def rivals(strength):
    """Three players draw roles with repeats, and one wins."""
    return Listed(
        (weights[winner] / weights.sum(), [0] * 3, roles, np.eye(3)[winner])
        for roles in product(range(4), repeat=3)
        for weights in [1 + strength * (np.array(roles) == 0)]
        for winner in range(3)
    )


def cooperative(strength):
    """Three of the four roles sit at each table, so their results are much alike."""
    return Listed(
        (
            (odds if won else 1 - odds, [0] * 3, roles, [won] * 3)
            for roles in permutations(range(4), 3)
            for odds in [0.5 + 0.3 * strength * (0 in roles)]
            for won in (0.0, 1.0)
        ),
        cooperative=True,
    )


def sided(strength):
    """Two play secretly against three. They may tie, or nobody may win."""
    return Listed(
        (
            (chance, sides, roles, np.where(sides, many, few))
            for pair in combinations(range(5), 2)
            for sides in [[int(seat not in pair) for seat in range(5)]]
            for roles in product(range(4), repeat=5)
            for pull in [
                0.05 * strength * sum(1 - 2 * s for s, r in zip(sides, roles, strict=True) if r == 0)
            ]
            for chance, few, many in [(0.35 + pull, 1, 0), (0.4 - pull, 0, 1), (0.15, 0.5, 0.5), (0.1, 0, 0)]
        ),
        sides=SIDES,
    )


def gaps(found):
    return [by_metric(rows)["role_gap"][0] for rows in found]


@pytest.mark.parametrize("game", [rivals, cooperative, sided])
def test_equal_roles_are_seldom_called_unequal(ledger, game):
    case, listed = f"equal roles, {game.__name__}", game(0)
    found = [listed.played(seed).estimates for seed in SEEDS]
    ledger.false_alarms(case, "a role is ahead", [gap.low > 0 for gap in gaps(found)])
    ledger.coverage(case, found, listed.truth(), {"role_gap"})


@pytest.mark.parametrize("game", [rivals, cooperative, sided])
def test_a_planted_strong_role_is_found(ledger, game):
    case, listed = f"strong role, {game.__name__}", game(2 if game is sided else 1)
    found, truth = [listed.played(seed).estimates for seed in SEEDS], listed.truth()
    strongest = [max(by_metric(rows)["role_win"], key=lambda row: row.estimate) for rows in found]
    named = np.mean([gap.low > 0 and row.of == "a" for gap, row in zip(gaps(found), strongest, strict=True)])
    ledger.note(case, f"found, at a gap of {truth['role_gap', '']:.3f}", f"{named:.2%}")
    ledger.true_size(case, "role_win", [row.estimate for row in strongest], truth["role_win", "a"])
    assert named > 0.9
    ledger.coverage(case, found, truth, {"role_gap"})


def test_paired_differences(ledger):
    base, other = sided(0), sided(1)
    other.manifest.scenario.rules = {"max_turns": 60}
    found = [[d.row for d in differences(base.played(seed), [other.played(seed)])[0]] for seed in SEEDS]
    truth = {key: figure - base.truth()[key] for key, figure in other.truth().items()}
    ledger.coverage("paired, sided", found, truth, {"role_gap"})
