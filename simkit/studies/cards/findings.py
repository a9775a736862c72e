"""The first screen of `cards`. Every interval here holds for all the cards at once."""

from collections.abc import Iterator

from simkit.analysis.differences import Change, Difference
from simkit.analysis.verdicts import Verdict
from simkit.plurals import counted
from simkit.reporting.findings import METHOD, Finding, next_step
from simkit.reporting.sections.changes import ends
from simkit.reporting.wording import listed, lowered, number
from simkit.runs.storage.manifest import Manifest
from simkit.runs.storage.study_manifest import StudyManifest
from simkit.studies.cards.advice import Action, Advice, advise
from simkit.studies.cards.estimates import Cards, DeckChange
from simkit.studies.cards.restricted_play import Worth
from simkit.studies.cards.wording import (
    being_dealt,
    compared,
    deck_name,
    goal,
    quoted,
    size,
    some_of,
    would_go,
)
from simkit.studies.shared.commands import again_with, on_the_scenario

VALUES, MOVES, COPIES, REWARDS = "cards-values", "cards-moves", "cards-copies", "cards-rewards"
_Changes = list[tuple[DeckChange, Difference]]
_MORE_GAMES = 4  # times as many
_COUNTED = {
    Action.CHANGE: ("needs a change", "need a change"),
    Action.CHECK: ("needs its cost checked", "need their costs checked"),
    Action.KEEP: ("can stay", "can stay"),
    Action.NOT_TESTED: ("was not tested", "were not tested"),
    Action.UNDECIDED: ("needs more games", "need more games"),
}


def cards_findings(cards: Cards) -> list[Finding]:
    """The answer first."""
    base = cards.base
    if base is None:
        return [Finding("The cards have not been examined: none of their games were played.", None, METHOD)]
    parts = (_answer, _not_tested, _deal, _moves_gone_without, _rewards, _copies, _warnings)
    found = [finding for part in parts for finding in part(cards, base)]
    return found or [Finding("These games show nothing about any card or move.", None, METHOD)]


def _advised(cards: Cards, base: Manifest, *actions: Action) -> dict[str, Advice]:
    every = {card.name: advise(card, cards, base) for card in cards.cards}
    return {name: advice for action in actions for name, advice in every.items() if advice.action is action}


def _answer(cards: Cards, base: Manifest) -> Iterator[Finding]:
    if not cards.cards:
        return
    counts = {action: len(_advised(cards, base, action)) for action in _COUNTED}
    parts = [f"{count:,} {_COUNTED[action][count > 1]}" for action, count in counts.items() if count]
    sentence = f"Of {counted(len(cards.cards), 'card')}, {listed(parts)}."
    verdict = Verdict.MISSED if counts[Action.CHANGE] else Verdict.UNDECIDED
    if counts[Action.KEEP] == len(cards.cards):
        sentence, verdict = f"No card needs a change, of {len(cards.cards):,} tested.", Verdict.MET
    points = [
        f"{advice.about(quoted(name, base.game))} {advice.reason}"
        for name, advice in _advised(cards, base, Action.CHANGE, Action.CHECK).items()
    ]
    yield Finding(sentence, verdict, VALUES, points)


def _not_tested(cards: Cards, base: Manifest) -> Iterator[Finding]:
    by_reason: dict[str, list[str]] = {}
    for name, advice in _advised(cards, base, Action.NOT_TESTED).items():
        if name not in cards.failed:
            by_reason.setdefault(advice.reason, []).append(name)
    sentences = [
        f"Not tested: {some_of(names, base.game)}. {_of_several(reason) if names[1:] else reason}"
        for reason, names in by_reason.items()
    ]
    if unsure := list(_advised(cards, base, Action.UNDECIDED)):
        sentences.append(f"It would take more games to judge {some_of(unsure, base.game)}.")
    if sentences:
        yield Finding(" ".join(sentences), Verdict.UNDECIDED, VALUES, title="Which are left open?")


def _of_several(reason: str) -> str:
    return reason.replace("It was", "They were").replace("It ", "They ").replace(" it.", " them.")


def _deal(cards: Cards, base: Manifest) -> Iterator[Finding]:
    if not (edges := [card.edge for card in cards.cards if card.edge]):
        return
    # The surest edge leads: a rare card can top the estimates on noise alone.
    best, worst = max(edges, key=lambda row: row.low), min(edges, key=lambda row: row.high)
    sentences = [
        being_dealt(quoted(row.of, base.game), row, cards)
        for row, is_sure in ((best, best.low > 0), (worst, worst.high < 0))
        if is_sure
    ]
    sentence = " ".join(sentences) or "No card that is dealt measurably helps or hurts."
    yield Finding(sentence, None, VALUES, title="Which are best and worst to be dealt?")


def _moves_gone_without(cards: Cards, base: Manifest) -> Iterator[Finding]:
    """Those that use no card. A card's own move is part of its advice."""

    def with_worth(*worths: Worth) -> list[str]:
        return [price.row.of for price in cards.moves if price.worth in worths]

    sentences = []
    if helpful := [price.joint for price in cards.moves if price.worth is Worth.HELPS]:
        best = max(helpful, key=lambda row: row.low)
        name = quoted(best.of, base.game)
        sentences.append(f"A player who goes without the move {name} loses {size(best, cards.stakes)}.")
    if harmful := with_worth(Worth.HURTS):
        sentences.append(f"These players do better without {some_of(harmful, base.game)}.")
    if idle := with_worth(Worth.DEAD):
        sentences.append(f"They do just as well without {some_of(idle, base.game)}.")
    if unmade := with_worth(Worth.UNCHOSEN):
        sentences.append(f"Not tested, since these players never chose it: {some_of(unmade, base.game)}.")
    if sentences or (cards.moves and not cards.cards):
        yield Finding(" ".join(sentences) or f"No move is shown to change the {goal(cards)}.", None, MOVES)


def _warnings(cards: Cards, base: Manifest) -> Iterator[Finding]:
    if cards.failed:
        name, why = next(iter(cards.failed.items()))
        sentence = (
            f"Not tested: {some_of(list(cards.failed), base.game)}. When a player went without "
            f"{quoted(name, base.game)}, {why}. To find its second choice, a strategy is asked about a game "
            "with a card taken away or a number lowered, so the code may be right in real play."
        )
        yield Finding(sentence, Verdict.UNDECIDED, METHOD, title="Did every run work?", is_warning=True)
    if cards.has_random_moves:
        sentence = (
            "An older simkit played these games. Its player could make a random move in place of a card, "
            "which makes the card look better than it is. To measure them afresh, add --overwrite."
        )
        yield Finding(sentence, None, METHOD, title="Can these figures be trusted?", is_warning=True)


def what_next(cards: Cards, study: StudyManifest) -> Finding:
    if not (base := cards.base) or not study.complete:
        return next_step("Give the same command again to go on from here.", study.command or "")
    bought = {card.name for card in cards.cards if card.is_bought}
    untested = _advised(cards, base, Action.NOT_TESTED).keys() - cards.failed.keys()
    if bought & {*untested, *_advised(cards, base, Action.CHANGE, Action.CHECK)}:
        sentence = "Find what each card should cost, with players who learn to use them all:"
        return next_step(sentence, on_the_scenario(study, "price", {}))
    if changes := list(_advised(cards, base, Action.CHANGE)):
        name = quoted(changes[0], base.game)
        return next_step(f"Change {name} first, and run this again: one change moves the other cards' worth.")
    if untested and not all(label.startswith("learned") for label in base.scenario.strategies):
        sentence = "Test the other cards with players who learn the game:"
        return next_step(sentence, again_with(study, "--set", "strategies=learned"))
    if _advised(cards, base, Action.UNDECIDED) or any(price.worth is Worth.UNCLEAR for price in cards.moves):
        more = again_with(study, "--games", _MORE_GAMES * base.scenario.games)
        return next_step("To settle what is left open, play more games:", more)
    return next_step("Nothing here calls for a change. Playtest the game with people.")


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


def _copies(cards: Cards, base: Manifest) -> Iterator[Finding]:
    if changes := _changes(cards, cards.fairness_metric):
        yield Finding(_what_moves(changes, base), None, COPIES)
    if changes := _changes(cards, "minutes_mean"):
        sentence = _what_moves(changes, base)
        if stalling := _sure(_changes(cards, "unfinished")):
            deck, change = max(stalling, key=lambda pair: abs(pair[1].row.estimate))
            sentence += f" {_moves(deck, change, base)}"
        yield Finding(sentence, None, COPIES, title="Would other numbers of copies change the length?")


def _what_moves(changes: _Changes, base: Manifest) -> str:
    if changed := _sure(changes):
        by_one = [(r, change) for r, change in changed if abs(r.copies - base.scenario.cards[r.card]) == 1]
        surest = [max(pairs, key=lambda pair: _at_least(pair[1])) for pairs in (changed, by_one) if pairs]
        return " ".join(dict.fromkeys(_moves(deck, change, base) for deck, change in surest))
    tried, what = f"Of {counted(len(changes), 'change')} to a card's copies, none", compared(changes[0][1])
    if unsure := sum(change.change is not Change.UNCHANGED for _, change in changes):
        return f"{tried} is shown to move {what} much; {unsure:,} would need more games to rule it out."
    return f"{tried} moves {what} much."


def _sure(changes: _Changes) -> _Changes:
    return [(deck, change) for deck, change in changes if change.change is Change.CHANGED]


def _changes(cards: Cards, metric: str) -> _Changes:
    return [(deck, deck.changes[metric]) for deck in cards.decks if metric in deck.changes]


def _at_least(change: Difference) -> float:
    return max(change.joint.low, -change.joint.high)


def _moves(deck: DeckChange, change: Difference, base: Manifest) -> str:
    unwon = deck.changes.get("nobody_wins")
    sentence = f"With {lowered(deck_name(deck, base))}, {would_go(change)}."
    if change.row.metric == "seat_gap" and unwon and unwon.change is Change.CHANGED:
        sentence += (
            f" Games that nobody wins would go from {' to '.join(ends(unwon))}, which moves the gap too."
        )
    return sentence
