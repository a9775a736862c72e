import math

import pytest

from simkit.studies.audit.pacing import Batch, Job, Pacer


class Simulator:
    """A clock that only work moves. `load` gives how many times slower it is at each moment."""

    def __init__(self, costs, a_run=0.02, a_reading=0.5, reading_a_game=1e-6, load=lambda now: 1, a_check=0):
        self.a_check = a_check
        self.costs, self.a_run, self.load = costs, a_run, load
        self.a_reading, self.reading_a_game = a_reading, reading_a_game
        self.now, self.games = 0.0, {}

    def work(self, seconds):
        self.now += seconds * self.load(self.now)

    def check(self, label):
        self.work(self.a_check)

    def probe(self, label, seconds):
        cost = self.costs[label] * self.load(self.now)
        self.now += min(max(cost, 0.002), seconds)
        return cost if cost < seconds else None

    def play(self, label, games, until):
        self.work(self.a_run)
        done, chunk = self.games.get(label, 0), math.ceil(0.25 / self.costs[label] / 4) * 4
        while done < games and self.now <= until:
            count = min(chunk, games - done)
            self.work(count * self.costs[label])
            done += count
        self.games[label] = done
        return done

    def read(self):
        self.work(self.a_reading + self.reading_a_game * sum(self.games.values()))
        return dict(self.games)


def spend(seconds, cards=20, search=0.01, most=10**6, **pace):
    costs = {"base": 2e-6, **{f"card {n}": 2e-6 * (1 + n % 3) for n in range(cards)}, "search": search}
    groups = [["base"], list(costs)[1:-1], ["search"]]
    simulator = Simulator(costs, **pace)
    batches = [Batch([Job(label) for label in group], 1, 4, most) for group in groups]
    return simulator, Pacer(batches, simulator, simulator.read, lambda: simulator.now, seconds).spend()


@pytest.mark.parametrize("seconds", [6, 30, 180])
@pytest.mark.parametrize(
    "pace",
    [{}, {"cards": 300}, {"reading_a_game": 1e-5}, {"a_run": 0.2}, {"load": lambda now: 2}],
    ids=["plain", "many runs", "slow reading", "slow disk", "busy"],
)
def test_the_budget_is_kept_within_a_fifth_and_the_last_reading_has_every_game(seconds, pace):
    simulator, reading = spend(seconds, **pace)
    assert 0.8 * seconds <= simulator.now <= 1.2 * seconds
    assert reading == simulator.games


@pytest.mark.parametrize("when", [5, 40, 100, 150])
@pytest.mark.parametrize(("before", "after"), [(1, 2), (4, 1)])
def test_the_budget_is_kept_when_the_machine_halves_its_speed_or_speeds_up(when, before, after):
    simulator, _ = spend(180, load=lambda now: after if now > when else before)
    assert 144 <= simulator.now <= 216


def test_paired_runs_get_equal_games_in_whole_steps():
    _, games = spend(30)
    [equal] = {games[f"card {n}"] for n in range(20)}
    assert equal > 10_000
    assert equal % 4 == games["search"] % 4 == 0


def test_a_run_too_slow_to_afford_is_left_out():
    simulator, games = spend(30, search=100)
    assert "search" not in games
    assert simulator.now <= 36


def test_it_ends_early_once_every_run_has_the_most_games():
    simulator, games = spend(180, most=100)
    assert set(games.values()) == {100}
    assert simulator.now < 10


def test_with_no_time_at_all_the_first_run_is_still_played():
    assert list(spend(0.001)[1]) == ["base"]


@pytest.mark.parametrize("seconds", [10, 20, 40])
def test_every_run_gets_some_games_before_any_gets_many(seconds):
    _, games = spend(seconds, cards=300)
    cards = [count for label, count in games.items() if label.startswith("card")]
    assert 10 < len(cards) < 300
    assert max(cards) < 10_000


@pytest.mark.parametrize("seconds", [10, 60, 180])
def test_the_budget_holds_where_each_run_must_first_be_checked_for_a_second(seconds):
    simulator, games = spend(seconds, cards=100, a_check=1)
    assert 0.8 * seconds < simulator.now < 1.2 * seconds
    assert len(games) > seconds / 4
    assert games["base"] > 10_000
