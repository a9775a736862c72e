"""One training, a batch at a time. It can be saved and taken up again, and ends with the same weights."""

import json
from collections.abc import Mapping
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from simkit.compiler.primitives.neurons import DENSE_BITS, NEURONS, interleaved, new_table
from simkit.contract.views import Records, copy_of, restore
from simkit.engine.table import Table
from simkit.kit.randomness import derived, new_stream
from simkit.learning.encoding import ACTOR, encode
from simkit.learning.kernels import TrainingKernel, new_job
from simkit.learning.optimiser import Optimiser
from simkit.learning.recipe import RECIPE, Recipe
from simkit.learning.self_play import make_self_play
from simkit.learning.tape import LESSON, MOST_MOVES, MOVE_LAYERS, SUMS, shard_dtype, tape_dtype
from simkit.players.goals import GOALS
from simkit.players.learned.network import NEURON_BITS
from simkit.players.learned.senses import CONTEXT, GAINS, new_mind
from simkit.players.learned.slots import view_length
from simkit.players.learned.training import STAGES, Training
from simkit.players.learned.weights import Arrays, Facts, Weights, shape_of
from simkit.players.random import RANDOM, usual_agent

_WHOLE = 2.0**17  # what a gradient of 1 is summed as
_GAMES_A_SHARD = 1 << 40
_AVERAGED_OVER = 20  # batches, for the running sums
_TRAINING_SEEDS = 0x7EAC  # so that no run plays the games that its players learned from


@dataclass(frozen=True)
class Course:
    """All that decides a player's weights."""

    table: Table  # if `alone`, the learner takes the place of its first player, against the rest
    training: Training
    alone: bool = False
    parent: Weights | None = None  # to start from
    recipe: Recipe = RECIPE
    attributes: Mapping[str, Any] = field(default_factory=dict)  # of the cards

    @property
    def goal(self) -> str:
        return self.table.book.game.goal if self.training.goal == "game" else self.training.goal

    @property
    def decisions(self) -> int:
        return round(self.recipe.decisions * self.training.effort)


class Trainer:
    def __init__(self, course: Course, threads: int) -> None:
        self.course, table, book = course, course.table, course.table.book
        self._recipe = recipe = course.recipe.for_effort(course.training.effort)
        inherited = _Inheritance(course.parent)
        advised = course.training.start == "basic" and usual_agent(book) is not RANDOM
        self._encoding = encoding = encode(table, advised, recipe, inherited.usual, course.attributes)
        self._score_scale = inherited.score_scale or encoding.score_scale
        self.batches = max(course.decisions // (recipe.shards * recipe.stretch), 1) * bool(
            encoding.decisions_a_game
        )
        self.done, threads = 0, min(threads, recipe.shards)

        seed = derived(course.training.seed, _TRAINING_SEEDS)
        self._optimiser = optimiser = Optimiser(
            encoding.wiring, encoding.actor_parameters, threads, recipe.momentum
        )
        draws = np.random.default_rng(course.training.seed).standard_normal(optimiser.parameters.shape)
        optimiser.parameters[:] = inherited.parameters(
            encoding.wiring.names, draws * encoding.wiring.spreads[:, None]
        )
        optimiser.fill_table()
        self._magnet = new_table(encoding.actor_rows, np.float32)
        self._average = new_table(encoding.actor_rows, np.float32)
        self._magnet[:] = self._average[:] = optimiser.table[: encoding.actor_rows]
        self._sums, self._stages = np.zeros(len(SUMS)), dict[str, NDArray[np.int16]]()

        self._shards = np.zeros(recipe.shards, shard_dtype(book))
        self._seated = np.zeros((recipe.shards, table.players), table.player_records.dtype)
        for index in range(recipe.shards):
            self._shards["game"][index] = index * _GAMES_A_SHARD + index
            self._shards["stream"][index] = new_stream(derived(seed, index)).records[0]  # type: ignore[attr-defined]
        own_decisions = max(encoding.decisions_a_game / table.players, 1)
        last_entropy = recipe.entropy[1] / own_decisions**recipe.entropy_by_length
        self._entropy = max(recipe.entropy[0], last_entropy), last_entropy
        self._lesson = lesson = np.zeros(1, LESSON)
        lesson["seed"], lesson["stretch"], lesson["alone"] = seed, recipe.stretch, course.alone
        lesson["goal"], lesson["sign"] = GOALS.index(course.goal), -1 if book.game.low_score_wins else 1
        lesson["discount"] = 1.0 if course.goal == "score" else recipe.discount
        lesson["score_scale"], lesson["whole"] = self._score_scale, _WHOLE
        self._margin_scale = inherited.margin_scale or encoding.margin_scale
        lesson["margin_scale"] = (
            1 / self._margin_scale if self._margin_scale and course.goal != "score" else 0.0
        )
        lesson["margin_discount"] = 1 - 1 / max(recipe.margin_horizon * encoding.decisions_a_game, 2)
        for name in ("margin_weight", "trace_decay", "correction", "appraised_above"):
            lesson[name] = getattr(recipe, name)

        shared = (
            table.rules,
            lesson,
            encoding.senses,
            (optimiser.table, self._magnet),
            self._shards,
            table.player_records,
            self._seated,
        )
        self._arguments = [
            (shared, self._own_arrays(part)) for part in np.split(optimiser.gradients, threads)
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
        decisions, probes, stakes, surprise = self._sums
        stakes, surprise = stakes / max(probes, 1e-9), surprise / max(decisions, 1e-9)
        self._lesson["entropy"] = stakes * _between(self._entropy, progress)
        self._lesson["pull"] = stakes * _between(recipe.pull, progress)
        self._lesson["exploration"] = min(
            _between(recipe.exploration, progress) / self._encoding.decisions_a_game, recipe.most_exploration
        )
        self._lesson["trembling"] = self._lesson["exploration"] * _between(recipe.trembling, progress)
        self._lesson["advantage_scale"] = stakes + recipe.correction * surprise or 1.0
        self._play()

        sums = np.array([self._shards[name].sum() for name in SUMS])
        for name in SUMS:
            self._shards[name] = 0
        self._sums += sums - self._sums / _AVERAGED_OVER
        self.done += 1
        warmed = min(progress / recipe.warm_up, 1.0)
        rates = (
            recipe.actor_rate * warmed * (1 - progress),
            recipe.critic_rate * min(0.1 + 4 * warmed, 1 - progress),
        )
        self._optimiser.step(self.done, 1 / (_WHOLE * max(sums[0], 1)), *rates, recipe.weight_decay)
        self._optimiser.draw_in(self._magnet, 1 / recipe.magnet_batches)
        averaged = self.done - int(recipe.averaged_from * self.batches)
        if averaged > 0:
            self._optimiser.draw_in(self._average, 1 / averaged)
        for name, share in STAGES.items():
            if self.done == max(round(share * self.batches), 1):
                self._stages[name] = _in_whole_numbers(self._magnet)

    def _play(self) -> None:
        bounds = np.linspace(0, len(self._shards), len(self._arguments) + 1).astype(int)
        jobs = [new_job(first, stop) for first, stop in pairwise(bounds)]
        shards, seated = copy_of(self._shards), copy_of(self._seated)

        def play(job: Records, arguments: tuple[Any, ...]) -> None:
            def rewind() -> None:
                failed = slice(job["done"][0], job["done"][0] + 1)
                restore(self._shards[failed], shards[failed])
                restore(self._seated[failed], seated[failed])

            self._kernel.run_or_explain(job, arguments, rewind)

        futures = [self._pool.submit(play, *each) for each in zip(jobs, self._arguments, strict=True)]
        try:
            # On Windows, Ctrl-C is heard only between two waits.
            while (waited := wait(futures, 0.2, FIRST_EXCEPTION)).not_done or waited.done:
                for future in waited.done:
                    future.result()
                futures = list(waited.not_done)
        except BaseException:
            for job in jobs:
                job["stop"] = True
            raise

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
        moments = {name: getattr(self._optimiser, name) for name in ("parameters", "first", "second")}
        return {
            "shards": self._shards.view(np.uint8),
            "seated": self._seated.view(np.uint8),
            "sums": self._sums,
            "magnet": self._magnet,
            "average": self._average,
            **moments,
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
        notes = {
            "names": encoding.wiring.names,
            "usual": encoding.usual,
            "score_scale": self._score_scale,
            "margin_scale": self._margin_scale,
        }
        training = {
            "notes": np.frombuffer(json.dumps(notes).encode(), np.uint8),
            "parameters": self._optimiser.parameters.copy(),
        }
        training |= {f"stage.{name}": stage for name, stage in self._stages.items()}
        return Weights(facts, _in_whole_numbers(self._average), senses, training)


def _in_whole_numbers(table: NDArray[np.float32]) -> NDArray[np.int16]:
    scaled = table * 2.0**NEURON_BITS
    for first in (CONTEXT, GAINS):
        scaled[first : first + NEURONS] = interleaved(table[first : first + NEURONS]) * 2.0**DENSE_BITS
    return np.clip(scaled.round(), -32767, 32767).astype(np.int16)


class _Inheritance:
    """What a player starts with from its parent, if it has one that can be trained further."""

    def __init__(self, parent: Weights | None) -> None:
        self._arrays = parent.training if parent else {}
        notes = json.loads(self._arrays["notes"].tobytes()) if self._arrays else {}
        self._names: list[str] = notes.get("names", [])
        self.usual: dict[str, int] = notes.get("usual", {})
        self.score_scale: float | None = notes.get("score_scale")
        self.margin_scale: float | None = notes.get("margin_scale")

    def parameters(self, names: list[str], fresh: NDArray[Any]) -> NDArray[Any]:
        """What is new to it starts at nothing, so that it plays as it did."""
        if not self._names:
            return fresh
        known, values = {name: index for index, name in enumerate(self._names)}, self._arrays["parameters"]
        return np.vstack([values, np.zeros(NEURONS)])[[known.get(name, -1) for name in names]]


def _between(ends: tuple[float, float], progress: float) -> float:
    """In equal ratios."""
    return float(ends[0] * (ends[1] / ends[0]) ** progress)
