"""Scenarios for games that are not installed."""

from functools import cache
from pathlib import Path

from simkit.engine.rulebook import Rulebook
from simkit.scenario.resolve import resolve
from simkit.scenario.written import written_from

_book_of = cache(Rulebook)


def scenario_of(game, **settings):
    return resolve(written_from(settings, "the test", Path()), "the test", _book_of(game))
