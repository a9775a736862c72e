"""Monte Carlo balance reports for card games. Each command is a function of the same name."""

from typing import TYPE_CHECKING

from simkit.errors import DealError, InputError, RuleError, RunError, SimkitError
from simkit.version import __version__

__all__ = [
    "DealError",
    "InputError",
    "RuleError",
    "RunError",
    "SimkitError",
    "__version__",
    "audit",
    "cards",
    "check",
    "compare",
    "games",
    "init",
    "new_game",
    "replay",
    "report",
    "run",
    "schema",
    "show",
    "skill",
    "sweep",
    "tune",
    "verify",
]

if TYPE_CHECKING:
    from simkit.api import (
        audit,
        cards,
        check,
        compare,
        games,
        init,
        new_game,
        replay,
        report,
        run,
        schema,
        show,
        skill,
        sweep,
        tune,
        verify,
    )
else:
    # The functions load on first use, so that `simkit --help` need not wait for numpy and numba.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'simkit' has no attribute '{name}'")
        from simkit import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return list(__all__)
