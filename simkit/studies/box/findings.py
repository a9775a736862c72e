"""What to print, why, how sure that is, and what to do next."""

import math
from collections.abc import Iterator

from simkit.plurals import counted
from simkit.reporting.findings import Finding, next_step
from simkit.reporting.pace import pace_in_words
from simkit.reporting.teams import confounded
from simkit.reporting.wording import capitalised, exact_percent, listed, number, percent, printable, seat_name
from simkit.studies.box.estimates import Box, TableFigures
from simkit.studies.box.problems import Label
from simkit.studies.box.real_games import PLAYTESTS, agreement_findings
from simkit.studies.box.wording import (
    NOTICED,
    counts_in_words,
    duration,
    favourite,
    leading_group,
    pace_lines,
    rough,
    rough_row,
    times_as_often,
)

COUNTS = "counts"
_SURE_ENOUGH = 0.15  # of the minutes, either way
_LONG_OUT = 1  # minutes, from which it is worth a sentence
_OFTEN_OUT = 0.1  # of the players, before their second turn
_MOST_SEATS_NAMED = 2
_STRANGE_PACE = 8  # times the scenario's, or a part that small


def box_findings(box: Box, label: Label) -> list[Finding]:
    findings = [_what_to_print(box, label)]
    if label.tables:
        findings += [*_pace(box, label), *agreement_findings(box), *_who_wins(box, label), *_waiting(label)]
    return [*findings, next_step(" ".join(_advice(box, label)))]


def _what_to_print(box: Box, label: Label) -> Finding:
    points = [
        f"With {counts_in_words(counts)}, {reason}." for reason, counts in _reasons(label, True).items()
    ]
    if box.refusals:
        reason = printable(box.refusals[min(box.refusals)]).rstrip(".")
        points.append(f"It cannot be dealt for {counts_in_words(list(box.refusals))}: {reason}.")
    title = "What goes on the box?"
    if not label.minutes:
        return Finding(
            "There is nothing to print yet, since no game was finished.", None, COUNTS, points, title
        )
    minutes = (
        " to ".join(dict.fromkeys(map(str, label.minutes))) + " minute" + "s" * (label.minutes != (1, 1))
    )
    players = counts_in_words(label.players).replace(" and ", " or " if len(label.players) > 2 else " to ")
    if len(label.players) == 2 and label.players[1] > label.players[0] + 1:
        players = players.replace(" to ", " or ")
    sentence = f"Print “{players}, {minutes}”."
    if not label.is_sound:
        sentence = f"As it stands it would say “{players}, {minutes}”, but it has problems to fix first."
    if not box.fit and box.pace.is_default:
        sentence += " The minutes are a guess until real games are timed."
    elif box.agreement.lengths_differ:
        sentence += " But check the minutes against your own times, which the simulation does not fit."
    if also_sound := [count for count in label.also_sound if not label.problems[count]]:
        points.append(f"It also works with {counts_in_words(also_sound)}.")
    for reason, counts in _reasons(label, False).items():
        if doubted := [count for count in counts if count in label.players]:
            points.append(f"With {counts_in_words(doubted)}, it may be that {reason}; more games would tell.")
    return Finding(sentence, None, COUNTS, points, title)


def _reasons(label: Label, are_sure: bool) -> dict[str, list[int]]:
    reasons: dict[str, list[int]] = {}
    for players, problems in label.problems.items():
        for problem in problems:
            if problem.is_sure == are_sure:
                reasons.setdefault(problem.reason, []).append(players)
    return reasons


def _ends(label: Label, metric: str) -> list[TableFigures]:
    """The tables where it is least and most, by number of players."""
    ranked = sorted(label.tables, key=lambda table: table.row(metric).estimate)
    return sorted({ranked[0], ranked[-1]}, key=lambda table: table.players)


def _with(table: TableFigures) -> str:
    return f"with {counted(table.players, 'player')}"


def _pace(box: Box, label: Label) -> Iterator[Finding]:
    fit, lengths = box.fit, []
    for table in _ends(label, "minutes_median"):
        shown = rough_row(table.row("minutes_median"))
        amount = shown.followed_by(" minutes") if fit and fit.is_bounded else f"{shown.value} minutes"
        lengths.append(f"{amount} {_with(table)}")
    sentence = f"A typical game takes {listed(lengths)}."
    if len({length.partition(" with ")[0] for length in lengths}) < len(lengths):
        sentence = (
            f"A typical game takes {lengths[0].partition(' with ')[0]} with {counts_in_words(label.players)}."
        )
    if not fit:
        sentence += f" That assumes {pace_in_words(box.pace)}, and no time for talk."
    elif fit.is_bounded:
        sentence += f" That rests on {counted(fit.games, 'timed game')}."
    else:
        sentence += " That rests on one timed game, which cannot show how far off it may be."
    points = []
    if fit and not 1 / _STRANGE_PACE < fit.factor < _STRANGE_PACE:
        points.append(f"The games imply {pace_in_words(box.pace)}. Check the sheet's units, and the rules.")
    if odd := box.odd_games:
        rows = listed([f"row {game.row} ({rough(game.minutes or 0)} minutes)" for game in odd[:3]])
        points.append(f"Check {rows}: far from the other games, but counted all the same.")
    yield Finding(sentence, None, PLAYTESTS if fit else COUNTS, points, "How long does it take?")


def _who_wins(box: Box, label: Label) -> Iterator[Finding]:
    manifest, tables = label.tables[-1].run.manifest, len(box.counts)
    rivals = [table for table in label.tables if table.run.manifest.has_rivals]
    if not rivals:
        metric, verb = ("score_mean", "scores") if manifest.is_for_score else ("table_wins", "wins")
        shares = []
        for table in _ends(label, metric):
            row = table.row(metric)
            shown = number(row) if manifest.is_for_score else percent(row).followed_by(" of games")
            shares.append(f"{shown} {_with(table)}")
        yield Finding(f"The table {verb} {listed(shares)}.", None, COUNTS, title="How hard is it?")
        return
    sentences = [*_favoured_groups(rivals, "side" if manifest.game.sides else "role", tables)]
    if manifest.scenario.seats_are_confounded:
        sentences.append(confounded(manifest))
    elif not (sentences and manifest.game.sides):
        sentences.append(_favoured_seats(rivals, tables))
    yield Finding(" ".join(sentences), None, COUNTS, title="Who is favoured?")


def _favoured_groups(rivals: list[TableFigures], column: str, tables: int) -> Iterator[str]:
    noun = column if column == "side" else printable(rivals[0].run.manifest.game.role_noun)
    leads: dict[str, list[tuple[float, int]]] = {}
    for table in rivals:
        if row := leading_group(table, column, tables):
            leads.setdefault(row.of, []).append((row.estimate, table.players))
    for name, found in leads.items():
        counts, most = counts_in_words([players for _, players in found]), f"{max(found)[0]:.0%}"
        amount = most if len(found) == 1 else f"up to {most}"
        yield f"The {noun} “{printable(name)}” wins most with {counts}: {amount} of its games."


def _favoured_seats(rivals: list[TableFigures], tables: int) -> str:
    ahead = {table: seats for table in rivals if (seats := favourite(table, tables))}
    if not ahead:
        gap = max(table.row("seat_gap").high for table in rivals)
        return f"No seat is measurably ahead. Any gap is under {math.ceil(100 * gap)} percentage points."
    table = max(ahead, key=lambda table: times_as_often(*ahead[table]))
    best, worst = ahead[table]
    edge = "an edge" if times_as_often(best, worst) >= NOTICED else "a slight edge"
    favoured: dict[str, list[int]] = {}
    for each, (seat, _) in ahead.items():
        is_last = int(seat.of) == each.players - 1 and len(ahead) > 1
        favoured.setdefault("the last seat" if is_last else seat_name(seat).lower(), []).append(each.players)
    who = [f"{seat} has {edge} with {counts_in_words(counts)}" for seat, counts in favoured.items()]
    if len(who) > _MOST_SEATS_NAMED:
        who = [f"some seat has {edge} with {counts_in_words([each.players for each in ahead])}"]
    where = f"It is largest {_with(table)}, where" if len(ahead) > 1 else "There,"
    return (
        f"{capitalised(listed(who))}. {where} {seat_name(best).lower()} wins {percent(best).value} of games "
        f"and {seat_name(worst).lower()} wins {percent(worst).value}."
    )


def _waiting(label: Label) -> Iterator[Finding]:
    def most(metric: str) -> tuple[TableFigures, float]:
        table = max(label.tables, key=lambda table: table.row(metric).estimate * (table.players > 1))
        return table, table.row(metric).estimate * (table.players > 1)

    sentences = []
    if (found := most("wait_seconds"))[1]:
        sentences.append(f"Players wait about {duration(found[1])} between their moves {_with(found[0])}.")
    if (found := most("first_out_minutes"))[1] >= _LONG_OUT:
        sentences.append(f"The first player out sits for about {duration(60 * found[1])} {_with(found[0])}.")
    if (found := most("early_out"))[1]:
        share = exact_percent(float(f"{found[1]:.2g}"))
        sentences.append(f"Up to {share} of players are out before their second turn, {_with(found[0])}.")
    if sentences:
        yield Finding(" ".join(sentences), None, COUNTS, title="How long do people wait, at worst?")


def _advice(box: Box, label: Label) -> Iterator[str]:
    if not label.tables:
        yield "Raise rules.max_turns, or change the rule that should end the game."
        return
    if reasons := _reasons(label, True):
        reason, counts = max(reasons.items(), key=lambda item: len(item[1]))
        goal = "To widen the range" if label.is_sound else "Before printing anything"
        yield f"{goal}, fix the rules for {counts_in_words(counts)}, where {reason}."
    elif any(
        (seats := favourite(t, len(box.counts))) and times_as_often(*seats) >= NOTICED for t in label.tables
    ):
        yield "To even out the seats, have the rules move the start round the table, or use simkit tune."
    if any(table.players > 1 and table.row("early_out").low > _OFTEN_OUT for table in label.tables):
        yield "Consider a rule that keeps everyone in until their second turn."
    if box.notes.seats_are_named:
        yield "To try other numbers of players, give one strategy and one role for all seats."
    if not (fit := box.fit):
        yield (
            "Before printing the minutes, time ten real games. Put them in a sheet with the columns "
            "players and minutes, and add --playtests FILE."
        )
        return
    if box.agreement.is_contradicted:
        yield "Check that people played by these rules, and try better players with --set strategies=learned."
    if box.agreement.lengths_differ:
        yield "If they did, time the smallest table and the largest, and print what those take."
        return
    vaguest = max(label.tables, key=_doubt)
    if _doubt(vaguest) > _SURE_ENOUGH:
        yield f"To be surer of the minutes, time more games, above all {_with(vaguest)}."
    if fit.is_bounded:
        yield f"For this pace in every report, put {listed(pace_lines(box.pace))} in the scenario."


def _doubt(table: TableFigures) -> float:
    row = table.row("minutes_mean")
    return (row.high - row.low) / 2 / row.estimate
