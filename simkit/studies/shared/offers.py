"""The cards that players buy or draft."""

from simkit.scenario.model import Scenario


def cards_on_offer(scenario: Scenario) -> list[str]:
    moves = [scenario.book.moves[kind] for kind in scenario.table.gaining_kinds]
    has_decks = any(scenario.cards.values())  # or else the rules hand the cards out themselves
    return [
        card
        for card, copies in scenario.cards.items()
        if (copies or not has_decks) and any(move.card in (None, card) for move in moves)
    ]
