"""The digest by which stored runs know a game that is not a designer's file."""

import sys
from importlib.metadata import EntryPoint
from pathlib import Path

from simkit.compiler.fingerprint import digest_of_game_code
from simkit.contract.game import Game
from simkit.contract.rulebook import Rulebook
from simkit.contract.state import State
from simkit.loading.names import BUILT_IN
from simkit.source_tree import digest_of, python_files

# Runs of these versions were first stored under a digest of their source, which names studies' folders.
_FIRST_STORED_AS = {
    ("royal-hush", 1): "d8cab439184f3355c5a9b593d3857f50585c8f978da177b4e95e5a95267f11d8",
    ("tough-luck", 2): "22078a80985542d69209f1f7e321ed14146616734d66325e369e543c1354400f",
    ("trump-the-loser", 1): "64bcd24b8e777807d0a1d4456639ffc91f875f06ad0c9df18efcff95d3fe4566",
}


def digest_of_installed(game: Game, entry: EntryPoint) -> str:
    """A built-in game goes by its name and version, and another package's by its source."""
    if entry.module.startswith(BUILT_IN):
        return _FIRST_STORED_AS.get((game.name, game.version)) or digest_of(
            [f"{game.name} {game.version}".encode()]
        )
    module = sys.modules[entry.module]
    files = [file for folder in getattr(module, "__path__", ()) for file in python_files(Path(folder))]
    return digest_of(map(Path.read_bytes, files or [Path(str(module.__file__))]))


def digest_of_object(book: Rulebook) -> str:
    """There is no file to take a digest of, so it is taken of the code as loaded."""
    own = [info for info in book.state.fields if info.name not in State.__annotations__]
    fields = [
        (f.name, f.item.__name__, f.row and f.row.__name__, f.declared.seen_by, f.declared.length)
        for f in own
    ]
    stored = [info.name for info in own if info.declared.description is not None]
    functions = (*book.rule_functions().values(), book.game.prepare)
    words = [(info.name, info.field, info.words) for info in book.attributes.values()]
    verbs = [(verb.reads, verb.min, verb.max, verb.words) for verb in book.game.verbs or ()]
    return digest_of_game_code(
        functions, fields, stored, book.game.max_players, book.card_names, book.move_names, *words, *verbs
    )
