"""Goofspiel, and players that bid by the prize."""

from simkit import kit
from simkit.kit import Player, Rules, Strategy, rule

from .rules import Card, Do, State, apply, legal_moves, setup


def prepare(rules: Rules, options: kit.Options) -> None:
    if not rules.deck.size:
        raise kit.DealError("Goofspiel needs at least 1 card")


@rule
def bid_above(state: State, margin: int) -> int:
    """The first card that is `margin` or more above the prize, or failing that the highest."""
    hand = state.hand[state.seat]
    wanted = min(kit.top(state.prizes) + margin, kit.highest(hand))
    return kit.make_move(Do.BID, kit.lowest_from(hand, wanted))


@rule
def match(state: State, rules: Rules, player: Player) -> int:
    return bid_above(state, 0)


@rule
def basic(state: State, rules: Rules, player: Player) -> int:
    return bid_above(state, kit.random_below(player.random, 3))


GAME = kit.Game(
    name="goofspiel",
    title="Goofspiel",
    description="Sealed bids for thirteen prizes, from hands that start alike.",
    topic="Bidding and bluffing",
    goal="win",
    default_players=2,
    cards=Card,
    decks={"suit": dict.fromkeys(Card.words, 1)},
    state=State,
    moves=Do,
    prepare=prepare,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={
        "basic": Strategy(basic, "Aims at the prize's value, or at one or two more, at random."),
        "match": Strategy(match, "Bids the prize's value."),
    },
)
