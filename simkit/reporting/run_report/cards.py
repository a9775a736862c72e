"""Which cards matter? Every interval here must hold for all the cards at once."""

from collections.abc import Sequence
from dataclasses import replace

from simkit.analysis.estimates import Estimate
from simkit.analysis.traced.dealt import dominance_tolerance
from simkit.analysis.verdicts import Verdict, judge
from simkit.plurals import counted
from simkit.reporting.charts.ranking import ranking
from simkit.reporting.document import Block, Details, Paragraph, Section
from simkit.reporting.findings import Finding
from simkit.reporting.sections.estimates import estimate_table, points_chart
from simkit.reporting.wording import POINTS, chance_of_winning, in_points, number
from simkit.runs.storage.manifest import Manifest

_CARDS = "cards"


def card_findings(
    manifest: Manifest, edges: Sequence[Estimate], shared: bool = False, won: float = 1
) -> list[Finding]:
    """`won` is what all the seats together win in a game."""
    if not (edges and won) or manifest.is_for_score:
        return []
    ranked = list(map(in_points, edges))
    # The surest edge leads: a rare card can top the estimates on noise alone.
    best, worst = max(ranked, key=lambda row: row.low), min(ranked, key=lambda row: row.high)
    sentences = []
    if best.low > 0:
        gain = number(best).followed_by(POINTS)
        sentences.append(f"{_dealt(manifest, best)} adds {gain} to a player's {chance_of_winning(shared)}.")
    if worst.high < 0:
        loss = number(replace(worst, estimate=-worst.estimate, low=-worst.high, high=-worst.low))
        sentences.append(f"{_dealt(manifest, worst)} costs {loss.followed_by(POINTS)}.")
    sentences = sentences or ["No card that is dealt measurably helps or hurts."]
    if not manifest.has_rivals:
        return [Finding(" ".join(sentences), None, _CARDS)]
    verdict, judgement = _dominance(manifest, edges, won)
    return [Finding(" ".join([*sentences, judgement]), verdict, _CARDS)]


def _dealt(manifest: Manifest, edge: Estimate) -> str:
    name = f"“{manifest.game.cards[edge.of]}”"
    return f"Being dealt {name}" if manifest.scenario.cards.get(edge.of) == 1 else f"Each extra {name} dealt"


def _dominance(manifest: Manifest, edges: Sequence[Estimate], won: float) -> tuple[Verdict, str]:
    tolerance = dominance_tolerance(manifest.scenario.players, won)
    limit = f"simkit's default tolerance of {100 * tolerance.max:.3g}{POINTS}, a quarter of a fair share"
    verdicts = [judge(row, tolerance) for row in edges]
    if dominant := verdicts.count(Verdict.MISSED):
        name = manifest.game.cards[max(edges, key=lambda row: row.low).of]
        cards = f"“{name}” is" if dominant == 1 else f"“{name}” and {counted(dominant - 1, 'other card')} are"
        return Verdict.MISSED, f"{cards} over {limit}."
    if Verdict.UNDECIDED in verdicts:
        all_traced = manifest.scenario.detail >= manifest.games_stored
        more = "more games" if all_traced else "more traced games (the detail setting)"
        return Verdict.UNDECIDED, f"It would take {more} to tell whether any card adds more than {limit}."
    return Verdict.MET, f"No card adds more than {limit}."


def card_sections(manifest: Manifest, edges: Sequence[Estimate], shared: bool) -> list[Section]:
    if not edges:
        return []
    names = manifest.game.cards
    ranked = [in_points(edges[n]) for n in ranking([names[row.of] for row in edges], edges)]
    alike = f", with the same {' and '.join(manifest.game.groups)}" if manifest.game.groups else ""
    text = (
        f"How a player's {chance_of_winning(shared)} changes with each copy of a card in their opening deal, "
        f"comparing games in the same seat{alike}. Cards drawn later do not count, since whoever survives "
        "longest draws most. A card that does nothing still costs something where it takes a better card's "
        "place."
    )
    if manifest.has_rivals:
        text += " A card is dominant if a copy surely adds more than a quarter of a fair share."
    table = estimate_table(["Card", "Percentage points a copy"], [names[row.of] for row in ranked], ranked)
    blocks: list[Block] = [
        Paragraph(text),
        *points_chart("dealt-edge", edges, "Percentage points for each copy", manifest.game),
        Details("Every card that is dealt", [table]),
    ]
    return [Section(_CARDS, "Which cards matter?", blocks)]
