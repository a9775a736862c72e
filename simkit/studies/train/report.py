"""The report of a training: how strong the player is, whether it has settled, and how it plays."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from matplotlib.figure import Figure

from simkit.analysis.estimates import Estimate
from simkit.analysis.headline import headline_estimates
from simkit.analysis.newcomer import Swap
from simkit.players.learned.training import STAGES
from simkit.plurals import counted
from simkit.reporting.charts import drawing
from simkit.reporting.document import Block, Chart, Code, Contents, Paragraph, Section, Summary, Table
from simkit.reporting.findings import Finding, cut_off_findings, next_step
from simkit.reporting.metric_names import move_name
from simkit.reporting.publishing import Report
from simkit.reporting.sections.estimates import RANGE, WHISKERS
from simkit.reporting.wording import exact_percent, number, percent, printable
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.study_manifest import StudyManifest
from simkit.shell import command_line
from simkit.studies.shared.commands import on_the_scenario
from simkit.studies.shared.reports import study_document
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.shared.swaps import (
    EXPLOIT,
    exploit_sentence,
    gain_in_words,
    is_small,
    payoff_in_words,
    read_swaps,
)
from simkit.studies.train.habits import Habit
from simkit.studies.train.playing import CURVE, EARLIER, TRAIN, YARDSTICK, TrainingNotes

_STRENGTH, _SETTLED, _HABITS = "strength", "settled", "habits"
_MOST_TOLD, _FEWEST_TIMES = 4, 20
_GOALS = {"win": "to win", "score": "for its score", "not_last": "not to come last"}
_METHOD = (
    "In a match, the player takes one seat among others, and the seats rotate. It is compared with the "
    "player whose seat it took, on the same deals. Where nobody is a rival, it takes every seat.",
    "The earlier stages of a player are also more random by design, since it explores most at the start.",
    "What a fresh player gains is a lower bound: the true best reply may gain more.",
)


class TrainingReport(Report):
    """The report of a training, with the player that it made."""

    @property
    def weights(self) -> Path:
        """The file that holds the player."""
        return Path(self._contents.facts["weights"])

    @property
    def strategy(self) -> str:
        """What to write in `strategies` to seat the player."""
        return self._contents.facts["strategy"]


def report_contents(study: StoredStudy) -> Contents:
    notes, runs = TrainingNotes.of(study.manifest.notes), [run for _, run in study.played()]
    first = runs[0].manifest
    yardsticks, curve, earlier, exploits = (
        read_swaps(study, TRAIN, p) for p in (YARDSTICK, CURVE, EARLIER, EXPLOIT)
    )
    unfinished = [row for run in runs for row in headline_estimates(run) if row.metric == "unfinished"]
    strategy = f"learned:file={quote(notes.weights, safe='/:~ ' + chr(92))}"
    findings = [Finding(_strength(swap, first), None, _STRENGTH) for swap in yardsticks[:1]]
    if not notes.decisions:
        findings = [
            Finding("No player ever has a choice of moves, so there was nothing to learn.", None, _STRENGTH)
        ]
    else:
        findings += [
            Finding(exploit_sentence(swap), None, _SETTLED, title="Can it be outplayed?") for swap in exploits
        ]
        findings += [
            Finding(_earlier_self(swap), None, _SETTLED, title="Would more training help?")
            for swap in earlier
        ]
        if notes.compared:
            findings.append(Finding(_habits_opening(notes), None, _HABITS, _habits(notes, first)))
    game = first.game.file or first.game.name
    name = first.game.title if study.manifest.name == first.game.name else study.manifest.name
    setting = ["--set", f"strategies={strategy}"]
    use = command_line(["simkit", "run", game, *setting])
    trained = (
        f"It trained on {counted(notes.decisions, 'decision')}, playing {_GOALS.get(notes.goal, notes.goal)}."
    )
    sections = [
        Section(
            _STRENGTH,
            "How strong is it?",
            [Paragraph(trained), *_matches(yardsticks), Paragraph("To seat it:"), Code(use)],
        ),
        Section(
            _SETTLED,
            "Has it settled?",
            [*_curve([*curve, *yardsticks[:1]], notes), *_matches([*earlier, *exploits])],
        ),
        Section(_HABITS, "What does it do differently?", _habit_blocks(notes, first)),
    ]
    document = study_document(
        study,
        kind="Training",
        title=f"A player for {printable(name)}",
        subtitle=f"{counted(first.scenario.players, 'player')} · {counted(notes.decisions, 'decision')}",
        findings=[
            *(findings or [Finding("No match has been played yet.", None, _STRENGTH)]),
            *cut_off_findings(unfinished, _STRENGTH),
            _next_step(notes, yardsticks, study.manifest, strategy),
        ],
        sections=sections,
        manifests=[first],
        method=_METHOD,
        speaks_of_training=True,
    )
    swaps = [*yardsticks, *curve, *earlier, *exploits]
    estimates = [row for swap in swaps for row in (swap.newcomer, swap.gain)]
    estimates += {swap.replaced.variant: swap.replaced for swap in swaps}.values()
    facts = {"weights": notes.weights, "strategy": strategy, "decisions": notes.decisions, "goal": notes.goal}
    summary = Summary(
        trained,
        [f"The player is in {notes.weights}. To seat it, add: {command_line(setting)}"],
    )
    return Contents(document, [*estimates, *unfinished], facts=facts, summary=summary)


def _next_step(
    notes: TrainingNotes, yardsticks: Sequence[Swap], study: StudyManifest, strategy: str
) -> Finding:
    if not notes.decisions:
        return next_step("Use any player you like: they all play this game alike.")
    if any(swap.gain.high < 0 for swap in yardsticks):
        return next_step("Do not rely on this player. Train again with a larger --effort.")
    sentence = "See whether the game is still fair when everyone plays like this."
    return next_step(sentence, on_the_scenario(study, "run", {"strategies": strategy}))


def _strength(swap: Swap, manifest: Manifest) -> str:
    other, gain = printable(swap.replaced.of), swap.gain
    if not gain.games:
        return f"No game against {other} finished."
    verdict = (
        "stronger than"
        if gain.low > 0
        else "weaker than"
        if gain.high < 0
        else "not measurably different from"
    )
    where = f"Among {other} players it" if manifest.has_rivals else "It"
    theirs = (number if swap.is_for_score else percent)(swap.replaced).value
    lower = " A lower score is better." * (swap.is_for_score and manifest.game.low_score_wins)
    return (
        f"The player is {verdict} {other}. {where} {payoff_in_words(swap.newcomer)}, "
        f"where {other} in its place {'scores' if swap.is_for_score else 'wins'} {theirs}.{lower}"
    )


def _earlier_self(swap: Swap) -> str:
    if swap.gain.low > 0 and not is_small(swap.gain.low, swap):
        return (
            f"It was still improving: it gains {gain_in_words(swap)} over itself as it was halfway. "
            "A larger --effort should make it stronger."
        )
    if swap.gain.high < 0:
        return f"It lost ground after halfway: {gain_in_words(swap)}."
    if is_small(swap.gain.high, swap):
        return f"It changed little in the second half of its training: by {gain_in_words(swap)}."
    return (
        f"Over itself as it was halfway, it gains {gain_in_words(swap)}. A larger --effort may add a little."
    )


def _matches(swaps: Sequence[Swap]) -> list[Block]:
    if not swaps:
        return []
    show = number if swaps[0].is_for_score else percent
    rows = [
        [
            printable(swap.newcomer.variant),
            show(swap.newcomer).value,
            show(swap.newcomer).range,
            show(swap.replaced).value,
        ]
        for swap in swaps
    ]
    return [
        Table(["Match", "Score" if swaps[0].is_for_score else "Wins", RANGE, "The player it replaced"], rows)
    ]


def _curve(swaps: Sequence[Swap], notes: TrainingNotes) -> Iterator[Block]:
    if len(swaps) != len(STAGES) + 1 or not all(
        swap.newcomer.high - swap.newcomer.low < float("inf") and swap.gain.games for swap in swaps
    ):
        return
    rows, show = [swap.newcomer for swap in swaps], number if swaps[0].is_for_score else percent
    shares = [*STAGES.values(), 1.0]
    figure = _learning_curve(shares, rows, swaps[-1].replaced, swaps[0].is_for_score)
    values = "; ".join(
        f"at {exact_percent(share)}: {show(row)}" for share, row in zip(shares, rows, strict=True)
    )
    caption = f"How it does against {printable(notes.yardstick)} as it trains. {WHISKERS}"
    yield Chart("learning-curve", drawing.to_png(figure), f"Learning curve. {values}.", caption)


def _learning_curve(
    shares: Sequence[float], rows: Sequence[Estimate], level: Estimate, for_score: bool
) -> Figure:
    figure, axes = drawing.canvas(3.5)
    values = [row.estimate for row in rows]
    reach = [[row.estimate - row.low for row in rows], [row.high - row.estimate for row in rows]]
    axes.plot(shares, values, color=drawing.BAR, linewidth=2.5, marker="o", markersize=7, label="Learned")
    axes.errorbar(shares, values, yerr=reach, fmt="none", ecolor=drawing.INK, capsize=3.5, zorder=3)
    axes.axhline(level.estimate, color=drawing.REFERENCE, linestyle="--", label=drawing.wrapped(level.of))
    drawing.legend(figure)
    axes.set_xlim(0, 1.04)
    axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["Start", "", "Halfway", "", "End"])
    axes.yaxis.set_major_formatter(lambda value, _: f"{value:,g}" if for_score else exact_percent(value))
    axes.set_xlabel("Training", fontsize=drawing.TYPE, color=drawing.QUIET)
    axes.set_ylabel("Average score" if for_score else "Games won", fontsize=drawing.TYPE, color=drawing.QUIET)
    axes.grid(color=drawing.GRID)
    return figure


def _habits_opening(notes: TrainingNotes) -> str:
    differing, bot = sum(habit.times for habit in notes.habits), printable(notes.yardstick)
    compared = counted(notes.compared, "decision")
    return f"It chose differently from {bot} at {differing:,} of {compared} in its own games."


def _habits(notes: TrainingNotes, manifest: Manifest) -> list[str]:
    told = [habit for habit in notes.habits if habit.usual and habit.times >= _FEWEST_TIMES][:_MOST_TOLD]
    return [
        f"Where {printable(notes.yardstick)} would choose “{_named(habit.usual, manifest)}”, it chose "
        f"{_instead(habit, manifest)} {habit.times:,} times in {habit.chances:,}."
        for habit in told
    ]


def _named(move: str, manifest: Manifest) -> str:
    return printable(move_name(move, manifest.game))


def _instead(habit: Habit, manifest: Manifest) -> str:
    return f"that with {printable(habit.change)}" if habit.change else f"“{_named(habit.instead, manifest)}”"


def _habit_blocks(notes: TrainingNotes, manifest: Manifest) -> list[Block]:
    if not notes.compared:
        return [Paragraph("There were no decisions to compare with a bot of the game's own.")]
    rows = [
        [_named(habit.usual, manifest), _instead(habit, manifest), f"{habit.times:,} of {habit.chances:,}"]
        for habit in notes.habits
        if habit.usual
    ]
    caution = "A difference is a habit of this one player. It need not be why the player wins."
    table = Table([f"{printable(notes.yardstick)} would choose", "It chose", "Times"], rows, numeric=False)
    return [Paragraph(f"{_habits_opening(notes)} {caution}"), *[table] * bool(rows)]
