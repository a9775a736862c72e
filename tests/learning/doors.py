"""A game with no bot. One seat is shown which of three doors hides the prize; the other can only guess.

`door` counts a secret for the reports, as a designer's column may.
"""

from simkit import kit

Card = kit.Names("red", "green", "blue")
Do = kit.Names(kit.Move("open", reads="open {card}"), "pass")


class Options(kit.Options):
    may_pass: bool = kit.option(False, "Passing is allowed, and scores the most")
    brittle: int = kit.option(0, "Divides by zero at one move in this many")


class State(kit.State):
    deck: kit.Zone = kit.field(seen_by="nobody")
    prize: kit.PerSeat[kit.Zone] = kit.field(seen_by="owner")
    door: int = kit.column("The prize's door")


@kit.rule
def setup(state, rules):
    kit.fill(state.deck, rules)
    kit.deal(state.deck, state.prize[0], 1, state.deal)
    state.door = kit.lowest(state.prize[0])
    kit.begin_turn(state, 0)


@kit.rule
def legal_moves(state, rules, moves):
    kit.offer_range(moves, Do.OPEN, 0, Card.size - 1)
    if rules.may_pass:
        kit.offer(moves, Do.PASS)


@kit.rule
def apply(state, rules, move):
    if move == Do.PASS:
        state.score[state.seat] += 2
    elif kit.count(state.prize[0], kit.detail_of(move)):
        state.score[state.seat] += 1
    if rules.brittle:
        state.rounds += 0 // kit.random_below(state.chance, rules.brittle)
    if state.seat == 0:
        kit.end_turn(state, rules)
    else:
        kit.highest_score_wins(state, rules)


GAME = kit.Game(
    name="doors",
    max_players=2,
    cards=Card,
    decks={"standard": dict.fromkeys(Card.words, 1)},
    goal="score",
    options=Options,
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
)
