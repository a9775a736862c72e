"""What a lane kernel needs beyond the kit. It may change between releases."""

from simkit.engine.game import Lanes
from simkit.engine.limits import MAX_ROUNDS
from simkit.engine.primitives import scramble
from simkit.engine.randomness import DEAL, FIRST_SEAT, STRIDE, stream_start, word_below
from simkit.engine.results import (
    CUT_OFF,
    FINISHED,
    LEFT_TO_GENERAL_ENGINE,
    OWN_COLUMNS,
    ROUNDS,
    SCORE,
    STATUS,
    TURNS,
    WINNERS,
    Job,
)
from simkit.engine.vectors import (
    WIDTH,
    Mask,
    Vector,
    in_every_lane,
    lanes_of,
    load,
    next_random_draws,
    only,
    store,
    where,
)

__all__ = [
    "CUT_OFF",
    "DEAL",
    "FINISHED",
    "FIRST_SEAT",
    "LEFT_TO_GENERAL_ENGINE",
    "MAX_ROUNDS",
    "OWN_COLUMNS",
    "ROUNDS",
    "SCORE",
    "STATUS",
    "STRIDE",
    "TURNS",
    "WIDTH",
    "WINNERS",
    "Job",
    "Lanes",
    "Mask",
    "Vector",
    "in_every_lane",
    "lanes_of",
    "load",
    "next_random_draws",
    "only",
    "scramble",
    "store",
    "stream_start",
    "where",
    "word_below",
]
