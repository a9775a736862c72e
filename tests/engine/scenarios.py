"""Scenarios for games that are not installed."""

from functools import cache
from pathlib import Path

from simkit.contract.rulebook import Rulebook
from simkit.scenario.reading.written import written_from
from simkit.scenario.resolve import resolve

_book_of = cache(Rulebook)


def scenario_of(game, **settings):
    return resolve(written_from(settings, "the test", Path()), "the test", _book_of(game))
