"""Playing a study, and writing a report, with the functions that the command line calls."""

import os
from pathlib import Path
from typing import Any

from simkit.api import reports, running
from simkit.reporting.publishing import Report
from simkit.scenario.loading import Source, vary
from simkit.scenario.reading.overrides import read_overrides
from simkit.studies.interface import registered_studies
from simkit.web.jobs.job import Job
from simkit.web.jobs.variants import load_variant

_NAMES = {"original": "Before the edits", "pinned": "Pinned", "current": "With the edits"}


def study(
    job: Job, name: str, entrants: list[dict[str, Any]], options: dict[str, Any], settings: list[str]
) -> dict[str, Any]:
    changes = {key: setting.value for key, setting in read_overrides(settings).items()}
    edits = entrants[0].get("variant", {}).get("edits", {})
    # A file and --set let the report give the command that repeats it. But --set cannot take a key out,
    # and with `games` it would replace the study's own number of them.
    if (
        len(entrants) == 1
        and "variant" in entrants[0]
        and None not in edits.values()
        and "games" not in edits
    ):
        sources, changes = [entrants[0]["variant"]["source"]], edits | changes
    else:
        sources = [_source(entrant, len(entrants) > 1) for entrant in entrants]
    given = {key: value for key, value in options.items() if value not in (None, "", [])}
    given |= {"set": changes} if changes else {}
    job.tell("compiling")
    outcome: Report
    if name == "run":
        run = running.run(*sources, progress=job.progress, **given)
        job.tell("reporting")
        outcome = reports.report(run)
    else:
        outcome = registered_studies()[name].function(*sources, progress=job.progress, **given)
    contents = outcome._contents
    proposed = contents.facts.get("changes") if contents.summary.scenario_file else None
    return {
        "folder": Path(os.path.relpath(outcome.folder)).as_posix(),
        "verdict": contents.summary.verdict,
        "changes": proposed if isinstance(proposed, dict) else None,
    }


def report(job: Job, folder: str) -> None:
    reports.report(folder)


def _source(entrant: dict[str, Any], is_one_of_several: bool) -> Source:
    if "stored" in entrant:
        return Path(entrant["stored"])
    scenario = load_variant(entrant["variant"])
    name = _NAMES.get(entrant["label"]) if is_one_of_several else None
    return vary(scenario, {"name": name}) if name else scenario
