"""Peeking at hidden numbers, and what the default `resample` may imagine. Little here is compiled."""

import gc

import pytest

import simkit
from simkit.engine.stepping import Playthrough
from simkit.kit.randomness import new_stream
from simkit.players.resampling.worlds import make_redeal
from simkit.scenario.loading import load_scenario

COIN_IN_HAND = """
from simkit import kit
from simkit.kit import PerSeat, field, rule

class State(kit.State):
    fist: {kind} = field(seen_by="{audience}")

@rule
def setup(state, rules):
    kit.begin_turn(state, 0)

@rule
def legal_moves(state, rules, moves):
    kit.offer(moves, 0)
    kit.offer(moves, 1)

@rule
def apply(state, rules, move):
    if state.seat == 0:
        {fist} = move == 1
        kit.end_turn(state, rules)
    else:
        kit.win(state, int({fist} == move))

@rule
def resample(state, rules, seat, stream):
    {resampling}

@rule
def basic(state, rules, player):
    guess = kit.random_below(player.random, 2)
    if state.seat == 1:
        guess = {guess}
    return guess

GAME = kit.Game(name="fist", max_players=2, state=State, moves=["left", "right"], setup=setup,
    legal_moves=legal_moves, apply=apply, strategies=dict(basic=basic), resample={resample})
"""
SECRETS = [
    {"kind": "PerSeat[int]", "audience": "owner", "fist": "state.fist[0]"},
    {"kind": "PerSeat[bool]", "audience": "owner", "fist": "state.fist[0]"},
    {"kind": "bool", "audience": "nobody", "fist": "state.fist"},
    {"kind": "float", "audience": "nobody", "fist": "state.fist"},
]


def fist_game(write, secret, peeks, resampling):
    drawn = f"if seat: {secret['fist']} = kit.random_below(stream, 2)"
    parts = {
        "guess": f"int({secret['fist']})" if peeks else "1 - guess",
        "resampling": drawn if resampling == "sound" else "pass",
        "resample": "resample" if resampling else None,
    }
    return write("fist.py", COIN_IN_HAND.format(**secret, **parts))


@pytest.mark.parametrize("resampling", [None, "sound"])
@pytest.mark.parametrize("secret", SECRETS, ids=lambda secret: secret["kind"])
def test_reading_a_hidden_number_is_caught_at_its_line(write, secret, resampling):
    verification = simkit.verify(fist_game(write, secret, True, resampling))
    assert verification.failed_check == "no_peeking"
    assert "guess = int(state.fist" in repr(verification) and "`fist`" in repr(verification)


@pytest.mark.parametrize("secret", SECRETS, ids=lambda secret: secret["kind"])
def test_a_resample_that_leaves_a_number_alone_is_refused_before_a_run(write, secret):
    with pytest.raises(simkit.RuleError, match=r"(?s)def resample.*`fist` is declared hidden"):
        simkit.run(fist_game(write, secret, True, "idle"), games=10)


def test_garbage_collection_does_not_move_the_blame(write):
    file, thresholds = fist_game(write, SECRETS[0], True, "sound"), gc.get_threshold()
    gc.callbacks.append(callback := lambda phase, info: None)
    gc.set_threshold(5)
    try:
        assert "guess = int(state.fist" in repr(simkit.verify(file))
    finally:
        gc.set_threshold(*thresholds)
        gc.callbacks.remove(callback)


def test_an_honest_guesser_passes(write):
    assert simkit.verify(fist_game(write, SECRETS[0], False, "sound"), games=4)


DECKS = """
from simkit import kit
from simkit.kit import PerSeat, Pile, Zone, field, rule

class State(kit.State):
    deck: PerSeat[Pile] = field(seen_by="nobody")
    hand: PerSeat[Zone] = field(seen_by="owner")
    events: Pile = field(seen_by="nobody")
    table: Pile
    box: Zone

@rule
def setup(state, rules):
    kit.fill(state.box, rules)
    first = kit.random_below(state.deal, 2)
    for seat in range(2):
        for card in {own}:
            for _ in range(2):
                kit.move_card(state.box, state.deck[seat], card)
        kit.shuffle(state.deck[seat], state.deal)
        kit.deal(state.deck[seat], state.hand[seat], 2, state.deal)
    for card in (6, 7):
        for _ in range(4):
            kit.move_card(state.box, state.events, card)
    kit.shuffle(state.events, state.deal)
    kit.begin_turn(state, 0)

@rule
def legal_moves(state, rules, moves):
    for card in range(8):
        if state.hand[state.seat].count[card]:
            kit.offer(moves, kit.make_move(0, card))

@rule
def apply(state, rules, move):
    hand, deck = state.hand[state.seat], state.deck[state.seat]
    kit.move_card(hand, state.table, kit.detail_of(move))
    kit.add(hand, kit.draw(deck))
    {also}
    if state.turns == 6:
        kit.win(state, kit.top(state.table) % 2)
    else:
        kit.end_turn(state, rules)

GAME = kit.Game(name="decks", max_players=2, cards=list("abcdefxy"),
    decks=dict(all=dict.fromkeys("abcdefxy", 4)),
    state=State, moves=["play"], setup=setup, legal_moves=legal_moves, apply=apply)
"""
OWN_KINDS, SAME_KINDS = "range(3 * seat, 3 * seat + 3)", "range(3)"
DRAW_AN_EVENT = "kit.add(hand, kit.draw(state.events))"


def table_of(write, own, also="pass"):
    return load_scenario(write("decks.py", DECKS.format(own=own, also=also))).table


@pytest.mark.parametrize(
    ("own", "also"), [(OWN_KINDS, "pass"), (OWN_KINDS, DRAW_AN_EVENT), (SAME_KINDS, "pass")]
)
def test_a_seats_own_cards_stay_with_it_and_are_still_mixed(write, own, also):
    table, stream = table_of(write, own, also), new_stream(0)
    redeal, hands = make_redeal(table.book), set()
    play = Playthrough(table, 5)
    for _ in range(3):
        play.apply(play.choose())

    def own_cards(game, seat):
        held = game.names_in(game.state.deck[seat]) + game.names_in(game.state.hand[seat])
        return sorted(card for card in held if card not in "xy")

    for _ in range(30):
        twin = play.copy()
        redeal(twin.state, twin.rules, 1, stream, table.card_pools.plan.copy(), play._legal)
        assert twin.card_counts() == play.card_counts()
        assert [own_cards(twin, seat) for seat in (0, 1)] == [own_cards(play, seat) for seat in (0, 1)]
        assert set(twin.names_in(twin.state.events)) <= set("xy")
        hands.add(tuple(twin.names_in(twin.state.hand[0])))
    assert len(hands) > 1
    assert table.card_pools.doubt is None


@pytest.mark.parametrize(
    ("own", "also", "doubt"),
    [
        (
            OWN_KINDS,
            "if state.turns == 3: kit.move_all(state.table, hand)",
            "cards that go into `hand`",
        ),
        (SAME_KINDS, DRAW_AN_EVENT, "their own copies"),
        ("range(3 * (seat ^ first), 3 * (seat ^ first) + 3)", "pass", "one of a few sets of cards"),
    ],
)
def test_where_the_engine_cannot_tell_it_has_doubts(write, own, also, doubt):
    assert doubt in table_of(write, own, also).card_pools.doubt


def test_verify_does_not_say_ok_to_what_it_doubts(write):
    table_of(write, "range(3 * (seat ^ first), 3 * (seat ^ first) + 3)")
    verification = simkit.verify("decks.py", games=2)
    [line] = [line for line in verification.lines() if "keeps all that the seat knows" in line]
    assert verification and line.split()[0] == "unsure"
    assert list(verification.to_dict()["unsure"]) == ["resample_keeps"]


def test_search_knows_its_own_deck(write):
    """Seat 1 wins by `keep` if its face-down cards are the only ones that it can have."""
    game = DECKS.format(own=OWN_KINDS, also=DRAW_AN_EVENT).replace('moves=["play"]', 'moves=["keep", "toss"]')
    start, end = game.index("    for card in range(8)"), game.index("GAME =")
    rest = """    kit.offer(moves, 0)
    kit.offer(moves, 1)

@rule
def apply(state, rules, move):
    kit.win(state, int(kit.top(state.deck[0]) > 2) if move == 0 else int(kit.roll(state.chance, 3) == 1))

"""
    run = simkit.run(
        write("own.py", game[:start] + rest + game[end:]), games=200, set={"strategies": "search"}
    )
    assert run.table("seats").query("seat == 0")["win"].mean() > 0.97
