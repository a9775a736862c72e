"""Gauntlet's true figures under random play, from every game that can happen, without simkit's analysis."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from tests.calibration.gauntlet import DECK, DIE, GOAL, HAND, LEAP, MOVES, STEP

SEATS = range(3)
_CARDS, _DEALT = sum(DECK.values()), HAND * len(SEATS)


class Turn(NamedTuple):
    seat: int
    legal: tuple
    move: int
    fell: bool
    places: tuple  # afterwards: the score, or below zero for a seat that is out, the earliest lowest


def true_ratios(rules):
    above, below = Counter(), Counter()
    crowned = rules["crowning"] * _DEALT / _CARDS
    for chance, turns in _finished_games(rules, (), (0,) * len(SEATS), 0, 1.0):
        first = _sole(max, turns[-1])
        wins = [crowned / len(SEATS) + (1 - crowned) * (seat == first) for seat in SEATS]
        for key, (numerator, denominator) in _counts(turns, wins).items():
            above[key] += chance * numerator
            below[key] += chance * denominator
    return {key: above[key] / below[key] for key in below if below[key]}


def true_times(rules, pace):
    """The chance of each length of play in minutes, and the averages that `box` gives."""
    lengths, sums = Counter(), Counter()
    for chance, turns in _finished_games(rules, (), (0,) * len(SEATS), 0, 1.0):
        seconds = [
            pace.seconds_per_choice if len(t.legal) > 1 else pace.seconds_per_forced_move for t in turns
        ]
        lengths[sum(seconds) / 60] += chance
        for seat in SEATS:
            for last, now in pairwise(n for n, turn in enumerate(turns) if turn.seat == seat):
                sums["waited"] += chance * sum(seconds[last + 1 : now])
                sums["waits"] += chance
        first_fall = next((n for n, turn in enumerate(turns) if turn.fell), len(turns))
        sums["out"] += chance * sum(seconds[first_fall + 1 :]) / 60
    finished = lengths.total()
    return {length: chance / finished for length, chance in sorted(lengths.items())}, {
        ("minutes_mean", ""): pace.setup_minutes
        + sum(m * chance for m, chance in lengths.items()) / finished,
        ("wait_seconds", ""): sums["waited"] / sums["waits"],
        ("first_out_minutes", ""): sums["out"] / finished,
    }


def true_dealt_edges(rules):
    """Cov(win, copies) / Var(copies) in a hypergeometric deal. Other cards cost the chance of the crown."""
    crown = rules["crowning"] * (1 - (_CARDS - _DEALT) / (len(SEATS) * (_CARDS - HAND)))
    return {
        ("dealt_edge", card): crown if card == "crown" else -crown / (_CARDS - copies)
        for card, copies in DECK.items()
    }


def _finished_games(rules, turns, places, seat, chance):
    if max(places) >= GOAL or sum(place >= 0 for place in places) == 1:
        yield chance, turns
    elif places[seat] < 0:
        yield from _finished_games(rules, turns, places, (seat + 1) % len(SEATS), chance)
    elif len(turns) < rules["max_turns"]:
        legal = (STEP,) if places[seat] % 2 else (STEP, LEAP)
        for move in legal:
            risk = (rules["risk"] + move) / DIE
            for fell, odds in ((True, risk), (False, 1 - risk)):
                place = len(turns) - 100 if fell else places[seat] + 1 + move
                after = (*places[:seat], place, *places[seat + 1 :])
                played = (*turns, Turn(seat, legal, move, fell, after))
                yield from _finished_games(
                    rules, played, after, (seat + 1) % len(SEATS), chance * odds / len(legal)
                )


def _sole(extreme, turn):
    place = extreme(turn.places)
    return turn.places.index(place) if turn.places.count(place) == 1 else None


def _counts(turns, wins):
    length = len(turns)

    def goes_on_to_win(extreme, tenth):
        played = tenth * length // 10
        seat = _sole(extreme, turns[played - 1]) if played else None
        return (0, 0) if seat is None else (wins[seat], 1)

    leaders = [seat for turn in turns if (seat := _sole(max, turn)) is not None]
    falls = {turn.seat: number for number, turn in enumerate(turns, 1) if turn.fell}
    taken = Counter(turn.seat for turn in turns)
    counts = {
        ("lead_changes", ""): (sum(a != b for a, b in pairwise(leaders)), 1),
        ("comeback", ""): goes_on_to_win(min, 5),
        ("real_choices", ""): (sum(len(turn.legal) > 1 for turn in turns), length),
        ("choices_mean", ""): (sum(len(turn.legal) for turn in turns), length),
        ("early_out", ""): (sum(taken[seat] < 2 for seat in falls), len(SEATS)),
        ("sitting_out", ""): (sum(length - number for number in falls.values()) / length, len(SEATS)),
    }
    # No game lasts ten turns, so none has a leader after a tenth.
    counts |= {("leader_wins", str(tenth)): goes_on_to_win(max, tenth) for tenth in range(2, 10)}
    for move, name in enumerate(MOVES):
        made = [turn for turn in turns if turn.move == move]
        counts["move_use", name] = (len(made), 1)
        counts["move_chosen", name] = (len(made), sum(move in turn.legal for turn in turns))
        counts["falls_mean", name] = (sum(turn.fell for turn in made), 1)
    return counts
