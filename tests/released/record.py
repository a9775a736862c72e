"""Records what the tests in this folder compare against.

To add a release, install it into an environment of its own, and with that environment's Python run:

    python tests/released/record.py release

That writes a folder named after its version, which the tests find by themselves. First add any new kind
of study to `RESULTS`, and any new command or result to surface.py. A release's folder never changes again.

After raising the `version` of a game or a player, or adding one to transcripts.py, run with this checkout:

    python tests/released/record.py transcripts [CASE...]

where a case is `royal-hush/search`, or `royal-hush` for all of that game's. By default it is every one.
"""

import json
import shutil
import sys
import tarfile
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT))  # last, so that an installed release comes before this checkout's simkit

import simkit  # noqa: E402
from tests.released import surface, transcripts  # noqa: E402
from tests.released.using import HERE, printed_json  # noqa: E402

FIRST_INPUTS = ("pig.py", "whist.py")  # designers' files, which the library has in another form
EXAMPLES = ("beggar_my_neighbour.py", "strategies/first_move.py")
SCENARIOS = {
    "fewer-down.toml": 'game = "tough-luck"\n\n[rules]\nface_down = 3\n',
    "short.toml": (
        'game = "tough-luck"\n\n[targets]\nturns_mean = { max = 80 }\n\n'
        '[tune]\n"rules.face_down" = { min = 1, max = 4 }\n'
    ),
}
RESULTS = {
    "run-tough-luck": "run tough-luck --games 60 --set detail=10",
    "run-trump-the-loser": "run trump-the-loser --games 60 --set detail=10",
    "run-royal-hush": "run royal-hush --games 60 --set detail=10",
    "run-search": "run trump-the-loser --games 8 --set detail=2 --set strategies=search:worlds=4",
    "run-tallies-only": "run tough-luck --games 60 --set detail=10 --tallies-only",
    "run-game-file": "run pig.py --games 60 --set detail=10 --set strategies=first_move.py:whim=0.4",
    "compare": "compare tough-luck fewer-down.toml --games 200 --set detail=10",
    "sweep": "sweep trump-the-loser --vary rules.hand_size=2..4 --games 200 --set detail=10",
    "skill": "skill starter.py --games 200 --set detail=10",
    "cards": "cards starter.py --games 200 --set detail=50",
    "audit": "audit starter.py --minutes 5 --games 200 --set detail=10",
    "check": "check short.toml --max-games 1000 --set detail=10",
    "tune": "tune short.toml --games 1000 --set detail=10",
}


def record_release():
    release = HERE / simkit.__version__
    inputs = release / "inputs"
    release.mkdir()
    inputs.mkdir()
    for name in FIRST_INPUTS:
        shutil.copy(HERE / "0.1.0" / "inputs" / name, inputs)
    for example in EXAMPLES:
        shutil.copy(ROOT / "examples" / example, inputs)
    for name, text in SCENARIOS.items():
        _write(inputs / name, text)
    with chdir(inputs):
        simkit.new_game("starter")
    for name, line in RESULTS.items():
        with _among(inputs):
            _record_result(f"{line} --out stored", release / f"{name}.tar.xz")
    record_surface(release)


def record_surface(release):
    statements = {}
    for name, area in surface.AREAS.items():
        with _among(release / "inputs"):
            statements[name] = list(area())
    _write(release / "surface.json", json.dumps(statements, indent=0) + "\n")


def record_transcripts(*wanted):
    for case in transcripts.CASES:
        if not wanted or {case, case.partition("/")[0]} & set(wanted):
            with TemporaryDirectory() as folder:
                _write(transcripts.file_of(case), transcripts.play(case, folder)[1])


def _record_result(line, archive):
    """The archive holds the folder `stored`, and `printed.json`: the command, and what was printed."""
    printed = {"command": line, "output": printed_json(line), "report": printed_json("report stored")}
    if line.startswith("run "):
        files = " --game pig.py --strategy first_move.py" if "pig.py" in line else ""
        printed["replays"] = {
            replay: printed_json(replay)
            for replay in (f"replay stored {which}{files}" for which in (0, 7, "longest"))
        }
    _write(Path("printed.json"), json.dumps(printed))
    with tarfile.open(archive, "w:xz") as packed:
        for name in ("printed.json", "stored"):
            packed.add(name, filter=_without_reports_or_owner)


def _without_reports_or_owner(member):
    if Path(member.name).name in ("report.html", "report.md", "charts", ".lock"):
        return None
    return member.replace(mtime=0, uid=0, gid=0, uname="", gname="", deep=False)


@contextmanager
def _among(inputs):
    """Every path given to simkit is then relative, so none of the recording machine's is stored."""
    with TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(inputs, folder, dirs_exist_ok=True)
        yield


def _write(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["release"]:
            record_release()
        case ["transcripts", *cases]:
            record_transcripts(*cases)
        case _:
            sys.exit(__doc__)
