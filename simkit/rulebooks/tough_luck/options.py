"""Tough Luck's house rules."""

import math
from fractions import Fraction
from typing import Literal

from simkit import kit
from simkit.kit import DealError, PerCard, option

from .cards import VALUES, Card

MOST_DOWN = 12
DEALERS_FEWEST, DEALERS_MOST = 4, 8
# Time passes in whole ticks. Drawn evenly within the reach, a turn has a standard deviation of half its mean.
TICKS_A_TURN, TICKS_REACH = 1000, 866


class Points(kit.Group):
    value: int = option(5, "What a value card left at the end of a round costs", max=1000)
    special: int = option(10, "What a special card costs", max=1000)
    trade: int = option(20, "What a Trade costs", max=1000)


class Options(kit.Options):
    face_down: int | Literal["dealer"] = option(4, "Cards dealt face down to each player", max=MOST_DOWN)
    face_up: int | None = option(None, "Cards dealt face up; as many as face down if not set", max=MOST_DOWN)
    scoring: Literal["none", "points"] = option("none", "One round, or a match scored in points")
    target_score: int = option(200, "A match ends once someone has this many points", min=1)
    points: Points = Points()
    timer: Literal["off", "pass_hands", "reverse_play"] = option("off", "What happens when the timer rings")
    timer_seconds: float = option(60, "Seconds between rings of the timer", min=1)
    timer_direction: Literal["left", "right"] = option("left", "Where hands are passed first; left is onward")
    steady_pace: bool = option(False, "Every turn takes the same time")
    lead: Literal["lowest", "any"] = option("lowest", "What may be led on an open pile", assumed=True)
    burn_run: int = option(4, "Cards of one value in a row that burn the pile; 0 for never", max=1000)
    after_burn: Literal["next", "same"] = option("next", "Who leads after a burn")
    after_pickup: Literal["next", "same"] = option("next", "Who leads after a pick-up", assumed=True)
    specials_break_run: bool = option(True, "Reverse, Skip and Trade break a run of one value", assumed=True)
    face_up_multiples: bool = option(True, "Face-up cards of one value may go together", assumed=True)
    blind_must_beat: bool = option(False, "A flipped card that only matches fails", assumed=True)
    voluntary_pickup: bool = option(False, "The pile may be picked up by choice", assumed=True)


class Rules(kit.Rules):
    face_down: int
    face_down_dealer: bool
    face_up: int
    scoring_points: bool
    target_score: int
    timer_pass_hands: bool
    timer_direction_left: bool
    steady_pace: bool
    lead_any: bool
    burn_run: int
    after_burn_same: bool
    after_pickup_same: bool
    specials_break_run: bool
    face_up_multiples: bool
    blind_must_beat: bool
    voluntary_pickup: bool

    # Worked out by `prepare`.
    cards_each: int
    as_many_up_as_down: bool
    most_down: int  # that the dealer may pick
    run_that_burns: int
    timer_ticks: int  # between rings; 0 without a timer
    cost: PerCard[int]


def prepare(rules: Rules, options: Options) -> None:
    if options.burn_run == 1:
        raise DealError("`burn_run` must be 2 or more, or 0 to turn burning off")
    rules.run_that_burns = options.burn_run or rules.deck.size + 1
    rules.cards_each = rules.deck.size // rules.players
    rules.as_many_up_as_down = options.face_up is None
    _check_the_deal_fits(rules, options)
    room = rules.cards_each // 2 if options.face_up is None else rules.cards_each - options.face_up
    rules.most_down = min(DEALERS_MOST, room)

    if options.timer != "off":
        # As decimals, so that 60 seconds at 0.6 a turn is 100 turns and not 101.
        turns = Fraction(str(options.timer_seconds)) / Fraction(str(rules.seconds_per_turn))
        rules.timer_ticks = min(math.ceil(turns * TICKS_A_TURN), 2 * TICKS_A_TURN * (rules.max_turns + 1))

    points = options.points
    for card in range(Card.size):
        rules.cost[card] = (
            points.value if card < VALUES else points.trade if card == Card.TRADE else points.special
        )
    if rules.scoring_points and not any(rules.cost[card] * rules.copies[card] for card in range(Card.size)):
        raise DealError("no card costs any points, so a match would never end; raise `points.value`")


def _check_the_deal_fits(rules: Rules, options: Options) -> None:
    down = DEALERS_FEWEST if options.face_down == "dealer" else options.face_down
    up = down if options.face_up is None else options.face_up
    if rules.cards_each == 0:
        raise DealError(f"{rules.deck.size} cards are too few for {rules.players} players; add cards")
    if down + up > rules.cards_each:
        raise DealError(
            f"{rules.players} players with {down} cards face down and {up} face up need "
            f"{rules.players * (down + up)} cards, but the deck has {rules.deck.size}; "
            "lower `face_down`, seat fewer players or add a deck"
        )
