"""A run's headline in plain sentences. Every run prints them, so imports here stay light."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from simkit.analysis.estimates import Estimate, by_metric
from simkit.analysis.groups import sides_keep_seats
from simkit.analysis.headline import tally_estimates
from simkit.analysis.precision import Precision
from simkit.analysis.sharing import wins_are_shared
from simkit.analysis.verdicts import Tolerance, Verdict, judge, tolerances
from simkit.analysis.winning import games_won, often_unwon, too_few_wins, win_together
from simkit.plurals import counted
from simkit.reporting.judging import judged
from simkit.reporting.pace import at_pace
from simkit.reporting.strategy_names import PlainNames, strategy_name
from simkit.reporting.teams import confounded, roles_in_words, sides_in_words, table_in_words
from simkit.reporting.wording import (
    POINTS,
    adding_up,
    exact_percent,
    limit_percent,
    limit_points,
    listed,
    number,
    percent,
    printable,
    seat_name,
    with_unit,
)
from simkit.runs.storage.manifest import Manifest, Settings
from simkit.runs.tally import Tally
from simkit.scenario.target import DEFAULT_LIMITS

FAIRNESS, STRATEGIES, LENGTH, ENDINGS, METHOD = "fairness", "strategies", "length", "endings", "method"
SIDES, ROLES = "sides", "roles"
NEXT_STEP = "What next?"


@dataclass(frozen=True)
class Finding:
    sentence: str
    verdict: Verdict | None
    section: str  # the anchor of the section that has the evidence
    points: Sequence[str] = ()  # listed under the sentence
    title: str = ""  # in place of the section's, where several findings share a section
    command: str = ""  # that follows the sentence, to be pasted into a shell
    is_warning: bool = False  # the other findings could mislead without it, so it is never folded away

    @property
    def text(self) -> str:
        return " ".join(filter(None, [self.sentence, *self.points, self.command]))

    @property
    def is_next_step(self) -> bool:
        return self.title.startswith("What") and self.title.rstrip("?").endswith(" next")

    def with_names(self, names: PlainNames) -> "Finding":
        sentence, title, *points = map(names.in_text, (self.sentence, self.title, *self.points))
        return replace(self, sentence=sentence, title=title, points=points)

    def to_dict(self) -> dict[str, Any]:
        return {"sentence": self.text, "verdict": self.verdict}


def next_step(sentence: str, command: str = "") -> Finding:
    """What every report's findings end with."""
    return Finding(sentence, None, METHOD, title=NEXT_STEP, command=printable(command))


def headline_findings(manifest: Manifest, estimates: Iterable[Estimate], tally: Tally) -> list[Finding]:
    scenario, rows = manifest.scenario, by_metric(estimates)
    unfinished, seats = rows["unfinished"][0], rows["win_share"]
    findings = []
    if unfinished.games < scenario.games:
        stored = f"{unfinished.games:,} of its {counted(scenario.games, 'game')}"
        findings.append(Finding(f"This run is partial: it holds {stored}.", None, METHOD))
    if seats[0].games:
        games, shared = "finished games" if unfinished.estimate else "games", wins_are_shared(rows)
        winning = list(_who_wins(manifest, rows, tally, games))
        if len(rows["strategy_win_share"]) > 1 and manifest.has_rivals:
            strategies = _strategies(manifest, tally, rows["strategy_win_share"], games, shared)
            winning.insert(bool(manifest.game.sides), strategies)
        findings += winning
        game = "finished game" if unfinished.estimate else "game"
        findings.append(_length(scenario, rows, game, never_varied=len(tally.values["turns", None]) == 1))
    if unfinished.games:
        findings.append(_unfinished(unfinished, tolerances(scenario.targets)["unfinished"]))
    return findings


def _who_wins(
    manifest: Manifest, rows: dict[str, list[Estimate]], tally: Tally, games: str
) -> Iterator[Finding]:
    if not manifest.has_rivals:
        yield Finding(table_in_words(manifest, rows, games), None, FAIRNESS)
    elif manifest.game.sides:
        yield Finding(*sides_in_words(manifest, rows, tally, games), SIDES)
    if manifest.game.roles:
        yield Finding(*roles_in_words(manifest, rows, tally, games), ROLES)
    if manifest.has_rivals and not sides_keep_seats(tally, manifest):
        yield _seats(manifest, rows, tally, games)


def even_share(seats: Sequence[Estimate]) -> float:
    """What each seat would win if all were alike. It is one in n only if every game has one win to share."""
    return sum(seat.estimate for seat in seats) / len(seats)


def _share_of(row: Estimate, games: str) -> str:
    return percent(row).followed_by(f" of {games}")


def _seats(manifest: Manifest, rows: dict[str, list[Estimate]], tally: Tally, games: str) -> Finding:
    scenario = manifest.scenario
    seats, (gap,), (unwon,), shared = (
        rows["win_share"],
        rows["seat_gap"],
        rows["nobody_wins"],
        wins_are_shared(rows),
    )
    points, tolerance = percent(gap, sign=""), tolerances(scenario.targets)[gap.metric]
    if too_few_wins(chain(*rows.values()), tolerance) and judge(gap, tolerance) is not Verdict.MISSED:
        why = "no seat ever won" if unwon.estimate == 1 else "so few games are won"
        return Finding(f"Fairness cannot be judged, since {why}.", Verdict.UNDECIDED, FAIRNESS)
    is_reduced = exact_percent(even_share(seats)) != exact_percent(1 / len(seats))
    is_reduced &= unwon.estimate > 0 and not win_together(tally, scenario.players)
    because = f", since nobody wins {percent(unwon).value}" if is_reduced else ""
    if gap.low > 0:
        worst, *_, best = sorted(seats, key=lambda seat: seat.estimate)
        least, most = adding_up(worst, best, points, is_share=True)
        first, last = seat_name(best), seat_name(worst).lower()
        shares = (
            f"{first}'s share of the win is {most} and {last}'s is {least}"
            if shared
            else f"{first} wins {most} of {games} and {last} wins {least}"
        ) + f"; fair is {exact_percent(even_share(seats))}{because}."
        size = f"The widest gap between seats is {points.followed_by(' percentage points')}"
    else:
        shares = "No seat is measurably ahead."
        size = f"The widest gap between seats could be up to {with_unit(points.high, ' percentage points')}"
    if scenario.seats_are_confounded:
        return Finding(f"{shares} {confounded(manifest)}", None, FAIRNESS)
    verdict, judgement = judged(gap, tolerance, limit_points(tolerance.max))
    if is_reduced and often_unwon(tally) and gap.low > 0:
        among_won = gap.estimate / games_won(tally).estimate
        judgement += (
            f" Among the games that somebody wins, it is about {limit_points(float(f'{among_won:.2g}'))}."
        )
    return Finding(f"{shares} {size}{judgement}", verdict, FAIRNESS)


def _strategies(
    manifest: Manifest, tally: Tally, strategies: Sequence[Estimate], games: str, shared: bool
) -> Finding:
    ranked, scenario = sorted(strategies, key=lambda row: -row.estimate), manifest.scenario
    # Of two strategies, one gains what the other loses, so there is only one comparison.
    joint = tally_estimates(tally, manifest, math.comb(len(ranked), 2))
    best, *others = sorted(by_metric(joint)["strategy_win_share"], key=lambda row: -row.estimate)
    behind = [strategy_name(row.of) for row in others if row.high < best.low]
    lead = "No strategy is measurably ahead"
    if behind:
        margin = ranked[0].estimate - next(row.estimate for row in others if row.high < best.low)
        by = with_unit(f"{100 * margin:.0f}" if margin > 0.01 else f"{100 * margin:.1g}", POINTS)
        lead = f"The strategy {strategy_name(best.of)} is ahead of {behind[0]} by about {by}"
    shares = [
        f"{strategy_name(row.of)} has a share of {percent(row)}"
        if shared
        else f"{strategy_name(row.of)} wins {percent(row) if place else _share_of(row, games)}"
        for place, row in enumerate(ranked)
    ]
    seating = "With seats rotated" if scenario.rotate else "In fixed seats, which may help or hinder them"
    return Finding(f"{lead}. {seating}, a player using {listed(shares)}.", None, STRATEGIES)


def _length(scenario: Settings, rows: dict[str, list[Estimate]], game: str, never_varied: bool) -> Finding:
    turns, minutes, long = (rows[name][0] for name in ("turns_median", "minutes_median", "turns_p90"))
    if not math.isfinite(turns.high - turns.low):
        seen = f"The only {game} took" if turns.games == 1 else f"The {turns.games} {game}s had a median of"
        return Finding(
            f"{seen} {_amount(turns, 'turn')}: too few games to say what is typical.", None, LENGTH
        )
    opening = f"Every {game} took" if never_varied else f"A typical {game} takes"
    sentence = f"{opening} {_amount(turns, 'turn')}"
    if turns.low < turns.high:
        sentence += f" ({number(turns).range})"
    rough = f"{minutes.estimate:,.{int(minutes.estimate < 10 and minutes.high - minutes.low < 2)}f}"
    rough = rough.removesuffix(".0")
    duration = "under a minute" if minutes.estimate < 1 else f"about {rough} minute{'s' * (rough != '1')}"
    sentence += f": {duration} {at_pace(scenario.pace)}."
    if never_varied:
        return Finding(sentence, None, LENGTH)
    if long.high == turns.estimate:
        sentence += " Nine in ten take no more turns than that."
    elif math.isfinite(long.high):
        about = "about " if long.low < long.high else ""
        sentence += f" Nine in ten are over within {about}{_amount(long, 'turn')}."
    return Finding(sentence, None, LENGTH)


def _amount(row: Estimate, unit: str) -> str:
    value = number(row).value
    return f"{value} {unit}{'' if value == '1' else 's'}"


def _unfinished(row: Estimate, tolerance: Tolerance) -> Finding:
    count, share = round(row.estimate * row.games), percent(row)
    if count:
        were = "was" if count == 1 else "were"
        seen = f"{count:,} of {counted(row.games, 'game')} {were} cut off at the turn cap: {share}"
    else:
        seen = f"No game was cut off at the turn cap. In the long run, up to {share.high} might be"
    verdict, judgement = judged(row, tolerance, limit_percent(tolerance.max))
    nothing_else = " With no finished game, nothing else can be measured." if count == row.games else ""
    return Finding(seen + judgement + nothing_else, verdict, ENDINGS)


def precision_findings(precision: Precision | None, estimates: Sequence[Estimate]) -> list[Finding]:
    if precision is None:
        return []
    asked = precision_in_words(precision)
    games = counted(max(row.games for row in estimates), "game")
    if precision.shortfall(estimates) <= 1:
        return [Finding(f"{games} measure {asked}.", Verdict.MET, METHOD)]
    return [Finding(f"The run stopped at {games}, too few to measure {asked}.", Verdict.MISSED, METHOD)]


def precision_in_words(precision: Precision) -> str:
    return listed([f"{metric} to within {width:g}" for metric, width in precision.half_widths.items()])


def cut_off_findings(estimates: Iterable[Estimate], section: str) -> list[Finding]:
    """For a report that does not otherwise open with how many games its figures leave out."""
    rows = [row for row in estimates if row.metric == "unfinished" and row.games]
    worst = max(rows, key=lambda row: row.estimate, default=None)
    if not worst or worst.estimate <= DEFAULT_LIMITS["unfinished"]:
        return []
    if all(row.estimate == 1 for row in rows):
        return [
            Finding("Every game was cut off at the turn cap, so nothing else can be measured.", None, section)
        ]
    where = f" in the worst run ({printable(worst.variant)})" if len(rows) > 1 else ""
    sentence = (
        "Games cut off at the turn cap are left out, which may tilt these figures: "
        f"{percent(worst).value} of the games{where}."
    )
    return [Finding(sentence, None, section, title="Do games finish?", is_warning=True)]
