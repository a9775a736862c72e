"""The weights of a run's learned players. With them it gives the same rows on any machine."""

from pathlib import Path

from simkit.contract.rulebook import Rulebook
from simkit.errors import InputError
from simkit.players.learned.weights import Weights, read_weights
from simkit.runs.storage.manifest import Manifest
from simkit.scenario.model import Scenario
from simkit.whole_files import write_atomically

PLAYERS = "players"


def weights_path(folder: Path, digest: str) -> Path:
    return folder / PLAYERS / f"{digest}.npz"


def store_weights(folder: Path, scenario: Scenario) -> dict[str, str]:
    """Returns their digests, by the players' labels.

    A study of variations has hundreds of runs, each with players of its own. They would fill a gigabyte, so
    it keeps only the digests, which tell whether the same training has given the same players again.
    """
    trained = {player.label: player.weights for player in scenario.lineup if player.weights}
    for weights in () if scenario.variations else trained.values():
        write_atomically(weights_path(folder, weights.digest), weights.for_play, durable=True)
    return {label: weights.digest for label, weights in trained.items()}


def stored_weights(folder: Path, manifest: Manifest, book: Rulebook) -> dict[str, Weights]:
    found = {}
    for label, digest in manifest.weights.items():
        path = weights_path(folder, digest)
        try:
            found[label] = read_weights(path.read_bytes(), path, book, manifest.scenario.players)
        except FileNotFoundError:
            raise InputError(f"{path}, which holds the player `{label}`, is missing") from None
        if found[label].digest != digest:
            raise InputError(f"{path} holds another player than the `{label}` that played {folder}")
    return found
