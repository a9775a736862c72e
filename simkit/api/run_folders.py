"""Where a run is stored when no folder is named."""

from pathlib import Path

from simkit.errors import InputError
from simkit.runs.storage.folder import check_folder
from simkit.runs.storage.manifest import MANIFEST, new_manifest
from simkit.scenario.model import Scenario
from simkit.scenario.writing.naming import safe_name


def default_folder(scenario: Scenario) -> Path:
    """runs/NAME, or a longer name where that holds a run which this one cannot continue."""
    plain = Path("runs", safe_name(scenario.name))
    marked = Path(f"{plain}-{new_manifest(scenario).identity[:8]}")
    choices = (plain, marked, Path(f"{marked}-{scenario.games}"))
    taken = [folder for folder in choices if (folder / MANIFEST).exists()]
    continued = (folder for folder in taken if _continues(scenario, folder))
    return next(continued, None) or next((folder for folder in choices if folder not in taken), choices[-1])


def _continues(scenario: Scenario, folder: Path) -> bool:
    try:
        check_folder(folder, new_manifest(scenario), overwrite=False)
    except InputError:
        return False
    return True
