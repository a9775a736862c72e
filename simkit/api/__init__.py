"""The public functions, one for each command. Each imports the slow libraries only if it needs them."""

from simkit.api.auditing import audit
from simkit.api.designing import games, init, new_game, schema, show, verify
from simkit.api.running import replay, report, run
from simkit.api.studying import cards, compare, skill, sweep
from simkit.api.targeting import check, tune

__all__ = [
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
