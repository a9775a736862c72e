"""The end of one lane's round. It mirrors `rounds.end_round`."""

from typing import Any

from simkit.engine import lane_kit
from simkit.engine.lane_kit import CUT_OFF, FINISHED, LEFT_TO_GENERAL_ENGINE, MAX_ROUNDS, get
from simkit.kit import lowest_bit, rule

from ..options import MOST_DOWN, Rules
from .board import (
    CARD_IN_BIT,
    FACE_DOWN,
    FACE_UP,
    HAND,
    OUTCOME,
    OUTGROWN,
    PAST_THE_CAP,
    PICKUPS,
    SEAT,
    TURN,
    Ledger,
    first_row,
    seat_entry,
)
from .counts import PLANES
from .dealing import most_face_down

GOES_ON = -1


@rule
def list_costs(ledger: Ledger, rules: Rules) -> None:
    for cards in range(1, 256):
        first, others = lowest_bit(cards), cards & cards - 1
        ledger.low_cost[cards] = ledger.low_cost[others] + rules.cost[CARD_IN_BIT[first]]
        ledger.high_cost[cards] = ledger.high_cost[others] + rules.cost[CARD_IN_BIT[first + 8]]


@rule
def end_round(board: Any, ledger: Ledger, rules: Rules, lane: int, games: Any, seats: Any) -> bool:
    """True, with its rows written, if that ends the game."""
    game, outcome = ledger.game[lane], get(board, OUTCOME, lane)
    if outcome == OUTGROWN or ledger.rounds[lane] == MAX_ROUNDS:
        games[lane_kit.STATUS, game] = LEFT_TO_GENERAL_ENGINE
        return True
    ledger.turns[lane] += min(get(board, TURN, lane), rules.max_turns)
    ledger.pickups[lane] += get(board, PICKUPS, lane)
    winners = 0 if outcome == PAST_THE_CAP else score_round(board, ledger, rules, lane, outcome)
    if winners == GOES_ON:
        ledger.rounds[lane] += 1
        return False
    games[lane_kit.STATUS, game] = CUT_OFF if outcome == PAST_THE_CAP else FINISHED
    games[lane_kit.WINNERS, game] = winners
    games[lane_kit.TURNS, game] = ledger.turns[lane]
    games[lane_kit.ROUNDS, game] = ledger.rounds[lane]
    games[lane_kit.OWN_COLUMNS, game] = ledger.pickups[lane]
    for seat in range(rules.players):
        seats[lane_kit.SCORE, game, seat] = ledger.points[seat_entry(lane, seat)]
    return True


@rule
def score_round(board: Any, ledger: Ledger, rules: Rules, lane: int, finisher: int) -> int:
    """A bit for each winner of the game, or GOES_ON."""
    fewest, most = 1 << 62, 0
    for chair in range(rules.players):
        entry = seat_entry(lane, get(board, first_row(chair) + SEAT, lane))
        points = ledger.points[entry] + cost_of_cards(board, ledger, rules, lane, first_row(chair))
        ledger.points[entry] = points
        fewest, most = min(fewest, points), max(most, points)
    if not rules.scoring_points:
        return 1 << finisher
    if most < rules.target_score:
        return GOES_ON
    winners = 0
    for seat in range(rules.players):
        winners |= (ledger.points[seat_entry(lane, seat)] == fewest) << seat
    return winners


@rule
def cost_of_cards(board: Any, ledger: Ledger, rules: Rules, lane: int, rows: int) -> int:
    cost = 0
    for plane in range(PLANES):
        hand, face_up = get(board, rows + HAND + plane, lane), get(board, rows + FACE_UP + plane, lane)
        cost += cost_of(ledger, hand) + cost_of(ledger, face_up) << plane
    for k in range(MOST_DOWN):
        if k == most_face_down(rules):
            break
        cost += cost_of(ledger, get(board, rows + FACE_DOWN + k, lane))
    return cost


@rule
def cost_of(ledger: Ledger, cards: int) -> int:
    return ledger.low_cost[cards & 0xFF] + ledger.high_cost[cards >> 8 & 0xFF]
