"""Writing checks into a designer's rules, for mistakes that numba would run without a sign.

The rule's source is parsed again, so one that has no source, as from `exec`, goes without them.
"""

import ast
import linecache
import pickle
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from types import CodeType
from typing import Any, TypeVar

from simkit.compiler.primitives import guards

Node = TypeVar("Node", bound=ast.AST)

LAPS = "_laps_at_line_"  # how the local that counts a `while` loop's laps is named

_GUARDS = {
    f"_simkit_{g.__name__}": g
    for g in (guards.not_no_card, guards.finite, guards.storable, guards.fitting, guards.next_lap)
}
_GIVE_NO_CARD = {"top", "lowest", "lowest_from", "highest", "draw_or_reshuffle"}
_NEVER_NEGATIVE = {
    "seat",
    "turn_seat",
    "size",
    "kind_of",
    "detail_of",
    "extra_of",
    "roll",
    "random_below",
    "range",
    "len",
}
_TO_WHOLE = {"int", "round", "floor", "ceil", "trunc", "int64", "int32", "int16", "int8"}


def guard(function: Any) -> None:
    """Replaces the function's code. Its lines keep their numbers, and `as_written` keeps the original."""
    code, file = function.__code__, function.__code__.co_filename
    lines = linecache.updatecache(file) if Path(file).is_file() else linecache.getlines(file)
    try:
        tree, in_module = _parsed("".join(lines), file)
    except SyntaxError:
        return
    holder = next((node for node in tree.body if (node.end_lineno or 0) >= code.co_firstlineno), None)
    # A notebook compiles each statement alone, which gives other bytecode.
    if holder and (code in in_module or code in _compiled([holder], file)):
        guarded = _compiled([ast.fix_missing_locations(_Guarder().visit(_copy(holder)))], file)
        same = (
            c for c in guarded if (c.co_qualname, c.co_firstlineno) == (code.co_qualname, code.co_firstlineno)
        )
        function.as_written, function.__code__ = code, next(same)
        function.__globals__.update(_GUARDS)


@lru_cache(maxsize=16)
def _parsed(source: str, file: str) -> tuple[ast.Module, list[CodeType]]:
    with warnings.catch_warnings(action="ignore"):  # Python gave them when it first read the file
        tree = ast.parse(source)
    return tree, _compiled(tree.body, file)


def _compiled(statements: list[ast.stmt], file: str) -> list[CodeType]:
    """With all the code within."""
    with warnings.catch_warnings(action="ignore"):
        found = [compile(ast.Module(statements, []), file, "exec", dont_inherit=True)]
    for code in found:
        found += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
    return found


def _copy(node: Node) -> Node:
    """Several times quicker than `copy.deepcopy`, and every run of a designer's file waits for it."""
    twin: Node = pickle.loads(pickle.dumps(node))
    return twin


def _call(guard: Any, *arguments: ast.expr) -> ast.expr:
    call = ast.Call(ast.Name(f"_simkit_{guard.__name__}", ast.Load()), [*arguments], [])
    return ast.copy_location(call, arguments[0])


def _last_name(node: ast.AST) -> str:
    node = node.func if isinstance(node, ast.Call) else node
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def _again(node: ast.expr) -> ast.expr:
    """An expression that reads the same value, if reading it twice is harmless."""
    if any(isinstance(part, ast.Call | ast.NamedExpr) for part in ast.walk(node)):
        return ast.Constant(None)
    twin = _copy(node)
    twin.ctx = ast.Load()  # type: ignore[attr-defined]
    return twin


def _is_plainly_whole(node: ast.expr) -> bool:
    return isinstance(node, ast.Compare) or (isinstance(node, ast.Constant) and isinstance(node.value, int))


def _assignments(function: ast.FunctionDef) -> Iterator[tuple[ast.AST, ast.AST]]:
    for node in ast.walk(function):
        match node:
            case ast.arg(arg=name):
                yield ast.Name(name), node
            case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=values)):
                yield from zip(names, values, strict=False)
            case ast.Assign(targets=targets, value=value):
                yield from ((target, value) for target in targets)
            case ast.AnnAssign(target=target, value=value) | ast.NamedExpr(target=target, value=value) if (
                value
            ):
                yield target, value
            case ast.AugAssign(target=target):
                yield target, node
            case ast.For(target=target, iter=value) | ast.comprehension(target=target, iter=value):
                yield target, value


class _Guarder(ast.NodeTransformer):
    def __init__(self) -> None:
        self.values: dict[str, list[ast.AST]] = {}  # all that each local variable is given

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer, values = self.values, defaultdict(list)
        for target, value in _assignments(_copy(node)):
            for name in target.elts if isinstance(target, ast.Tuple) else [target]:
                if isinstance(name, ast.Name):
                    values[name.id].append(value)
        self.values = outer | values
        node.body = self.generic_visit(ast.Module(node.body, [])).body  # type: ignore[attr-defined]
        self.values = outer
        return node

    def visit_While(self, node: ast.While) -> list[ast.AST]:
        self.generic_visit(node)
        laps = f"{LAPS}{node.lineno}"
        start, count = ast.parse(f"{laps} = 0; {laps} = _simkit_next_lap({laps})").body
        for part in (*ast.walk(start), *ast.walk(count)):
            ast.copy_location(part, node.test)
        node.body.insert(0, count)
        return [start, node]

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if (
            _last_name(node) in _TO_WHOLE
            and len(node.args) == 1
            and not isinstance(node.args[0], ast.Starred)
        ):
            node.args[0] = _call(guards.finite, node.args[0])
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        match node.targets:
            case [ast.Subscript(value=ast.Attribute() as row, slice=ast.Slice())]:
                node.value = _call(guards.fitting, node.value, _again(row))
            case [ast.Attribute() as field] if not _is_plainly_whole(node.value):
                node.value = _call(guards.storable, node.value, _again(field))
        return self.generic_visit(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        may_be_a_fraction = isinstance(node.op, ast.Div | ast.Pow) or not _is_plainly_whole(node.value)
        if may_be_a_fraction and isinstance(field := _again(node.target), ast.Attribute):
            result = ast.copy_location(ast.BinOp(field, node.op, node.value), node)
            return self.visit_Assign(ast.copy_location(ast.Assign([node.target], result), node))
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        indices = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        table, verdicts = _again(node.value), [self._may_be_no_card(index) for index in indices]
        self.generic_visit(node)
        indices = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        for axis, is_card in enumerate(verdicts):
            if is_card is not None:
                facts = ast.Constant(axis), ast.Constant(is_card)
                indices[axis] = _call(guards.not_no_card, indices[axis], _copy(table), *facts)
        node.slice = node.slice if isinstance(node.slice, ast.Tuple) else indices[0]
        return node

    def _may_be_no_card(self, index: ast.expr) -> bool | None:
        """True if it comes from something that gives NO_CARD, None if -1 would be meant, and else False."""
        origins = self._origins(index)
        calls = [_last_name(origin) for origin in origins if isinstance(origin, ast.Call)]
        if "NO_CARD" in map(_last_name, origins) or _GIVE_NO_CARD.intersection(calls):
            return True
        if isinstance(index, ast.Name) and len(origins) > 1 and "-1" in map(ast.unparse, origins):
            return False  # as in `best = -1`, which a search that finds nothing leaves in place
        return None if all(map(_is_meant, origins)) else False

    def _origins(self, index: ast.AST) -> list[ast.AST]:
        """What it may be, with local variables followed back to the values that they are given."""
        found, followed = [index], set()
        for node in found:
            if isinstance(node, ast.Name) and node.id in self.values and node.id not in followed:
                followed.add(node.id)
                found += self.values[node.id]
            elif isinstance(node, ast.IfExp):
                found += [node.body, node.orelse]
            elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.FloorDiv):
                found.append(node.left)  # -1 // 13 is still -1
        return [node for node in found if not (isinstance(node, ast.Name) and node.id in followed)]


def _is_meant(origin: ast.AST) -> bool:
    """A constant, arithmetic or a slice may count from the end on purpose, and some values never do."""
    deliberate = (
        ast.Constant,
        ast.Name,
        ast.BinOp,
        ast.UnaryOp,
        ast.AugAssign,
        ast.IfExp,
        ast.Slice,
        ast.Tuple,
    )
    name = _last_name(origin)
    return (
        isinstance(origin, (*deliberate, ast.Compare, ast.Starred))
        or name in _NEVER_NEGATIVE
        or name.isupper()
    )
