"""Refusing a Dask scheduler or worker that is not set up like this machine, before it is sent any task.

Only functions that the other side imports for itself may be sent. A lambda or a nested function would
travel as bytecode, which crashes any other version of Python.
"""

import sys
from collections.abc import Set
from typing import Any

from simkit.errors import RunError
from simkit.runs.workers.shipping import refuse_worker, versions_here


def vet_scheduler(client: Any) -> None:
    """It plays nothing, but must import simkit to read a task."""
    who = f"the Dask scheduler at {client.scheduler.address}"
    _require_same_python(who, client.get_versions()["scheduler"])
    try:
        client.run_on_scheduler(versions_here)
    except OSError:
        raise
    except Exception as fault:
        raise _lacks_simkit(who, fault) from None


def vetted_workers(client: Any, addresses: Set[str]) -> frozenset[str]:
    """Those of these workers that are still there to answer."""
    about, software = client.scheduler_info(n_workers=-1)["workers"], client.get_versions()["workers"]
    names = {address: about[address]["name"] for address in addresses & about.keys() & software.keys()}
    for address, name in names.items():
        _require_same_python(f"the worker `{name}`", software[address])
    answers = client.run(versions_here, workers=list(names), on_error="return")
    answers = {address: answer for address, answer in answers.items() if not isinstance(answer, OSError)}
    for address, answer in answers.items():
        if isinstance(answer, Exception):
            raise _lacks_simkit(f"the worker `{names[address]}`", answer)
        refuse_worker(names[address], answer, versions_here())
    return frozenset(answers)


def _require_same_python(who: str, software: dict[str, Any]) -> None:
    theirs = ".".join(software["host"]["python"].split(".")[:2])
    ours = f"{sys.version_info.major}.{sys.version_info.minor}"
    if theirs != ours:
        raise RunError(f"{who} has Python {theirs}, but this machine has {ours}; install the same on both.")


def _lacks_simkit(who: str, fault: Exception) -> RunError:
    return RunError(
        f"{who} has no simkit, or not this one ({fault}); install the same there as on this machine."
    )
