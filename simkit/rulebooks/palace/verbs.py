"""What a card can do in Palace."""

from simkit import kit
from simkit.kit import NO_CARD, large_rule, rule, tell

from .hands import draw_cards, exchange_hands
from .options import Rules
from .state import ANY_CARD, NO_SEAT, Aim, Phase, State, has_shed_all, player_after, players_left


@rule
def leave_nothing_to_beat(state: State) -> None:
    state.to_beat, state.must_go_lower, state._playable = NO_CARD, False, ANY_CARD


@large_rule
def go_out(state: State, rules: Rules, seat: int) -> None:
    tell("{seat} is out of cards.", seat)
    state.finished[seat] = rules.players - players_left(state, rules) + 1
    if rules.first_out_wins or players_left(state, rules) == 1:
        for winner in range(rules.players):
            if state.finished[winner]:
                kit.win(state, winner)


@rule
def reset(state: State, rules: Rules) -> None:
    tell("Anything may follow.")
    leave_nothing_to_beat(state)


@rule
def burn(state: State, rules: Rules) -> None:
    tell("The pile of {n} is burnt.", state.pile.size)
    kit.move_all(state.pile, state.burnt)
    leave_nothing_to_beat(state)
    state.run = 0
    state.plays_again |= rules.after_burn_same


@rule
def next_plays_lower(state: State, rules: Rules) -> None:
    if state.to_beat != NO_CARD:
        tell("The next card must be no higher than {card}.", state.to_beat)
        state.must_go_lower, state._playable = True, rules.goes_under[state.to_beat]


@rule
def skip_next(state: State, rules: Rules, turns: int) -> None:
    victim = state.seat
    for _ in range(turns):
        victim = player_after(state, rules, victim)
        if victim == state.seat:
            victim = player_after(state, rules, victim)
        state.skips[victim] += 1


@rule
def reverse(state: State, rules: Rules) -> None:
    tell("Play turns round.")
    state.direction = -state.direction
    state.plays_again |= rules.reverse_repeats and players_left(state, rules) == 2


@rule
def play_again(state: State, rules: Rules) -> None:
    state.plays_again = True


@rule
def cover(state: State, rules: Rules) -> None:
    state.must_cover = True


@rule
def next_draws(state: State, rules: Rules, cards: int) -> None:
    draw_cards(state, player_after(state, rules, state.seat), cards)


@rule
def skip_chosen(state: State, rules: Rules, turns: int) -> bool:
    return take_aim(state, rules, Aim.SKIP, turns)


@rule
def chosen_draws(state: State, rules: Rules, cards: int) -> bool:
    return take_aim(state, rules, Aim.DRAW, cards)


@rule
def trade_hands(state: State, rules: Rules) -> bool:
    return state.finished[state.seat] == 0 and take_aim(state, rules, Aim.TRADE, 1)


@rule
def take_aim(state: State, rules: Rules, aim: int, amount: int) -> bool:
    """Whether the player has yet to name an opponent. One serves for all that the card does."""
    state.aim, state.aim_amount = aim, amount
    if state.target == NO_SEAT:
        state.phase = Phase.AIMING
        return True
    hit_target(state, rules)
    return False


@large_rule
def hit_target(state: State, rules: Rules) -> None:
    seat, target = state.seat, state.target
    if state.finished[target]:
        return
    if state.aim == Aim.SKIP:
        tell("{seat} is to miss {n turn}.", target, state.aim_amount)
        state.skips[target] += state.aim_amount
    elif state.aim == Aim.DRAW:
        draw_cards(state, target, state.aim_amount)
    else:
        tell("{seat} trades hands with {seat}.", seat, target)
        exchange_hands(state, seat, target)
        if has_shed_all(state, seat):
            go_out(state, rules, seat)
        elif has_shed_all(state, target):
            go_out(state, rules, target)


@rule
def copies_played(state: State, rules: Rules) -> int:
    return state.copies_played


@rule
def copies_in_pile(state: State, rules: Rules, card: int) -> int:
    return kit.count(state.pile, card)


Verb = kit.Verbs(
    kit.Verb("goes on anything", None, "It may be played whatever the value to beat"),
    kit.Verb("see-through", None, "The value to beat stays as it was under this card"),
    kit.Verb("reset", reset, "There is no value to beat"),
    kit.Verb("burn", burn, "The pile leaves the game"),
    kit.Verb("next plays lower", next_plays_lower, "The next card must match the value to beat, or be lower"),
    kit.Verb("skip next {n}", skip_next, "So many opponents, in order, each miss a turn", default=1),
    kit.Verb("skip chosen {n}", skip_chosen, "An opponent misses so many turns", default=1, asks=True),
    kit.Verb("reverse", reverse, "Play goes the other way round"),
    kit.Verb("play again", play_again, "The player takes another turn"),
    kit.Verb("cover", cover, "The player puts one more card on it, in the same turn"),
    kit.Verb("trade hands", trade_hands, "The player swaps hands with an opponent", asks=True),
    kit.Verb("next draws {n}", next_draws, "The next player draws cards", default=1),
    kit.Verb("chosen draws {n}", chosen_draws, "An opponent draws cards", default=1, asks=True),
    per=[
        kit.Verb("copy", copies_played, "The copies that were played together"),
        kit.Verb("{card} in the pile", copies_in_pile, "The copies of that card in the pile"),
    ],
)
