"""Keeps every lane busy: as a round ends, it is scored and the lane is dealt again."""

from collections.abc import Sequence
from typing import Any

from simkit.engine.lane_kit import (
    DEAL,
    FIRST_SEAT,
    WIDTH,
    Job,
    Lanes,
    align_stack,
    get,
    move_stream,
    put,
    record_at,
    stream_start,
    told_to_stop,
)
from simkit.kit import large_rule, lowest_bit, rule

from ..cards import Card
from ..options import Rules
from .board import IDLE, OUTCOME, OUTGROWN, ROWS, WAIT, Ledger, round_the_table, seat_entry
from .dealing import deal_lane, list_deck
from .scoring import end_round, list_costs
from .turn import play_move, read_variant

MOST_COPIES = 32  # beyond this, counts outgrow their bits in too many games for lanes to pay


@large_rule
def play(settings: Any, jobs: Any, board: Any, ledgers: Any, games: Any, seats: Any) -> None:
    align_stack()
    rules, job, ledger = record_at(settings, 0), record_at(jobs, 0), record_at(ledgers, 0)
    list_deck(board, rules)
    list_costs(ledger, rules)
    for lane in range(WIDTH):
        ledger.game[lane] = IDLE
    variant, chair, ended = read_variant(rules), 0, (1 << WIDTH) - 1
    while True:
        while ended:
            if refill(board, ledger, rules, job, lowest_bit(ended), chair, games, seats):
                ended &= ended - 1
        if ledger.finished == job.count or told_to_stop(job):
            return
        while not ended:
            ended = play_move(board, variant, chair)
            chair = round_the_table(chair + 1, variant.players)


@rule
def refill(
    board: Any, ledger: Ledger, rules: Rules, job: Job, lane: int, next_chair: int, games: Any, seats: Any
) -> bool:
    """Score the lane's round, and deal its next, or that of a new game. False if that must be done again."""
    dealer = get(board, OUTCOME, lane)
    if ledger.game[lane] != IDLE and end_round(board, ledger, rules, lane, games, seats):
        ledger.game[lane] = IDLE
        ledger.finished += 1
    if ledger.game[lane] == IDLE:
        if ledger.started == job.count:
            put(board, WAIT, lane, IDLE)
            return True
        start_game(ledger, rules, job, lane)
        dealer = rules.players - 1
    put(board, OUTCOME, lane, OUTGROWN)  # in case the deal does not fit
    return deal_lane(board, ledger, rules, lane, dealer, next_chair)


@rule
def start_game(ledger: Ledger, rules: Rules, job: Job, lane: int) -> None:
    number = job.first + ledger.started
    ledger.game[lane] = ledger.started
    ledger.started += 1
    ledger.rounds[lane], ledger.turns[lane], ledger.pickups[lane] = 1, 0, 0
    move_stream(ledger.deal[lane], stream_start(job.seed, number, DEAL))
    for seat in range(rules.players):
        ledger.points[seat_entry(lane, seat)] = 0
        if rules.face_down_dealer:
            move_stream(
                ledger.luck[seat_entry(lane, seat)], stream_start(job.seed, number, FIRST_SEAT + seat)
            )


def refuses(rules: Rules, strategies: Sequence[str]) -> str | None:
    if set(strategies) != {"basic"}:
        return "they play `basic` in every seat"
    if rules.timer_ticks:
        return "they have no timer"
    if max(rules.copies[card] for card in range(Card.size)) > MOST_COPIES:
        return f"they hold at most {MOST_COPIES} copies of a card"
    return None


LANES = Lanes(play, ROWS, Ledger, refuses)
