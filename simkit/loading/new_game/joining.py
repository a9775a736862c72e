"""Joining a game's modules into one source file. The text is edited in place, so comments survive."""

import ast
import inspect
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from importlib.util import resolve_name

_WIDTH = 110

Arguments = Mapping[str, str | None]
Import = ast.Import | ast.ImportFrom


class CannotJoin(Exception):
    """The modules would mean something else in one file."""


@dataclass(frozen=True)
class _Part:
    module: str
    docstring: str
    imports: list[Import]  # of other packages
    defines: set[str]
    body: str


def joined_source(module: str, attribute: str, arguments: Arguments) -> str:
    """`module` after all that it imports relatively, with `attribute` as its `GAME`.

    `arguments` gives new source text for keywords of the `Game(...)` call, or None to drop one.
    """
    parts = [part for part in _parts(module, arguments, set()) if part.body or part.imports]
    _check_no_name_is_shared(parts)
    docstring = parts[-1].docstring.replace("\\", "\\\\").replace('"', '\\"')
    text = f'"""{docstring}"""\n\n' if docstring else ""
    text += _merged_imports(statement for part in parts for statement in part.imports)
    for part in parts:
        heading = _heading(part, repeat_docstring=part is not parts[-1]) if len(parts) > 1 else ""
        text += f"\n{heading}{part.body}\n\n"
    return text.rstrip() + ("\n" if attribute == "GAME" else f"\n\nGAME = {attribute}\n")


def _parts(name: str, arguments: Arguments, seen: set[str]) -> Iterator[_Part]:
    seen.add(name)
    module = import_module(name)
    try:
        original = inspect.getsource(module)
    except (OSError, TypeError):
        raise CannotJoin(f"{name} has no source code") from None
    source = _with_arguments(original, arguments)
    tree = ast.parse(source)
    unused = _names_read(ast.parse(original)) - _names_read(tree)
    imports = [node for node in tree.body if isinstance(node, Import)]

    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level:
            if node not in imports or not node.module or any(alias.asname for alias in node.names):
                raise CannotJoin(f"line {node.lineno} of {name} is not a plain `from .module import name`")
            needed = resolve_name("." * node.level + node.module, module.__package__)
            if needed not in seen and any(alias.name not in unused for alias in node.names):
                yield from _parts(needed, arguments, seen)

    docstring = ast.get_docstring(tree) or ""
    exports = [node for node in tree.body if "__all__" in _names_defined(node)]
    removed = [*tree.body[: bool(docstring)], *imports, *exports]
    lines = source.split("\n")
    for statement in sorted(removed, key=lambda statement: -statement.lineno):
        del lines[statement.lineno - 1 : statement.end_lineno]
    yield _Part(
        module=name,
        docstring=docstring,
        imports=[node for node in imports if not getattr(node, "level", 0)],
        defines={defined for node in tree.body if node not in removed for defined in _names_defined(node)},
        body="\n".join(lines).strip("\n"),
    )


def _with_arguments(source: str, arguments: Arguments) -> str:
    keywords = [
        keyword
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == "Game"
        for keyword in node.keywords
        if keyword.arg in arguments
    ]
    text = source.encode()  # ast counts columns in bytes
    line_starts = [0, 0, *(match.end() for match in re.finditer(b"\n", text))]
    for keyword in sorted(keywords, key=lambda keyword: (keyword.lineno, keyword.col_offset), reverse=True):
        before = text[: line_starts[keyword.lineno] + keyword.col_offset]
        after = text[line_starts[keyword.end_lineno or 0] + (keyword.end_col_offset or 0) :]
        if (value := arguments[str(keyword.arg)]) is None:
            text = re.sub(rb"\n +\Z", b"", before) + after.removeprefix(b",")
        else:
            text = before + f"{keyword.arg}={value}".encode() + after
    return text.decode()


def _names_read(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def _names_defined(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        names = (node for target in targets for node in ast.walk(target) if isinstance(node, ast.Name))
        return {node.id for node in names if isinstance(node.ctx, ast.Store)}
    return set()


def _check_no_name_is_shared(parts: list[_Part]) -> None:
    origins: dict[str, str] = {}
    for part in parts:
        meanings = [(name, part.module) for name in sorted(part.defines)]
        for node in part.imports:
            meanings += [(a.asname or a.name, getattr(node, "module", a.name)) for a in node.names]
        for name, origin in meanings:
            if origins.setdefault(name, origin) != origin:
                raise CannotJoin(f"`{name}` is defined in both {origins[name]} and {origin}")


def _merged_imports(statements: Iterable[Import]) -> str:
    plain: set[str] = set()
    by_module: dict[str, set[str]] = defaultdict(set)
    for statement in statements:
        names = plain if isinstance(statement, ast.Import) else by_module[str(statement.module)]
        names.update(map(ast.unparse, statement.names))
    future = [_from_import("__future__", by_module.pop("__future__"))] if "__future__" in by_module else []
    lines = [*future, *(f"import {name}" for name in sorted(plain))]
    lines += [_from_import(module, names) for module, names in sorted(by_module.items())]
    return "".join(f"{line}\n" for line in lines)


def _from_import(module: str, names: set[str]) -> str:
    ordered = sorted(names, key=lambda name: (not name.isupper(), name))
    line = f"from {module} import {', '.join(ordered)}"
    if len(line) <= _WIDTH:
        return line
    return "\n".join([f"from {module} import (", *(f"    {name}," for name in ordered), ")"])


def _heading(part: _Part, repeat_docstring: bool) -> str:
    title = f"# --- {part.module.rpartition('.')[2].replace('_', ' ').capitalize()} ".ljust(_WIDTH, "-")
    notes = part.docstring.splitlines() if repeat_docstring else []
    return "\n".join([title, *(f"# {line}".rstrip() for line in notes)]) + "\n\n"
