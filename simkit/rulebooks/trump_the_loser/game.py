"""Trump the Loser: dodge the Losers in the deck, and be the last player in."""

from simkit.kit import Game, Strategy, count, rule

from .cards import DECKS, Card, Do
from .choices import legal_moves
from .deck import setup
from .options import Options, Rules, prepare
from .play import apply
from .state import State, trumps_and_stops
from .strategies import basic


@rule
def standing(state: State, rules: Rules, seat: int) -> int:
    return trumps_and_stops(state, seat) + count(state.hand[seat], Card.SUPER_TRUMP)


GAME = Game(
    name="trump-the-loser",
    title="Trump the Loser",
    description="An elimination game with open hands: survive the Losers, and be the last player in.",
    topic="Dice and luck",
    min_players=1,
    max_players=8,
    cards=Card,
    decks=DECKS,
    decks_assumed=True,
    options=Options,
    rules=Rules,
    prepare=prepare,
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    standing=standing,
    standing_name="the most Trumps, Stops and Super Trumps in hand, among players still in",
    strategies={
        "basic": Strategy(
            basic, "Avoids drawing when unprotected, takes defences, and makes the weakest opponent draw."
        ),
    },
    assumptions=[
        "The challenges that the sheet does not name are Take, Pick Two and Pick Three.",
        "No Loser or Big Loser is dealt; they are shuffled in afterwards.",
        "A Shuffle is played instead of drawing, and ends the turn.",
        "The target of an Insert chooses which card goes into the deck.",
        "A Ditch is used automatically, and is not that turn's play.",
        "The discards are shuffled in when the deck is too short for a draw or a Peek & Pick.",
        "A lone player wins by surviving a set number of turns.",
    ],
)
