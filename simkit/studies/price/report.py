"""The report of `price`, and its result."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from simkit.errors import RunError
from simkit.plurals import counted
from simkit.reporting.document import Block, Contents, Details, Paragraph, Section, Summary, Table
from simkit.reporting.publishing import Report
from simkit.reporting.wording import as_set, number, percent
from simkit.studies.price.charts import cost_curve, ranges_chart
from simkit.studies.price.estimates import PricedCard, Pricing, Reader
from simkit.studies.price.findings import CHECKED, CURVE, PAIRS, PRICES, price_findings
from simkit.studies.price.records import Value
from simkit.studies.price.verdicts import CardVerdict, Point
from simkit.studies.price.wording import VERDICTS, Words
from simkit.studies.shared.reports import study_document
from simkit.studies.shared.stored import StoredStudy

_FIGURES = ["Taken in", "A ban costs", "Verdict"]


class PriceReport(Report):
    """The report of a pricing."""

    @property
    def cards(self) -> dict[str, dict[str, Any]]:
        """By name: its `verdict`, its sound range from `low` to `high`, and the rest that `--json` has."""
        return {name: dict(facts) for name, facts in self._contents.facts["cards"].items()}

    @property
    def changes(self) -> dict[str, Value]:
        """The suggested values, by `--set` key."""
        return dict(self._contents.facts["changes"])

    @property
    def scenario_file(self) -> Path:
        """suggested.toml: the scenario with those changes."""
        if not (file := self._contents.facts["scenario_file"]):
            raise RunError("this pricing was stopped before it suggested anything")
        return Path(file)


def report_contents(study: StoredStudy) -> Contents:
    pricing = Reader(study).pricing()
    notes, base, words = pricing.notes, pricing.base, Words(pricing)
    file = study.folder / notes.file if notes.file else None
    games = counted(sum(variant.games for variant, _ in study.played()), "simulated game")
    document = study_document(
        study,
        kind="Prices",
        title=f"The prices of {study.manifest.name}",
        subtitle=f"{base.game.title} · {counted(base.scenario.players, 'player')} · {games}",
        findings=price_findings(pricing, study.manifest, file),
        sections=[
            section for part in (_prices, _curve, _checked, _pairs) for section in part(pricing, words)
        ],
        manifests=[base],
        method=_method(pricing),
        speaks_of_training=True,
    )
    changes = {f"cards.{card}.{notes.attribute}": value for card, value in notes.suggested.items()}
    facts = {
        "attribute": notes.attribute or None,
        "cards": _card_facts(pricing),
        "pairs": [list(pair.cards) for pair in pricing.pairs if pair.joint.low > 0],
        "changes": changes,
        "scenario_file": file and str(file),
    }
    summary = Summary(scenario_file=file if changes else None)
    return Contents(document, list(pricing.estimates()), facts=facts, summary=summary)


def _card_facts(pricing: Pricing) -> dict[str, dict[str, Any]]:
    facts, scenario = {}, pricing.base.scenario
    for card in pricing.cards:
        low, high = card.sound_range or (None, None)
        facts[card.name] = {
            "verdict": card.verdict.value,
            "low": low,
            "high": high,
            "range_is_sure": card.is_range_sure if card.sound_range else None,
            "value": card.own,
            "suggested": card.suggested,
            "substitute": card.substitute,
            "crowded_out_by": pricing.notes.crowded_out.get(card.name),
            "checked": card.checked and card.checked.verdict.value,
        }
    for name in pricing.fixed:
        value = scenario.attributes.get(name, {}).get(pricing.notes.attribute)
        blank = dict.fromkeys(facts[pricing.cards[0].name])
        facts[name] = blank | {"verdict": CardVerdict.FIXED.value, "value": value}
    return {name: facts[name] for name in scenario.cards if name in facts}


def _method(pricing: Pricing) -> list[str]:
    banned = "The whole table" if pricing.base.game.cooperative else "One player, in each seat in turn,"
    return [
        f"{counted(pricing.notes.trainings, 'player')} learned the game apart from each other, with values "
        "and bans changing from game to game. The scenario's own strategies did not play. Each figure is "
        "their average, and its interval covers both the luck of the games and how much they disagree.",
        f"{banned} is banned from a card and knows it. Each game is compared with the same deal played "
        "freely.",
        "A card that pays only in a long plan may be one that these players never learned to use.",
    ]


def _value(value: Value | None) -> str:
    return "" if value is None else as_set(value)


def _figures(point: Point | None, words: Words) -> list[str]:
    if point is None:
        return ["", "", "Not played"]
    cost = str(words.amount(point.ban_cost)) if point.ban_cost.games else "no game ends"
    return [str(percent(point.taken)), cost, "Not tested" if point.obstacle else VERDICTS[point.verdict]]


def _is_unsound(point: Point | None) -> bool:
    return point is not None and point.verdict in (CardVerdict.MANDATORY, CardVerdict.IGNORED)


def _prices(pricing: Pricing, words: Words) -> Iterator[Section]:
    def values(card: PricedCard) -> list[str]:
        lacking = "none found" if card.points[1:] else "not searched"
        return [_value(card.own), words.sound_range(card) or lacking, _value(card.suggested)]

    levers = [words.attribute.capitalize(), "Sound at", "Suggested"] if words.attribute else []
    rows = [
        [words.label(card.name), *_figures(card.now, words), *values(card)[: len(levers)]]
        for card in pricing.cards
    ]
    for name, figures in pricing.fixed.items():
        own = _value(pricing.base.scenario.attributes.get(name, {}).get(pricing.notes.attribute))
        taken = str(percent(figures[0])) if figures else ""
        rows.append([words.label(name), taken, "", "Fixed", *[own, "", ""][: len(levers)]])
    marked = frozenset(row for row, card in enumerate(pricing.cards) if _is_unsound(card.now))
    blocks: list[Block] = [*ranges_chart(pricing, words)]
    if limits := next((card.now.limits for card in pricing.cards if card.now), None):
        text = (
            "“Taken in” is the share of a player's games in which they choose the card. “A ban costs” is "
            f"what a player loses by doing without it, in {words.unit}. A card is mandatory if that is "
            f"surely over {words.limit(limits.excess)}. It is ignored if that is surely under "
            f"{words.limit(limits.trifle)} and it is taken in under 5% of games. In between it is sound: a "
            "real choice. A fixed card is one that the game is built on."
        )
        blocks.append(Paragraph(text))
    blocks += [Table(["Card", *_FIGURES, *levers], rows, False, marked), _owners(pricing, words)]
    title = (
        f"What {words.attribute} should each card have?" if words.attribute else "Is each card a real choice?"
    )
    yield Section(PRICES, "What should each card cost?" if words.attribute == "cost" else title, blocks)


def _owners(pricing: Pricing, words: Words) -> Details:
    def payoff(point: Point) -> str:
        row = point.when_gained
        return (
            "too seldom"
            if math.isnan(row.estimate)
            else str((number if pricing.is_for_score else percent)(row))
        )

    rows = [
        [words.label(card.name), str(number(now.gained)), payoff(now), _figures(now, words)[1]]
        for card in pricing.cards
        if (now := card.now)
    ]
    text = (
        "A player who is doing well buys more, so owning a card says less of it than the cost of a ban does."
    )
    columns = [
        "Card",
        "Copies a game",
        f"Its owners {'score' if pricing.is_for_score else 'win'}",
        "A ban costs",
    ]
    return Details("How its owners do", [Paragraph(text), Table(columns, rows, False)])


def _curve(pricing: Pricing, words: Words) -> Iterator[Section]:
    if not (chart := cost_curve(pricing, words)):
        return
    sentences = ["A card's worth is what a ban on it costs."]
    for verdict, side in ((CardVerdict.MANDATORY, "above"), (CardVerdict.IGNORED, "below")):
        if outliers := [card.name for card in pricing.cards if card.verdict is verdict]:
            sentences.append(f"Out of line {side}: {words.cards(outliers)}.")
    rows = [
        [words.label(card.name), _value(point.value), *_figures(point, words)]
        for card in pricing.cards
        for point in card.points
    ]
    table = Table(["Card", words.attribute.capitalize(), *_FIGURES], rows, False)
    blocks: list[Block] = [
        *chart,
        Paragraph(" ".join(sentences)),
        Details(f"Every value tried ({len(rows):,})", [table]),
    ]
    yield Section(CURVE, f"How does worth go with {words.attribute}?", blocks)


def _checked(pricing: Pricing, words: Words) -> Iterator[Section]:
    if not pricing.notes.suggested:
        return
    rows = [
        [
            words.label(card.name),
            _value(card.own if card.suggested is None else card.suggested),
            *_figures(card.checked, words),
        ]
        for card in pricing.cards
    ]
    text = (
        "Each suggestion was found with the other cards unchanged. So all were then made at once, and played "
        "by newly trained players on deals that had not been used."
    )
    marked = frozenset(row for row, card in enumerate(pricing.cards) if _is_unsound(card.checked))
    table = Table(["Card", words.attribute.capitalize(), *_FIGURES], rows, False, marked)
    yield Section(CHECKED, "Do the changes work?", [Paragraph(text), table])


def _pairs(pricing: Pricing, words: Words) -> Iterator[Section]:
    blocks: list[Block] = []
    if rows := [[words.label(c.name), words.label(c.substitute)] for c in pricing.cards if c.substitute]:
        text = "A card can be popular and yet cheap to ban, because players take another in its place:"
        blocks += [Paragraph(text), Table(["Card", "Substitute"], rows, False)]
    rows = [
        [
            " and ".join(map(words.label, pair.cards)),
            str(words.amount(pair.both)),
            str(words.amount(pair.joint)),
            "Worth more together"
            if pair.joint.low > 0
            else "Either will do"
            if pair.joint.high < 0
            else "Not shown",
        ]
        for pair in pricing.pairs
    ]
    if rows:
        text = (
            "These pairs were banned together, because a ban on one changed how often the other was taken. "
            f"The bonus is how much more one is worth when the other can be had, in {words.unit}. Its "
            "interval holds for all the pairs at once."
        )
        blocks += [Paragraph(text), Table(["Pair", "A ban on both costs", "Bonus", "Verdict"], rows, False)]
    if blocks:
        yield Section(PAIRS, "Which cards go together?", blocks)
