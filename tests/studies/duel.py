"""All show a shape at once, and two seats drawn by lot fight it out. Every win share has a formula."""

from simkit import kit
from simkit.kit import Names, PerSeat, Strategy, option, rule

Shape = Names("rock", "paper", "scissors")
Clan = Names("bear", "fox", "owl")


class Options(kit.Options):
    margin: int = option(20, "Added to the better shape's chance in 100", max=50)
    boost: int = option(0, "Added to a bear's chance in 100", max=50)
    head_start: int = option(0, "The chance in 100 that seat 1 wins without a fight", max=100)
    prize: int = option(1, "Points for a win with scissors; any other win gets 1")


class State(kit.State):
    role: PerSeat[int] = kit.roles(Clan, noun="clan")
    chosen: PerSeat[int] = kit.sealed()


@rule
def setup(state, rules):
    kit.begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    for shape in range(Shape.size):
        kit.offer(moves, shape)


@rule
def edge(state, rules, seat, other):
    beats = state.chosen[seat] == (state.chosen[other] + 1) % Shape.size
    return rules.margin * beats + rules.boost * (state.role[seat] == Clan.BEAR)


@rule
def apply(state, rules, move):
    if not kit.all_have_chosen(state, rules, move):
        return
    one = kit.random_below(state.chance, rules.players)
    other = (one + 1 + kit.random_below(state.chance, rules.players - 1)) % rules.players
    chance = 50 + edge(state, rules, one, other) - edge(state, rules, other, one)
    winner = one if kit.random_below(state.chance, 100) < chance else other
    if kit.random_below(state.chance, 100) < rules.head_start:
        winner = 0
    state.score[winner] = rules.prize if state.chosen[winner] == Shape.SCISSORS else 1
    kit.win(state, winner)


class Habit(kit.Group):
    shape: int = option(0, "The shape that it always shows", max=2)


@rule
def basic(state, rules, player):
    return player.shape


GAME = kit.Game(
    name="duel",
    min_players=2,
    max_players=4,
    default_players=2,
    options=Options,
    state=State,
    moves=Shape,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={"basic": Strategy(basic, "Always shows one shape.", Habit)},
)
