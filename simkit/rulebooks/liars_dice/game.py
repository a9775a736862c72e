"""Bid on what all the dice show, seeing only your own, until someone calls the last bid a lie."""

from typing import Any

from simkit import kit
from simkit.kit import Dice, Move, Moves, Names, PerSeat, Player, Strategy, field, option, rule, tell

FACES = WILD = 6

Do = Names(Move("bid", reads="bid {n} showing {n}"), Move("call", reads="call liar"))


class Options(kit.Options):
    dice: int = option(5, "Dice for each player", min=1, max=20)


class State(kit.State):
    cup: PerSeat[Dice] = field(seen_by="owner")
    quantity: int  # of the last bid, or 0 before the first
    face: int


@rule
def setup(state: State, rules: Any) -> None:
    for seat in range(rules.players):
        kit.roll_dice(state.cup[seat], rules.dice, state.deal)
        kit.tell_only(seat, "{seat} rolls {dice}.", seat, state.cup[seat])
    kit.begin_turn(state, 0)


@rule
def legal_moves(state: State, rules: Any, moves: Moves) -> None:
    if state.quantity:
        for face in range(state.face + 1, FACES + 1):
            kit.offer(moves, kit.make_move(Do.BID, state.quantity, face))
    for quantity in range(state.quantity + 1, rules.players * rules.dice + 1):
        for face in range(1, FACES + 1):
            kit.offer(moves, kit.make_move(Do.BID, quantity, face))
    if state.quantity:
        kit.offer(moves, Do.CALL)


@rule
def counting_as(face: int, cup: Dice) -> int:
    return cup.showing[face] + (cup.showing[WILD] if face != WILD else 0)


@rule
def apply(state: State, rules: Any, move: int) -> None:
    seat = state.seat
    if kit.kind_of(move) == Do.BID:
        state.quantity, state.face = kit.detail_of(move), kit.extra_of(move)
        tell("{seat} bids {n} showing {n}.", seat, state.quantity, state.face)
        kit.end_turn(state, rules)
        return
    found = counting_as(state.face, state.cup[0]) + counting_as(state.face, state.cup[1])
    tell("{seat} calls liar. With the wild sixes, the count is {n}.", seat, found)
    kit.win(state, seat if found < state.quantity else 1 - seat)


@rule
def chance_of(state: State, rules: Any, quantity: int, face: int) -> float:
    """That a bid is true, for all that the seat to move can see."""
    needed = quantity - counting_as(face, state.cup[state.seat])
    if needed > rules.dice:
        return 0.0
    each = (1 if face == WILD else 2) / FACES
    enough, exactly = 1.0, (1 - each) ** rules.dice
    for found in range(needed):
        enough -= exactly
        exactly *= (rules.dice - found) / (found + 1) * each / (1 - each)
    return enough


@rule
def basic(state: State, rules: Any, player: Player, moves: Moves) -> int:
    best, best_chance = Do.CALL, 1 - chance_of(state, rules, state.quantity, state.face)
    for index in range(moves.size):
        move = moves.move[index]
        if kit.kind_of(move) == Do.BID:
            chance = chance_of(state, rules, kit.detail_of(move), kit.extra_of(move))
            if chance > 0 and chance > best_chance - 1e-9:  # of bids as likely, the highest
                best, best_chance = move, chance
    return best


GAME = kit.Game(
    name="liars-dice",
    title="Liar's Dice",
    description="One round of bids on hidden dice, until someone calls a bid a lie.",
    topic="Bidding and bluffing",
    goal="win",
    max_players=2,
    options=Options,
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": Strategy(basic, "Makes the bid or call likeliest to be right, by its own dice.")},
)
