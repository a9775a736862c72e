"""A deck-builder: buy cards for your deck, until it can buy those that score. A sheet says what each does."""

from simkit.kit import Game, Strategy

from .cards import Cards, Do
from .options import MOST_CARDS, Options, Rules
from .play import apply, legal_moves, setup
from .preparing import prepare
from .state import State, resample
from .strategies import Favourite, basic, money
from .verbs import Verb

GAME = Game(
    name="deck-builder",
    title="Deck-builder",
    description="A family of games in which players buy their decks. A sheet gives costs and effects.",
    topic="Deck-building",
    min_players=1,
    max_players=4,
    default_players=2,
    attributes=Cards,
    verbs=Verb,
    sheets={"base": "base.csv", "trades": "trades.csv"},
    in_play_if=["start"],
    max_cards=MOST_CARDS,
    options=Options,
    rules=Rules,
    prepare=prepare,
    state=State,
    moves=Do,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    resample=resample,
    strategies={
        "basic": Strategy(
            basic,
            "Buys the card that ends the game if it can, other points once that is running out, and "
            "otherwise the best money. It never buys an action.",
        ),
        "money": Strategy(
            money,
            "Buys the card that ends the game if it can, and otherwise the best money, or the one `card` "
            "that it is told to. It plays every action that it holds.",
            Favourite,
        ),
    },
    assumptions=[
        "Every money card in the hand is played before buying, in the order of the sheet.",
        "The supply is the same for any number of players. A pile that starts empty does not count as gone.",
        "Discard piles are open to everyone.",
    ],
)
