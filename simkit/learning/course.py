"""What a player is to be taught, and what it starts with."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from simkit.compiler.primitives.neurons import NEURONS
from simkit.engine.table import Table
from simkit.learning.recipe import RECIPE, Recipe
from simkit.players.learned.training import Training
from simkit.players.learned.weights import Arrays, Weights
from simkit.players.random import RANDOM, usual_agent
from simkit.scenario.variations import Variations


@dataclass(frozen=True)
class Course:
    """All that decides a player's weights."""

    table: Table  # if `alone`, the learner takes the place of its first player, against the rest
    training: Training
    alone: bool = False
    parent: Weights | None = None  # to start from
    recipe: Recipe = RECIPE
    attributes: Mapping[str, Any] = field(default_factory=dict)  # of the cards
    variations: Variations | None = None  # of the table, which its games go through

    @property
    def goal(self) -> str:
        return self.table.book.game.goal if self.training.goal == "game" else self.training.goal

    @property
    def decisions(self) -> int:
        return round(self.recipe.decisions * self.training.effort)

    @property
    def is_advised(self) -> bool:
        return self.training.start == "basic" and usual_agent(self.table.book) is not RANDOM


@dataclass(frozen=True)
class Legacy:
    """What a training leaves for a later one: its parameters by name, and what they are measured from."""

    parameters: NDArray[np.float32] = field(default_factory=lambda: np.zeros((0, NEURONS), np.float32))
    names: list[str] = field(default_factory=list)
    usual: dict[str, int] = field(default_factory=dict)
    scales: dict[str, float] = field(default_factory=dict)

    @classmethod
    def of(cls, parent: Weights | None) -> Self:
        if not (parent and parent.training):
            return cls()
        return cls(parent.training["parameters"], **json.loads(parent.training["notes"].tobytes()))

    def to_arrays(self) -> Arrays:
        notes = json.dumps({"names": self.names, "usual": self.usual, "scales": self.scales})
        return {"notes": np.frombuffer(notes.encode(), np.uint8), "parameters": self.parameters}

    def parameters_for(self, names: list[str]) -> NDArray[Any]:
        """What is new starts at nothing, so that the player begins by playing as it did."""
        known = {name: index for index, name in enumerate(self.names)}
        return np.vstack([self.parameters, np.zeros(NEURONS)])[[known.get(name, -1) for name in names]]
