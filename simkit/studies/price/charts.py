"""The charts of `price`. Verdicts differ in shape as well as colour."""

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from simkit.reporting.charts.drawing import (
    BAR,
    GRID,
    INK,
    QUIET,
    REFERENCE,
    TYPE,
    canvas,
    to_png,
    wrapped,
)
from simkit.reporting.charts.fonts import drawable
from simkit.reporting.document import Chart
from simkit.reporting.wording import as_set
from simkit.studies.price.estimates import PricedCard, Pricing
from simkit.studies.price.verdicts import CardVerdict
from simkit.studies.price.wording import VERDICTS, Words

_MARKS = {
    CardVerdict.MANDATORY: ("^", REFERENCE, "Too strong"),
    CardVerdict.SOUND: ("o", "#0072B2", "Real choice"),
    CardVerdict.IGNORED: ("v", INK, "Ignored"),
    CardVerdict.UNDECIDED: ("x", "#8a95a1", "Undecided"),
}
_MOST_ROWS, _MOST_NAMED = 24, 10
_LABEL_GAP = 0.055  # of the axis


def _foremost(cards: Sequence[PricedCard], most: int) -> list[PricedCard]:
    """In their own order, but where some must go, the unsound stay."""
    order = [CardVerdict.MANDATORY, CardVerdict.IGNORED, CardVerdict.UNDECIDED, CardVerdict.SOUND]
    kept = {card.name for card in sorted(cards, key=lambda card: order.index(card.verdict))[:most]}
    return [card for card in cards if card.name in kept]


def ranges_chart(pricing: Pricing, words: Words) -> list[Chart]:
    priced = [card for card in pricing.cards if card.now and card.own is not None]
    if not (cards := _foremost(priced, _MOST_ROWS)):
        return []
    figure, axes = canvas(1.7 + 0.42 * len(cards))
    for row, card in enumerate(cards):
        if (ends := card.sound_range) and card.is_range_sure:
            axes.plot(ends, [row] * 2, color=BAR, linewidth=13, solid_capstyle="round", alpha=0.5)
    for verdict, (marker, colour, label) in _MARKS.items():
        tried = [
            (p.value, row) for row, card in enumerate(cards) for p in card.points if p.verdict is verdict
        ]
        if tried:
            axes.scatter(*zip(*tried, strict=True), marker=marker, color=colour, label=label, zorder=3)
    now = [card.own or 0 for card in cards]
    axes.scatter(now, range(len(cards)), s=260, marker="s", facecolors="none", edgecolors=INK, label="Now")
    axes.set_yticks(range(len(cards)), [wrapped(words.label(card.name)) for card in cards], color=INK)
    axes.set_ylim(len(cards) - 0.4, -0.6)
    _value_axis(axes, pricing, words)
    figure.legend(loc="outside upper center", ncols=3, frameon=False, fontsize=TYPE - 1, columnspacing=0.8)
    caption = (
        "Each mark is a value that was tried, with the other cards unchanged. The band is the sound range."
    )
    caption += f" Only {len(cards)} of the {len(priced):,} cards are shown." * (len(cards) < len(priced))
    ranges = "; ".join(f"{words.label(card.name)}: {words.sound_range(card) or 'none'}" for card in cards)
    return [Chart("sound-ranges", to_png(figure), f"The sound range of each card. {ranges}.", caption)]


def cost_curve(pricing: Pricing, words: Words) -> list[Chart]:
    cards = [card for card in pricing.cards if card.own is not None and card.now and not card.now.obstacle]
    if not cards:
        return []
    (figure, axes), scale = canvas(4.4), 1 if pricing.is_for_score else 100
    named = _foremost(cards, _MOST_NAMED)
    for card in named:
        line = [(p.value, scale * p.ban_cost.estimate) for p in card.points if not p.obstacle]
        axes.plot(*zip(*line, strict=True), color="#c3cad2", linewidth=1.2)
    spots = {card.name: (card.own or 0, scale * card.now.ban_cost.estimate) for card in cards if card.now}
    for card in cards:
        assert card.now is not None
        (value, worth), row, (marker, colour, _) = spots[card.name], card.now.ban_cost, _MARKS[card.verdict]
        axes.plot([value] * 2, [scale * row.low, scale * row.high], color=colour, linewidth=1.2)
        axes.scatter(value, worth, s=60, marker=marker, color=colour, zorder=3)
    limit = scale * next(card.now.limits.excess for card in cards if card.now)
    axes.axhline(limit, color=REFERENCE, linestyle="--", label="Too strong above this")
    axes.axhline(0, color=QUIET, linewidth=1)
    _name_spots(axes, {words.label(card.name): spots[card.name] for card in named})
    axes.set_ylabel(f"Worth, in {words.unit}", fontsize=TYPE, color=QUIET)
    _value_axis(axes, pricing, words)
    figure.legend(loc="outside upper center", frameon=False, fontsize=TYPE, labelcolor=INK)
    told = (f"{words.label(c.name)} at {as_set(c.own or 0)}: {VERDICTS[c.verdict].lower()}" for c in named)
    caption = "Each mark is a card as it is now. Its grey line shows what it would be worth at other values."
    return [
        Chart("cost-curve", to_png(figure), f"Worth against {words.attribute}. {'; '.join(told)}.", caption)
    ]


def _name_spots(axes: Axes, spots: dict[str, tuple[float, float]]) -> None:
    """Names that would overlap are moved up, and a line leads to each."""
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    placed: list[tuple[float, float]] = []
    for name, (x, y) in sorted(spots.items(), key=lambda spot: spot[1][1]):
        near = [height for place, height in placed if abs(place - x) < (right - left) / 4]
        height = max([y + _LABEL_GAP * (top - bottom) / 2, *(h + _LABEL_GAP * (top - bottom) for h in near)])
        placed.append((x, height))
        side = 1 if x < left + 0.7 * (right - left) else -1
        axes.annotate(
            wrapped(name).replace("\n", " "),
            (x, y),
            (x + side * (right - left) / 30, height),
            ha="left" if side > 0 else "right",
            va="center",
            fontsize=TYPE - 1,
            color=INK,
            arrowprops={"arrowstyle": "-", "color": QUIET, "linewidth": 0.5, "relpos": (side < 0, 0.5)},
        )
    axes.set_ylim(bottom, max(top, *(height + _LABEL_GAP * (top - bottom) for _, height in placed)))


def _value_axis(axes: Axes, pricing: Pricing, words: Words) -> None:
    is_whole = all(float(value).is_integer() for card in pricing.cards for value in card.ladder)
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=is_whole, steps=[1, 2, 5, 10]))
    axes.set_xlabel(drawable(words.attribute.capitalize()), fontsize=TYPE, color=QUIET)
    axes.grid(color=GRID)
