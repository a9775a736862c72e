"""What an audit says of its learned players: the headline under them, and how it moves as play improves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from simkit.analysis.estimates import Estimate, by_metric
from simkit.analysis.headline import headline_estimates
from simkit.analysis.newcomer import Swap
from simkit.analysis.trainings import pooled_estimates
from simkit.analysis.verdicts import Verdict, judge, tolerances
from simkit.plurals import counted
from simkit.reporting.document import Block, Bullets, Details, Paragraph, Section, Table
from simkit.reporting.findings import Finding, headline_findings
from simkit.reporting.metric_names import shown
from simkit.reporting.wording import percent, printable
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.stored import StoredRun
from simkit.runs.tally import Tally
from simkit.studies.audit.estimates import AuditNotes
from simkit.studies.audit.learning import LEARNING, OVER_A_NOVICE, OVER_THE_BOT, TRAININGS
from simkit.studies.audit.robustness_report import FAIR
from simkit.studies.audit.trials import BASE, STRATEGIES
from simkit.studies.shared.stored import StoredStudy
from simkit.studies.shared.swaps import SwapRole, gain_in_words, is_small, read_swaps

LEARNED, BETTER_PLAY = "learned", "better-play"
LEARNING_METHOD = (
    "The learned player is trained several times over, and each training plays its own games. The intervals "
    "of the headline take the training as the unit, so they include the trainings' disagreement.",
    "Other player counts and assumptions are played by the scenario's own players, since training for each "
    "would take too long. Where cards are changed, the learned player is not trained again.",
)
_FEWEST_TRAININGS = 3

_Rows = dict[str, list[Estimate]]


@dataclass(frozen=True)
class Learning:
    runs: list[StoredRun]  # one for each training
    pooled: list[Estimate]
    ladder: dict[str, list[Estimate]]  # by player, weakest first
    over_the_bot: Swap | None
    over_a_novice: Swap | None
    leads: bool  # whether the headline is theirs

    @property
    def manifest(self) -> Manifest:
        return self.runs[0].manifest

    @property
    def estimates(self) -> list[Estimate]:
        gains = [swap.gain for swap in (self.over_the_bot, self.over_a_novice) if swap]
        return [*self.pooled, *(row for run in self.runs for row in headline_estimates(run)), *gains]

    def headline(self) -> list[Finding]:
        tally = Tally()
        for run in self.runs:
            tally.add(run.tally)
        return headline_findings(self.manifest, self.pooled, tally)


def read_learning(study: StoredStudy) -> Learning | None:
    runs, notes = [run for _, run in study.played(TRAININGS)], AuditNotes.of(study.manifest.notes)
    if len(runs) < _FEWEST_TRAININGS:
        return None
    weaker = [run for _, run in study.played(STRATEGIES) if run.manifest.scenario.strategies[0] == "random"]
    weaker += [run for _, run in study.played(BASE)]
    weaker += [
        run for v, run in study.played(LEARNING) if run.manifest.weights and not SwapRole.of(v.role).purpose
    ]
    pooled = pooled_estimates(runs, LEARNED)
    ladder = {run.manifest.scenario.strategies[0]: headline_estimates(run) for run in weaker}
    swaps = (
        next(iter(read_swaps(study, LEARNING, purpose)), None) for purpose in (OVER_THE_BOT, OVER_A_NOVICE)
    )
    ladder[runs[0].manifest.scenario.strategies[0]] = pooled
    return Learning(runs, pooled, ladder, next(swaps), next(swaps), notes.learned_leads)


def learning_finding(learning: Learning, base: Manifest) -> Finding:
    bot, points = base.scenario.strategies[0], list[str]()
    opening = f"Learning was not shown to beat {printable(bot)}, so the headline is from that player."
    if learning.leads:
        opening = f"The headline is from {counted(len(learning.runs), 'training')} of a learned player."
    if (swap := learning.over_the_bot) and swap.gain.games:
        opening += f" In the place of one {printable(bot)} player, it gains {gain_in_words(swap)}."
    before, after = by_metric(learning.ladder[bot]), by_metric(learning.pooled)
    title, old, new = _columns(base)[0], next(_figures(before, base)), next(_figures(after, base))
    points.append(f"{title}, with {printable(bot)} players: {old}. With learned players: {new}.")
    return Finding(opening, None, BETTER_PLAY, [*points, _settling(learning)])


def _settling(learning: Learning) -> str:
    swap = learning.over_a_novice
    if not (swap and swap.gain.games):
        return "There was no time to see whether learning has settled."
    gain = f"it gains {gain_in_words(swap)} over a player with a quarter of its training"
    if is_small(swap.gain.high, swap) and is_small(-swap.gain.low, swap):
        return f"Learning looks to have settled: {gain}."
    state = "has not settled" if swap.gain.low > 0 or swap.gain.high < 0 else "may not have settled"
    advice = "Better players could change these figures, and a larger --minutes trains them."
    return f"Learning {state}: {gain}. {advice}"


def learning_section(learning: Learning, base: Manifest) -> Section:
    def table(first: str, rows: dict[str, list[Estimate]]) -> Table:
        cells = [[printable(name), *_figures(by_metric(estimates), base)] for name, estimates in rows.items()]
        return Table([first, *_columns(base)], cells, numeric=False)

    each = {run.manifest.scenario.strategies[0]: headline_estimates(run) for run in learning.runs}
    blocks: list[Block] = [
        Paragraph(
            "Each row has one kind of player in every seat, with more training lower down. "
            "The last pools all the trainings."
        ),
        table("Everyone plays", learning.ladder),
        Bullets([_settling(learning)]),
        Details(f"Each training ({len(each)})", [table("Training", each)]),
    ]
    return Section(BETTER_PLAY, "What changes as play improves?", blocks)


def _columns(manifest: Manifest) -> list[str]:
    game, titles = manifest.game, list[str]()
    if not manifest.has_rivals:
        titles.append("Average score" if manifest.is_for_score else "Games won")
    titles += [f"Games won by “{printable(game.sides[0])}”"] if game.sides else []
    titles += [f"Gap between the best and worst {printable(game.role_noun)}"] * bool(game.roles)
    return [*titles, *["Gap between seats"] * manifest.has_rivals, "Average turns"]


def _figures(rows: _Rows, manifest: Manifest) -> Iterator[str]:
    if not manifest.has_rivals:
        yield str(shown(rows["score_mean" if manifest.is_for_score else "table_wins"][0]))
    if manifest.game.sides:
        yield str(percent(rows["side_win"][0]))
    if manifest.game.roles:
        yield str(shown(rows["role_gap"][0]))
    if manifest.has_rivals:
        yield _seats(rows["seat_gap"][0], rows["win_share"], manifest)
    yield str(shown(rows["turns_mean"][0]))


def _seats(gap: Estimate, seats: Sequence[Estimate], manifest: Manifest) -> str:
    verdict = (
        judge(gap, tolerances(manifest.scenario.targets)["seat_gap"]) if gap.games else Verdict.UNDECIDED
    )
    ahead = f", seat {int(max(seats, key=lambda seat: seat.estimate).of) + 1} best" if gap.low > 0 else ""
    return f"{shown(gap)}, {FAIR[verdict]}{ahead}"
