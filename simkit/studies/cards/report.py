"""The report of `cards`: what each card and move is worth, and what the number of copies does."""

import math
from collections.abc import Iterator, Sequence

from simkit.analysis.differences import Change
from simkit.analysis.headline import headline_estimates
from simkit.plurals import counted
from simkit.reporting.document import Block, Contents, Details, Paragraph, Section, Table
from simkit.reporting.findings import METHOD, cut_off_findings
from simkit.reporting.metric_names import move_name, shown
from simkit.reporting.sections.changes import amount
from simkit.reporting.sections.estimates import MOST_BARS, points_chart
from simkit.reporting.wording import as_points, chance_of_winning, number
from simkit.runs.storage.manifest import Manifest
from simkit.studies.cards.estimates import CardEffect, Cards, DeckChange, read_cards
from simkit.studies.cards.findings import COPIES, MOVES, REWARDS, VALUES, cards_findings, deck_name, some_of
from simkit.studies.cards.restricted_play import DEAD, Price, Worth
from simkit.studies.shared.reports import study_document
from simkit.studies.shared.stored import StoredStudy

CARDS_METHOD = (
    "A move is priced by making one player avoid it whenever another is legal, with seats rotated. Each game "
    "is compared with the same deal played freely, and so is each game with other copies of a card.",
    "Intervals for cards, moves and copies are widened so that all those of one kind hold together. The CSV "
    "files have each one's own 95% interval.",
)
_WORTH = {
    Worth.HELPS: "Worth using",
    Worth.HURTS: "Better avoided",
    Worth.DEAD: "Hardly matters",
    Worth.UNCLEAR: "Needs more games",
    Worth.FORCED: "Can't be avoided",
    Worth.RARE: "Too rare to price",
    Worth.STALLS: "Avoiding it stalls games",
    Worth.UNWON: "Too few wins to price",
    Worth.SCORED: "Its effect on the score is not priced",
}
_NOTHING = "n/a"
_MOST_ROWS = 12


def report_contents(study: StoredStudy) -> Contents:
    cards, runs = read_cards(study), [run for _, run in study.played()]
    base = runs[0].manifest
    games = counted(sum(run.tally.games for run in runs), "simulated game")
    document = study_document(
        study,
        kind="Cards",
        title=f"The cards of {study.manifest.name}",
        subtitle=f"{base.game.title} · {counted(base.scenario.players, 'player')} · {games}",
        findings=cards_findings(cards) + cut_off_findings(headline_estimates(runs[0]), METHOD),
        sections=cards_sections(cards),
        manifests=[base],
        method=CARDS_METHOD,
    )
    facts = {
        "ranking": [card.name for card in cards.cards],
        "dominant": [card.name for card in cards.cards if card.dominant],
        "dead": [card.name for card in cards.cards if card.dead],
        "underpaid": {reward.move: list(reward.outpaid_by) for reward in cards.rewards if reward.outpaid_by},
    }
    return Contents(document, cards.estimates, cards.differences, facts)


def cards_sections(cards: Cards) -> list[Section]:
    base, parts = cards.base, (_values, _moves, _rewards, _copies)
    return [section for part in parts for section in part(cards, base)] if base else []


def _values(cards: Cards, base: Manifest) -> Iterator[Section]:
    if not cards.cards:
        return
    edges = [card.edge for card in cards.cards if card.edge]
    dominant = " A card is dominant if that is surely over a quarter of a fair share."
    blocks: list[Block] = [
        Paragraph(
            f"“Dealt” is what each copy in the opening deal adds to the {chance_of_winning(cards.shared)}, "
            "in percentage points; a card that does nothing still costs something where it takes a better "
            f"card's place.{dominant if base.has_rivals else ''}"
        ),
        Paragraph(
            "“Used” is what a player loses by avoiding the card. It is dead if that is surely within "
            f"{100 * DEAD.max:g} points of zero. A card that has no move of its own, or that gets played "
            "anyway, can't be priced like this and is never called dead."
        ),
        *points_chart("cards-dealt", edges, "Points for each copy dealt", base.game),
    ]
    if len(cards.cards) <= MOST_BARS:
        blocks.append(_card_table(cards.cards, base))
    else:
        ends = {card.name for card in (*cards.cards[:3], *cards.cards[-3:])}
        notable = [card for card in cards.cards if card.name in ends or card.dominant or card.dead]
        blocks += [
            Paragraph("The strongest and the weakest:"),
            _card_table(notable, base),
            Details(f"All {len(cards.cards)} cards", [_card_table(cards.cards, base)]),
        ]
    yield Section(VALUES, "What is each card worth?", blocks)


def _card_table(cards: Sequence[CardEffect], base: Manifest) -> Table:
    rows = [
        [
            base.game.cards[card.name],
            str(as_points(card.edge)) if card.edge else _NOTHING,
            _value(card.price) if card.price else _NOTHING,
            _verdict(card, base),
        ]
        for card in cards
    ]
    marked = frozenset(row for row, card in enumerate(cards) if card.dominant or card.dead)
    return Table(["Card", "Dealt", "Used", "Verdict"], rows, False, marked)


def _value(price: Price) -> str:
    return str(as_points(price.joint)) if price.row.games else "no game ends"


def _verdict(card: CardEffect, base: Manifest) -> str:
    if card.dominant or card.dead:
        return "Dominant" if card.dominant else "Dead"
    if card.price is None:
        return "Not tested" if base.game.has_move_for(card.name) else "No move of its own"
    return "Helps without being used" if card.price.worth is Worth.DEAD else _WORTH[card.price.worth]


def _moves(cards: Cards, base: Manifest) -> Iterator[Section]:
    prices = [*(card.price for card in cards.cards if card.price), *cards.moves]
    if not prices:
        return
    prices.sort(key=lambda price: -price.row.estimate if price.row.games else 1)
    chosen = {row.of: shown(row).value for row in cards.estimates if row.metric == "move_chosen"}
    rows = [
        [
            move_name(price.row.of, base.game),
            f"{number(price.use).value}" + (f" ({chosen[price.row.of]})" if price.row.of in chosen else ""),
            _value(price),
            "Never chosen" if price.worth is Worth.DEAD and not price.use.estimate else _WORTH[price.worth],
        ]
        for price in prices
    ]
    text = (
        "One player avoids a card or a kind of move whenever another is legal; the others play as usual. "
        "Where it has to be made in the end, this prices putting it off. The price holds for these players: "
        "a move that they never make, or make badly, may be worth more to a person. Where no card is "
        "involved, the player picks another move at random, which adds to the price."
    )
    charted = [price.joint for price in prices if price.worth is not Worth.STALLS]
    blocks: list[Block] = [
        Paragraph(text),
        *points_chart("cards-avoided", charted, "Points lost by avoiding it", base.game),
        Table(["Move", "Uses a game (share of chances)", "Points lost", "Verdict"], rows, False),
    ]
    yield Section(MOVES, "What does it cost to go without?", blocks)


def _rewards(cards: Cards, base: Manifest) -> Iterator[Section]:
    if not cards.rewards:
        return
    rows = [
        [
            move_name(reward.move, base.game),
            f"{reward.pays:,}",
            str(number(reward.chances)),
            str(number(reward.use)),
            some_of(list(reward.outpaid_by), base.game),
        ]
        for reward in cards.rewards
    ]
    text = (
        "“Possible” counts the decisions in a game, by all players, at which the move was legal: the fewer, "
        "the harder it is. A chance that is passed up may count again next turn, and players make likelier "
        "what they aim for, so try other strategies before changing what a move pays."
    )
    marked = frozenset(row for row, reward in enumerate(cards.rewards) if reward.outpaid_by)
    table = Table(["Move", "Pays", "Possible", "Made", "Easier, yet pays more"], rows, False, marked)
    yield Section(REWARDS, "Do harder moves pay more?", [Paragraph(text), table])


def _copies(cards: Cards, base: Manifest) -> Iterator[Section]:
    if not cards.decks:
        return
    metrics = (cards.fairness_metric, "minutes_mean", "unfinished")

    def size(deck: DeckChange) -> float:
        """Of its largest sure change, against what is too small to matter."""
        changes = [change for metric, change in deck.changes.items() if metric in metrics]
        sure = [change for change in changes if change.change is Change.CHANGED]
        return max((abs(change.row.estimate) / (change.negligible or 1) for change in sure), default=0)

    played = [deck for deck in cards.decks if not deck.refusal]
    largest = sorted(filter(size, played), key=size, reverse=True)[:_MOST_ROWS]
    text = (
        "Each card with one copy more, one fewer and none, against the unchanged deck. Shares change by "
        "percentage points. A star marks a change that holds after allowing for the number tried."
    )
    blocks: list[Block] = [Paragraph(text)]
    if largest:
        blocks += [Paragraph("The largest changes:"), _deck_table(largest, metrics, base)]
    else:
        blocks.append(Paragraph("None is shown to change fairness or length."))
    if played:
        blocks.append(Details(f"Every deck tried ({len(played)})", [_deck_table(played, metrics, base)]))
    if refused := [[deck_name(r, base), r.refusal] for r in cards.decks if r.refusal]:
        blocks.append(Details(f"Can't be dealt ({len(refused)})", [Table(["Deck", "Why"], refused, False)]))
    yield Section(COPIES, "What if there were more or fewer?", blocks)


def _deck_table(decks: Sequence[DeckChange], metrics: Sequence[str], base: Manifest) -> Table:
    def cell(deck: DeckChange, metric: str) -> str:
        if (change := deck.changes.get(metric)) is None:
            return "no game ends"
        if metric == "seat_gap" and deck.changes["nobody_wins"].other.estimate == 1:
            return "nobody wins"
        bounded = math.isfinite(change.joint.high - change.joint.low)
        text = str(amount(change.widened)) if bounded else "too few games"
        return text + (" *" if change.change is Change.CHANGED else "")

    fairness = "Gap between seats" if base.has_rivals else "Wins"
    if base.has_rivals and base.game.sides:
        fairness = f"Wins of “{base.game.sides[0]}”"
    rows = [[deck_name(r, base), *(cell(r, metric) for metric in metrics)] for r in decks]
    return Table(["Deck", fairness, "Minutes", "Games cut off"], rows, False)
