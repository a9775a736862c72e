"""Three sides that keep their seats and often tie, with dealt clans and columns that stand for names."""

from simkit import kit
from simkit.kit import Names, PerSeat, rule

Side = Names("red", "blue", "green")
Clan = Names("bear", "fox", "owl")
Weather = Names("sun", "rain")


class State(kit.State):
    side: PerSeat[int] = kit.sides(Side)
    role: PerSeat[int] = kit.roles(Clan, noun="clan")
    weather: int = kit.column("Weather", means=Weather)
    finder: int = kit.column("Found the gold", means="seat")
    wish: PerSeat[int] = kit.column("Wished for", means=Weather)


@rule
def setup(state, rules):
    state.weather, state.finder = kit.random_below(state.deal, 2), -1
    kit.begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    kit.offer(moves, 0)


@rule
def apply(state, rules, move):
    seat = state.seat
    state.score[seat] = kit.random_below(state.chance, 4) + (state.role[seat] == Clan.BEAR)
    state.wish[seat] = seat % 2
    if state.score[seat] == 4:
        state.finder = seat
    if seat < rules.players - 1:
        kit.end_turn(state, rules)
        return
    best = 0
    for other in range(rules.players):
        best = max(best, state.score[other])
    state.over = True
    for other in range(rules.players):
        if state.score[other] == best > 1:
            kit.side_wins(state, state.side[other])


GAME = kit.Game(
    name="factions",
    min_players=2,
    max_players=5,
    state=State,
    moves=["dig"],
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
)
