"""`compare`: scenarios or stored runs against the first."""

import os
from pathlib import Path
from typing import Unpack

from simkit.analysis.precision import DEFAULT_MOST_GAMES
from simkit.errors import InputError
from simkit.loading.finder import installed_games
from simkit.reporting.publishing import Report
from simkit.runs.storage.manifest import new_manifest
from simkit.runs.storage.stored import open_run
from simkit.scenario.loading import Source
from simkit.scenario.model import Scenario
from simkit.scenario.reading.overrides import read_overrides
from simkit.shell import requoted
from simkit.studies.compare.changes import NOT_RULES
from simkit.studies.compare.playing import play_comparison
from simkit.studies.compare.report import report_contents
from simkit.studies.shared.precise import HalfWidths, read_precision
from simkit.studies.shared.reports import write_report
from simkit.studies.shared.request import Request, Simulating, reusable


def compare(
    base: Source, *others: Source, precision: HalfWidths = (), **options: Unpack[Simulating]
) -> Report:
    """Show how other scenarios or stored runs differ from the first.

    Args:
        base: A scenario, in any form that `simkit.run` takes, or the folder of a stored run.
        *others: One or more of the same.
        precision: As for `simkit.run`, for each scenario.
        **options: Those of `simkit.run`. They apply to every scenario, the base too.

    Returns:
        The written report. Each of its `differences` is the other minus the base.
    """
    sources, precision = (base, *others), reusable(precision)
    request = Request("compare", sources, options, precision=precision)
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
        played = [new_manifest(e) if isinstance(e, Scenario) else e.manifest for e in entrants]
        values = {run.game.values_digest for run in played} - {""}
        if len({run.identity for run in played}) == 1 and len(values) <= 1:
            raise _one_sided("with these settings every side plays the very same games.", request, base)
    typed = [_typed_name(source) for source in sources]
    in_folders = [_typed_name(source, in_folder=True) for source in sources]
    typed = [
        longer if typed.count(name) > in_folders.count(longer) else name
        for name, longer in zip(typed, in_folders, strict=True)
    ]
    return write_report(
        play_comparison(entrants, typed, read_precision(precision, scenarios), request), Report
    )


def _is_stored(source: str | os.PathLike[str]) -> bool:
    return source not in installed_games() and Path(source).is_dir()


def _typed_name(source: Source, in_folder: bool = False) -> str:
    if not isinstance(source, str | os.PathLike):
        return ""
    path = Path(os.path.abspath(source))  # noqa: PTH100 (a link keeps its name)
    name = path.name if _is_stored(source) else Path(source).stem
    if in_folder and source not in installed_games():
        name = f"{path.parent.name}/{name}"
    return name.encode(errors="replace").decode()  # it may hold bytes that are not text


def _sets_a_rule(request: Request) -> bool:
    return any(key.partition(".")[0] not in NOT_RULES for key in read_overrides(request.options["set"]))


def _one_sided(problem: str, request: Request, base: Source) -> InputError:
    """Whoever gives `compare` a rule and nothing else to compare wants to know what that rule does."""
    if not _sets_a_rule(request):
        return InputError(problem)
    lead = f"{problem} --set changes every scenario, the base too. To see what it does, give it to one side"
    if not isinstance(base, str | os.PathLike) or _is_stored(base):
        return InputError(f"{lead}: `run` the scenario with it, and compare the base with that run.")
    changed = Request("run", [base], request.options, out="changed").command_line
    compared = Request("compare", [base, "changed"], {**request.options, "set": ()}).command_line
    commands = "".join(f"\n  {requoted(command)}" for command in (changed, compared) if command)
    return InputError(f"{lead}:{commands}", multiline=True)
