"""Monte Carlo balance reports for card games. Each command is a function of the same name."""

# ruff: noqa: F401, F403

from importlib import import_module
from typing import TYPE_CHECKING

from simkit.errors import DealError, InputError, RuleError, RunError, SimkitError
from simkit.studies.interface import registered_studies
from simkit.version import __version__

if TYPE_CHECKING:
    from simkit.api.designing import games, init, new_game, schema, show
    from simkit.api.matches import Match
    from simkit.api.replaying import replay
    from simkit.api.reports import report
    from simkit.api.running import run
    from simkit.api.verifying import verify
    from simkit.studies.registry import *
    from simkit.web.launching import studio
else:
    _MODULES = {
        **dict.fromkeys(["games", "init", "new_game", "schema", "show"], "api.designing"),
        "Match": "api.matches",
        "replay": "api.replaying",
        "report": "api.reports",
        "run": "api.running",
        "studio": "web.launching",
        "verify": "api.verifying",
        **{name: f"studies.{name}" for name in registered_studies()},
    }
    __all__ = ["DealError", "InputError", "RuleError", "RunError", "SimkitError", "__version__"]
    __all__ += sorted(_MODULES)

    # The functions load on first use, so that `simkit --help` need not wait for numpy and numba.
    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'simkit' has no attribute '{name}'")
        return getattr(import_module(f"simkit.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return list(__all__)
