"""Saying which variant of a study failed, and telling a broken rule from a deck that runs out."""

import json
import re
from collections.abc import Sequence

from simkit.errors import RuleError
from simkit.runs.execution import Execution, get_ready
from simkit.scenario.axes import cell_label, spelt
from simkit.scenario.reading.written import COMMAND_TABLES, Setting
from simkit.shell import command_line
from simkit.studies.shared.trials import Trial

_INCIDENTAL = ("game", "name", "games", "detail", *COMMAND_TABLES)
_MOST_SETTINGS = 8  # beyond that, those of the scenario's own file are left out
_PLACE = re.compile(r"^.+, line \d+(?=:$)", re.MULTILINE)
_GAME = re.compile(r"\bgame [\d,]*\d")
_NOT_PLAYED = re.compile(r"\A.* was not played, .*\n")
_STORY = "\nThe game so far:"


def only_cannot_be_dealt(trial: Trial, fault: RuleError) -> bool:
    """Whether the study can go on without it."""
    return trial.optional and fault.in_the_deal


def why_not_dealt(fault: RuleError) -> str:
    return f"the set-up runs out of cards{where_it_failed(fault)}"


def where_it_failed(fault: RuleError) -> str:
    where = [found[0] for pattern in (_GAME, _PLACE) if (found := pattern.search(str(fault)))]
    return f" ({'; '.join(where)})" if where else ""


def named_fault(trial: Trial, fault: RuleError) -> RuleError:
    return RuleError(f"{_name(trial)} fails.\n{fault}", multiline=True)


def _fault_in(trial: Trial, execution: Execution) -> RuleError | None:
    """Checks and compiles it."""
    try:
        if trial.scenario:
            get_ready(trial.scenario, execution)
    except RuleError as fault:
        return fault
    return None


def check_trials(trials: Sequence[Trial], execution: Execution) -> None:
    """One message names all that break the rules."""
    found = ((trial, _fault_in(trial, execution)) for trial in trials)
    faults = [(trial, fault) for trial, fault in found if fault and not only_cannot_be_dealt(trial, fault)]
    if len(faults) == 1:
        raise named_fault(*faults[0])
    if not faults:
        return
    lines, told = [f"{len(faults):,} variants fail, so nothing was played."], set[str]()
    for trial, fault in faults:
        text = _NOT_PLAYED.sub("", str(fault).partition(_STORY)[0])
        place, game = _PLACE.search(text), _GAME.search(text)
        if place and place[0] in told:
            lines.append(f"{_name(trial)} also fails at {place[0]}{f', in {game[0]}' if game else ''}.")
            continue
        told.add(place[0] if place else "")
        lines += [f"{_name(trial)} fails:", *(f"  {line}" for line in text.split("\n"))]
    raise RuleError("\n".join(lines), multiline=True)


def _name(trial: Trial) -> str:
    written = trial.scenario.written if trial.scenario else {}
    settings = [setting for key, setting in written.items() if key.partition(".")[0] not in _INCIDENTAL]
    # A variant's own settings are written last.
    earlier = [
        s for s in settings[:-_MOST_SETTINGS] if s.key in trial.changes or s.origin in ("set", "--set")
    ]
    settings = earlier + settings[-_MOST_SETTINGS:]
    flags = command_line(word for setting in settings for word in ("--set", _as_typed(setting)))
    if flags and trial.label == cell_label(trial.changes) and "game" not in trial.changes:
        return f"The variant with {flags}"
    return f"The variant `{trial.label}`" + (f" ({flags})" if flags else "")


def _as_typed(setting: Setting) -> str:
    value = setting.value
    if setting.key == "strategies" and isinstance(value, list) and len(set(value)) == 1:
        value = value[0]
    return (
        f"{setting.key}={json.dumps(value, ensure_ascii=False) if isinstance(value, list) else spelt(value)}"
    )
