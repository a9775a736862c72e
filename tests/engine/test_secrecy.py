"""No seat's view or narration holds what it may not know.

Nothing here asks what is declared hidden. Two games that a seat cannot tell apart must look and sound the
same to it, and such pairs come from `resample`, from other luck, and from another seat's other moves.
"""

import random
import re
from itertools import islice
from typing import Literal

import pytest

from simkit import kit
from simkit.contract.state import Stream
from simkit.contract.views import copy_of, restore
from simkit.engine import seat_views
from simkit.engine.hearing import HeardPlay
from simkit.engine.stepping import Playthrough
from simkit.kit import Move, Names, PerSeat, Pile, Zone, field, rule
from simkit.kit.randomness import move_stream, new_stream
from simkit.loading.finder import installed_games
from simkit.players.resampling.cards import CardPools
from simkit.players.resampling.worlds import make_redeal
from simkit.scenario.loading import load_scenario
from tests.engine import spies
from tests.released.using import HERE

MOMENTS, MOST_MOVES = 50, 300
RELEASED = HERE / "0.1.0" / "inputs"
# Said aloud at the table, though it leaves no mark on what a seat can see afterwards.
ANNOUNCED = dict.fromkeys(("tough-luck", "palace"), r"flips .* picks up")


def view(play, seat):
    return seat_views.seat_view(play.table.book, play.state, seat)


def streams(play):
    return [info.name for info in play.table.book.state.fields if info.item is Stream]


def imagined(play, seat, chance):
    """Another world, with the same luck to come."""
    world, book = play.copy(), play.table.book
    pools = CardPools.all_in_one(book)
    world.call(make_redeal(book), seat, new_stream(chance.getrandbits(60)), pools.plan, world._legal)
    for name in streams(play):
        world.state.records[name] = play.state.records[name]
    return world


def with_other_luck(play, chance):
    twin = play.copy()
    for held in (getattr(twin.state, name) for name in streams(play)):
        for stream in held if isinstance(held, tuple) else [held]:
            move_stream(stream, chance.getrandbits(60))
    return twin


def after(play, move):
    twin = play.copy()
    twin.apply(move)
    return twin


def sounds_different(one, other, seat):
    """While the game goes on, and looks the same. At its end, all may be told."""
    if one.heard[seat] == other.heard[seat] or one.state.over or view(one, seat) != view(other, seat):
        return False
    announced = ANNOUNCED.get(one.table.book.name)
    return not (announced and re.search(announced, " ".join(one.heard[seat] + other.heard[seat])))


def leaks_at(play, move, chance):
    seats, legal, real = range(play.rules.players), play.legal_moves(), after(play, move)
    for seat in {play.state.seat, chance.choice(seats)}:
        world = imagined(play, seat, chance)
        if view(world, seat) != view(play, seat):
            yield "view", seat, view(play, seat), view(world, seat)
        elif move in world.legal_moves() and sounds_different(real, other := after(world, move), seat):
            yield "secret", seat, real.heard[seat], other.heard[seat]
    alike = [other for other in legal if other != move and kit.kind_of(other) == kit.kind_of(move)]
    others = [("luck", after(with_other_luck(play, chance), move))]
    others += [("move", after(play, chance.choice(moves))) for moves in (alike, legal) if moves]
    for cause, other in others:
        for seat in (seat for seat in seats if (cause, seat) != ("move", play.state.seat)):
            # Luck or a move that leaves no secret behind may be told.
            if sounds_different(real, other, seat) and view(real, None) != view(other, None):
                yield cause, seat, real.heard[seat], other.heard[seat]


def leaks_in_the_deal(deals):
    for seat in range(deals[0].rules.players):
        for deal in deals:
            heard, seen = " ".join(deal.heard[seat]), str(view(deal, seat))
            for card in deal.table.book.card_labels:
                if not card.isdigit() and re.search(rf"\b{re.escape(card)}\b", heard) and card not in seen:
                    yield "deal", seat, heard, card
            if sounds_different(deals[0], deal, seat):
                yield "deal", seat, deals[0].heard[seat], deal.heard[seat]


def leaks(game, **settings):
    table, chance = load_scenario(game, set=settings).table, random.Random(0)
    deals = [HeardPlay(table, 0, number) for number in range(8)]
    yield from leaks_in_the_deal(deals)
    moments = []
    for number in range(len(deals)):
        play = Playthrough(table, 0, number)
        while not play.state.over and len(moments) < MOST_MOVES:
            move = play.choose() if chance.random() < 0.5 else chance.choice(play.legal_moves())
            moments.append((copy_of(play.state.records), move))
            play.apply(move)
    for records, move in chance.sample(moments, min(MOMENTS, len(moments))):
        restore(deals[0].state.records, records)
        yield from leaks_at(deals[0], move, chance)


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        *(pytest.param(name, {}, id=name) for name in installed_games()),
        pytest.param("werewolf", {"rules.seer": True}, id="seer"),
        pytest.param(spies.GAME, {}, id="spies"),
        *(pytest.param(RELEASED / name, {}, id=f"released {name}") for name in ("starter.py", "whist.py")),
    ],
)
def test_nothing_leaks(game, settings):
    assert not list(islice(leaks(game, **settings), 3))


Card = Names("ant", "bee", "cat", "dog", "eel", "fox")


class Options(kit.Options):
    leak: Literal["none", "deal", "secret", "luck", "move"] = kit.option("none", "What is told to everyone")


class State(kit.State):
    deck: Pile = field(seen_by="nobody")
    hand: PerSeat[Zone] = field(seen_by="owner")
    cup: PerSeat[kit.Dice] = field(seen_by="owner")
    buried: Zone = field(seen_by="nobody")


@rule
def setup(state, rules):
    kit.fill(state.deck, rules)
    kit.shuffle(state.deck, state.deal)
    for seat in range(rules.players):
        kit.deal(state.deck, state.hand[seat], 2, state.deal)
    if rules.leak_deal:
        kit.tell("The top card is {card}.", kit.top(state.deck))
    kit.begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    for card in range(Card.size):
        if kit.count(state.hand[state.seat], card):
            kit.offer(moves, kit.make_move(0, card))


@rule
def apply(state, rules, move):
    seat, drawn = state.seat, kit.draw(state.deck)
    kit.move_card(state.hand[seat], state.buried, kit.detail_of(move))
    kit.add(state.hand[seat], drawn)
    kit.roll_dice(state.cup[seat], 1, state.chance)
    kit.tell_masked(seat, "{seat} buries {card}, and draws {card}.", seat, kit.detail_of(move), drawn)
    if rules.leak_secret:
        kit.tell("It draws {card}.", drawn)
    if rules.leak_luck:
        kit.tell("It rolls {n}.", kit.total_of(state.cup[seat]))
    if rules.leak_move:
        kit.tell("It buries {card}.", kit.detail_of(move))
    kit.end_turn(state, rules)
    state.over = state.deck.size < 6


LEAKY = kit.Game(
    name="leaky",
    default_players=2,
    cards=Card,
    decks={"all": dict.fromkeys(Card.words, 2)},
    options=Options,
    state=State,
    moves=[Move("bury", reads="bury {card}")],
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
)


@pytest.mark.parametrize("leak", ["none", "deal", "secret", "luck", "move"])
def test_a_leak_planted_in_narration_is_found(leak):
    assert {cause for cause, *_ in leaks(LEAKY, **{"rules.leak": leak})} == {leak} - {"none"}


def test_a_leak_planted_in_views_is_found(monkeypatch):
    monkeypatch.setattr(seat_views, "known_cards", lambda place, seat: seat_views.cards_in(place)[:1])
    assert "view" in {cause for cause, *_ in leaks(LEAKY)}
