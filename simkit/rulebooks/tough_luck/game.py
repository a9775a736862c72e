"""Tough Luck: be the first to get rid of your hand, your face-up cards and your face-down cards."""

from simkit.kit import Game, Strategy, rule

from .cards import DECKS, Card, Do, one_deck_for_four
from .knowledge import resample
from .lanes import LANES
from .options import Options, Rules, prepare
from .play import apply, legal_moves
from .rounds import setup
from .state import MOST_PLAYERS, State, cards_left
from .strategies import basic


@rule
def standing(state: State, rules: Rules, seat: int) -> int:
    points = state.score[seat] if rules.scoring_points else 0
    return -(points * (rules.deck.size + 1) + cards_left(state, seat))


GAME = Game(
    name="tough-luck",
    title="Tough Luck",
    version=2,
    description="A shedding game: be the first to get rid of your hand, face-up and face-down cards.",
    topic="Shedding",
    min_players=2,
    max_players=MOST_PLAYERS,
    cards=Card,
    decks=DECKS,
    default_decks=one_deck_for_four,
    decks_assumed=True,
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
    standing_name="the fewest cards left (in a match, the fewest points first)",
    low_score_wins=True,
    strategies={
        "basic": Strategy(
            basic, "Plays all copies of its lowest legal value, and a special only when it must."
        ),
    },
    assumptions=[
        "A player with no legal value must play a special, if they hold one, rather than pick up.",
        "The last card wins as it is played, before its effect.",
        "A Restart may be covered with any one card.",
        "Skips aimed at one player add up.",
        "A Trade that leaves either player with no cards wins for that player.",
    ],
    lanes=LANES,
)
