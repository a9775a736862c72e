"""Keeps every lane busy: as a round ends, it is scored and the lane is dealt again."""

from collections.abc import Sequence
from typing import Any

from simkit.engine import lane_kit
from simkit.engine.lane_kit import (
    CUT_OFF,
    FINISHED,
    LEFT_TO_GENERAL_ENGINE,
    MAX_ROUNDS,
    WIDTH,
    Job,
    Lanes,
    stream_start,
)
from simkit.kit import lowest_bit, rule

from ..cards import KINDS, TRADE
from ..options import Rules
from .board import (
    DEAL_STREAM,
    DECK,
    EARLIER_TURNS,
    GAME,
    IDLE,
    MOST_CARDS,
    MOST_IN_A_COUNT,
    NUMBER,
    OUTCOME,
    OVERFLOWED,
    PACKED,
    PAST_THE_CAP,
    PICKUPS,
    POINTS,
    ROUND,
    ROWS,
    SEAT_STREAM,
    TURN,
    at,
)
from .dealing import cost_of_cards, deal_lane
from .turn import play_move, read_variant

MOST_COPIES = 32  # beyond this, counts outgrow their bits in too many games for lanes to pay
GOES_ON = -1


@rule
def play(settings: Any, jobs: Any, board: Any, games: Any, seats: Any) -> None:
    rules: Rules = settings[0]
    job: Job = jobs[0]
    for position in range(rules.deck.size):
        board[at(DECK, position)] = PACKED[rules.deck.cards[position]]
    for lane in range(WIDTH):
        board[at(GAME, lane)] = IDLE
        for seat in range(rules.players):
            board[at(NUMBER + seat, lane)] = seat
    variant = read_variant(rules)

    started = finished = 0
    waiting = (1 << WIDTH) - 1
    while finished < job.count and not job.stop:
        if not waiting:
            waiting = play_move(board, variant)
            continue
        lane = lowest_bit(waiting) & WIDTH - 1
        dealer = board[at(OUTCOME, lane)]
        if board[at(GAME, lane)] != IDLE and end_round(board, rules, lane, games, seats):
            board[at(GAME, lane)] = IDLE
            finished += 1
        if board[at(GAME, lane)] == IDLE and started < job.count:
            start_game(board, rules, lane, job, started)
            dealer = rules.players - 1
            started += 1
        if board[at(GAME, lane)] == IDLE or deal_lane(board, rules, lane, dealer):
            waiting &= waiting - 1
        else:
            board[at(OUTCOME, lane)] = OVERFLOWED


@rule
def start_game(board: Any, rules: Rules, lane: int, job: Job, game: int) -> None:
    board[at(GAME, lane)] = game
    board[at(ROUND, lane)] = 1
    board[at(EARLIER_TURNS, lane)] = board[at(PICKUPS, lane)] = 0
    board[at(DEAL_STREAM, lane)] = stream_start(job.seed, job.first + game, lane_kit.DEAL)
    for seat in range(rules.players):
        board[at(POINTS + seat, lane)] = 0
        if rules.face_down_dealer:
            position = stream_start(job.seed, job.first + game, lane_kit.FIRST_SEAT + seat)
            board[at(SEAT_STREAM + seat, lane)] = position


@rule
def end_round(board: Any, rules: Rules, lane: int, games: Any, seats: Any) -> bool:
    """True, with its rows written, if that ends the game."""
    game, outcome = board[at(GAME, lane)], board[at(OUTCOME, lane)]
    if outcome == OVERFLOWED or board[at(ROUND, lane)] == MAX_ROUNDS:
        games[lane_kit.STATUS, game] = LEFT_TO_GENERAL_ENGINE
        return True
    board[at(EARLIER_TURNS, lane)] += min(board[at(TURN, lane)], rules.max_turns)
    winners = 0 if outcome == PAST_THE_CAP else score_round(board, rules, lane, outcome)
    if winners == GOES_ON:
        board[at(ROUND, lane)] += 1
        return False
    games[lane_kit.STATUS, game] = CUT_OFF if outcome == PAST_THE_CAP else FINISHED
    games[lane_kit.WINNERS, game] = winners
    games[lane_kit.TURNS, game] = board[at(EARLIER_TURNS, lane)]
    games[lane_kit.ROUNDS, game] = board[at(ROUND, lane)]
    games[lane_kit.OWN_COLUMNS, game] = board[at(PICKUPS, lane)]
    for seat in range(rules.players):
        seats[lane_kit.SCORE, game, seat] = board[at(POINTS + seat, lane)]
    return True


@rule
def score_round(board: Any, rules: Rules, lane: int, finisher: int) -> int:
    """A bit for each winner of the game, or GOES_ON."""
    fewest, most = 1 << 62, 0
    for seat in range(rules.players):
        points = board[at(POINTS + seat, lane)] + cost_of_cards(board, rules, lane, seat)
        board[at(POINTS + seat, lane)] = points
        fewest, most = min(fewest, points), max(most, points)
    if not rules.scoring_points:
        return 1 << finisher
    if most < rules.target_score:
        return GOES_ON
    winners = 0
    for seat in range(rules.players):
        winners |= (board[at(POINTS + seat, lane)] == fewest) << seat
    return winners


def refuses(rules: Rules, strategies: Sequence[str]) -> str | None:
    if set(strategies) != {"basic"}:
        return "they play `basic` in every seat"
    if rules.timer_turns:
        return "they have no timer"
    if rules.deck.size > MOST_CARDS or max(rules.copies[card] for card in range(KINDS)) > MOST_COPIES:
        return f"they hold at most {MOST_CARDS} cards, and {MOST_COPIES} copies of one"
    if rules.copies[TRADE] > MOST_IN_A_COUNT:
        return f"they hold at most {MOST_IN_A_COUNT} Trades"
    return None


LANES = Lanes(play, ROWS, refuses)
