"""The report of `cards`: what each card and move is worth, and what the number of copies does."""

import math
from collections.abc import Iterator, Sequence

from simkit.analysis.differences import Change
from simkit.analysis.estimates import Estimate
from simkit.analysis.headline import headline_estimates
from simkit.plurals import counted
from simkit.reporting.document import Block, Contents, Details, Paragraph, Section, Table
from simkit.reporting.findings import METHOD, cut_off_findings
from simkit.reporting.metric_names import move_name, shown
from simkit.reporting.sections.changes import amount
from simkit.reporting.sections.estimates import points_chart
from simkit.reporting.wording import capitalised, number
from simkit.runs.storage.manifest import Manifest
from simkit.studies.cards.advice import Action, advise
from simkit.studies.cards.estimates import Cards, DeckChange, read_cards
from simkit.studies.cards.findings import COPIES, MOVES, REWARDS, VALUES, cards_findings, what_next
from simkit.studies.cards.restricted_play import Price, Worth, dead_limit
from simkit.studies.cards.wording import deck_name, goal, in_goal, limit, some_of, unit
from simkit.studies.shared.reports import study_document
from simkit.studies.shared.stored import StoredStudy

CARDS_METHOD = (
    "To test a card or a move, one player goes without it, with seats rotated; in a cooperative game, all "
    "do. That player makes its strategy's next best move, never a random one. Each game is compared with the "
    "same deal played freely, and so is each game with other copies of a card.",
    "Intervals for cards, moves and copies are widened so that all those of one kind hold together. The CSV "
    "files have each one's own 95% interval.",
)
_WORTH = {
    Worth.HELPS: "Worth making",
    Worth.HURTS: "Better put off",
    Worth.DEAD: "Hardly matters",
    Worth.UNCLEAR: "Needs more games",
    Worth.FORCED: "Not tested: it gets made anyway",
    Worth.RARE: "Not tested: too rare",
    Worth.STALLS: "Games stall without it",
    Worth.UNWON: "Not tested: too few wins",
    Worth.UNCHOSEN: "Not tested: never chosen",
    Worth.UNOFFERED: "Not tested: never came up",
}
_NOTHING = "n/a"
_USES, _LOST = "Uses a game (share of chances)", "lost by going without"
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
        findings=[
            *cards_findings(cards),
            *cut_off_findings(headline_estimates(runs[0]), METHOD),
            what_next(cards, study.manifest),
        ],
        sections=cards_sections(cards),
        manifests=[base],
        method=CARDS_METHOD,
    )
    advice = {card.name: advise(card, cards, base) for card in cards.cards}
    facts = {
        "ranking": [card.name for card in cards.cards],
        "dominant": [card.name for card in cards.cards if card.dominant],
        "dead": [card.name for card in cards.cards if card.dead],
        "advice": {
            name: {"action": each.action.value, "advice": each.about(), "reason": each.reason}
            for name, each in advice.items()
        },
        "underpaid": {reward.move: list(reward.outpaid_by) for reward in cards.rewards if reward.outpaid_by},
    }
    return Contents(document, cards.estimates, cards.differences, facts)


def cards_sections(cards: Cards) -> list[Section]:
    base, parts = cards.base, (_values, _moves, _rewards, _copies)
    return [section for part in parts for section in part(cards, base)] if base else []


def _chart(name: str, rows: Sequence[Estimate], what: str, cards: Cards, base: Manifest) -> list[Block]:
    title = f"{capitalised(unit(cards.stakes).strip())} {what}"
    return [*points_chart(name, rows, title, base.game, cards.stakes.is_score)]


def _values(cards: Cards, base: Manifest) -> Iterator[Section]:
    if not cards.cards:
        return
    advice = {card.name: advise(card, cards, base) for card in cards.cards}
    names = sorted(advice, key=lambda name: list(Action).index(advice[name].action))
    rows = [[base.game.cards[name], advice[name].about(), advice[name].reason] for name in names]
    marked = frozenset(row for row, name in enumerate(names) if advice[name].action is Action.CHANGE)
    edges, stakes = [card.edge for card in cards.cards if card.edge], cards.stakes
    blocks = _chart("cards-dealt", edges, "gained for each copy dealt", cards, base)
    if not edges:
        blocks += _chart("cards-used", _charted([card.price for card in cards.cards]), _LOST, cards, base)
    dominant = f" A card is dominant if that is surely over {limit(stakes.excess, stakes)}." * base.has_rivals
    text = (
        f"“Dealt” is what each copy in the opening deal does for a player's {goal(cards)}, in{unit(stakes)}. "
        f"A card that does nothing still costs something where it takes a better card's place.{dominant} "
        "“Going without” is what a player loses by using the card only when it must. The card is dead if "
        f"that is surely within {limit(dead_limit(stakes), stakes)} of zero. The two can differ in sign: a "
        "strong card may be best saved, and a weak one best got rid of."
    )
    figures = [
        [
            base.game.cards[card.name],
            str(in_goal(card.edge, stakes)) if card.edge else _NOTHING,
            *([_uses(card.price, cards), _value(card.price, cards)] if card.price else [_NOTHING] * 2),
        ]
        for card in cards.cards
    ]
    table = Table(["Card", "Dealt", _USES, "Going without"], figures, False)
    blocks += [
        Table(["Card", "Advice", "Why"], rows, False, marked),
        Details("The figures for each card", [Paragraph(text), table]),
    ]
    yield Section(VALUES, "What should be done with each card?", blocks)


def _charted(prices: Sequence[Price | None]) -> list[Estimate]:
    tested = (Worth.HELPS, Worth.HURTS, Worth.DEAD, Worth.UNCLEAR)
    return [price.joint for price in prices if price and price.worth in tested]


def _uses(price: Price, cards: Cards) -> str:
    chosen = [row for row in cards.estimates if (row.metric, row.of) == ("move_chosen", price.row.of)]
    return number(price.use).value + (f" ({shown(chosen[0]).value})" if chosen else "")


def _value(price: Price, cards: Cards) -> str:
    if not price.row.games:
        return "no game ends"
    is_idle = price.worth in (Worth.UNCHOSEN, Worth.UNOFFERED)
    return "not tested" if is_idle else str(in_goal(price.joint, cards.stakes))


def _moves(cards: Cards, base: Manifest) -> Iterator[Section]:
    if not cards.moves:
        return
    prices = sorted(cards.moves, key=lambda price: -price.row.estimate if price.row.games else math.inf)
    rows = [
        [move_name(price.row.of, base.game), _uses(price, cards), _value(price, cards), _WORTH[price.worth]]
        for price in prices
    ]
    text = (
        "One player goes without a kind of move, and makes its next best. Where the move has to be made in "
        f"the end, this is the cost of putting it off. Losses are in{unit(cards.stakes)}. They hold for "
        "these players: a move that they make badly may be worth more to a person."
    )
    blocks = [
        *_chart("cards-avoided", _charted(prices), _LOST, cards, base),
        Paragraph(text),
        Table(["Move", _USES, "Going without", "Verdict"], rows, False),
    ]
    yield Section(MOVES, "What does it cost to go without a move?", blocks)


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

    fairness = {"win_share": "Wins", "score_mean": "Score"}.get(metrics[0], "Gap between seats")
    if base.has_rivals and base.game.sides:
        fairness = f"Wins of “{base.game.sides[0]}”"
    rows = [[deck_name(r, base), *(cell(r, metric) for metric in metrics)] for r in decks]
    return Table(["Deck", fairness, "Minutes", "Games cut off"], rows, False)
