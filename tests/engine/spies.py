"""A game that declares everything: secret sides and roles, remembered hands, dice and sealed moves."""

from simkit import kit
from simkit.kit import Dice, Move, Names, PerSeat, Pile, Zone, field, rule

Card = Names("key", "map", "lamp", "rope", "coin")
Side = Names("guards", "spies")
Role = Names("agent", "chief", "mole")
Phase = Names("act", "vote")
Do = Names(
    Move("look", reads="look at {seat}"),
    Move("give", reads="give {card} to {seat}"),
    Move("play", reads="play {card}"),
    Move("vet", reads="vet {seat}"),
    Move("confess", reads="own up to having no {card}"),
    "pass_all",
    "rob",
    Move("vote", reads="vote for {word}", words=Side),
)


class State(kit.State):
    side: PerSeat[int] = kit.sides(Side, seen_by="owner", acquainted=[Side.SPIES])
    role: PerSeat[int] = kit.roles(Role, seen_by="owner", dealt=False)
    chosen: PerSeat[int] = kit.sealed()
    phase: int = field(means=Phase)
    deck: Pile = field(seen_by="nobody")
    hand: PerSeat[Zone] = field(seen_by="owner", remembered=True)
    cup: PerSeat[Dice] = field(seen_by="owner", faces=4)
    safe: Zone = field(seen_by=Side.SPIES)
    table: Zone


@rule
def setup(state, rules):
    kit.fill(state.deck, rules)
    kit.deal(state.deck, state.safe, 1, state.deal)
    for seat in range(rules.players):
        state.side[seat] = Side.SPIES if seat < 2 else Side.GUARDS
        state.role[seat] = Role.MOLE if seat == 0 else Role.CHIEF if seat == 2 else Role.AGENT
        kit.deal(state.deck, state.hand[seat], 4, state.deal)
        kit.roll_dice(state.cup[seat], 2, state.deal)
    kit.shuffle_roles(state, state.deal)
    kit.begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    if state.phase == Phase.VOTE:
        kit.offer_range(moves, Do.VOTE, 0, Side.size - 1)
        return
    other = (state.seat + 1) % rules.players
    for kind in (Do.LOOK, Do.VET):
        kit.offer(moves, kit.make_move(kind, other))
    kit.offer(moves, Do.PASS_ALL)
    if state.hand[other].size:
        kit.offer(moves, Do.ROB)
    for card in range(Card.size):
        if kit.count(state.hand[state.seat], card):
            kit.offer(moves, kit.make_move(Do.GIVE, card, other))
            kit.offer(moves, kit.make_move(Do.PLAY, card))
        else:
            kit.offer(moves, kit.make_move(Do.CONFESS, card))


@rule
def apply(state, rules, move):
    seat, kind, detail = state.seat, kit.kind_of(move), kit.detail_of(move)
    hand = state.hand[seat]
    if kind == Do.VOTE:
        if kit.all_have_chosen(state, rules, move):
            votes = 0
            for voter in range(rules.players):
                votes += kit.detail_of(state.chosen[voter])
            kit.side_wins(state, Side.SPIES if 2 * votes > rules.players else Side.GUARDS)
        return
    if kind == Do.LOOK:
        kit.show_cards(state.hand[detail], seat)
        kit.tell_only(seat, "{seat} sees {cards}.", seat, state.hand[detail])
    elif kind == Do.GIVE:
        kit.move_card(hand, state.hand[kit.extra_of(move)], detail)
        kit.tell_masked(seat, "{seat} gives {card} away.", seat, detail)
    elif kind == Do.PLAY:
        kit.move_card(hand, state.table, detail)
        kit.add(hand, kit.draw(state.deck))
    elif kind == Do.VET:
        kit.show_entry(state.side, detail, seat)
    elif kind == Do.CONFESS:
        kit.show_none_of(hand, detail, detail)
    elif kind == Do.ROB:
        kit.deal(state.hand[(seat + 1) % rules.players], hand, 1, state.chance)
    else:
        kit.pass_round(state.hand, rules, 1)
    state.phase = Phase.VOTE if state.turns == 10 else Phase.ACT
    kit.end_turn(state, rules)


GAME = kit.Game(
    name="spies",
    min_players=5,
    max_players=6,
    cards=Card,
    decks={"all": dict.fromkeys(Card.words, 8)},
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
)
