"""Rules that rely on something that their game does not declare.

They are found by reading the rules, since a branch that is seldom taken would only fail to compile.
"""

import ast
from collections.abc import Iterable, Iterator
from types import FunctionType, ModuleType
from typing import Any

from simkit import kit
from simkit.compiler.fingerprint import named_values
from simkit.contract.layout import FieldInfo
from simkit.contract.names import Names, UnknownName
from simkit.contract.rulebook import Rulebook
from simkit.loading.declaration_lines import Place, definition_of
from simkit.source_tree import is_game_code, is_trusted

_DECLARATIONS = {"side": "kit.sides(...)", "role": "kit.roles(...)", "chosen": "kit.sealed()"}
_NEEDS: dict[Any, str] = {
    **dict.fromkeys((kit.side_wins, kit.left_on_side, kit.shuffle_sides, kit.tell_side), "side"),
    kit.shuffle_roles: "role",
    kit.all_have_chosen: "chosen",
}
_SHOWS: dict[Any, type] = {
    **dict.fromkeys((kit.show_cards, kit.show_card, kit.show_none_of, kit.known_copies), kit.Zone),
    **dict.fromkeys((kit.show_entry, kit.was_shown), int),
}


def undeclared_uses(book: Rulebook, rules: Iterable[Any]) -> Iterator[tuple[Place, str]]:
    """Each with its cause, in these rules and all that they call."""
    reached = list(rules)
    for function in reached:
        code = function.__code__
        if is_trusted(function) or not is_game_code(code.co_filename):
            continue
        if not (definition := definition_of(function)):
            continue
        reader = _Reader(book, function, definition)
        for node in (node for statement in definition.body for node in ast.walk(statement)):
            if cause := reader.fault_in(node):
                yield (code.co_filename, getattr(node, "iter", node).lineno), cause  # type: ignore[union-attr]
            if isinstance(node, ast.Call):
                called = reader.value_of(node.func)
                if isinstance(called, FunctionType) and called not in reached:
                    reached.append(called)


class _Reader:
    def __init__(self, book: Rulebook, function: FunctionType, definition: ast.FunctionDef) -> None:
        self._fields = {info.name: info for info in book.state.fields}
        local = (*function.__code__.co_varnames, *function.__code__.co_cellvars)
        self._outside = {name: value for name, value in named_values(function) if name not in local}
        self._assignments = [node for node in ast.walk(definition) if isinstance(node, ast.Assign)]

    def value_of(self, node: ast.AST) -> Any:
        """Of a name from outside the rule, such as `Card` or `kit.win`; otherwise None."""
        if isinstance(node, ast.Attribute) and isinstance(module := self.value_of(node.value), ModuleType):
            return vars(module).get(node.attr)
        return self._outside.get(node.id) if isinstance(node, ast.Name) else None

    def fault_in(self, node: ast.AST) -> str | None:
        match node:
            case ast.Attribute(value=owner, attr=name) if isinstance(names := self.value_of(owner), Names):
                try:
                    getattr(names, name)
                except UnknownName as fault:
                    return str(fault)
            case (
                ast.Call(func=ast.Name(id="len"), args=[listed])
                | ast.For(iter=listed)
                | ast.comprehension(iter=listed)
                | ast.Subscript(value=listed)
            ) if isinstance(self.value_of(listed), Names):
                name = ast.unparse(listed)
                return (
                    f"in a rule, `{name}` is not a list: use `{name}.size`, `range({name}.size)` "
                    f"or `{name}.words[number]`."
                )
            case ast.Call(func=func, args=[first, *_]) if isinstance(
                called := self.value_of(func), FunctionType
            ):
                return self._fault_in_call(ast.unparse(func), called, first)
        return None

    def _fault_in_call(self, name: str, called: FunctionType, first: ast.expr) -> str | None:
        declared = {info.declared.purpose for info in self._fields.values()}
        if (purpose := _NEEDS.get(called)) and purpose not in declared:
            return (
                f"`{name}` needs the state to declare `{purpose}: PerSeat[int] = {_DECLARATIONS[purpose]}`."
            )
        if (item := _SHOWS.get(called)) and (info := self._field_named(first)):
            if info.item is not item or (item is int and not info.per_seat):
                wanted = "PerSeat[int]" if item is int else "Zone"
                return f"`{name}` is for a {wanted}, which `state.{info.name}` is not."
            if info.declared.seen_by == "all":
                return f"everyone sees `state.{info.name}` already; to hide it, give it a `seen_by`."
            if not info.declared.remembered:
                return f"`{name}` needs `state.{info.name}` to have `remembered=True` in its `field(...)`."
        return None

    def _field_named(self, node: ast.expr) -> FieldInfo | None:
        """`state.hand[seat]`, or a variable that is given that and nothing else."""
        if isinstance(node, ast.Name):
            given = [each for each in self._assignments if node.id in map(ast.unparse, each.targets)]
            node = given[0].value if len(given) == 1 else node
        match node.value if isinstance(node, ast.Subscript) else node:
            case ast.Attribute(value=ast.Name(id="state"), attr=name):
                return self._fields.get(name)
        return None
