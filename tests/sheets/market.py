"""A small game that reads every type of attribute, and whose verbs can set other cards off."""

from dataclasses import replace

from simkit import kit
from simkit.kit import PerCard, PerSeat, Zone, attribute, rule

Colour = kit.Names("red", "blue", "sea green")
Tag = kit.Names("bird", "fish", "half-grown")
Do = kit.Names(kit.Move("take", reads="take {card}"), kit.CHOOSE)


class Cards(kit.Attributes):
    cost: PerCard[int] = attribute(0, "Its price", min=-5, max=2000)
    weight: PerCard[float] = attribute(None, "In pounds", max=5000)
    rare: PerCard[bool] = attribute(False, "It is seldom seen")
    colour: PerCard[int] = attribute("red", "Its colour", words=Colour)
    tags: PerCard[kit.Words] = attribute([], "What it is", words=Tag)
    amount: PerCard[int] = attribute(0, "A number that sounds like a count")
    effect: PerCard[kit.Effect] = attribute("", "What taking it does")


class State(kit.EffectState):
    market: Zone
    taken: PerSeat[Zone]


@rule
def earn(state, rules, points):
    kit.tell("Earns {n}.", points)
    state.score[state.seat] += points


@rule
def set_off(state, rules, card):
    kit.begin_effect(state, rules.cards.effect[card])


@rule
def copies_taken(state, rules, card):
    return kit.count(state.taken[state.seat], card)


Verb = kit.Verbs(
    kit.Verb("earn {n}", earn, max=20),
    kit.Verb("set {card} off", set_off),
    kit.Verb("shiny", None),
    per=[kit.Verb("{card} taken", copies_taken)],
)


@rule
def setup(state, rules):
    kit.fill(state.market, rules)
    kit.begin_turn(state, 0)


@rule
def legal_moves(state, rules, moves):
    if state.choosing:
        kit.offer_choices(state, rules, moves, Do.CHOOSE)
        return
    for card in range(len(state.market.count)):
        if state.market.count[card]:
            kit.offer(moves, kit.make_move(Do.TAKE, card))


@rule
def apply(state, rules, move):
    if state.choosing:
        kit.take_choice(state, rules, move)
    else:
        card = kit.detail_of(move)
        kit.move_card(state.market, state.taken[state.seat], card)
        state.score[state.seat] += rules.cards.tags[card].count[Tag.FISH] - rules.cards.cost[card]
        kit.begin_effect(state, rules.cards.effect[card])
    if Verb.resolve(state, rules):
        if state.market.size and state.turns < 10:
            kit.end_turn(state, rules)
        else:
            kit.highest_score_wins(state, rules)


GAME = kit.Game(
    name="market",
    min_players=1,
    max_players=2,
    attributes=Cards,
    verbs=Verb,
    max_cards=5000,
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
)
WITH_FIXED_CARDS = replace(GAME, cards=["otter", kit.Card("heron", printed=("Grey Heron",))])


def with_effects(**effects):
    """A solo scenario with three copies of each card."""
    cards = {card: {"copies": 3, "effect": effect} for card, effect in effects.items()}
    return {"game": GAME, "players": 1, "cards": cards}
