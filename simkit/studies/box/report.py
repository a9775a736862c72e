"""The report of `box`."""

from simkit.plurals import counted
from simkit.reporting.document import Block, Bullets, Code, Contents, Paragraph, Section, Summary, Table
from simkit.reporting.findings import cut_off_findings
from simkit.reporting.pace import pace_in_words
from simkit.reporting.publishing import Report
from simkit.reporting.sections.estimates import RANGE
from simkit.reporting.wording import percent, printable
from simkit.studies.box.charts import minutes_chart
from simkit.studies.box.estimates import Box, TableFigures
from simkit.studies.box.findings import COUNTS, box_findings
from simkit.studies.box.problems import Label
from simkit.studies.box.real_games import PLAYTESTS, table_name
from simkit.studies.box.wording import duration, pace_lines, rough, rough_row, who_is_favoured
from simkit.studies.shared.reports import study_document
from simkit.studies.shared.stored import StoredStudy

_METHOD = (
    "Each traced game is timed move by move. Moves that all seats make at once count as one. Teaching the "
    "rules, and dealing again between rounds, have no time of their own.",
    "The players to print are the longest unbroken range with no sure problem. The minutes are those of "
    "eight games in ten over that range, rounded as boxes round them.",
)
_FIT_METHOD = (
    "A real game is taken to last a set-up, plus a factor times the simulated play. The intervals allow for "
    "every set-up that the timed games cannot rule out, but not for other groups than those who were timed."
)


class BoxReport(Report):
    """The report on what to print on the box."""

    @property
    def players(self) -> list[int]:
        """The numbers of players to print. Empty if no game was finished."""
        return list(self._contents.facts["players"])

    @property
    def minutes(self) -> tuple[int, int] | None:
        """The least and the most minutes to print."""
        minutes = self._contents.facts["minutes"]
        return minutes and (minutes[0], minutes[1])

    @property
    def pace(self) -> dict[str, float]:
        """The scenario's keys for the pace behind the minutes, fitted to any playtests. `set=` takes them."""
        return dict(self._contents.facts["pace"])


def report_contents(study: StoredStudy) -> Contents:
    box = Box(study)
    label, sheet = Label(box), box.notes.playtests
    *findings, advice = box_findings(box, label)
    cut_off = cut_off_findings((row for table in label.tables for row in table.estimates), COUNTS)
    games = sum(table.run.tally.games for table in box.tables.values())
    document = study_document(
        study,
        kind="For the box",
        title=printable(study.manifest.name),
        subtitle=f"{box.manifest.game.title} · {counted(games, 'simulated game')}",
        findings=[*findings, *cut_off, advice],
        sections=[_counts_section(box, label), *_playtests_section(box)],
        manifests=[box.manifest],
        answer_leads=True,
        method=[*_METHOD, *[_FIT_METHOD] * bool(box.fit)],
        setup_title=f"What was played with {counted(box.manifest.scenario.players, 'player')}?",
    )
    facts = {
        "players": label.players,
        "minutes": label.minutes and list(label.minutes),
        "problems": {str(n): [p.reason for p in found if p.is_sure] for n, found in label.problems.items()}
        | {str(n): [reason] for n, reason in box.refusals.items()},
        "pace": box.pace.settings(),
        "playtests": sheet
        and {**sheet.model_dump(), "contradict_the_simulation": box.agreement.is_contradicted},
    }
    remarks = [printable(f"{sheet.file}: {note}") for note in _notes(box)] if sheet else []
    return Contents(document, box.estimates, facts=facts, summary=Summary(remarks=remarks))


def _counts_section(box: Box, label: Label) -> Section:
    real: dict[int, list[float]] = {}
    for name, minutes in box.real_minutes.items():
        if box.tables[name] in box.counts:
            real[box.tables[name].players] = minutes.tolist()
    timed = [table for table in box.counts if len(table.minutes)]
    blocks: list[Block] = [minutes_chart(timed, label, real)] if timed else []
    has_elimination = any(
        table.row("sitting_out").estimate or table.row("early_out").estimate for table in timed
    )
    rivals = any(table.run.manifest.has_rivals for table in box.counts)
    columns = ["Players", "Typical minutes", "8 games in 10", "Favoured" if rivals else "Result", "Wait"]
    columns += ["Out early", "First one out waits"] * has_elimination
    rows = {table.players: _cells(box, table)[: len(columns) - 1] for table in timed}
    blank = ["\u2013"] * (len(columns) - 1)
    tried = sorted([*label.problems, *box.refusals])
    cells = [[str(n), *rows.get(n, blank), _verdict(n, box, label)] for n in tried]
    marked = frozenset(
        place for place, count in enumerate(tried) if count in label.players and label.is_sound
    )
    blocks.append(Table([*columns, "On the box?"], cells, numeric=False, marked=marked))
    key = "“Wait” is the average time between a player's moves."
    key += " “Out early” is the share of players who are out before their second turn." * has_elimination
    if label.minutes and label.minutes[0] < label.minutes[1]:
        key += f" About {label.share_within:.0%} of games fall within the minutes on the box."
    return Section(COUNTS, "How does it play with each number?", [*blocks, Paragraph(key)], is_open=True)


def _cells(box: Box, table: TableFigures) -> list[str]:
    typical, wait, out = (
        table.row(metric) for metric in ("minutes_median", "wait_seconds", "first_out_minutes")
    )
    return [
        str(rough_row(typical)) if box.fit else rough(typical.estimate),
        " to ".join(dict.fromkeys(rough(table.minutes_at(level)) for level in (0.1, 0.9))),
        who_is_favoured(table, len(box.counts)),
        duration(wait.estimate) if wait.estimate else "none",
        percent(table.row("early_out")).value,
        duration(60 * out.estimate) if out.estimate else "none",
    ]


def _verdict(players: int, box: Box, label: Label) -> str:
    if players in box.refusals:
        return "No: it cannot be dealt"
    sure, doubts = (
        [p.reason for p in label.problems[players] if p.is_sure == wanted] for wanted in (True, False)
    )
    if sure:
        return f"No: {'; '.join(sure)}"
    if players not in (*label.players, *label.also_sound):
        return "No: no game finished"
    if players in label.players:
        return f"Yes, but it may be that {'; '.join(doubts)}" if doubts else "Yes"
    return f"No: it may be that {'; '.join(doubts)}" if doubts else "It works, but outside the range"


def _notes(box: Box) -> list[str]:
    notes = list(box.notes.playtests.notes if box.notes.playtests else ())
    if unmatched := box.unmatched:
        notes.append(
            f"Left out: {counted(len(unmatched), 'game')} at tables with no finished simulated game, "
            f"such as row {unmatched[0].row}."
        )
    return notes


def _playtests_section(box: Box) -> list[Section]:
    if not (sheet := box.notes.playtests):
        return []
    blocks: list[Block] = [Paragraph(f"{printable(sheet.file)} has {counted(len(sheet.games), 'game')}.")]
    if notes := _notes(box):
        blocks.append(Bullets([*map(printable, notes)]))
    if fit := box.fit:
        rows = [
            [table_name(box, name), f"{len(real):,}", rough(real.mean()), shown.value, shown.range]
            for name, real in box.real_minutes.items()
            if (shown := rough_row(box.tables[name].row("minutes_mean")))
        ]
        blocks.append(Table(["Table", "Timed games", "Their average", "Fitted average", RANGE], rows))
        sentence = f"The fitted pace is {pace_in_words(box.pace)}."
        if fit.is_bounded:
            _, least, most = fit.setup_range
            sentence += (
                f" The games would also fit a set-up of {rough(least)} to {rough(most)} minutes, with "
                "quicker or slower moves to match. So the total is surer than its parts."
            )
        blocks += [Paragraph(f"{sentence} For a scenario:"), Code("\n".join(pace_lines(box.pace)))]
    return [Section(PLAYTESTS, "What do the real games say?", blocks)]
