"""How options reach compiled rules: as the fields of a record."""

from collections.abc import Iterable
from typing import Any

from simkit.contract.options import Group, OptionInfo, option_values
from simkit.contract.views import Records


def setting_fields(settings: Iterable[OptionInfo]) -> dict[str, type]:
    """The record fields that carry settings into compiled code, which has no use for words.

    `points.pair` becomes `points_pair`, and each word that `lead` may be becomes a flag like `lead_any`.
    """
    fields: dict[str, type] = {}
    for info in settings:
        kinds = {type(choice) for choice in info.choices if not isinstance(choice, str)}
        if info.number or kinds:
            name = field_name(info.key)
            kind = info.number or (int if int in kinds else bool)
            if fields.setdefault(name, kind) is not kind:
                raise info.fault(f"`{info.key}` is declared twice, with different types")
        fields.update({field_name(info.key, word): bool for word in info.choices if isinstance(word, str)})
    return fields


def field_name(*parts: str) -> str:
    return "".join(letter if letter.isalnum() else "_" for letter in "_".join(parts))


def copy_settings(settings: Group, record: Records) -> None:
    value: Any
    for key, value in option_values(settings).items():
        if isinstance(value, str):
            record[field_name(key, value)] = True
        elif value is not None:
            record[field_name(key)] = value
