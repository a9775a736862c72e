"""A run's findings, figures and charts as plain data. All the wording is that of the reports."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from simkit.analysis import intervals
from simkit.analysis.differences import Change, Side, differences
from simkit.analysis.estimates import Estimate, by_metric, estimates_json
from simkit.analysis.groups import sides_keep_seats
from simkit.analysis.headline import headline_estimates
from simkit.analysis.terms import row_terms
from simkit.api.running import run_findings
from simkit.reporting.findings import even_share
from simkit.reporting.metric_names import metric_name, shown, spaced
from simkit.reporting.sections.changes import change_table
from simkit.reporting.sections.setup import caveat
from simkit.reporting.sections.untested import NOT_TESTED
from simkit.reporting.wording import exact_percent, percent, seat_name
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.stored import StoredRun
from simkit.web.jobs.goals import verdicts
from simkit.web.jobs.live_run import LiveRun

Rows = Mapping[str, Sequence[Estimate]]

_HEADLINE = ("seat_gap", "role_gap", "table_wins", "side_win", "minutes_median", "unfinished")
_MOST_TILES, _MOST_BARS = 4, 24


def figures_of(run: LiveRun, pinned: StoredRun | None) -> dict[str, Any]:
    manifest, estimates = run.manifest, headline_estimates(run)
    if pinned and run.tally.games < min(pinned.tally.games, run.scenario.games):
        pinned = pinned.first_games(run.tally.games)  # the same deals, so that most of the noise cancels
    rows, before = by_metric(estimates), by_metric(headline_estimates(pinned) if pinned else ())
    if pinned and pinned.manifest.scenario.players != manifest.scenario.players:
        before = {
            metric: found for metric, found in before.items() if metric != "win_share"
        }  # of another table
    headline = _headline(run, rows)
    return {
        "games": run.tally.games,
        "findings": [
            asdict(each) | {"is_warning": each.is_warning or each.title == NOT_TESTED}
            for each in run_findings(run, estimates)
            if not each.is_next_step
        ],
        "caveat": caveat(manifest),
        "verdicts": verdicts(run.scenario, run),
        "tiles": [_figure(row, manifest, before) for row in headline],
        "shares": list(_share_charts(run, rows, before)),
        "length": _length_chart(run, pinned),
        "estimates": [_figure(row, manifest, before) for row in estimates if row.games],
        "examples": run.tally.examples(),
        "changes": pinned and _changes(pinned, run.with_rows(), [row.metric for row in headline]),
    }


def _figure(row: Estimate, manifest: Manifest, before: Rows) -> dict[str, Any]:
    words = shown(row)
    earlier = next((each for each in before.get(row.metric, ()) if each.of == row.of and each.games), None)
    return {
        **estimates_json([row])[0],
        "name": metric_name(row, manifest.game),
        "value": words.value,
        "range": words.range,
        "pinned": earlier
        and {
            **estimates_json([earlier])[0],
            "value": str(shown(earlier).value),
            "range": shown(earlier).range,
        },
    }


def _headline(run: StoredRun, rows: Rows) -> list[Estimate]:
    manifest = run.manifest
    metrics = [*_HEADLINE[:-1], "turns_median", "unfinished"]
    if manifest.game.sides or manifest.scenario.seats_are_confounded:
        metrics.remove("seat_gap")
    if manifest.game.sides:
        metrics.remove("role_gap")
    if manifest.is_for_score:
        metrics[metrics.index("table_wins")] = "score_mean"
    found = [row for metric in metrics for row in rows.get(metric, ()) if row.games]
    if len(found) > _MOST_TILES:
        found = [row for row in found if row.metric != "turns_median"]
    return [*found[: _MOST_TILES - 1], found[-1]] if len(found) > _MOST_TILES else found


def _share_charts(run: StoredRun, rows: Rows, before: Rows) -> Iterator[dict[str, Any]]:
    manifest = run.manifest
    noun = manifest.game.role_noun
    titles = {
        "table_wins": "How often the players win",
        "side_win": "Wins by side",
        "strategy_win_share": "Wins by strategy" * (len(rows["strategy_win_share"]) > 1),
        "role_win": f"Wins by {noun}",
        "win_share": "Wins by seat" * (manifest.has_rivals and not sides_keep_seats(run.tally, manifest)),
    }
    for metric, title in titles.items():
        if title and (measured := [row for row in rows.get(metric, ()) if row.games]):
            is_seats = metric == "win_share"
            fair = even_share(rows["win_share"]) if is_seats or metric == "strategy_win_share" else None
            yield {
                "metric": metric,
                "title": title,
                "games": run.tally.finished,
                "fair": fair and {"share": fair, "text": exact_percent(fair)},
                "rows": [
                    _figure(row, manifest, before)
                    | {"label": seat_name(row) if is_seats else spaced(row.of) or "Won"}
                    for row in measured
                ],
            }


def _length_chart(run: StoredRun, pinned: StoredRun | None) -> dict[str, Any] | None:
    """The last bar holds the longest hundredth of the games, which would otherwise squash the rest."""
    if not run.tally.finished:
        return None
    runs = [each for each in (run, pinned) if each and each.tally.finished]
    lengths = [each.tally.values["turns", None] for each in runs]
    shortest = min(min(each) for each in lengths)
    long = max(int(intervals.quantile(each, 0.99).estimate) for each in lengths)
    width = _round_width((long - shortest + 1) / _MOST_BARS)
    starts = range(shortest // width * width, long + 1, width)

    def bars(turns: Mapping[int, int]) -> list[dict[str, Any]]:
        counts, games = Counter[int](), sum(turns.values())
        for length, count in turns.items():
            counts[min(length // width * width, starts[-1])] += count
        shares = [Estimate("", "", str(at), *intervals.proportion(counts[at], games), games) for at in starts]
        return [{**estimates_json([share])[0], "text": str(percent(share))} for share in shares]

    return {
        "games": run.tally.finished,
        "start": starts[0],
        "width": width,
        "is_open_ended": max(max(each) for each in lengths) >= starts[-1] + width,
        "bars": bars(lengths[0]),
        "pinned": bars(lengths[1]) if len(lengths) > 1 else None,
    }


def _round_width(least: float) -> int:
    size = 10 ** max(0, math.floor(math.log10(least)))
    return next(size * factor for factor in (1, 2, 5, 10) if size * factor >= least)


def _changes(pinned: StoredRun, run: StoredRun, main: Sequence[str]) -> dict[str, Any]:
    base, other = (
        Side(r.manifest, r.tally, headline_estimates(r), [partial(row_terms, r)]) for r in (pinned, run)
    )
    [found] = differences(base, [other])
    found.sort(key=lambda each: (*main, each.row.metric).index(each.row.metric))
    table = change_table(found, run.manifest.game)
    return {
        "is_same": pinned.manifest.exact_identity == run.manifest.exact_identity,
        "games": pinned.tally.games,
        "rows": [
            {
                "cells": cells,
                "changed": each.change is Change.CHANGED,
                "is_main": each.row.metric in main,
            }
            for cells, each in zip(table.rows, found, strict=True)
        ],
    }
