"""What a lane kernel needs beyond the kit. It may change between releases."""

from simkit.engine.dealing import random_places
from simkit.engine.game import Lanes
from simkit.engine.limits import MAX_ROUNDS
from simkit.engine.memory import copy_entries, record_at, told_to_stop
from simkit.engine.primitives import wrapping_add, wrapping_multiply
from simkit.engine.randomness import DEAL, FIRST_SEAT, STRIDE, move_stream, skip_words, stream_start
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
    align_stack,
    any_lane,
    get,
    in_every_lane,
    lanes_of,
    load,
    one_if,
    only,
    put,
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
    "align_stack",
    "any_lane",
    "copy_entries",
    "get",
    "in_every_lane",
    "lanes_of",
    "load",
    "move_stream",
    "one_if",
    "only",
    "put",
    "random_places",
    "record_at",
    "skip_words",
    "store",
    "stream_start",
    "told_to_stop",
    "where",
    "wrapping_add",
    "wrapping_multiply",
]
