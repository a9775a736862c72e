"""Werewolf: by day everyone votes a player out, and by night the hidden wolves remove a villager."""

from simkit import kit
from simkit.kit import EVERYONE, Move, Moves, Names, PerSeat, Player, field, option, rule, tell

Side = Names("village", "wolves")
Role = Names("villager", "wolf", "seer")
Phase = Names("day", "night")
Do = Names(
    Move("vote", reads="vote for {seat}"),
    Move("attack", reads="attack {seat}"),
    Move("look", reads="look at {seat}"),
    "sleep",
)
NOBODY = -1


class Options(kit.Options):
    wolves: int = option(2, "How many of the players are wolves", min=1, max=5)
    seer: bool = option(False, "One of the village learns a player's side each night")


class Rules(kit.Rules):
    wolves: int
    seer: bool


class State(kit.State):
    side: PerSeat[int] = kit.sides(Side, seen_by="owner", acquainted=[Side.WOLVES])
    role: PerSeat[int] = kit.roles(Role, seen_by="owner", dealt=False)
    chosen: PerSeat[int] = kit.sealed()
    phase: int = field(means=Phase)
    voted_for: PerSeat[int] = field(means="seat")  # on the latest day
    suspicion: PerSeat[int]  # the villagers that a seat has helped to vote out, less the wolves


def prepare(rules: Rules, options: Options) -> None:
    if 2 * options.wolves >= rules.players:
        raise kit.DealError(
            f"{options.wolves} wolves would win before the first vote; they need {2 * options.wolves + 1} "
            "players or more"
        )


@rule
def setup(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        state.side[seat] = Side.WOLVES if seat < rules.wolves else Side.VILLAGE
        state.role[seat] = Role.WOLF if seat < rules.wolves else Role.VILLAGER
    if rules.seer:
        state.role[rules.players - 1] = Role.SEER
    kit.shuffle_roles(state, state.deal)
    for seat in range(rules.players):
        state.voted_for[seat] = NOBODY
        if state.side[seat] == Side.WOLVES:
            kit.tell_side(Side.WOLVES, "{seat} is a wolf.", seat)
        else:
            kit.tell_only(seat, "{seat} is a {word}.", seat, Role.words[state.role[seat]])
    kit.begin_turn(state, 0)


@rule
def legal_moves(state: State, rules: Rules, moves: Moves) -> None:
    role = state.role[state.seat]
    if state.phase == Phase.NIGHT and role == Role.VILLAGER:
        kit.offer(moves, Do.SLEEP)  # everyone moves at night, or moving would give a role away
        return
    kind = Do.VOTE if state.phase == Phase.DAY else Do.ATTACK if role == Role.WOLF else Do.LOOK
    for other in range(rules.players):
        spared = kind == Do.ATTACK and state.side[other] == Side.WOLVES
        if other != state.seat and not state.out[other] and not spared:
            kit.offer(moves, kit.make_move(kind, other))


@rule
def apply(state: State, rules: Rules, move: int) -> None:
    if not kit.all_have_chosen(state, rules, move):
        return
    if state.phase == Phase.DAY:
        vote(state, rules)
    else:
        night(state, rules)
    wolves = kit.left_on_side(state, Side.WOLVES)
    if wolves == 0:
        tell("No wolf is left.")
        kit.side_wins(state, Side.VILLAGE)
    elif wolves >= kit.left_on_side(state, Side.VILLAGE):
        tell("The wolves are as many as the rest.")
        kit.side_wins(state, Side.WOLVES)
    else:
        state.phase = Phase.NIGHT if state.phase == Phase.DAY else Phase.DAY
        kit.begin_turn(state, kit.next_seat(state, rules, rules.players - 1))


@rule
def vote(state: State, rules: Rules) -> None:
    accused = most_named(state, rules, Do.VOTE)
    for seat in range(rules.players):
        state.voted_for[seat] = NOBODY if state.out[seat] else kit.detail_of(state.chosen[seat])
        if not state.out[seat]:
            tell("{seat} votes for {seat}.", seat, state.voted_for[seat])
        if state.voted_for[seat] == accused:
            state.suspicion[seat] += 1 if state.side[accused] == Side.VILLAGE else -1
    tell("{seat} is voted out, and was of the {word}.", accused, Side.words[state.side[accused]])
    leave(state, accused)


@rule
def night(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        if not state.out[seat] and state.role[seat] == Role.SEER:
            seen = kit.detail_of(state.chosen[seat])
            kit.show_entry(state.side, seen, seat)
            kit.tell_only(
                seat, "The seer learns that {seat} is of the {word}.", seen, Side.words[state.side[seen]]
            )
    victim = most_named(state, rules, Do.ATTACK)
    tell("The wolves take {seat} in the night.", victim)
    leave(state, victim)


@rule
def most_named(state: State, rules: Rules, kind: int) -> int:
    """In the sealed moves of this kind. Each of those who tie is as likely."""
    most = tied = picked = 0
    for named in range(rules.players):
        times = 0
        for seat in range(rules.players):
            times += not state.out[seat] and state.chosen[seat] == kit.make_move(kind, named)
        if times > most:
            most, tied = times, 0
        if times == most:
            tied += 1
            if kit.random_below(state.chance, tied) == 0:
                picked = named
    return picked


@rule
def leave(state: State, seat: int) -> None:
    kit.knock_out(state, seat)
    kit.show_entry(state.side, seat, EVERYONE)


@rule
def basic(state: State, rules: Rules, player: Player, moves: Moves) -> int:
    best, choice = -1e9, Do.SLEEP
    for index in range(moves.size):
        merit = appeal(state, moves.move[index]) + kit.random_fraction(player.random)
        if merit > best:
            best, choice = merit, moves.move[index]
    return choice


@rule
def appeal(state: State, move: int) -> int:
    """Knowing a side counts for more than any suspicion."""
    seat, kind, other = state.seat, kit.kind_of(move), kit.detail_of(move)
    if kind == Do.ATTACK:
        return -state.suspicion[other]
    if state.side[seat] == Side.WOLVES:
        return -100 if state.side[other] == Side.WOLVES else state.suspicion[other]
    if kit.was_shown(state.side, other, seat):
        return 100 if kind == Do.VOTE and state.side[other] == Side.WOLVES else -100
    return state.suspicion[other]


GAME = kit.Game(
    name="werewolf",
    title="Werewolf",
    description="A village votes by day to find the wolves who hide in it and hunt by night.",
    topic="Secret sides",
    goal="win",
    min_players=5,
    max_players=12,
    default_players=9,
    options=Options,
    rules=Rules,
    prepare=prepare,
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={
        "basic": kit.Strategy(
            basic,
            "Votes for a known wolf, or else for whoever has helped to vote out the most villagers, but "
            "not for a known friend. Wolves attack the most trusted player; the seer looks at the least.",
        )
    },
    assumptions=[
        "Nobody talks, so the seer can use what it learns only in its own vote.",
        "Each wolf names a victim in secret, and the most-named is removed. A tie is settled at random.",
        "Votes are shown once all are cast. Whoever is out shows a side, but not whether it was the seer.",
    ],
)
