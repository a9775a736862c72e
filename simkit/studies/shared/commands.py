"""The commands that a study suggests next. Each is empty if the study was given Python objects."""

import shlex
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from simkit.runs.storage.study_manifest import StudyManifest
from simkit.scenario.axes import spelt
from simkit.shell import command_line


def on_the_scenario(study: StudyManifest, command: str, settings: Mapping[str, Any], *more: str) -> str:
    """Another command on the study's scenario and `--set` options, with these settings too."""
    if len(words := _words(study)) < 3:
        return ""
    given = [text for flag, text in pairwise(words) if flag == "--set"]
    texts = [text for text in given if text.partition("=")[0] not in settings]
    texts += [f"{key}={spelt(value)}" for key, value in settings.items()]
    return command_line(["simkit", command, words[2], *(w for text in texts for w in ("--set", text)), *more])


def again_with(study: StudyManifest, flag: str, value: object) -> str:
    """The study's own command, with this in the place of that option's value, or of that `--set` key's."""
    if not (words := _words(study)):
        return ""
    key = f"{str(value).partition('=')[0]}=" if flag == "--set" else ""
    outdated = [n for n, (word, text) in enumerate(pairwise(words)) if word == flag and text.startswith(key)]
    kept = [word for n, word in enumerate(words) if n not in outdated and n - 1 not in outdated]
    return command_line([*kept, flag, str(value)])


def _words(study: StudyManifest) -> list[str]:
    try:
        return shlex.split(study.command or "")
    except ValueError:  # edited by hand
        return []
