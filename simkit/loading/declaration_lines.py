"""Finding the line of a wrong declaration in a designer's source."""

import ast
import linecache
import re
import sys
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import FunctionType

from simkit.contract.complaints import WrongDeclaration
from simkit.contract.game import Game
from simkit.source_tree import is_game_code

Place = tuple[str, int]


def line_of(fault: WrongDeclaration, game: Game | None) -> Place | None:
    """None where there is no source to quote."""
    if isinstance(fault.within, FunctionType):
        node = definition_of(fault.within)
        return (fault.within.__code__.co_filename, node.lineno) if node else None
    if isinstance(fault.within, type):
        return next(_lines_of_field(fault.within, fault.name), None)
    if isinstance(fault.within, str) and game:
        return _line_of_keyword(game._made_at, fault.within, fault.name)
    return None


def definition_of(function: FunctionType) -> ast.FunctionDef | None:
    code = function.__code__
    for node in ast.walk(_source_of(code.co_filename)):
        if isinstance(node, ast.FunctionDef):
            first_line = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
            if (node.name, first_line) == (code.co_name, code.co_firstlineno):
                return node
    return None


def _lines_of_field(declaration: type, name: str) -> Iterator[Place]:
    """Or of a field whose type has this name in it."""
    for owner in declaration.__mro__:
        file = getattr(sys.modules.get(owner.__module__), "__file__", None)
        if not (file and is_game_code(file)):
            continue
        nodes = ast.walk(_source_of(file))
        classes = [node for node in nodes if isinstance(node, ast.ClassDef) and node.name == owner.__name__]
        for field in classes[0].body if len(classes) == 1 else ():
            if isinstance(field, ast.AnnAssign | ast.Assign):
                typed = isinstance(field, ast.AnnAssign)
                parts = [field.target, field.annotation] if typed else field.targets  # type: ignore[union-attr]
                if name in re.findall(r"\w+", " ".join(map(ast.unparse, parts))):
                    yield file, field.lineno


def _line_of_keyword(made_at: Place, keyword: str, word: str) -> Place | None:
    """Of the `word` in its value, if that is written out in the same file."""
    file, line = made_at
    source = _source_of(file)
    calls = [node for node in ast.walk(source) if isinstance(node, ast.Call) and node.lineno == line]
    given = next((node for call in calls for node in call.keywords if node.arg == keyword), None)
    if given is None:
        return made_at if calls else None
    assigned = {
        ast.unparse(node.targets[0]): node.value for node in source.body if isinstance(node, ast.Assign)
    }
    values: list[ast.expr] = [given.value]
    for value in values:
        nodes = list(ast.walk(value))
        if lines := [
            node.lineno for node in nodes if isinstance(node, ast.Constant) and word and node.value == word
        ]:
            return file, max(lines)
        values += [assigned.pop(n.id) for n in nodes if isinstance(n, ast.Name) and n.id in assigned]
    return file, given.lineno


def _source_of(file: str) -> ast.Module:
    linecache.checkcache(file)
    return _parsed("".join(linecache.getlines(file)))


@lru_cache(maxsize=16)
def _parsed(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):  # Python gave them when it first read the file
            return ast.parse(text)
    except SyntaxError:  # it has been edited since, or is a notebook's cell
        return ast.Module([], [])
