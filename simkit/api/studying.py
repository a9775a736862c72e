"""Studies. Each plays its runs into one folder, and writes its report there."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from simkit.api.running import report_on
from simkit.errors import InputError
from simkit.scenario.axes import Vary
from simkit.scenario.loading import Source
from simkit.scenario.model import Scenario
from simkit.scenario.reading.overrides import read_overrides
from simkit.studies.shared.request import Request, Simulating, reusable
from simkit.studies.sweep.grid import lay_out_grid

if TYPE_CHECKING:
    from simkit.outcomes.reports import Report
    from simkit.outcomes.sweeps import SweepReport
    from simkit.studies.shared.precise import HalfWidths


def compare(
    base: Source, *others: Source, precision: "HalfWidths" = (), **options: Unpack[Simulating]
) -> "Report":
    """Scenarios or stored runs against the first. Each difference is the other minus the base."""
    from simkit.analysis.precision import DEFAULT_MOST_GAMES
    from simkit.runs.storage.stored import open_run
    from simkit.studies.compare.playing import play_comparison
    from simkit.studies.shared.precise import read_precision
    from simkit.studies.shared.runner import identity

    request, sources, precision = Request("compare", options), (base, *others), reusable(precision)
    if not others:
        needs = "`compare` needs a base and at least one other scenario or stored run."
        raise _one_sided(needs, request, base)
    entrants = [
        open_run(Path(source))
        if isinstance(source, str | os.PathLike) and _is_stored(source)
        else request.load(source, DEFAULT_MOST_GAMES if precision else None)
        for source in sources
    ]
    scenarios = [entrant for entrant in entrants if isinstance(entrant, Scenario)]
    changes = [name for name in ("set", "games", "seed") if options.get(name) not in (None, (), [], {})]
    if not scenarios and (changes or precision):
        raise InputError(
            f"stored runs are compared as they are, so --{[*changes, 'precision'][0]} has no effect."
        )
    if _sets_a_rule(request):
        played = {identity(e) if isinstance(e, Scenario) else e.manifest.identity for e in entrants}
        if len(played) == 1:
            raise _one_sided("with these settings every side plays the very same games.", request, base)
    venue, typed = request.venue(sources, precision=precision), [_typed_name(source) for source in sources]
    return report_on(play_comparison(entrants, typed, read_precision(precision, scenarios), venue))


def sweep(
    scenario: Source, *, vary: Vary = (), precision: "HalfWidths" = (), **options: Unpack[Simulating]
) -> "SweepReport":
    """Play every combination of some settings' values. Each difference is a cell minus the base cell.

    `vary` is a dict such as {"rules.face_down": range(4, 9), "players": [2, 3, 4]}, or texts such as
    "players=2..4". It replaces the scenario's own [sweep] table.
    """
    from simkit.analysis.precision import DEFAULT_MOST_GAMES

    request, vary, precision = Request("sweep", options), reusable(vary), reusable(precision)
    grid = lay_out_grid(request.draft(scenario, DEFAULT_MOST_GAMES if precision else None), vary)

    from simkit.outcomes.sweeps import SweepReport
    from simkit.studies.shared.precise import read_precision
    from simkit.studies.sweep.playing import play_sweep

    varied = [axis.text for axis in grid.axes] if isinstance(vary, Mapping) and vary else vary
    venue = request.venue([scenario], vary=varied, precision=precision)
    report = report_on(play_sweep(grid, read_precision(precision, grid.scenarios), venue))
    return SweepReport(**vars(report))


def skill(scenario: Source, **options: Unpack[Simulating]) -> "Report":
    """Skill against luck. `games` is for each cheap run; those with `search` get a fraction of it."""
    from simkit.studies.skill.trials import DEFAULT_GAMES, play_skill

    request = Request("skill", options)
    return report_on(play_skill(request.load(scenario, DEFAULT_GAMES), request.venue([scenario])))


def cards(scenario: Source, **options: Unpack[Simulating]) -> "Report":
    """What each card and move is worth, and what one copy more, one fewer and none do to the game.

    `games` is for each run; by default it is less where there are more cards.
    """
    from simkit.studies.cards.trials import play_cards

    request = Request("cards", options)
    return report_on(play_cards(request.load(scenario), request.venue([scenario])))


def _is_stored(source: str | os.PathLike[str]) -> bool:
    from simkit.loading.finder import installed_games

    return source not in installed_games() and Path(source).is_dir()


def _typed_name(source: Source) -> str:
    if not isinstance(source, str | os.PathLike):
        return ""
    name = Path(os.path.abspath(source)).name if _is_stored(source) else Path(source).stem  # noqa: PTH100 (a link keeps its name)
    return name.encode(errors="replace").decode()  # it may hold bytes that are not text


def _sets_a_rule(request: Request) -> bool:
    from simkit.studies.compare.playing import NOT_RULES

    return any(key.partition(".")[0] not in NOT_RULES for key in read_overrides(request.options["set"]))


def _one_sided(problem: str, request: Request, base: Source) -> InputError:
    """Whoever gives `compare` a rule and nothing else to compare wants to know what that rule does."""
    if not _sets_a_rule(request):
        return InputError(problem)
    lead = f"{problem} --set changes every scenario, the base too. To see what it does, give it to one side"
    if not isinstance(base, str | os.PathLike) or _is_stored(base):
        return InputError(f"{lead}: `run` the scenario with it, and compare the base with that run.")
    changed = Request("run", request.options).command_line([base], {"out": "changed"})
    compared = Request("compare", {**request.options, "set": ()}).command_line([base, "changed"], {})
    return InputError(f"{lead}:\n  {changed}\n  {compared}", multiline=True)
