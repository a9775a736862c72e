"""Palace: shed your hand, then your face-up cards, then your face-down cards. A sheet says what each does."""

from simkit.kit import Game, Strategy, rule

from .cards import Cards, Do, one_deck_for_five
from .hands import resample
from .opening import setup
from .options import Options, Rules
from .play import apply, legal_moves
from .preparing import prepare
from .state import State, cards_held
from .strategies import basic
from .verbs import Verb


@rule
def standing(state: State, rules: Rules, seat: int) -> int:
    return rules.players + 1 - state.finished[seat] if state.finished[seat] else -cards_held(state, seat)


GAME = Game(
    name="palace",
    title="Palace",
    description="A family of shedding games. A sheet gives each card's value and effect.",
    topic="Shedding",
    max_players=12,
    attributes=Cards,
    verbs=Verb,
    sheets={"standard": "standard.csv"},
    default_decks=one_deck_for_five,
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
    standing_name="going out first, and then the fewest cards left",
    strategies={
        "basic": Strategy(
            basic,
            "Lays its best cards face up. Plays every copy of its lowest card that fits, and one that goes "
            "on anything only when it must. Aims at whoever has the fewest cards, and takes the first of "
            "any choice.",
        ),
    },
    assumptions=[
        "Each player may make as many swaps as there are face-up cards, in seat order.",
        "Cards that go on anything do not count as the lowest, and chance decides between equal holders.",
        "Only copies of one card go together, and cards with no value go one at a time.",
        "A run that burns the pile has no other effect. A card with no value breaks a run.",
        "Turns to be missed add up.",
        "Once the draw pile is gone, a player who is made to draw takes burnt cards at random.",
    ],
)
