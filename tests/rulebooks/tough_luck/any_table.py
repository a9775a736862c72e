"""Any playable table of Tough Luck, for property tests."""

from hypothesis import strategies as st

from tests.rulebooks.tables import table_of

DECK_SIZES = {"tough-luck": 100, "tough-luck-2": 108}
SEEDS = st.integers(0, 2**63 - 1)

_RULES = st.fixed_dictionaries(
    {
        "scoring": st.sampled_from(["none", "points"]),
        "target_score": st.integers(1, 300),
        "points": st.fixed_dictionaries({name: st.integers(4, 30) for name in ("value", "special", "trade")}),
        "timer": st.sampled_from(["off", "pass_hands", "reverse_play"]),
        "timer_seconds": st.integers(1, 120),
        "steady_pace": st.booleans(),
        "timer_direction": st.sampled_from(["left", "right"]),
        "lead": st.sampled_from(["lowest", "any"]),
        "burn_run": st.sampled_from([4, 0, 2, 3, 6]),
        "after_burn": st.sampled_from(["next", "same"]),
        "after_pickup": st.sampled_from(["next", "same"]),
        "specials_break_run": st.booleans(),
        "face_up_multiples": st.booleans(),
        "blind_must_beat": st.booleans(),
        "voluntary_pickup": st.booleans(),
        "max_turns": st.sampled_from([300, 150, 20]),
    }
)


@st.composite
def tables(draw):
    players = draw(st.integers(2, 12))
    decks = draw(st.lists(st.sampled_from(list(DECK_SIZES)), min_size=1, max_size=3))
    each = sum(DECK_SIZES[deck] for deck in decks) // players
    rules = draw(_RULES)
    down = rules["face_down"] = draw(st.just("dealer") | st.integers(0, min(12, each)))
    fewest_down = 4 if down == "dealer" else down
    if 2 * fewest_down > each or draw(st.booleans()):
        rules["face_up"] = draw(st.integers(0, min(12, each - fewest_down)))
    strategies = draw(st.lists(st.sampled_from(["basic", "random"]), min_size=players, max_size=players))
    return table_of(
        "tough-luck",
        players=players,
        decks=decks,
        rules=rules,
        strategies=strategies,
        rotate=draw(st.booleans()),
    )
