"""The recipe, in the units of one game and at one point of a training."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.learning.course import Course
from simkit.learning.encoding import Encoding
from simkit.learning.recipe import Recipe, Schedule
from simkit.learning.situations import rows_a_seat
from simkit.learning.tape import LESSON, SUMS
from simkit.players.goals import GOALS

WHOLE = 2.0**17  # what a gradient of 1 is summed as

_AVERAGED_OVER = 20  # batches, for the running sums


class Lessons:
    """`record` is what the kernel reads. `sums` are recent totals of each of SUMS."""

    def __init__(self, course: Course, recipe: Recipe, encoding: Encoding, seed: int) -> None:
        self._recipe, self._decisions_a_game = recipe, encoding.decisions_a_game
        own_decisions = max(encoding.decisions_a_game / course.table.players, 1)
        self._entropy = np.divide(recipe.entropy, np.power(own_decisions, recipe.entropy_by_length))
        self._pull = np.divide(recipe.pull, np.power(own_decisions, recipe.pull_by_length))
        self.momentum = float(np.clip(1 - 1 / own_decisions, *recipe.momentum))
        self.sums, self.record = np.zeros(len(SUMS)), np.zeros(1, LESSON)

        for_score, margin = course.goal == "score", encoding.scales["margin"]
        learners = 1 if course.alone else course.table.players
        settings = {
            "seed": seed,
            "stretch": recipe.stretch,
            "alone": course.alone,
            "actor_settings": encoding.setting_rows[0],
            "critic_settings": encoding.setting_rows[1],
            "settings_a_seat": rows_a_seat(course.variations),
            "goal": GOALS.index(course.goal),
            "sign": -1 if course.table.book.game.low_score_wins else 1,
            "whole": WHOLE,
            "discount": 1.0 if for_score else recipe.discount,
            "score_scale": encoding.scales["score"],
            "margin_scale": 1 / margin if margin and not for_score else 0.0,
            "margin_discount": 1 - 1 / max(recipe.margin_horizon * encoding.decisions_a_game, 2),
            "margin_weight": recipe.margin_weight,
            "trace_decay": np.clip(
                recipe.trace_a_round ** (1 / (learners * encoding.decisions_a_turn)), *recipe.trace_decay
            ),
            "correction": recipe.correction,
            "appraised_above": recipe.appraised_above,
        }
        for name, value in settings.items():
            self.record[name] = value

    def prepare(self, progress: float) -> None:
        recipe, record, (decisions, probes, stakes, surprise) = self._recipe, self.record, self.sums
        stakes, surprise = stakes / max(probes, 1e-9), surprise / max(decisions, 1e-9)
        exploration = _between(recipe.exploration, progress) / self._decisions_a_game
        record["entropy"] = stakes * _between(self._entropy, progress)
        record["pull"] = stakes * _between(self._pull, progress)
        record["exploration"] = min(exploration, recipe.most_exploration)
        record["trembling"] = record["exploration"] * _between(recipe.trembling, progress)
        record["advantage_scale"] = stakes + recipe.correction * surprise or 1.0

    def take_sums(self, shards: NDArray[Any]) -> float:
        """Empties the shards' own. Returns the decisions that they made."""
        sums = np.array([shards[name].sum() for name in SUMS])
        for name in SUMS:
            shards[name] = 0
        self.sums += sums - self.sums / _AVERAGED_OVER
        return float(sums[0])

    def rates(self, progress: float) -> tuple[float, float]:
        """The actor's and the critic's."""
        recipe = self._recipe
        warmed = min(progress / recipe.warm_up, 1.0)
        return recipe.actor_rate * warmed * (1 - progress), recipe.critic_rate * min(
            0.1 + 4 * warmed, 1 - progress
        )


def _between(ends: Schedule | NDArray[np.float64], progress: float) -> float:
    """In equal ratios."""
    return float(ends[0] * (ends[1] / ends[0]) ** progress)
