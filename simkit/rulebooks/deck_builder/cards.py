"""What the deck-builder reads of each card, and its moves."""

from simkit import kit
from simkit.kit import Move, Names, PerCard, attribute

Kind = Names("money", "land", "action")


class Cards(kit.Attributes):
    kind: PerCard[kit.Words] = attribute(
        ["action"],
        "Money is played by itself before buying. Any other card with an effect takes an action to play",
        words=Kind,
    )
    cost: PerCard[int] = attribute(0, "The coins that buy it", max=99)
    points: PerCard[int] = attribute(0, "What it scores for its owner", min=-99, max=99)
    effect: PerCard[kit.Effect] = attribute("", "What it does when it is played")
    start: PerCard[int] = attribute(
        0, "Copies that each player starts with, beside those in the supply", max=50
    )
    ends_game: PerCard[bool] = attribute(False, "The game ends when its pile is gone")
    fixed: PerCard[bool] = attribute(False, "The game is built on it, so its cost is not in question")


Do = Names(
    Move("play", reads="play {card}"),
    Move("end_actions", reads="go on to buying"),
    Move("buy", reads="buy {card}"),
    Move("end_turn", reads="end the turn"),
    Move("gain", reads="gain {card}"),
    Move("trash", reads="trash {card}", by_card=False),
    Move("keep", reads="trash no more"),
    Move("discard", reads="discard {card}", by_card=False),
    kit.CHOOSE,
)
