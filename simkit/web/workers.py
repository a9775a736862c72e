"""Worker processes. A game's code runs only in these, so one that crashes or loops can be ended."""

import asyncio
import json
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from simkit.errors import InputError, RuleError

Listener = Callable[[dict[str, Any]], None]

_SECONDS_TO_GIVE_UP_A_JOB = 2
_SECONDS_TO_FINISH_COMPILING = 120  # it cannot be interrupted, and the next job would only begin it again
_LONGEST_MESSAGE = 1 << 28


class Worker:
    """Does one job of `jobs/` at a time. Its process starts when first needed, and again after any mishap."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._turn = folder, asyncio.Lock()
        self._process: asyncio.subprocess.Process | None = None
        self._busy = self._compiling = self._closed = False

    async def ask(
        self, job: str, *, listener: Listener | None = None, seconds: float | None = None, **arguments: Any
    ) -> Any:
        """The job's answer. `listener` hears its news meanwhile. Cancelling this cancels the job."""
        async with self._turn:
            await self._finish_cancelled_job()
            await self.start()
            self._send({"job": job, "arguments": arguments})
            self._busy = True
            try:
                async with asyncio.timeout(seconds):
                    while "news" in (message := await self._receive()):
                        if listener:
                            listener(message["news"])
            except TimeoutError:
                await self.kill()
                raise RuleError(
                    f"The game's code was still running after {seconds:g} seconds, so it was stopped. "
                    "Look for a loop that never ends."
                ) from None
            except asyncio.CancelledError:
                self._send({"cancel": True})
                raise
        if "fault" in message:
            raise (InputError if message["bad_input"] else RuleError)(message["fault"])
        return message["answer"]

    async def start(self) -> None:
        if self._closed:
            raise InputError("The studio has stopped.")
        if self._process and self._process.returncode is None:
            return
        # -P keeps a designer's `random.py` from standing in for Python's.
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "simkit.web.jobs"),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            cwd=self._folder,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            limit=_LONGEST_MESSAGE,
            start_new_session=True,
        )

    async def warm_up(self) -> None:
        async with self._turn:
            await self.start()

    async def kill(self) -> None:
        process, self._process, self._busy, self._compiling = self._process, None, False, False
        if process:
            with suppress(OSError):
                if sys.platform == "win32":
                    process.kill()
                else:
                    os.killpg(process.pid, signal.SIGKILL)  # with any process that it started
            await process.wait()

    async def kill_if_busy(self) -> None:
        async with self._turn:
            if self._busy:
                await self.kill()

    async def close(self) -> None:
        self._closed = True
        await self.kill()

    async def _finish_cancelled_job(self) -> None:
        with suppress(RuleError):
            while self._busy:
                seconds = _SECONDS_TO_FINISH_COMPILING if self._compiling else _SECONDS_TO_GIVE_UP_A_JOB
                try:
                    async with asyncio.timeout(seconds):
                        await self._receive()
                except TimeoutError:
                    await self.kill()

    def _send(self, message: dict[str, Any]) -> None:
        if self._process and self._process.stdin:
            self._process.stdin.write(json.dumps(message).encode() + b"\n")

    async def _receive(self) -> dict[str, Any]:
        process = self._process
        assert process and process.stdout
        if not (line := await process.stdout.readline()).endswith(b"\n"):
            await self.kill()
            code = process.returncode or 0
            how = f"exit code {code}" if code >= 0 else signal.strsignal(-code)
            raise RuleError(f"The game's code crashed the process that was running it ({how}).")
        message: dict[str, Any] = json.loads(line)
        self._busy = "news" in message
        self._compiling = message.get("news", {}).get("stage") == "compiling"
        if message.get("spent"):
            await self.kill()
        return message


class Errand:
    """Work in the background, of which a newer piece cancels the older."""

    def __init__(self) -> None:
        self._task: asyncio.Task[None] | None = None

    @property
    def is_running(self) -> bool:
        return bool(self._task and not self._task.done())

    def start(self, work: Callable[[], Any]) -> None:
        async def run() -> None:
            await work()

        self.cancel()
        self._task = asyncio.create_task(run())

    def cancel(self) -> None:
        if self._task:
            self._task.cancel()
