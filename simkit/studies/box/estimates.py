"""The figures of each table, at the scenario's pace or at the one fitted to the playtests."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from simkit.analysis import intervals
from simkit.analysis.estimates import Estimate, by_metric
from simkit.analysis.headline import QUANTILES, headline_estimates
from simkit.analysis.intervals import Interval
from simkit.analysis.traced.detail import Detail
from simkit.runs.storage.stored import StoredRun
from simkit.scenario.axes import cell_label
from simkit.scenario.pace import MOVE_KEYS, Pace
from simkit.studies.box.playing import COUNT, BoxNotes
from simkit.studies.box.playtests.agreement import (
    Agreement,
    as_simulated,
    chances_of_winners,
    check_winners,
)
from simkit.studies.box.playtests.fitting import Fit, Timings, scattered_quantile
from simkit.studies.box.playtests.records import Playtest
from simkit.studies.box.timing import TimedGames
from simkit.studies.shared.stored import StoredStudy

_ELIMINATION = ("early_out", "sitting_out")
_ODD, _FEWEST_TO_SPOT_ODD = 2.5, 4


class TableFigures:
    """One number of players, with one set of rules."""

    def __init__(self, run: StoredRun, timed: TimedGames, fit: Fit | None) -> None:
        self.run, self.timed, self.fit = run, timed, fit
        self.players, self.name = run.manifest.scenario.players, run.manifest.scenario.name
        self.detail = Detail(run)

    @cached_property
    def minutes(self) -> NDArray[np.float64]:
        """Of each traced game with its set-up, at a table of average pace."""
        if self.fit:
            return self.fit.setup + self.fit.factor * self.timed.minutes
        return self.run.manifest.scenario.setup_minutes + self.timed.minutes

    def minutes_at(self, level: float) -> float:
        return scattered_quantile(self.minutes, self.fit.scatter.estimate if self.fit else 0, level)

    @cached_property
    def estimates(self) -> list[Estimate]:
        headline = headline_estimates(self.run)
        own = [
            Estimate(self.name, metric, "", *figure, games) for metric, figure, games in self.on_the_clock()
        ]
        kept = [row for row in headline if not row.metric.startswith("minutes_")]
        if not self.fit:
            kept += by_metric(headline)["minutes_mean"]
        return [*kept, *own, *(row for row in self.detail.ratios() if row.metric in _ELIMINATION)]

    @cached_property
    def rows(self) -> dict[str, list[Estimate]]:
        return by_metric(self.estimates)

    def row(self, metric: str) -> Estimate:
        return self.rows.get(metric, [Estimate(self.name, metric, "", *intervals.UNKNOWN, 0)])[0]

    def on_the_clock(self) -> Iterator[tuple[str, Interval, int]]:
        fit, play = self.fit, self.timed.minutes
        if not (games := len(play)):
            return
        if fit:
            yield "minutes_mean", fit.mean(play), games
            for name in ("median", "p90"):  # playtests are too few to show the rarest games
                yield f"minutes_{name}", fit.quantile(play, QUANTILES[name]), games
        for name, level in () if fit else QUANTILES.items():
            yield f"minutes_{name}", intervals.quantile(Counter(self.minutes.tolist()), level), games
        factors = fit.factor_range if fit else (1, 1, 1)
        for metric, ratio in (("wait_seconds", self.timed.wait), ("first_out_minutes", self.timed.first_out)):
            mean = ratio.mean() if ratio.games and ratio.estimate else Interval(0.0, 0.0, 0.0)
            scaled = (max(point, 0) and point * factor for point, factor in zip(mean, factors, strict=True))
            yield metric, Interval(*map(float, scaled)), games


class Box:
    def __init__(self, study: StoredStudy) -> None:
        self.notes = BoxNotes.of(study.manifest.notes)
        runs = {variant.label: run for variant, run in study.played()}
        timed = {label: TimedGames(run) for label, run in runs.items()}
        self.manifest = next(iter(runs.values())).manifest
        self.refusals = {v.changes["players"]: v.refusal for v in study.variants(COUNT) if v.refusal}

        self.playtests: dict[str, list[Playtest]] = {}  # by table, where that has simulated games to go by
        self.unmatched: list[Playtest] = []
        for game in self.notes.playtests.games if self.notes.playtests else ():
            label = cell_label(game.table)
            is_matched = label in timed and timed[label].minutes.any()
            (self.playtests.setdefault(label, []) if is_matched else self.unmatched).append(game)
        self.real_minutes = {
            label: np.array(minutes)
            for label, games in sorted(self.playtests.items(), key=lambda item: item[1][0].players)
            if (minutes := [game.minutes for game in games if game.minutes])
        }
        timings = [
            Timings(self.playtests[label][0].players, real, timed[label].minutes)
            for label, real in self.real_minutes.items()
        ]
        self.fit = Fit(timings, self.manifest.scenario.setup_minutes) if timings else None

        self.tables = {label: TableFigures(run, timed[label], self.fit) for label, run in runs.items()}
        counts = (self.tables[variant.label] for variant, _ in study.played(COUNT))
        self.counts = sorted(counts, key=lambda table: table.players)

    @property
    def pace(self) -> Pace:
        """As a scenario would have it. A fitted one keeps three digits."""
        own = self.manifest.scenario.pace
        if not self.fit:
            return own
        keys = MOVE_KEYS if own.is_by_move else ("seconds_per_turn",)
        times = {key: max(float(f"{getattr(own, key) * self.fit.factor:.3g}"), 0.01) for key in keys}
        return replace(own, setup_minutes=round(self.fit.setup, 1), **times)

    @cached_property
    def agreement(self) -> Agreement:
        games = []
        for label, playtests in self.playtests.items():
            run = self.tables[label].run
            chances = chances_of_winners(run)
            games += [(as_simulated(playtest.winner, run), chances) for playtest in playtests]
        return Agreement(self.fit.chance_of_misfit if self.fit else None, check_winners(games))

    @cached_property
    def odd_games(self) -> list[Playtest]:
        """Far longer or shorter than nearly any game should be, judged by the pace of the middle one."""
        ratios = []  # of each game to its table's shortest, typical and longest
        for label, games in self.playtests.items():
            expected = np.quantile(self.tables[label].minutes, [0.01, 0.5, 0.99]).clip(1e-9)
            ratios += [(game, game.minutes / expected) for game in games if game.minutes]
        if len(ratios) < _FEWEST_TO_SPOT_ODD:
            return []
        usual = np.median([ratio[1] for _, ratio in ratios])
        odd = [game for game, ratio in ratios if ratio[0] < usual / _ODD or ratio[2] > usual * _ODD]
        return sorted(odd, key=lambda game: game.row)

    @property
    def estimates(self) -> list[Estimate]:
        others = [table for table in self.tables.values() if table not in self.counts]
        rows = [row for table in (*self.counts, *others) for row in table.estimates]
        if fit := self.fit:
            fitted = {"setup_minutes": fit.setup_range, "pace_factor": fit.factor_range}
            rows += [
                Estimate("playtests", metric, "", *figure, fit.games) for metric, figure in fitted.items()
            ]
        return rows
