"""numba's pages of typing errors, reduced to the designer's own line and what to do about it."""

import dis
import re
import traceback
from collections.abc import Iterable, Iterator
from types import FunctionType
from typing import Any

from simkit.compiler.fingerprint import named_values
from simkit.contract.misuse import not_a_list, shape_of, square_brackets
from simkit.errors import InputError
from simkit.failing_lines import quote_line
from simkit.source_tree import GENERATED, is_game_code, is_simkits

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_PLACE = re.compile(
    r'File "(?P<file>[^"]+)", line (?P<line>\d+)|at (?P<at>\S.*?) \((?P<row>\d+)\)$', re.MULTILINE
)
_REASON_STARTS = re.compile(r"Failed in nopython mode pipeline \([^)]*\)|raised a specific error:")
_LONGEST_REASON = 200

_WHAT_COMPILES = "Rules may use numbers, tuples, numpy arrays, the state's fields and other @rule functions."
_MISUSED_KIT = "A function of the kit is given the wrong type of value here; check its arguments."
_ADVICE = {
    r"Untyped global name '(\w+)'.*<class 'function'>": "`{0}` is called from a rule, so it needs @rule too.",
    r"Untyped global name '(\w+)'.*<class '(list|dict|set)'>": (
        "A rule cannot read the {1} `{0}`; make it a tuple or a numpy array."
    ),
    r"Untyped global name '(\w+)'.*Cannot type list element": (
        "A rule cannot read the list `{0}`; put the numbers that it needs into a tuple or a numpy array."
    ),
    r"reflected (list|set).*? variable '(\w+)'": (
        "A rule cannot read the {0} `{1}`; make it a tuple or a numpy array."
    ),
    r"Invalid use of nestedarray": square_brackets("field"),
    r"reflected (list|set)": "A rule cannot read a {0} from outside; make it a tuple or a numpy array.",
    r"Untyped global name '(\w+)'": "A rule cannot use `{0}`. " + _WHAT_COMPILES,
    r"Cannot resolve setattr: .*\)\.(\w+) =": "`{0}` cannot hold this value.",
    r"Unknown attribute '(\w+)'": "A rule cannot use `.{0}` here. " + _WHAT_COMPILES,
    r"Cannot unify .+? and .+? for '(\w+)": "`{0}` must hold one type of value, but is given two.",
    r"Can't unify return type": "Every `return` of a rule must give the same type of value.",
    r"(?s)function (\w+) at .*(missing a required argument: '\w+'|too many positional arguments)": (
        "`{0}` is called wrongly: {1}."
    ),
    r"(?s)function [gs]etitem>.*>>> \w+\(.*float64": "An index must be a whole number; divide with //.",
    r"No implementation of function Function\(<[\w -]*? (\w+)(?: at \w+)?>\)": (
        "`{0}` cannot work on the values that it is given here."
    ),
}
_RECORD_AS_LIST = re.compile(
    r"\b(len|[gs]etitem|getiter|contains|bool|not_)(?: with parameters )?\(Record\((.*)"
)
_USES = {"len": "len", "getitem": "index", "setitem": "change", "getiter": "loop", "contains": "in"}
# numba gives no place for these, so the rules are searched for the name or instruction.
_UNPLACED = {
    r"NameError: name '(\w+)' is not defined": "`{0}` is not defined.",
    r"unsupported opcode \((\w+)\)": "This kind of statement cannot be compiled. " + _WHAT_COMPILES,
}

Place = tuple[str, int]


def explain_compile_error(title: str, rules: Iterable[Any], error: Exception) -> InputError:
    place, advice = _diagnose(rules, error)
    unread = re.match(r"A rule cannot (?:read the \w+|use) `(\w+)`", advice)
    if place and unread and f"len({unread[1]})" in quote_line(*place):
        advice = (
            f"A rule cannot read `{unread[1]}`, so count it outside: write "
            f"`NUMBER_OF_{unread[1].upper()} = len({unread[1]})` above the rules, and use that."
        )
    lines = [f"{title} cannot be compiled.", *([quote_line(*place)] if place else []), advice]
    return InputError("\n".join(lines), multiline=True)


def _diagnose(rules: Iterable[Any], error: Exception) -> tuple[Place | None, str]:
    report = _COLOUR.sub("", str(error))
    if isinstance(error, KeyError) and (typing := _places_being_typed(error)):  # a record lacks a field
        own = [place for place in typing if is_game_code(place[0])]
        if own:
            return own[-1], f"There is no field `{error.args[0]}`." if own[-1] == typing[-1] else _MISUSED_KIT
    for pattern, advice in _UNPLACED.items():
        if found := re.search(pattern, report):
            return next(_places_naming(found[1], rules, set()), None), advice.format(found[1])
    # The innermost failure is reported first.
    in_the_kit = False
    for found in _PLACE.finditer(report):
        place = (found["file"] or found["at"], int(found["line"] or found["row"]))
        if is_game_code(place[0]):
            return place, _MISUSED_KIT if in_the_kit else _advice(report[: found.start()])
        in_the_kit |= is_simkits(place[0]) and not place[0].startswith(GENERATED)
    if "cannot be determined" in report and (named := re.findall(r"Function\(<function (\w+) at", report)):
        innermost = [*dict.fromkeys(named)][-1]
        return None, f"numba cannot follow `{innermost}`; if it uses `:=`, assign on a line of its own."
    if "(none" in report or "OptionalType" in report:
        return None, "A strategy or `standing` does not return a number on every path."
    return None, _advice(report)


def _places_being_typed(error: Exception) -> list[Place]:
    constraints = (frame.f_locals.get("constraint") for frame, _ in traceback.walk_tb(error.__traceback__))
    return [(found.loc.filename, found.loc.line) for found in constraints if found and hasattr(found, "loc")]


def _places_naming(name: str, functions: Iterable[Any], seen: set[Any]) -> Iterator[Place]:
    for function in functions:
        if isinstance(function, FunctionType) and function not in seen:
            seen.add(function)
            if is_game_code(file := function.__code__.co_filename):
                for step in dis.get_instructions(function):
                    if name == step.opname or (step.opname == "LOAD_GLOBAL" and step.argval == name):
                        yield file, (step.positions and step.positions.lineno) or 1
                yield from _places_naming(name, (value for _, value in named_values(function)), seen)


def _advice(report: str) -> str:
    pieces = _REASON_STARTS.split(report)
    for reason in (pieces[-1], "".join(pieces[-2:])):
        if found := _RECORD_AS_LIST.search(reason):
            fields = re.findall(r"(\w+)\[type=", re.split(r";\d+;(?:True|False)\)", found[2])[0])
            return not_a_list(shape_of(fields), _USES.get(found[1], "truth"))
        for pattern, advice in _ADVICE.items():
            if found := re.search(pattern, reason):
                return advice.format(*found.groups())
    first_line = next((line.strip() for line in pieces[-1].splitlines() if line.strip()), "")
    return f"{first_line[:_LONGEST_REASON]} {_WHAT_COMPILES}"
