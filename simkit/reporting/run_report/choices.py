"""Do people get to play, and what do they do?"""

from simkit.analysis.estimates import Estimate
from simkit.plurals import counted
from simkit.reporting.document import Block, Details, Paragraph, Section, Table
from simkit.reporting.findings import Finding
from simkit.reporting.metric_names import metric_name, move_name
from simkit.reporting.sections.estimates import MOST_BARS, WHISKERS, Rows, bar_chart, estimate_table
from simkit.reporting.wording import listed, number, percent
from simkit.runs.storage.manifest import Manifest

_PLAY = "play"
_BAR_LABELS = {
    "real_choices": "Moves with a choice",
    "sitting_out": "Time spent out",
    "early_out": "Out early",
}


def play_findings(manifest: Manifest, rows: Rows) -> list[Finding]:
    if not _has_moves(rows):
        return []
    choices, out = rows["real_choices"][0], elimination(manifest, rows)
    sentence = f"{percent(choices)} of moves offer a choice."
    if choices.estimate in (0, 1):
        which = "Every" if choices.estimate else "No"
        sentence = f"{which} move in {counted(choices.games, 'game')} offered a choice."
    if sitting := out.get("sitting_out"):
        sentence += f" The average player spends {percent(sitting)} of the game knocked out."
    if early := out.get("early_out"):
        sentence += f" {percent(early)} of players are out before their second turn."
    return [Finding(sentence, None, _PLAY)]


def _has_moves(rows: Rows) -> bool:
    return any(row.games for row in rows.get("real_choices", ()))


def elimination(manifest: Manifest, rows: Rows) -> dict[str, Estimate]:
    """The figures about being knocked out, where that happens and leaves others playing."""
    metrics = ("sitting_out", "early_out") if manifest.scenario.players > 1 else ()
    return {metric: row for metric in metrics for row in rows.get(metric, ()) if row.estimate > 0}


def play_sections(manifest: Manifest, rows: Rows) -> list[Section]:
    if not _has_moves(rows):
        return []
    choices = rows["real_choices"][0]
    shares = [choices, *elimination(manifest, rows).values()]
    figures = [choices, *rows["choices_mean"], *shares[1:]]
    text = "A move offers a choice when more than one option is legal, however obvious the best one is."
    if not choices.estimate:
        text = "Every move seen was forced, so the players' skill had no say in these games."
        shares, figures = shares[1:], shares[1:]
    blocks: list[Block] = [Paragraph(text)]
    if len(shares) > 1:
        blocks += bar_chart("play", [_BAR_LABELS[row.metric] for row in shares], shares, "Share")
    if figures:
        labels = [metric_name(row, manifest.game) for row in figures]
        blocks.append(estimate_table(["Figure", "Average"], labels, figures))
    return [Section(_PLAY, "Do people get to play?", blocks), *_moves(manifest, rows)]


def _moves(manifest: Manifest, rows: Rows) -> list[Section]:
    chosen = {row.of: row for row in rows["move_chosen"] if row.games}
    uses = sorted((row for row in rows["move_use"] if row.of in chosen), key=lambda row: -row.estimate)
    if len(uses) < 2:
        return []
    names = {row.of: move_name(row.of, manifest.game) for row in uses}
    text = "What these strategies do, which need not be what is best."
    if unused := [names[row.of] for row in uses if not row.estimate]:
        text += f" Legal at times, but never chosen: {listed(unused)}."
    charted = [row for row in uses if row.estimate][:MOST_BARS]
    caption = WHISKERS if len(charted) == len(uses) - len(unused) else f"The commonest moves. {WHISKERS}"
    table = [[names[row.of], str(number(row)), str(percent(chosen[row.of]))] for row in uses]
    blocks: list[Block] = [
        Paragraph(text),
        *bar_chart("move-use", [names[row.of] for row in charted], charted, "Uses in a game", None, caption),
        Details("Every kind of move", [Table(["Move", "Uses in a game", "Chosen when legal"], table)]),
    ]
    return [Section("moves", "Which moves get made?", blocks)]
