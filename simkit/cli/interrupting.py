"""Making sure that one Ctrl-C stops any command.

Python raises KeyboardInterrupt only when the main thread next runs Python, and a callback from the compiler
may swallow it. Stored games are safe against a sudden exit, so a command that lingers is simply ended.
"""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable

_SECONDS_TO_TIDY_UP = 2
_SHOW_CURSOR = "\x1b[?25h"  # which a progress bar hides


def exit_soon_after_ctrl_c(last_words: Callable[[], None], code: int) -> None:
    heard, told = socket.socketpair()
    told.setblocking(False)
    signal.set_wakeup_fd(told.detach(), warn_on_full_buffer=False)

    def wait() -> None:
        while signal.SIGINT not in heard.recv(16):
            pass
        time.sleep(_SECONDS_TO_TIDY_UP)
        try:
            last_words()
            print(_SHOW_CURSOR * sys.stderr.isatty(), end="", file=sys.stderr, flush=True)
        finally:
            os._exit(code)

    threading.Thread(target=wait, name="simkit-ctrl-c", daemon=True).start()
