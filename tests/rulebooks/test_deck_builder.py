import pytest

from simkit import DealError, kit
from simkit.engine.checked_play import CheckedPlay
from simkit.testing import StackedGame
from tests.rulebooks.tables import assert_compiled_game_is_the_same, play_out, table_of


def holding(cards, deck="", **keys):
    """Seat 1 is about to play its action."""
    game = StackedGame("deck-builder", set={"decks": ["base", "trades"], **keys})
    game.put(game.state.in_play[0])
    game.put(game.state.hand[0], *cards.split())
    game.put(game.state.deck[0], *deck.split())
    game.state.phase = game.state.coins = 0
    return game


def with_coins(coins, castles_left=8, **keys):
    game = StackedGame("deck-builder", set={"cards.castle": castles_left, **keys})
    game.state.coins = coins
    return game


def test_each_starts_with_ten_cards_beside_the_supply():
    game = StackedGame("deck-builder", set={"players": 3})
    state = game.state
    assert game.cards(state.owned[2]) == ["penny"] * 7 + ["cottage"] * 3
    assert (state.hand[2].size, state.supply.size, list(state.score)) == (5, 174, [3, 3, 3])
    assert state.coins == state.in_play[0].size == 5 - state.hand[0].size


def test_a_turn_has_one_action_and_one_buy_and_then_five_new_cards():
    game = holding("library library penny", deck="crown cottage library")
    assert game.legal_moves() == ["play library", "go on to buying"]
    game.play("play library")
    assert (game.state.coins, "buy library" in game.legal_moves(), "buy farm" in game.legal_moves()) == (
        4,
        True,
        False,
    )
    game.play("buy shilling")
    assert (game.state.seat, game.state.hand[0].size, game.state.deck[0].size) == (1, 5, 2)


def test_actions_and_buys_add_up():
    game = holding("inn fair academy crown", deck="cottage " * 4)
    game.play("play inn", "play fair", "play academy")
    assert (game.state.actions, game.state.buys, game.state.coins, game.state.hand[0].size) == (2, 2, 4, 4)
    game.play("buy cottage", "buy cottage")
    assert (game.state.seat, game.state.score[0]) == (1, 5)


def test_the_discards_are_shuffled_only_once_the_deck_is_out_and_cards_in_play_stay_out():
    game = holding("library", deck="farm")
    game.put(game.state.discards[0], "cottage")
    game.play("play library")
    assert game.cards(game.state.hand[0]) == ["cottage", "farm"]


def test_trashing_stops_at_its_limit_or_by_choice():
    game = holding("sweeper penny penny cottage cottage")
    game.play("play sweeper", "trash cottage", "trash cottage", "trash penny")
    assert (game.state.score[0], game.state.owned[0].size, game.state.coins) == (1, 7, 1)
    game = holding("sweeper penny")
    game.play("play sweeper", "trash no more")
    assert (game.state.trash.size, game.state.coins) == (0, 1)


def test_a_gain_is_limited_by_cost_and_uses_no_buy():
    game = holding("carpenter")
    game.play("play carpenter")
    assert "gain library" in game.legal_moves() and "gain farm" not in game.legal_moves()
    game.play("gain library")
    assert (game.cards(game.state.discards[0]), game.legal_moves()) == (
        ["library"],
        ["buy penny", "end the turn"],
    )


def test_the_others_each_choose_their_discards():
    game = holding("bailiff", players=3)
    game.put(game.state.hand[1], *["penny"] * 4)
    game.put(game.state.hand[2], "farm", *["crown"] * 4)
    game.play("play bailiff", "discard penny")
    assert (game.state.seat, game.choice()) == (2, "discard farm")
    game.play("discard farm", "discard crown")
    assert (game.state.seat, game.state.coins, game.state.hand[2].size) == (0, 2, 3)


def test_the_others_gain_while_the_pile_lasts():
    game = holding("tinker", players=3, **{"cards.penny": 1})
    game.play("play tinker")
    assert ([game.state.owned[seat].size for seat in range(3)], game.state.piles_gone) == ([10, 11, 10], 1)


@pytest.mark.parametrize(
    ("count", "coins"), [("land in hand", 2), ("action in play", 1), ("land owned", 3), ("copy of penny", 7)]
)
def test_an_amount_for_each_card_of_a_kind(count, coins):
    game = holding("surveyor farm castle", **{"cards.surveyor.effect": f"coins 1 per {count}"})
    game.play("play surveyor")
    assert game.state.coins == coins


def test_a_choice_between_two_effects():
    game = holding("porter", deck="crown crown")
    game.play("play porter")
    assert game.legal_moves() == ["choose draw 2", "choose coins 2"]
    game.play("choose coins 2")
    assert (game.state.coins, game.state.deck[0].size) == (2, 2)


@pytest.mark.parametrize(
    ("other_score", "other_turns", "winners"), [(8, 0, [0]), (9, 0, [1]), (9, 1, [0, 1])]
)
def test_the_last_castle_ends_it_and_fewer_turns_break_a_tie(other_score, other_turns, winners):
    game = with_coins(8, castles_left=1)
    game.state.score[1], game.state.turns_taken[1] = other_score, other_turns
    game.play("buy castle")
    assert game.winners == winners


def test_three_piles_end_it_but_not_those_that_start_empty():
    game = with_coins(
        9, **{"rules.buys": 2, "cards.inn": 1, "cards.farm": 1, "cards.penny": 1, "cards.fair": 0}
    )
    game.play("buy inn", "buy farm")
    assert not game.state.over
    game.play("buy penny", "end the turn")
    assert game.state.over


@pytest.mark.parametrize(
    ("strategy", "coins", "castles", "choice"),
    [
        ("basic", 8, 8, "buy castle"),
        ("basic", 7, 5, "buy crown"),
        ("basic", 7, 4, "buy farm"),
        ("basic", 4, 3, "buy shilling"),
        ("basic", 4, 2, "buy cottage"),
        ("basic", 2, 3, "end the turn"),
        ("money", 7, 1, "buy crown"),
        ("money", 5, 1, "buy shilling"),
        ("money:card=library", 5, 8, "buy library"),
        ("money:card=library", 6, 8, "buy crown"),
        ("money:card=library", 3, 8, "buy shilling"),
    ],
)
def test_what_the_strategies_buy(strategy, coins, castles, choice):
    assert with_coins(coins, castles, strategies=strategy).choice() == choice


@pytest.mark.parametrize(
    ("strategy", "choice"), [("card=inn", "buy shilling"), ("card=inn,copies=2", "buy inn")]
)
def test_money_stops_at_its_copies(strategy, choice):
    game = with_coins(4, strategies=f"money:{strategy}")
    kit.add(game.state.owned[0], 7)
    assert game.choice() == choice


def test_a_sheet_of_other_names_needs_starting_cards_and_ends_on_its_best_card(write):
    write("mine.csv", "name,qty,kind,cost,points,effect\nShell,30,money,0,,coins 1\nReef,4,land,4,5,\n")
    with pytest.raises(DealError, match="`start`"):
        table_of("deck-builder", decks=["mine.csv"])
    play = CheckedPlay(table_of("deck-builder", decks=["mine.csv"], cards={"shell": {"start": 5}}))
    assert len(list(play_out(play))) == 4 and list(play.state.score) == [10, 10]


@pytest.mark.parametrize("players", [1, 3])
def test_every_verb_keeps_the_contract_and_plays_alike_compiled(players):
    cards = {"penny": {"effect": "coins 1 or points 1"}, "inn": {"effect": "gain shilling; same as bailiff"}}
    table = table_of(
        "deck-builder",
        players=players,
        strategies="random",
        decks=["base", "trades"],
        cards=cards,
        rules={"max_turns": 40},
    )
    play = CheckedPlay(table, 1)
    assert_compiled_game_is_the_same(play, list(play_out(play)), 1, 0)
