"""The first screen of `cards`. Every interval here holds for all the cards at once."""

from collections import Counter
from collections.abc import Iterator

from simkit.analysis.differences import Change, Difference
from simkit.analysis.verdicts import Verdict
from simkit.plurals import counted
from simkit.reporting.findings import METHOD, Finding
from simkit.reporting.metric_names import move_name
from simkit.reporting.run_report.cards import card_findings
from simkit.reporting.sections.changes import ends
from simkit.reporting.wording import as_points, chance_of_winning, listed, number, printable
from simkit.runs.storage.manifest import GameFacts, Manifest
from simkit.studies.cards.estimates import CardEffect, Cards, DeckChange
from simkit.studies.cards.restricted_play import DEAD, Worth

VALUES, MOVES, COPIES, REWARDS = "cards-values", "cards-moves", "cards-copies", "cards-rewards"
_Changes = list[tuple[DeckChange, Difference]]
_MOST_NAMED = 4
_UNPRICED = {
    Worth.FORCED: "it gets played anyway",
    Worth.RARE: "it is played too seldom",
    Worth.STALLS: "avoiding it stalls games",
    Worth.UNWON: "too few games are won for that to show",
    Worth.SCORED: "the game is played for its score",
}


def cards_findings(cards: Cards) -> list[Finding]:
    """At most six, the most telling first."""
    base = cards.base
    if base is None:
        return [Finding("The cards have not been examined: none of their games were played.", None, METHOD)]
    parts = (_dominant, _dead, _rewards, _best_move, _copies)
    found = [finding for part in parts for finding in part(cards, base)]
    if base.is_for_score:
        sentence = (
            "This game is played for its score, and these tests measure wins alone. To price a move in "
            "score, use simkit compare on a run whose strategy has :avoid= that move."
        )
        found.insert(0, Finding(sentence, None, METHOD, title="What is measured?"))
    return found or [Finding("These games show nothing about any card or move.", None, METHOD)]


def _dominant(cards: Cards, base: Manifest) -> Iterator[Finding]:
    dominant = [card.name for card in cards.cards if card.dominant]
    lead = f"Dominant: {some_of(dominant, base.game)}. " if dominant else ""
    for finding in card_findings(
        base, [card.edge for card in cards.cards if card.edge], cards.shared, cards.won
    ):
        yield Finding(lead + finding.sentence, finding.verdict, VALUES)


def _dead(cards: Cards, base: Manifest) -> Iterator[Finding]:
    if not cards.cards:
        return
    game = base.game
    priced = [(c.name, c.price) for c in cards.cards if c.price and c.price.worth not in _UNPRICED]
    dead = [card.name for card in cards.cards if card.dead]
    unclear = [name for name, price in priced if price.worth is Worth.UNCLEAR]
    verdict: Verdict | None
    if dead:
        them = "it" if len(dead) == 1 else "any one of them"
        verdict = Verdict.MISSED
        sentences = [
            f"Dead: {some_of(dead, game)}. Avoiding {them} changes a player's "
            f"{chance_of_winning(cards.shared)} by under {100 * DEAD.max:g} percentage points, simkit's "
            "default limit. That prices playing a card, not what it does by itself."
        ]
        if unused := [name for name, price in priced if name in dead and not price.use.estimate]:
            sentences.append(f"These players never chose {some_of(unused, game)}; better ones might.")
    elif unclear:
        verdict, sentences = Verdict.UNDECIDED, ["No card is shown to be dead."]
    elif priced:
        verdict, sentences = Verdict.MET, [f"Of {counted(len(priced), 'card')} tested, none is dead."]
    else:
        verdict, sentences = None, []
    if unclear:
        sentences.append(f"It would take more games to tell for {some_of(unclear, game)}.")
    if untested := len(cards.cards) - len(priced):
        sentences.append(
            f"{counted(untested, 'card')} could not be tested for being dead. The test has a player avoid "
            f"playing a card, but {_why_untested(cards, base)}."
        )
    yield Finding(" ".join(sentences), verdict, VALUES, title="Is any card dead?")


def _why_untested(cards: Cards, base: Manifest) -> str:
    def reason(card: CardEffect) -> str | None:
        if card.price:
            return _UNPRICED.get(card.price.worth)
        if base.game.has_move_for(card.name):
            return "no run avoided it"
        return "it has no move of its own to avoid"

    reasons = Counter(filter(None, map(reason, cards.cards)))
    return "; ".join(
        f"in {counted(count, 'case')} {why}" if len(reasons) > 1 else f"in each case {why}"
        for why, count in reasons.items()
    )


def _rewards(cards: Cards, base: Manifest) -> Iterator[Finding]:
    by_move = {reward.move: reward for reward in cards.rewards}
    if underpaid := [reward for reward in cards.rewards if reward.outpaid_by]:
        hard, easy = max(
            ((reward, by_move[move]) for reward in underpaid for move in reward.outpaid_by),
            key=lambda pair: pair[1].pays / abs(pair[0].pays),
        )
        sentence = (
            f"Paying less than an easier move: {some_of([reward.move for reward in underpaid], base.game)}. "
            f"{quoted(hard.move, base.game)} pays {hard.pays:,} and is possible {number(hard.chances).value} "
            f"times a game; {quoted(easy.move, base.game)} pays {easy.pays:,} and is possible "
            f"{number(easy.chances).value} times."
        )
        yield Finding(sentence, Verdict.MISSED, REWARDS)
    elif len(by_move) > 1:
        yield Finding("No move is shown to pay less than an easier one.", None, REWARDS)


def _best_move(cards: Cards, base: Manifest) -> Iterator[Finding]:
    of_cards = [card.price for card in cards.cards if card.price]
    sentences = []
    for prices, noun in ((of_cards, "card"), (cards.moves, "move")):
        if helpful := [price.joint for price in prices if price.worth is Worth.HELPS]:
            best = max(helpful, key=lambda row: row.low)
            sentences.append(
                f"Avoiding the {noun} {quoted(best.of, base.game)} costs "
                f"{as_points(best).followed_by(' percentage points')}."
            )
    if harmful := [price.row.of for price in (*of_cards, *cards.moves) if price.worth is Worth.HURTS]:
        sentences.append(f"These players win more by avoiding {some_of(harmful, base.game)}.")
    if of_cards or cards.moves:
        yield Finding(" ".join(sentences) or "No move is shown to change who wins.", None, MOVES)


def _copies(cards: Cards, base: Manifest) -> Iterator[Finding]:
    if changes := _changes(cards, cards.fairness_metric):
        what = {
            "win_share": "the chance of winning",
            "side_win": f"the share of games won by “{printable(changes[0][1].row.of)}”",
            "seat_gap": "the gap between the best and worst seats",
        }[cards.fairness_metric]
        yield Finding(_what_moves(changes, base, what), None, COPIES)
    if changes := _changes(cards, "minutes_mean"):
        sentence = _what_moves(changes, base, "the average game's minutes")
        if stalling := _sure(_changes(cards, "unfinished")):
            deck, change = max(stalling, key=lambda pair: abs(pair[1].row.estimate))
            sentence += f" {_moves(deck, change, base, 'the share of games cut off')}"
        yield Finding(sentence, None, COPIES, title="Would other numbers of copies change the length?")


def _what_moves(changes: _Changes, base: Manifest, what: str) -> str:
    if changed := _sure(changes):
        by_one = [(r, change) for r, change in changed if abs(r.copies - base.scenario.cards[r.card]) == 1]
        surest = [max(pairs, key=lambda pair: _at_least(pair[1])) for pairs in (changed, by_one) if pairs]
        return " ".join(dict.fromkeys(_moves(deck, change, base, what) for deck, change in surest))
    tried = f"Of {counted(len(changes), 'change')} to a card's copies, none"
    if unsure := sum(change.change is not Change.UNCHANGED for _, change in changes):
        return f"{tried} is shown to move {what} much; {unsure:,} would need more games to rule it out."
    return f"{tried} moves {what} much."


def _sure(changes: _Changes) -> _Changes:
    return [(deck, change) for deck, change in changes if change.change is Change.CHANGED]


def _changes(cards: Cards, metric: str) -> _Changes:
    return [(deck, deck.changes[metric]) for deck in cards.decks if metric in deck.changes]


def _at_least(change: Difference) -> float:
    return max(change.joint.low, -change.joint.high)


def _moves(deck: DeckChange, change: Difference, base: Manifest, what: str) -> str:
    before, after = ends(change)
    name, unwon = deck_name(deck, base), deck.changes.get("nobody_wins")
    sentence = f"With {name[0].lower()}{name[1:]}, {what} would go from {before} to {after}."
    if change.row.metric == "seat_gap" and unwon and unwon.change is Change.CHANGED:
        sentence += (
            f" Games that nobody wins would go from {' to '.join(ends(unwon))}, which moves the gap too."
        )
    return sentence


def quoted(name: str, game: GameFacts) -> str:
    return f"“{printable(move_name(name, game))}”"


def some_of(names: list[str], game: GameFacts) -> str:
    told = names if len(names) <= _MOST_NAMED + 1 else names[:_MOST_NAMED]
    rest = [f"{len(names) - len(told)} others"] if told != names else []
    return listed([*(quoted(name, game) for name in told), *rest])


def deck_name(deck: DeckChange, base: Manifest) -> str:
    more = deck.copies > base.scenario.cards[deck.card]
    words = "One more" if more else "One fewer" if deck.copies else "No"
    return f"{words} {quoted(deck.card, base.game)}"
