"""Hold the Gates: heroes defend a keep together, until the last raid of the night."""

from simkit import kit
from simkit.kit import Move, Moves, Names, PerCard, PerSeat, Player, Zone, field, option, rule, tell

Gate = Names("north", "east", "south", "west")  # each raid card names one
Hero = Names("knight", "archer", "mason", "trapper")
Do = Names(
    "fight",
    Move("charge", reads="charge to the {word} gate", words=Gate),
    "mend",
    Move("shoot", reads="shoot at the {word} gate", words=Gate),
    Move("trap", reads="set a trap at the {word} gate", words=Gate),
)

GATE_HOLDS = 3  # raiders; any more break through
RAID_DIE = 4
FIGHT, CHARGE, MEND = 2, 1, 1  # what these do for a hero with no gift for them


class Options(kit.Options):
    difficulty: int = option(
        3, "From 1, easy, to 5, hard: the keep has 18, 15, 12, 9 or 6 walls", min=1, max=5
    )
    knight_bonus: int = option(1, "Extra raiders that the knight beats in a fight or a charge", max=3)
    archer_hits: int = option(2, "Raiders that the archer beats with a shot at another gate", max=3)
    mason_mends: int = option(2, "Walls that the mason mends at once", min=1, max=15)
    trap_catches: int = option(2, "Raiders that a trap catches from the next raid at its gate", max=4)


class Rules(kit.Rules):
    difficulty: int
    knight_bonus: int
    archer_hits: int
    mason_mends: int
    trap_catches: int


class State(kit.State):
    role: PerSeat[int] = kit.roles(Hero, noun="hero")
    post: PerSeat[int] = field(means=Gate)
    raiders: PerCard[int]
    trapped: PerCard[bool]
    walls: int = kit.column("Walls left standing")
    raids_to_come: Zone = field(seen_by="nobody")
    raids_past: Zone


@rule
def full_walls(rules: Rules) -> int:
    return 21 - 3 * rules.difficulty


@rule
def setup(state: State, rules: Rules) -> None:
    kit.fill(state.raids_to_come, rules)
    state.walls = full_walls(rules)
    for gate in range(Gate.size):
        state.raiders[gate] = 2
    for seat in range(rules.players):
        state.post[seat] = seat
        tell(
            "{seat} is the {word}, at the {word} gate.", seat, Hero.words[state.role[seat]], Gate.words[seat]
        )
    kit.begin_turn(state, 0)


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    hero, post = state.role[state.seat], state.post[state.seat]
    if state.raiders[post]:
        kit.offer(moves, Do.FIGHT)
    if state.walls < full_walls(rules):
        kit.offer(moves, Do.MEND)
    for gate in range(Gate.size):
        if gate != post:
            kit.offer(moves, kit.make_move(Do.CHARGE, gate))
        if hero == Hero.ARCHER and gate != post and state.raiders[gate]:
            kit.offer(moves, kit.make_move(Do.SHOOT, gate))
        if hero == Hero.TRAPPER and not state.trapped[gate]:
            kit.offer(moves, kit.make_move(Do.TRAP, gate))


@rule
def gate_of(state: State, move: int) -> int:
    return state.post[state.seat] if move == Do.FIGHT else kit.detail_of(move)


@rule
def effect_of(state: State, rules: Rules, move: int) -> int:
    """The walls that it mends, or the raiders that it beats or may catch."""
    kind, hero = kit.kind_of(move), state.role[state.seat]
    if kind == Do.MEND:
        return min(rules.mason_mends if hero == Hero.MASON else MEND, full_walls(rules) - state.walls)
    if kind == Do.TRAP:
        return rules.trap_catches
    blows = rules.archer_hits if kind == Do.SHOOT else FIGHT if kind == Do.FIGHT else CHARGE
    return min(blows + rules.knight_bonus * (hero == Hero.KNIGHT), state.raiders[gate_of(state, move)])


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    seat, kind = state.seat, kit.kind_of(move)
    gate, effect = gate_of(state, move), effect_of(state, rules, move)
    if kind == Do.MEND:
        state.walls += effect
        tell("{seat} mends {n wall}.", seat, effect)
    elif kind == Do.TRAP:
        state.trapped[gate] = True
        tell("{seat} sets a trap at the {word} gate.", seat, Gate.words[gate])
    else:
        if kind == Do.CHARGE:
            state.post[seat] = gate
            tell("{seat} charges.", seat)
        state.raiders[gate] -= effect
        tell("{seat} beats {n raider} at the {word} gate.", seat, effect, Gate.words[gate])
    raid(state, rules)
    if state.walls == 0:
        tell("The keep falls.")
        kit.nobody_wins(state)
    elif state.raids_to_come.size == 0:
        tell("Dawn comes, and the keep stands.")
        kit.everyone_wins(state)
    else:
        kit.end_turn(state, rules)


@rule
def raid(state: State, rules: Rules) -> None:
    gate, raiders = kit.draw_random(state.raids_to_come, state.deal), kit.roll(state.chance, RAID_DIE)
    kit.add(state.raids_past, gate)
    tell("A raid of {n} comes to the {word} gate.", raiders, Gate.words[gate])
    if state.trapped[gate]:
        caught = min(raiders, rules.trap_catches)
        state.trapped[gate], raiders = False, raiders - caught
        tell("The trap catches {n}.", caught)
    through = max(state.raiders[gate] + raiders - GATE_HOLDS, 0)
    state.raiders[gate] += raiders - through
    if through:
        state.walls = max(state.walls - through, 0)
        tell("The gate lets {n} through, and the keep has {n wall} left.", through, state.walls)


@rule
def basic(state: State, rules: Rules, player: Player, moves: Moves) -> int:
    best, choice = -1.0, moves.move[0]
    for index in range(moves.size):
        move = moves.move[index]
        merit = float(effect_of(state, rules, move))
        if move != Do.MEND:
            gate = gate_of(state, move)
            raids_left = rules.copies[gate] - kit.count(state.raids_past, gate)
            merit *= raids_left / (raids_left + 0.5)  # raiders do no harm where no more will come
        if merit > best:
            best, choice = merit, move
    return choice


GAME = kit.Game(
    name="hold-the-gates",
    title="Hold the Gates",
    description="Heroes with different powers defend a keep together through a night of raids.",
    topic="Solo and cooperative",
    goal="win",
    cooperative=True,
    min_players=1,
    max_players=4,
    default_players=2,
    cards=Gate,
    decks={"raids": dict.fromkeys(Gate.words, 5)},
    options=Options,
    rules=Rules,
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={
        "basic": kit.Strategy(
            basic, "Mends the most walls or beats the most raiders, favouring gates with many raids to come."
        )
    },
)
