"""A worker process. It reads jobs as lines of JSON, and answers in the same way."""

import gc
import json
import logging
import os
import sys
import threading
import traceback
from importlib import import_module
from queue import SimpleQueue
from typing import Any, BinaryIO

from simkit.compiler.cache_folder import cache_folder
from simkit.errors import InputError, SimkitError
from simkit.failing_lines import describe_failure
from simkit.web.jobs.job import Cancelled, Job

_MODULES = {
    "library": "describing",
    "describe": "describing",
    "save": "saving",
    "measure": "measuring",
    "train": "training",
    "play": "seats",
    "hint": "seats",
    "watch": "watching",
    "study": "reports",
    "report": "reports",
}


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault(
        "MPLCONFIGDIR", str(cache_folder() / "matplotlib")
    )  # or it writes in the home folder
    os.environ.pop("MPLBACKEND", None)
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    # A game may print or ask for input, which must not be taken for a message.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def send(message: dict[str, Any]) -> None:
        answers.write(json.dumps(message, allow_nan=False).encode() + b"\n")
        answers.flush()

    waiting: SimpleQueue[Job] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, waiting, send), daemon=True).start()
    gc.disable()
    import_module("simkit.api.running")  # most of what any job needs, while the first is on its way
    gc.freeze()
    gc.enable()
    while True:
        send(_outcome(waiting.get()) | {"spent": _has_runaway_kernel()})


def _listen(requests: BinaryIO, waiting: SimpleQueue[Job], send: Any) -> None:
    job = None
    for message in map(json.loads, requests):
        if "job" in message:
            waiting.put(job := Job(message["job"], message["arguments"], send))
        elif job:
            job.cancel()
    os._exit(0)  # the server has gone, however it went


def _outcome(job: Job) -> dict[str, Any]:
    try:
        function = getattr(import_module(f"simkit.web.jobs.{_MODULES[job.name]}"), job.name)
        return {"answer": function(job, **job.arguments)}
    except Cancelled:
        return {"answer": None}
    except Exception as fault:
        if job.is_cancelled:
            return {"answer": None}
        if not isinstance(fault, SimkitError | OSError | MemoryError):
            traceback.print_exc(file=sys.stderr)
        message = str(fault) if isinstance(fault, SimkitError) else describe_failure(fault)
        return {"fault": message, "bad_input": isinstance(fault, InputError)}


def _has_runaway_kernel() -> bool:
    """Machine code in an endless loop would keep a core busy for as long as the process lives."""
    kernels = [thread for thread in threading.enumerate() if thread.name == "simkit-kernel"]
    for kernel in kernels:
        kernel.join(0.5)
    return any(kernel.is_alive() for kernel in kernels)


main()
