"""One training, a batch at a time. It can be saved and taken up again, and ends with the same weights."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from simkit.compiler.primitives.neurons import DENSE_BITS, NEURONS, interleaved, new_table
from simkit.contract.views import copy_of, restore, view
from simkit.kit.randomness import derived, move_stream
from simkit.learning.course import Course, Legacy
from simkit.learning.encoding import ACTOR, encode
from simkit.learning.kernels import TrainingKernel, new_job
from simkit.learning.lessons import WHOLE, Lessons
from simkit.learning.optimiser import Optimiser
from simkit.learning.self_play import make_self_play
from simkit.learning.situations import situations_for
from simkit.learning.tape import MOST_MOVES, MOVE_LAYERS, shard_dtype, tape_dtype
from simkit.players.learned.network import NEURON_BITS
from simkit.players.learned.senses import CONTEXT, GAINS, new_mind
from simkit.players.learned.slots import view_length
from simkit.players.learned.training import STAGES
from simkit.players.learned.weights import Arrays, Facts, Weights, shape_of

_GAMES_A_SHARD = 1 << 40
_TRAINING_SEEDS = 0x7EAC  # so that no run plays the games that its players learned from


class Trainer:
    def __init__(self, course: Course, threads: int) -> None:
        self.course, table, book, legacy = course, course.table, course.table.book, Legacy.of(course.parent)
        self._encoding = encoding = encode(course, legacy)
        decisions_a_seat = encoding.decisions_a_game / table.players
        self._recipe = recipe = course.recipe.for_effort(course.training.effort, decisions_a_seat)
        self.batches = (
            max(course.decisions // (recipe.shards * recipe.stretch), 1) if encoding.decisions_a_game else 0
        )
        self.done, threads, wiring = 0, min(threads, recipe.shards), encoding.wiring

        seed = derived(course.training.seed, _TRAINING_SEEDS)
        self._lessons = Lessons(course, recipe, encoding, seed)
        self._optimiser = optimiser = Optimiser(encoding, self._lessons.momentum, threads)
        draws = np.random.default_rng(course.training.seed).standard_normal(optimiser.parameters.shape)
        optimiser.parameters[:] = (
            legacy.parameters_for(wiring.names) if legacy.names else draws * wiring.spreads[:, None]
        )
        optimiser.fill_table()
        optimiser.magnet[:] = optimiser.average[:] = optimiser.table[: encoding.actor_rows]
        self._stages: dict[str, NDArray[np.int16]] = {}

        self._shards = np.zeros(recipe.shards, shard_dtype(book))
        self._takers = np.zeros(recipe.shards, np.int64)  # the thread that plays each shard in this batch
        self._seated = np.zeros((recipe.shards, table.players), table.player_records.dtype)
        for index in range(recipe.shards):
            shard = view(self._shards, index)
            shard.game = index * _GAMES_A_SHARD + index
            move_stream(shard.stream, derived(seed, index))

        shared = (
            tuple(situations_for(table, course.variations, course.training.seed)),
            self._lessons.record,
            encoding.senses,
            (optimiser.table, optimiser.magnet),
            (self._shards, self._takers),
            table.player_records,
            self._seated,
        )
        self._arguments = [
            (shared, (*self._own_arrays(part), thread))
            for thread, part in enumerate(np.split(optimiser.gradients, threads), 1)
        ]
        self._kernel = TrainingKernel(book, make_self_play(book, table.decide), self._arguments[0])
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix="simkit")

    def _own_arrays(self, gradients: NDArray[np.int32]) -> tuple[Any, ...]:
        table, layers = self.course.table, new_table(MOVE_LAYERS + MOST_MOVES, np.float32)
        records = np.zeros(1, tape_dtype(table.book)), new_mind(table.book)
        return *records, table.card_pools.plan.copy(), layers, gradients, table.new_arrays()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(cancel_futures=True)

    def train_batch(self) -> None:
        recipe, progress = self._recipe, self.done / self.batches
        self._lessons.prepare(progress)
        self._play()
        self.done += 1
        scale = 1 / (WHOLE * max(self._lessons.take_sums(self._shards), 1))
        averaged = self.done - int(recipe.averaged_from * self.batches)
        shares = 1 / recipe.magnet_batches, 1 / averaged if averaged > 0 else 0.0
        rates = self._lessons.rates(progress)
        self._optimiser.step(self.done, scale, rates, recipe.weight_decay, shares, self._pool)
        for name, share in STAGES.items():
            if self.done == max(round(share * self.batches), 1):
                self._stages[name] = _in_whole_numbers(self._optimiser.magnet)

    def _play(self) -> None:
        self._takers[:] = 0
        shards, seated = copy_of(self._shards), copy_of(self._seated)

        def rewind(shard: int) -> None:
            failed = slice(shard, shard + 1)
            restore(self._shards[failed], shards[failed])
            restore(self._seated[failed], seated[failed])

        self._kernel.run_or_explain([(new_job(0, len(shards)), each) for each in self._arguments], rewind)

    def checkpoint(self) -> Arrays:
        stages = {f"stage.{name}": table for name, table in self._stages.items()}
        return {"done": np.array(self.done), **self._changing(), **stages}

    def resume(self, checkpoint: Arrays) -> None:
        if any(checkpoint[name].shape != array.shape for name, array in self._changing().items()):
            raise ValueError("it is of another training")
        for name, array in self._changing().items():
            array[:] = checkpoint[name]
        self._stages = {name: checkpoint[f"stage.{name}"] for name in STAGES if f"stage.{name}" in checkpoint}
        self.done = int(checkpoint["done"])
        self._optimiser.fill_table()

    def _changing(self) -> Arrays:
        optimised = "magnet", "average", "parameters", "first", "second"
        return {
            "shards": self._shards.view(np.uint8),
            "seated": self._seated.view(np.uint8),
            "sums": self._lessons.sums,
            **{name: getattr(self._optimiser, name) for name in optimised},
        }

    def weights(self) -> Weights:
        table, encoding = self.course.table, self._encoding
        senses = {
            name: encoding.senses[name][ACTOR : ACTOR + 1] for name in encoding.senses.dtype.names or ()
        }
        # Only what this many players use, so that the game's most players may change.
        slots = view_length(table.book, table.players)
        used = dict.fromkeys(("usual", "seen", "outcome", "change"), slots)
        used |= {"heeded": slots // NEURONS, "effects": slots // NEURONS * len(table.book.moves)}
        senses |= {name: senses[name][0, :length] for name, length in used.items()}
        shape = shape_of(table.book, table.players)
        decisions = self.course.decisions * bool(encoding.decisions_a_game)
        facts = Facts(
            game=table.book.name,
            players=table.players,
            shape=shape,
            goal=self.course.goal,
            decisions=decisions,
        )
        legacy = Legacy(
            self._optimiser.parameters.copy(), encoding.wiring.names, encoding.usual, encoding.scales
        )
        training = dict(legacy.to_arrays())
        training |= {f"stage.{name}": stage for name, stage in self._stages.items()}
        return Weights(facts, _in_whole_numbers(self._optimiser.average), senses, training)


def _in_whole_numbers(table: NDArray[np.float32]) -> NDArray[np.int16]:
    scaled = table * 2.0**NEURON_BITS
    for first in (CONTEXT, GAINS):
        scaled[first : first + NEURONS] = interleaved(table[first : first + NEURONS]) * 2.0**DENSE_BITS
    return np.clip(scaled.round(), -32767, 32767).astype(np.int16)
