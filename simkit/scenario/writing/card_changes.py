"""The `[cards]` that turn a game's own decks into a scenario's cards, with no need of any other sheet."""

from collections.abc import Mapping
from typing import Any

from simkit.contract.attributes import COPIES, Values


def card_changes(
    copies: Mapping[str, int],
    values: Mapping[str, Values],
    own_copies: Mapping[str, int],
    own_values: Mapping[str, Values],
) -> dict[str, dict[str, Any]]:
    """A card that those decks lack is spelt out whole. A blank value is "", since TOML has no other."""
    changes = {}
    for card, count in copies.items():
        before = {COPIES: own_copies.get(card, 0), **own_values[card]} if card in own_values else {}
        now = {COPIES: count, **values[card]}
        changed = {name: value for name, value in now.items() if name not in before or value != before[name]}
        if changed:
            changes[card] = {name: "" if value is None else value for name, value in changed.items()}
    return changes
