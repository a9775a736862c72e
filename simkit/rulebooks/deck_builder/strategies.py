"""The deck-builder's own players. They go by what a card gives, so they can play any sheet."""

from simkit import kit
from simkit.kit import NO_CARD, Moves, Player, option, rule

from .cards import Do
from .options import Rules
from .state import State
from .verbs import Verb

# How much a card is wanted, with room between for the points or coins that rank cards of one sort.
GOAL, LATE_POINTS, BEST_MONEY, FAVOURITE, OTHER_MONEY = 50_000, 40_000, 30_000, 20_000, 10_000
GOALS_LEFT_FOR_POINTS, GOALS_LEFT_FOR_ANY_POINTS = 4, 2


class Favourite(kit.Group):
    card: int = option(NO_CARD, "A card to buy in place of any but the best money", means="card")
    copies: int = option(1, "How many of that card it wants", max=250)


class MoneyPlayer(Player):
    card: int
    copies: int


@rule
def basic(state: State, rules: Rules, player: Player, moves: Moves) -> int:
    return best_move(state, rules, moves, NO_CARD, True)


@rule
def money(state: State, rules: Rules, player: MoneyPlayer, moves: Moves) -> int:
    wants_more = player.card != NO_CARD and kit.count(state.owned[state.seat], player.card) < player.copies
    return best_move(state, rules, moves, player.card if wants_more else NO_CARD, False)


@kit.large_rule
def best_move(state: State, rules: Rules, moves: Moves, favourite: int, minds_the_end: bool) -> int:
    """Moves that pass have no merit, and the first of equals is taken."""
    best, most = moves.move[0], -GOAL
    for index in range(moves.size):
        kind, card = kit.kind_of(moves.move[index]), kit.detail_of(moves.move[index])
        merit = 0
        if kind == Do.BUY:
            merit = desire_for(state, rules, card, favourite, minds_the_end) or -1
        elif kind == Do.GAIN:
            merit = desire_for(state, rules, card, favourite, minds_the_end) or rules.cards.cost[card]
        elif kind == Do.PLAY:
            merit = 1 + rules.cards.effect[card].amount[Verb.ACTIONS]
        elif kind == Do.DISCARD:
            merit = -rules.cards.effect[card].amount[Verb.COINS] - 2 * rules.is_action[card]
        elif kind == Do.TRASH:
            is_clutter = rules.cards.start[card] and not (rules.is_money[card] or rules.is_action[card])
            merit = 1 if is_clutter and state.goals_left > GOALS_LEFT_FOR_POINTS else -1
        if merit > most:
            best, most = moves.move[index], merit
    return best


@rule
def desire_for(state: State, rules: Rules, card: int, favourite: int, minds_the_end: bool) -> int:
    points, coins = rules.cards.points[card], rules.coins_worth_buying[card]
    if rules.is_goal[card]:
        return GOAL + points
    late = GOALS_LEFT_FOR_ANY_POINTS if rules.cards.start[card] else GOALS_LEFT_FOR_POINTS
    if minds_the_end and points > 0 and state.goals_left <= late:
        return LATE_POINTS + points
    if coins > 0 and coins == rules.most_coins:
        return BEST_MONEY
    if card == favourite:
        return FAVOURITE
    return OTHER_MONEY + coins if coins > 0 else 0
