"""Starting the studio, and stopping it."""

import asyncio
import errno
import os
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

import uvicorn

from simkit.errors import InputError, RunError
from simkit.web.folder import Folder
from simkit.web.guards import HOST, Guards, Keys
from simkit.web.opening import opening_for
from simkit.web.routes import make_app
from simkit.web.session import Session

if TYPE_CHECKING:
    from simkit.studies.shared.request import Simulating

_MOST_PORT = 65_535


class Studio:
    """A running studio. As a context manager, it stops when the block ends.

    Attributes:
        address: Where to open it. Whoever has this address can run code as you.
    """

    def __init__(self, listener: socket.socket, session: Session) -> None:
        self._keys = Keys(listener.getsockname()[1])
        self.address = self._keys.address(self._keys.token)
        config = uvicorn.Config(
            Guards(make_app(session), self._keys),
            log_config=None,
            log_level="error",
            access_log=False,  # it would print the token
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        self._server, self._stopping = uvicorn.Server(config), threading.Event()
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._serve(listener, session)), name="simkit-studio", daemon=True
        )
        self._thread.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def __repr__(self) -> str:
        return f"Studio({self.address!r})"

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return {"address": self.address}

    def wait(self) -> None:
        """Return at Ctrl-C, or once the studio has been stopped."""
        with suppress(KeyboardInterrupt):
            while not self._stopping.wait(0.2):  # on Windows, Ctrl-C is heard only between two waits
                if not self._thread.is_alive():
                    raise RunError("the studio's server has failed. Your edits are kept; start it again.")

    def stop(self) -> None:
        """End the server and its worker processes. Edits are kept."""
        self._stopping.set()
        self._thread.join()

    async def _serve(self, listener: socket.socket, session: Session) -> None:
        session.begin()
        serving = asyncio.create_task(self._server.serve([listener]))
        while not (self._stopping.is_set() or serving.done()):
            await asyncio.wait([serving], timeout=0.1)
        self._server.should_exit = True
        await session.close()
        await serving


def studio(
    scenario: str | os.PathLike[str] | None = None,
    *,
    port: int | None = None,
    browser: bool = True,
    wait: bool = True,
    **options: Unpack["Simulating"],
) -> Studio:
    """Serve the studio to this computer alone, for the files in the current folder.

    Args:
        scenario: A game's name, or a scenario or game file, to open. By default, the one last open here.
        port: By default, any that is free.
        browser: Open the studio in the usual browser.
        wait: Print the address, and serve until Ctrl-C. Otherwise it serves in the background.
        **options: Those of `simkit.run`. `set`, `games` and `seed` are the first edits to the scenario,
            and `out`, `overwrite` and `scheduler` are for the studies that the page starts.

    Returns:
        The studio, with its `address`, and `stop()` if it is still running.
    """
    folder = Folder(Path.cwd())
    opening = opening_for(folder, scenario, options)
    running = Studio(_listen(port), Session(folder, opening))
    if browser:
        # Other users can read a browser's command line, so its token works only once.
        address = running._keys.address(running._keys.token_for_once())
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    if wait:
        with running:
            print(running.address, flush=True)
            running.wait()
    return running


def _listen(port: int | None) -> socket.socket:
    if port is not None and not (type(port) is int and 0 <= port <= _MOST_PORT):
        raise InputError(f"--port must be a whole number from 0 to {_MOST_PORT}, not {port}.")
    try:
        listener = socket.create_server((HOST, port or 0))
    except OSError as fault:
        problem = "is in use, perhaps by another studio"
        problem = problem if fault.errno == errno.EADDRINUSE else f"cannot be used ({fault.strerror})"
        raise InputError(
            f"port {port or 0} {problem}. Choose another with --port, or leave --port out to get a free one."
        ) from None
    # Connections inherit this. Without it, a small reply can wait 40 ms for the last to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
