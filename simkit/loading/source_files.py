"""Running a designer's Python file, with the modules beside it that it imports and the data they read."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from simkit.errors import InputError
from simkit.failing_lines import describe_failure, quote_line
from simkit.loading.data_files import data_read_by, noting_files_read, summaries
from simkit.source_tree import digest_of


@dataclass(frozen=True, eq=False)
class SourceFile:
    path: Path
    module: ModuleType
    sources: dict[Path, bytes]  # itself first, then its neighbours
    data: dict[Path, bytes]  # the other files that they read

    @property
    def digest(self) -> str:
        return digest_of([*self.sources.values(), *summaries(self.data)])

    def is_current(self) -> bool:
        files = self.sources | self.data
        return all(path.is_file() and path.read_bytes() == text for path, text in files.items())


_loaded: dict[Path, SourceFile] = {}
_neighbours: set[str] = set()


def is_source_file(name: str) -> bool:
    return name.lower().endswith(".py")


def run_source_file(path: Path) -> SourceFile:
    """Runs it again only if it has been edited, so that a notebook always plays the current rules."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} cannot be read: it is not an ordinary file.")
        resolved, text = path.resolve(), path.read_bytes()
    except (OSError, ValueError) as fault:
        raise InputError(f"{path} cannot be read: {getattr(fault, 'strerror', fault)}.") from None
    if resolved not in _loaded or not _loaded[resolved].is_current():
        _loaded[resolved] = _run(resolved, text)
    return _loaded[resolved]


def sources_of(path: Path) -> set[Path]:
    """The modules that the digest of a file covered when it was last run."""
    return set(_loaded[path].sources)


def _run(path: Path, text: bytes) -> SourceFile:
    # Compiled from the text: Python's bytecode cache misses an edit made within the same second.
    module = ModuleType(f"simkit_file_{digest_of([text])[:16]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # where numba's cache and dataclasses look for it
    with _importing_from(path.parent) as imported, noting_files_read() as opened:
        try:
            exec(compile(text, str(path), "exec", dont_inherit=True), vars(module))
        except SyntaxError as fault:
            place = quote_line(fault.filename or str(path), fault.lineno or 1)
            raise InputError(f"{place}\n{type(fault).__name__}: {fault.msg}", multiline=True) from None
        except (Exception, SystemExit) as fault:
            raise InputError(describe_failure(fault), multiline=True) from None
    sources = {path: text, **{file: file.read_bytes() for file in imported}}
    return SourceFile(path, module, sources, data_read_by(list(sources), opened))


@contextmanager
def _importing_from(folder: Path) -> Iterator[list[Path]]:
    """Lets a file import its neighbours, afresh, and lists those that it did."""
    while _neighbours:
        sys.modules.pop(_neighbours.pop(), None)
    imported: list[Path] = []
    before, wrote_bytecode = set(sys.modules), sys.dont_write_bytecode
    sys.path.append(str(folder))
    sys.dont_write_bytecode = True
    importlib.invalidate_caches()
    try:
        yield imported
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = wrote_bytecode
        for name in sorted(set(sys.modules) - before):
            file = Path(getattr(sys.modules[name], "__file__", None) or "")
            stem = folder.joinpath(*name.split("."))
            if file in (stem.with_suffix(".py"), stem / "__init__.py") and not name.startswith("simkit."):
                _neighbours.add(name)
                imported.append(file)
