"""Starting the real command, to do something to it while it runs."""

import subprocess
import sys
import time


def start(*arguments, **options):
    command = [sys.executable, "-m", "simkit", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, **options)


def wait_until(condition, process=None, seconds=240):
    deadline = time.monotonic() + seconds
    while not condition():
        assert process is None or process.poll() is None or condition(), process.stderr.read()
        assert time.monotonic() < deadline
        time.sleep(0.01)


def changed(path):
    """A condition that holds once the file has been written again."""

    def stamp():
        return path.exists() and path.stat().st_mtime_ns

    before = stamp()
    return lambda: stamp() != before
