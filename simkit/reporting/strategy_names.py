"""A strategy as a sentence names it: "256-guess search" for `search:worlds=256`."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from simkit.reporting.wording import printable

_PARAMETER = re.compile(r"(\w+)=([^,]*)")


def strategy_name(label: str) -> str:
    name, _, rest = label.rpartition(":") if ".py:" in label else label.partition(":")
    if not (parameters := dict(_PARAMETER.findall(rest))):
        return printable(label)
    if name == "search" and (worlds := parameters.pop("worlds", None)):
        name = f"{worlds}-guess search"
    notes = ", ".join(_in_words(key, unquote(value)) for key, value in parameters.items())
    return printable(f"{name} ({notes})" if notes else name)


def _in_words(key: str, value: str) -> str:
    if key == "mistakes" and re.fullmatch(r"[\d.]+(e-\d+)?", value):
        return f"{100 * float(value):g}% random moves"
    forms = {"avoid": "avoiding {}", "ban": "without {}", "file": "from {}", "goal": "playing for {}"}
    if key == "against":
        return f"trained against {strategy_name(value)}"
    return forms[key].format(value) if key in forms else f"{key} {value}"


class PlainNames:
    """Puts names in the place of these labels, except in a command, which must work as typed."""

    def __init__(self, labels: Iterable[str]) -> None:
        names = {printable(label): strategy_name(label) for label in labels}
        self._names = {label: name for label, name in names.items() if label != name}
        either = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        self._label = re.compile(rf"(?<![\w=+'\"`])(?<!--entrant )(?:{either})(?![\w=%]|[.,]\w)")

    def in_text(self, text: str) -> str:
        return self._label.sub(lambda found: self._names[found[0]], text) if self._names else text
