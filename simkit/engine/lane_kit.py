"""What a lane kernel needs beyond the kit. It may change between releases."""
# ruff: noqa: F401

from simkit.compiler.primitives.memory import record_at, told_to_stop
from simkit.compiler.primitives.vectors import (
    WIDTH,
    Mask,
    Vector,
    align_stack,
    any_lane,
    digits_of,
    get,
    in_every_lane,
    lanes_of,
    load,
    one_if,
    only,
    picker,
    put,
    store,
    where,
)
from simkit.contract.game import Lanes
from simkit.contract.limits import MAX_ROUNDS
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
from simkit.kit.dealing import for_each_draw
from simkit.kit.randomness import DEAL, FIRST_SEAT, move_stream, stream_start
