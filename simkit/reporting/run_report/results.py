"""The sections that show who wins a run's games, how long they take and how they end."""

import math
from collections.abc import Sequence

from simkit.analysis.clock import clock_of
from simkit.analysis.estimates import Estimate
from simkit.analysis.intervals import proportion, quantile
from simkit.analysis.winning import win_together
from simkit.plurals import counted
from simkit.reporting.charts import drawing
from simkit.reporting.charts.ranking import ranking
from simkit.reporting.document import Block, Chart, Code, Paragraph, Section, Table
from simkit.reporting.findings import ENDINGS, FAIRNESS, LENGTH, ROLES, SIDES, STRATEGIES, even_share
from simkit.reporting.pace import pace_note
from simkit.reporting.sections.estimates import MOST_BARS, RANGE, Rows, bar_chart, estimate_table
from simkit.reporting.strategy_names import strategy_name
from simkit.reporting.wording import number, percent, printable, seat_name, times
from simkit.runs.storage.manifest import Manifest, Settings
from simkit.runs.tally import Tally

_LONGEST_CHARTED = 0.995
_LENGTHS = {
    "median": "Typical (median)",
    "mean": "Average",
    "p90": "9 in 10 within",
    "p99": "99 in 100 within",
}


def result_sections(manifest: Manifest, tally: Tally, rows: Rows) -> list[Section]:
    scenario, sections = manifest.scenario, []
    if tally.finished:
        if not manifest.has_rivals:
            sections.append(_table(manifest, rows))
        elif manifest.game.sides:
            sections.append(_sides(rows))
        if manifest.game.roles:
            sections.append(_roles(manifest, rows))
        if manifest.has_rivals:
            sections.append(_fairness(manifest, rows))
        if len(rows["strategy_win_share"]) > 1 and manifest.has_rivals:
            sections.append(_strategies(scenario, rows))
        sections.append(_length(manifest, tally, rows))
    if tally.games:
        sections.append(_endings(manifest, tally, rows))
    return sections


def _table(manifest: Manifest, rows: Rows) -> Section:
    wins, solo = rows["table_wins"], manifest.scenario.players == 1
    column, labels = ("Seat", ["Seat 1"]) if solo else ("Who", ["The table"])
    blocks: list[Block] = [
        Paragraph(f"The share of wins in {counted(wins[0].games, 'finished game')}."),
        *bar_chart("win-share", labels, wins, "Share of wins"),
        estimate_table([column, "Share of wins"], labels, wins),
    ]
    if not manifest.is_for_score:
        return Section(FAIRNESS, "How often is it won?", blocks)
    score = estimate_table([column, "Average score"], labels, rows["score_mean"])
    return Section(FAIRNESS, "What does it score?", [score, *(blocks if 0 < wins[0].estimate < 1 else [])])


def _sides(rows: Rows) -> Section:
    text = (
        "The share of finished games that each side wins, of those that it is in. Tied sides split the win."
    )
    return Section(
        SIDES, "Which side wins?", [Paragraph(text), *_rates("side-win", "Side", rows["side_win"])]
    )


def _roles(manifest: Manifest, rows: Rows) -> Section:
    game, noun = manifest.game, printable(manifest.game.role_noun)
    who = "the table" if game.cooperative else "that seat's side" if game.sides else "that seat"
    text = f"For each {noun}: of all the times that a seat has it, how often {who} wins."
    if manifest.scenario.roles_keep_seats and manifest.has_rivals:
        text += f" Each {noun} kept its seat, so a difference may come from either."
    rates = _rates("role-win", noun[:1].upper() + noun[1:], rows["role_win"])
    return Section(ROLES, f"Which {noun} wins?", [Paragraph(text), *rates])


def _rates(chart: str, column: str, rows: Sequence[Estimate]) -> list[Block]:
    seen = [row for row in rows if row.games]
    seen = [seen[n] for n in ranking([row.of for row in seen], seen)]
    labels = [printable(row.of) for row in seen]
    charted = bar_chart(chart, labels, seen, "Games won", ranked=True) if len(seen) <= MOST_BARS else []
    return [*charted, estimate_table([column, "Games won"], labels, seen)]


def _fairness(manifest: Manifest, rows: Rows) -> Section:
    seats, scenario = rows["win_share"], manifest.scenario
    labels = [seat_name(seat) for seat in seats]
    text = f"The share of wins in {counted(seats[0].games, 'finished game')}."
    if manifest.game.sides:
        text += " A side's win counts in full for each of its members, so a fair share is the seats' average."
    else:
        text += " A shared win is split evenly among its winners."
    if not manifest.game.sides and (unwon := rows["nobody_wins"][0]).estimate:
        text += f" Nobody wins {percent(unwon).value} of them, so a fair share is an even part of the rest."
    mixed = len(set(scenario.strategies)) > 1
    if scenario.seats_are_confounded:
        kept = "strategy" if mixed else printable(manifest.game.role_noun)
        text += f" Each seat kept its own {kept}, so a difference may come from either."
    fair = even_share(seats) or None
    blocks: list[Block] = [
        Paragraph(text),
        *bar_chart("win-share", labels, seats, "Share of wins", fair, ranked=False),
    ]
    if scenario.seats_are_confounded:
        labels = [
            f"{seat} ({played})"
            for seat, played in zip(labels, scenario.strategies if mixed else scenario.roles, strict=True)
        ]
    blocks.append(estimate_table(["Seat", "Share of wins"], labels, seats))
    if (ratio := rows["seat_ratio"][0]).low > 1 and math.isfinite(ratio.estimate):
        blocks.append(Paragraph(f"The best seat wins {times(ratio)} as often as the worst."))
    return Section(FAIRNESS, "Does the seat matter?" if manifest.game.groups else "Is it fair?", blocks)


def _strategies(scenario: Settings, rows: Rows) -> Section:
    strategies = rows["strategy_win_share"]
    labels, fair = [row.of for row in strategies], even_share(rows["win_share"])
    seating = (
        "The strategies moved one seat round the table after each game."
        if scenario.rotate
        else "The strategies kept their seats, so these figures include any advantage of the seat."
    )
    blocks: list[Block] = [
        Paragraph(f"The share of wins for one player using each strategy. {seating}"),
        *bar_chart("strategy-win-share", [*map(strategy_name, labels)], strategies, "Share of wins", fair),
        estimate_table(["Strategy", "Share of wins"], labels, strategies),
    ]
    return Section(STRATEGIES, "How do the strategies do?", blocks)


def _length(manifest: Manifest, tally: Tally, rows: Rows) -> Section:
    turns = tally.values["turns", None]
    longest_shown = math.ceil(min(quantile(turns, _LONGEST_CHARTED).high, max(turns)))
    marks = {
        f"{label} {number(row).value}": row.estimate
        for label, row in [("Typical:", rows["turns_median"][0]), ("9 in 10 within", rows["turns_p90"][0])]
        if math.isfinite(row.high - row.low)
    }
    figure = drawing.length_histogram(turns, longest_shown, marks, clock_of(tally, manifest))
    extremes = f"The shortest game took {counted(min(turns), 'turn')} and the longest {max(turns):,}."
    if len(turns) == 1:
        extremes = f"Every finished game took {counted(min(turns), 'turn')}."
    caption = extremes + (" The longest few are off the chart." if max(turns) > longest_shown else "")
    table = [
        [label, *(_bounded(rows[f"{unit}_{name}"][0]) for unit in ("turns", "minutes"))]
        for name, label in _LENGTHS.items()
    ]
    pace = pace_note(manifest.scenario.pace)
    blocks: list[Block] = [
        Paragraph(pace),
        Chart("length", drawing.to_png(figure), f"Histogram of game length. {extremes}", caption),
        Table(["Length", "Turns", "Minutes"], table),
    ]
    if set(tally.values["rounds", None]) - {0, 1}:
        blocks.append(Paragraph(f"Rounds in a game, on average: {number(rows['rounds_mean'][0])}."))
    return Section(LENGTH, "How long is it?", blocks)


def _bounded(row: Estimate) -> str:
    shown = number(row)
    if not math.isfinite(row.high):
        return "too few games"
    return shown.value if row.low == row.high else str(shown)


def _endings(manifest: Manifest, tally: Tally, rows: Rows) -> Section:
    scenario = manifest.scenario
    labels = {"win": "One winner", "shared": "Shared win", "loss": "Nobody won", "turn_cap": "Cut off"}
    if manifest.game.sides:
        labels |= {"win": "One side won", "shared": "Sides tied"}
    elif not manifest.has_rivals or (tally.ends["loss"] and win_together(tally, scenario.players)):
        labels |= {"win": "Won", "shared": "Won together", "loss": "Lost"}
    table = []
    for end, label in labels.items():
        if tally.ends[end] or end == "turn_cap":
            share = percent(Estimate("", end, "", *proportion(tally.ends[end], tally.games), tally.games))
            table.append([label, f"{tally.ends[end]:,}", share.value, share.range])
    cap = counted(scenario.rules["max_turns"], "turn")
    blocks: list[Block] = [
        Paragraph(
            f"A game is cut off when a round reaches {cap}. "
            "Such games are counted here and left out of every other figure."
        ),
        Table(["Ending", "Games", "Share of all games", RANGE], table),
    ]
    if rows["unfinished"][0].estimate:
        blocks += [
            Paragraph("To read a game that was cut off, in the run's folder:"),
            Code("simkit replay . unfinished"),
        ]
    return Section(ENDINGS, "Do games finish?", blocks)
