"""Rules that are generated from a game's declaration.

Compiled code cannot loop over a record's fields or a list of functions, so such loops are written out.
"""

from collections.abc import Callable, Sequence
from typing import Any

from simkit.compiler.rule import rule
from simkit.source_tree import GENERATED

Function = Callable[..., Any]


def generated_rule(
    name: str, parameters: str, lines: Sequence[str], mark: Function = rule, **names: Any
) -> Function:
    namespace = {"__name__": __name__, **names}
    body = "".join(f"    {line}\n" for line in lines or ["pass"])
    exec(compile(f"def {name}({parameters}):\n{body}", f"{GENERATED}{name}>", "exec"), namespace)
    return mark(namespace[name])
