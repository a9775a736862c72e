"""A turn of the deck-builder: play actions, count money, buy, and draw again."""

from simkit import kit
from simkit.kit import NO_CARD, Moves, Zone, large_rule, make_move, offer, rule, tell, tell_masked

from .cards import Do
from .options import Rules
from .state import Phase, Question, State, draw_cards, first_marked, gain_card
from .verbs import Verb, ask, others_discard_to, take_from_supply, trash_up_to


@rule
def setup(state: State, rules: Rules) -> None:
    kit.copy_cards(rules.supply, state.supply)
    state.goals_left = state.supply.size
    for card in range(len(rules.is_goal)):
        if rules.is_goal[card]:
            state.goals_left = min(state.goals_left, kit.count(state.supply, card))
    for seat in range(rules.players):
        kit.copy_cards(rules.starting_deck, state.deck[seat])
        kit.copy_cards(rules.starting_deck, state.owned[seat])
        state.score[seat] = rules.starting_points
        draw_cards(state, seat, rules.hand_size, state.deal)
        tell_masked(seat, "{seat} holds {cards}.", seat, state.hand[seat])
    start_turn(state, rules, 0)
    play_on(state, rules)


@rule
def start_turn(state: State, rules: Rules, seat: int) -> None:
    kit.begin_turn(state, seat)
    state.turns_taken[seat] += 1
    state.phase, state.actions, state.buys, state.coins = Phase.ACTING, rules.actions, rules.buys, 0


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    hand = state.hand[state.seat]
    if state.choosing:
        kit.offer_choices(state, rules, moves, Do.CHOOSE)
    elif state.question == Question.GAIN:
        offer_supply(state, rules, moves, Do.GAIN, state.limit)
    elif state.question == Question.DISCARD:
        offer_each_card(hand, moves, Do.DISCARD)
    elif state.question == Question.TRASH:
        offer_each_card(hand, moves, Do.TRASH)
        offer(moves, Do.KEEP)
    elif state.phase == Phase.ACTING:
        for card in range(len(hand.count)):
            if hand.count[card] and rules.is_action[card]:
                offer(moves, make_move(Do.PLAY, card))
        offer(moves, Do.END_ACTIONS)
    else:
        offer_supply(state, rules, moves, Do.BUY, state.coins)
        offer(moves, Do.END_TURN)


@rule
def offer_supply(state: State, rules: Rules, moves: Moves, kind: int, most: int) -> None:
    for card in range(len(state.supply.count)):
        if state.supply.count[card] and rules.cards.cost[card] <= most:
            offer(moves, make_move(kind, card))


@rule
def offer_each_card(zone: Zone, moves: Moves, kind: int) -> None:
    for card in range(len(zone.count)):
        if zone.count[card]:
            offer(moves, make_move(kind, card))


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    seat, kind, card = state.seat, kit.kind_of(move), kit.detail_of(move)
    if kind == Do.BUY:
        tell("{seat} has {n coin}, and buys {card}.", seat, state.coins, card)
        gain_card(state, rules, seat, card)
        state.coins -= rules.cards.cost[card]
        state.buys -= 1
        if state.buys == 0:
            finish_turn(state, rules)
    elif kind == Do.END_TURN:
        tell("{seat} leaves {n coin} unspent.", seat, state.coins)
        finish_turn(state, rules)
    elif kind == Do.PLAY:
        tell("{seat} plays {card}.", seat, card)
        state.actions -= 1
        put_in_play(state, rules, card)
    elif kind == Do.END_ACTIONS:
        tell("{seat} goes on to buying.", seat)
        state.phase = Phase.PAYING
    else:
        take_answer(state, rules, move)
    if state.question == Question.NONE:
        play_on(state, rules)


@large_rule
def take_answer(state: State, rules: Rules, move: int) -> None:
    seat, kind, card = state.seat, kit.kind_of(move), kit.detail_of(move)
    if kind == Do.CHOOSE:
        tell("{seat} decides to {move}.", seat, move)
        kit.take_choice(state, rules, move)
    elif kind == Do.DISCARD:
        tell("{seat} discards {card}.", seat, card)
        kit.move_card(state.hand[seat], state.discards[seat], card)
        others_discard_to(state, rules, state.limit)
    elif kind == Do.TRASH:
        tell("{seat} trashes {card}.", seat, card)
        kit.move_card(state.hand[seat], state.trash, card)
        kit.remove(state.owned[seat], card)
        state.score[seat] -= rules.cards.points[card]
        trash_up_to(state, rules, state.limit - 1)
    else:
        if kind == Do.GAIN:
            take_from_supply(state, rules, seat, card)
        else:
            tell("{seat} keeps the rest.", seat)
        ask(state, Question.NONE, 0, False)


@rule
def put_in_play(state: State, rules: Rules, card: int) -> None:
    kit.move_card(state.hand[state.seat], state.in_play[state.seat], card)
    kit.begin_effect(state, rules.cards.effect[card])


@large_rule
def play_on(state: State, rules: Rules) -> None:
    """As far as the next decision: effects are carried out, and money is laid down a card at a time."""
    while Verb.resolve(state, rules) and state.phase != Phase.BUYING:
        hand = state.hand[state.seat]
        if state.phase == Phase.ACTING and state.actions and first_marked(hand, rules.is_action) != NO_CARD:
            return
        money = first_marked(hand, rules.is_money)
        if money == NO_CARD:
            state.phase = Phase.BUYING
        else:
            state.phase = Phase.PAYING
            put_in_play(state, rules, money)


@large_rule
def finish_turn(state: State, rules: Rules) -> None:
    seat = state.seat
    kit.move_all(state.in_play[seat], state.discards[seat])
    kit.move_all(state.hand[seat], state.discards[seat])
    if state.goals_left == 0 or state.piles_gone >= rules.empty_piles or has_met_solo_goal(state, rules):
        kit.highest_score_wins(state, rules)
        kit.break_tie(state, state.turns_taken, -1)
        return
    draw_cards(state, seat, rules.hand_size, state.chance)
    tell_masked(seat, "{seat} draws {cards}.", seat, state.hand[seat])
    start_turn(state, rules, kit.seat_after(rules, seat, 1))


@rule
def has_met_solo_goal(state: State, rules: Rules) -> bool:
    goals = 0
    for card in range(len(rules.is_goal) if rules.players == 1 else 0):
        goals += state.owned[0].count[card] * rules.is_goal[card]
    return goals >= rules.solo_goal
