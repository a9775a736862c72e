"""A game or a scenario file with the page's edits, as a scenario."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from simkit.errors import InputError
from simkit.scenario.loading import load_draft, load_scenario
from simkit.scenario.model import Scenario
from simkit.scenario.reading.written import written_from

Variant = Mapping[str, Any]  # its `source`, and its `edits`

_ORIGIN = "the studio"


def load_variant(variant: Variant) -> Scenario:
    source, edits = variant["source"], variant["edits"]
    draft = load_draft(source)
    kept = {key: setting for key, setting in draft.written.items() if edits.get(key, key) is not None}
    changes = written_from({key: value for key, value in edits.items() if value is not None}, _ORIGIN, Path())
    try:
        return replace(draft, written=kept).changed(changes).resolved()
    except InputError as fault:
        # Beside a control, there is no need to say where the value came from.
        message = str(fault).removeprefix(f"{_ORIGIN}: ")
        message = message.removeprefix(f"{source}: ") if edits else message
        raise type(fault)(message, fault.multiline) from None


def edits_from_options(source: str, **options: Any) -> dict[str, Any]:
    """`options` are `set`, `games` and `seed`."""
    origins = {"set", "--set", "--games", "--seed"}
    written = load_scenario(source, **options).written
    return {key: setting.value for key, setting in written.items() if setting.origin in origins}
