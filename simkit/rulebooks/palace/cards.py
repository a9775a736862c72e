"""What Palace reads of each card, and its moves."""

from simkit import kit
from simkit.kit import Move, Names, PerCard, attribute


class Cards(kit.Attributes):
    value: PerCard[int] = attribute(
        None,
        "What the next card must match or beat. A card with none goes on anything, and leaves that as it was",
        max=1000,
    )
    effect: PerCard[kit.Effect] = attribute("", "What it does, once, however many copies are played together")


Do = Names(
    Move("play", reads="play {n}x {card}"),
    Move("play_on", reads="play {card} on {seat}"),
    Move("pick_up", reads="pick up the pile"),
    Move("flip", reads="flip a face-down card"),
    Move("aim", reads="aim it at {seat}"),
    Move("swap", reads="lay {card} face up, and take {card}", by_card=False),
    Move("keep", reads="keep these cards"),
    kit.CHOOSE,
)


def one_deck_for_five(players: int) -> list[str]:
    return ["standard"] * -(-players // 5)
