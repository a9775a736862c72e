"""Turn order, rounds, going out, and the end of a game."""

from typing import Any

from simkit.compiler.primitives.hints import either
from simkit.compiler.primitives.integers import is_below, require
from simkit.compiler.rule import rule
from simkit.contract.limits import MAX_ROUNDS
from simkit.contract.state import Rules, State
from simkit.kit.narration import tell_masked


@rule
def begin_turn(state: State, seat: int) -> None:
    """Count a new turn in `state`, and give it to `seat`. To ask out of turn, set `state.seat` alone."""
    state.seat = state.turn_seat = seat
    state.turns += 1


@rule
def seat_after(rules: Rules, seat: int, direction: int) -> int:
    """The neighbour of `seat` among the players of `rules`: `direction` is 1 for up and -1 for down."""
    neighbour = seat + direction
    far_end = (rules.players - 1) * (direction < 0)
    return either(is_below(neighbour, rules.players), neighbour, far_end)


@rule
def next_seat(state: State, rules: Rules, seat: int) -> int:
    """The first seat after `seat` that is still in, by `state` and `rules`."""
    for _ in range(rules.players):
        seat = seat_after(rules, seat, 1)
        if not state.out[seat]:
            break
    return seat


@rule
def end_turn(state: State, rules: Rules) -> None:
    """Begin the turn of the next seat that is still in, by `state` and `rules`."""
    begin_turn(state, next_seat(state, rules, state.turn_seat))


@rule
def next_round(state: State) -> None:
    """Count another round in `state`. The turn cap applies to each round afresh."""
    state.rounds += 1
    state.turns_before_round = state.turns
    if state.rounds > MAX_ROUNDS:
        state.over = True  # and the engine counts it as cut off


@rule
def turns_this_round(state: State) -> int:
    """The turns that `state` has counted since the round began."""
    return state.turns - state.turns_before_round


@rule
def past_the_cap(state: State, rules: Rules) -> bool:
    return turns_this_round(state) > rules.max_turns or state.rounds > MAX_ROUNDS


@rule
def knock_out(state: State, seat: int) -> None:
    """Put `seat` out of the game in `state`."""
    require(is_below(seat, state._players), "there is no such seat among those that are playing")
    state.out[seat] = max(state.turns, 1)


@rule
def seats_in(state: State, rules: Rules) -> int:
    """How many seats are still in, by `state` and `rules`."""
    seats = 0
    for seat in range(rules.players):
        seats += state.out[seat] == 0
    return seats


@rule
def win(state: State, seat: int) -> None:
    """End the game in `state` with `seat` as a winner. Call it for several seats to share the win."""
    require(is_below(seat, state._players), "there is no such seat among those that are playing")
    state.winners |= 1 << seat
    state.over = True


@rule
def nobody_wins(state: State) -> None:
    """End the game in `state` as a loss for all."""
    state.winners = 0
    state.over = True


@rule
def _best_score_wins(state: State, rules: Rules, sign: int) -> None:
    """Among the seats that are still in."""
    best = -(1 << 62)
    for seat in range(rules.players):
        if not state.out[seat]:
            best = max(best, sign * state.score[seat])
    nobody_wins(state)
    for seat in range(rules.players):
        if sign * state.score[seat] == best and not state.out[seat]:
            win(state, seat)


@rule
def highest_score_wins(state: State, rules: Rules) -> None:
    """End the game: of the seats still in, by `state` and `rules`, the highest `score` wins. Ties share."""
    _best_score_wins(state, rules, 1)


@rule
def lowest_score_wins(state: State, rules: Rules) -> None:
    """End the game: of the seats still in, by `state` and `rules`, the lowest `score` wins. Ties share."""
    _best_score_wins(state, rules, -1)


@rule
def break_tie(state: State, row: Any, direction: int) -> None:
    """Of the winners in `state`, keep the best by `row`, a `PerSeat` field. `direction` is 1 or -1.

    With 1 the most wins, and with -1 the least. Call it after the win, once for each tie-break in turn.
    """
    best, kept = 0.0, 0
    for seat in range(state._players):
        if state.winners >> seat & 1:
            merit = float(direction * row[seat])
            if not kept or merit > best:
                best, kept = merit, 0
            kept |= int(merit == best) << seat
    state.winners = kept


@rule
def all_have_chosen(state: Any, rules: Rules, move: int) -> bool:
    """Seal `move` in `state.chosen`, and ask the next seat that is still in, by `state` and `rules`.

    It is true once all have chosen. Until then `apply` must change nothing else, so that no seat learns
    anything from those before it.
    """
    seat = state.seat
    tell_masked(seat, "{seat} chooses {move}, in secret.", seat, move)
    state.chosen[seat] = move
    state._have_chosen |= 1 << seat
    state.seat = next_seat(state, rules, seat)
    if state._have_chosen >> state.seat & 1:
        state._have_chosen = 0
    return not state._have_chosen
