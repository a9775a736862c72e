"""Royal Hush: collect cards, lay poker Hands face down, and score the most."""

from simkit.kit import Game, Strategy

from .cards import DECKS, Card, Do
from .knowledge import resample
from .options import Options, Rules, prepare
from .play import apply, legal_moves, setup, standing
from .state import MOST_CARDS, MOST_PLAYERS, State
from .strategies import Patience, basic

GAME = Game(
    name="royal-hush",
    title="Royal Hush",
    description="A market game: collect cards, lay poker Hands face down, and score the most.",
    topic="Set collecting",
    min_players=2,
    max_players=MOST_PLAYERS,
    cards=Card,
    decks=DECKS,
    decks_assumed=True,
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
    standing=standing,
    standing_name="the most points laid so far, then the most coins",
    strategies={
        "basic": Strategy(
            basic,
            "Buys for and lays Hands worth at least `hold` points, and any Hand once the deck runs low.",
            Patience,
        ),
    },
    assumptions=[
        "The game is for 2 to 8 players.",
        "Hands are poker's, each with exactly its cards and at least one that is not a Wild.",
        "A player may draw from a short or empty deck, and gets what is left.",
        "Buying may go on when the deck is empty.",
        "A bank too poor for a Joker pays a coin at a time round the table, the buyer first.",
        "A cashed Joker pays what any card does, and is discarded.",
    ],
)
