"""Any playable table of Royal Hush, for property tests."""

from hypothesis import strategies as st

from simkit.rulebooks.royal_hush.cards import CATEGORIES, JOKER_NAMES, Card
from tests.rulebooks.tables import table_of

SEEDS = st.integers(0, 2**63 - 1)
SUITED = [card.name for card in Card[: Card.WILD]]

_RULES = st.fixed_dictionaries(
    {
        "hand_size": st.integers(0, 4),
        "start_coins": st.integers(0, 6),
        "later_seat_coins": st.integers(0, 2),
        "market_size": st.integers(0, 5),
        "draw": st.sampled_from([2, 1, 3, 7, 0]),
        "card_cost": st.integers(0, 3),
        "wild_cost": st.integers(0, 5),
        "cash_value": st.integers(0, 3),
        "points": st.dictionaries(st.sampled_from(list(CATEGORIES)), st.integers(0, 12)),
        "refill": st.sampled_from(["every_purchase", "to_minimum"]),
        "joker_drawn": st.sampled_from(["dead", "pays"]),
        "bank": st.sampled_from(["limited", "unlimited"]),
        "hands_per_turn": st.integers(1, 3),
        "max_turns": st.sampled_from([120, 15]),
    }
)


@st.composite
def tables(draw):
    players, rules = draw(st.integers(2, 8)), draw(_RULES)
    handed_out = sum(rules["start_coins"] + seat * rules["later_seat_coins"] for seat in range(players))
    rules["coins"] = handed_out + draw(st.integers(0, 16))
    cards = draw(
        st.dictionaries(st.sampled_from([*SUITED, "wild", *JOKER_NAMES]), st.integers(0, 4), max_size=15)
    )
    strategy = st.sampled_from(["basic", "random", "basic:hold=0", "basic:hold=12"])
    strategies = draw(st.lists(strategy, min_size=players, max_size=players))
    return table_of("royal-hush", players=players, cards=cards, rules=rules, strategies=strategies)
