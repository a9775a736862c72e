"""How two runs differ in what was played: their settings, their code, and the data that it read."""

from collections.abc import Mapping
from typing import Any

from simkit.loading.constants import FINGERPRINT
from simkit.runs.storage.manifest import Manifest
from simkit.scenario.pace import PACE_KEYS

NOT_RULES = ("name", "games", "seed", "detail", "targets", "tallies_only")
_LEAVE_VALUES_ALONE = {"rotate", "seconds_per_turn", *PACE_KEYS}

Changes = dict[str, tuple[Any, Any]]  # by key: the base's value and the other's


class Fingerprint(str):
    """Stands for what cannot be shown. `about` says what it is of, where its key does not."""

    about = ""


def changed_settings(base: Manifest, other: Manifest) -> Changes:
    before, after = base.scenario.flattened(), other.scenario.flattened()
    for settings in (before, after):
        if len(set(settings["strategies"])) == 1:
            settings["strategies"] = settings["strategies"][0]
    same_game = base.game.name == other.game.name
    keys = ["game", "players", "strategies", "rotate", "seconds_per_turn", *PACE_KEYS]
    if same_game:
        keys = [key for key in {**before, **after} if key not in NOT_RULES]
    found = {key: (before.get(key), after.get(key)) for key in keys if before.get(key) != after.get(key)}
    if same_game:
        found |= _in_files(base, other, "", (base.game.digest, other.game.digest))
        found |= _prepared(base, other, found)
    # An edited file keeps its name, so `strategies` does not show the change.
    for label in sorted(base.game.strategy_digests.keys() & other.game.strategy_digests.keys()):
        digests = base.game.strategy_digests[label], other.game.strategy_digests[label]
        changes = _in_files(base, other, label.partition(":")[0], digests)
        found |= {f"{key} of {label}": values for key, values in changes.items()}
    found |= _editions(base, other)
    values = base.game.values_digest, other.game.values_digest
    if all(values) and values[0] != values[1] and found.keys() <= _LEAVE_VALUES_ALONE:
        found["data"] = _fingerprints(values, "the data that the rules read")
    return found


def _in_files(base: Manifest, other: Manifest, owner: str, digests: tuple[str, str]) -> Changes:
    before, after = (run.game.ingredients.get(owner, {}) for run in (base, other))
    # Other code names other constants, which says nothing more.
    found = _differing(before, after, before.keys() & after.keys())
    if "code" in before and "code" in after:
        if "code" in found:
            found["code"] = _fingerprints(digests)
        files = {key for key in before.keys() ^ after.keys() if key.startswith("data file ")}
        return found | _differing(before, after, files)
    if digests[0] == digests[1]:
        return found
    may_read_data = owner or base.game.file or other.game.file
    about = f"the code{f' of {owner}' * bool(owner)} or a data file that it reads" if may_read_data else ""
    return {"code": _fingerprints(digests, about), **found}


def _prepared(base: Manifest, other: Manifest, known: Changes) -> Changes:
    """Without those that only pass an option on to the rules."""
    before, after = (run.game.ingredients.get("prepare", {}) for run in (base, other))
    options = {key.removeprefix("rules.").replace(".", "_") for key in known if key.startswith("rules.")}
    found = _differing(before, after, (before.keys() & after.keys()) - options)
    return {f"prepared value {name}": values for name, values in found.items()}


def _editions(base: Manifest, other: Manifest) -> Changes:
    """Runs of two releases of simkit may differ in its own code."""
    players = [{label.partition(":")[0] for label in run.scenario.strategies} for run in (base, other)]
    before, after = (
        {f"version of {name}": run.game.player_versions.get(name, 1) for name in players[0] & players[1]}
        | {"edition of the shuffle": run.randomness}
        for run in (base, other)
    )
    return {key: (before[key], after[key]) for key in sorted(before) if before[key] != after[key]}


def _differing(before: Mapping[str, str], after: Mapping[str, str], keys: set[str]) -> Changes:
    def shown(value: str | None) -> str:
        return (
            Fingerprint(value.replace(FINGERPRINT, ""))
            if value and FINGERPRINT in value
            else value or "not read"
        )

    in_order = (key for key in {**before, **after} if key in keys and before.get(key) != after.get(key))
    return {key: (shown(before.get(key)), shown(after.get(key))) for key in in_order}


def _fingerprints(digests: tuple[str, str], about: str = "") -> tuple[Fingerprint, Fingerprint]:
    before, after = (Fingerprint(digest[:8]) for digest in digests)
    before.about = after.about = about
    return before, after
