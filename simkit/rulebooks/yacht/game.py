"""Yacht: five dice, three rolls a turn, and twelve boxes to fill."""

from simkit.kit import Game, Strategy

from .handfuls import Rules, prepare
from .play import Do, State, apply, legal_moves, setup
from .strategies import basic

GAME = Game(
    name="yacht",
    title="Yacht",
    description="Five dice, three rolls a turn, and twelve boxes to fill for the highest score.",
    topic="Dice and luck",
    goal="score",
    min_players=1,
    max_players=6,
    default_players=2,
    state=State,
    moves=Do,
    rules=Rules,
    prepare=prepare,
    setup=setup,
    legal_moves=legal_moves,
    apply=apply,
    strategies={
        "basic": Strategy(basic, "Chases a near straight or one face, and fills the box that most beats par.")
    },
    assumptions=[
        "Five alike may be scored as four alike.",
        "A die that was kept after the first roll may be picked up for the third.",
        "Players who tie for the highest score share the win.",
    ],
)
