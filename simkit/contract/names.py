"""Cards, moves, phases and sides, each named once."""

import re
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from simkit.contract.complaints import WrongDeclaration
from simkit.errors import SimkitError, suggest


class UnknownName(SimkitError, AttributeError):
    pass


class Names(ModuleType, Sequence[Any]):  # a module, since compiled rules can read a module's constants
    """A list whose entries rules can name: after `Phase = Names("day", "night")`, `Phase.NIGHT` is 1.

    Give it to `Game` as `cards` or `moves`, or to `field`, `sides` or `roles`. Rules can also read its
    `size`, and its `words` for `tell`.

    Args:
        *entries: Each a word, a `Card` or a `Move`. Its name in capitals, with `_` for spaces, is its number.
    """

    size: int
    words: tuple[str, ...]

    def __init__(self, *entries: Any) -> None:
        super().__init__("names")
        names = [getattr(entry, "name", entry) for entry in entries]
        if not names or not all(isinstance(name, str) and name for name in names):
            raise WrongDeclaration(
                '`Names` takes one or more words, cards or moves, as in Names("day", "night")'
            )
        self._entries, self.size = entries, len(entries)
        self.words = tuple(
            (*getattr(e, "printed", ()), name)[0] for e, name in zip(entries, names, strict=True)
        )
        for number, name in enumerate(names):
            if vars(self).setdefault(constant := re.sub(r"\W+", "_", name).upper(), number) != number:
                raise WrongDeclaration(f"two of these names would both be `{constant}`")

    def __getattr__(self, name: str) -> int:
        known = [constant for constant in vars(self) if constant.isupper()]
        raise UnknownName(f"there is no `{name}` among these names; {suggest(name, known)}")

    def __getitem__(self, index: Any) -> Any:
        return self._entries[index]

    def __len__(self) -> int:
        return self.size

    def __repr__(self) -> str:
        return f"Names{self.words}"
