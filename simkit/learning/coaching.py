"""Giving a scenario's learned players their weights."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from simkit.contract.options import Group
from simkit.learning.cache import cached_or_trained
from simkit.learning.course import Course
from simkit.learning.recipe import RECIPE
from simkit.learning.situations import specialised
from simkit.players.agent import PlayerSpec
from simkit.players.learned.agent import LEARNED
from simkit.players.learned.training import TRAINING, Training
from simkit.players.learned.weights import Weights
from simkit.players.random import RANDOM
from simkit.scenario.model import Scenario
from simkit.scenario.variations import Variations
from simkit.source_tree import folder_digest, kernel_source_digest
from simkit.verifying.compiling_ahead import compiling_behind
from simkit.verifying.conformance import verify_before_running

Progress = Callable[[str, int, int], None]

_LEARNER = PlayerSpec("random", "random", RANDOM, Group())  # training moves for it


@dataclass(frozen=True)
class Coach:
    threads: int
    progress: Progress | None = None

    def seated(self, scenario: Scenario, known: Mapping[str, Weights] | None = None) -> Scenario:
        """With every learned player trained, but for those whose weights are `known` by their label."""
        untrained = {player.label: player for player in scenario.lineup if player.is_untrained}
        if not untrained:
            return scenario
        weights = dict(known or {})
        if to_train := {label: player for label, player in untrained.items() if label not in weights}:
            with compiling_behind(scenario):
                weights |= {label: self.weights(scenario, player) for label, player in to_train.items()}
        lineup = (replace(p, weights=weights[p.label]) if p.is_untrained else p for p in scenario.lineup)
        return replace(scenario, lineup=tuple(lineup))

    def weights(self, scenario: Scenario, player: PlayerSpec) -> Weights:
        if player.weights:
            return player.weights
        assert player.training is not None
        training = player.training.model_copy(update={"stage": "end", "adapts": True})
        ban = player.ban if player.training.adapts else ()
        if not player.against and (scenario.variations or ban):
            variations = scenario.variations or Variations(scenario, (ban,))
            weights = self._for_all(variations, training, player.label, adapting=not scenario.variations)
            return specialised(weights.at_stage(player.training.stage), variations, scenario, ban)
        if player.against:
            weights = self._against(scenario, player.against, training, player.label)
        else:
            weights = self._by_self_play(scenario, training, player.label)
        return weights.at_stage(player.training.stage)

    def _by_self_play(self, scenario: Scenario, training: Training, label: str) -> Weights:
        course, origin = self_play_course(scenario, training), scenario.trained_from
        if origin and _settings(origin) != _settings(scenario):
            # Another number of players is more of a change than a house rule is.
            recipe = RECIPE.for_adapting(1 if origin.players == scenario.players else 2)
            course = replace(course, parent=self._by_self_play(origin, training, label), recipe=recipe)
        return self._taught(scenario, course, label)

    def _for_all(self, variations: Variations, training: Training, label: str, adapting: bool) -> Weights:
        course = replace(self_play_course(variations.base, training), variations=variations)
        if adapting:
            parent = self._by_self_play(variations.base, training, label)
            course = replace(course, parent=parent, recipe=RECIPE.for_adapting(2))
        return self._taught(variations.base, course, label)

    def _against(self, scenario: Scenario, rival: PlayerSpec, training: Training, label: str) -> Weights:
        """It starts as the rival, if that has learned, and otherwise as a player that has played itself."""
        if rival.agent.learns:
            rival = replace(rival, weights=self.weights(scenario, rival))
        parent = rival.weights if rival.weights and rival.weights.training else None
        parent = parent or self._by_self_play(scenario, training, label)
        has_rivals = scenario.players > 1
        table = replace(_unseated(scenario), lineup=(_LEARNER, *[rival] * (scenario.players - 1))).table
        recipe = RECIPE.for_adapting(1 / max(rival.agent.slowdown * has_rivals / LEARNED.slowdown, 1))
        start = "basic" if parent.senses["advised"].any() else "nothing"
        course = Course(
            table, training.model_copy(update={"start": start}), True, parent, recipe, scenario.attributes
        )
        return self._taught(scenario, course, label)

    def _taught(self, scenario: Scenario, course: Course, label: str) -> Weights:
        verify_before_running(scenario)
        lineup = [(p.label, p.digest, p.weights and p.weights.digest) for p in course.table.lineup]
        code = kernel_source_digest(), folder_digest(Path(__file__).parent)
        training = course.training.model_copy(update={"goal": course.goal})
        facts = (
            code,
            _settings(scenario),
            lineup,
            training,
            course.recipe,
            course.parent and course.parent.digest,
            course.variations and _varied(course.variations),
        )
        key = hashlib.sha256(ascii(facts).encode()).hexdigest()[:24]
        progress = partial(self.progress or (lambda *_: None), f"{TRAINING}{label} for {scenario.name}")
        return cached_or_trained(key, course, self.threads, progress)


def self_play_course(scenario: Scenario, training: Training) -> Course:
    return Course(_unseated(scenario).table, training, attributes=scenario.attributes)


def _unseated(scenario: Scenario) -> Scenario:
    return replace(scenario, lineup=(_LEARNER,) * scenario.players, rotate=True, replays=1)


def _varied(variations: Variations) -> tuple[object, ...]:
    ladders = {card: list(ladder) for card, ladder in variations.ladders.items()}
    return variations.attribute, ladders, variations.bans, variations.base.table.gaining_kinds


def _settings(scenario: Scenario) -> tuple[object, ...]:
    """All of a scenario that decides what there is to learn."""
    book, plain = scenario.book, _unseated(scenario)
    rules = hashlib.sha256(plain.table.rules.tobytes()).hexdigest()
    return book.name, book.digest, book.game.version, plain.values_digest, rules, ascii(scenario.attributes)
