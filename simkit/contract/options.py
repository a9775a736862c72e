"""House rules and strategy parameters, declared as pydantic models."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field

from simkit.contract.complaints import WrongDeclaration
from simkit.contract.limits import MAX_OPTION, MAX_TURNS


def option(
    default: Any,
    description: str,
    *,
    min: float = 0,
    max: float = MAX_OPTION,
    assumed: bool = False,
    instead: Sequence[Any] = (),
    means: Literal["card"] | None = None,
) -> Any:
    """Declare one setting.

    Args:
        default: Its value where a scenario gives none.
        description: What it does, for `simkit games` and reports.
        min, max: Its bounds, wherever it is a number.
        assumed: It is a guess at something that the rule sheet leaves open.
        instead: Other plausible values of a guessed number, which `audit` tries.
        means: "card" for a strategy's `int` that is given as a card's name. Its default is `NO_CARD`.
    """
    facts = {"min": min, "max": max, "assumed": assumed, "instead": list(instead)}
    if means == "card":
        facts |= {"min": -1, "names_card": True}
    return Field(default, description=description, json_schema_extra=facts)  # type: ignore[arg-type]


class Group(BaseModel):
    """Settings that share a prefix, such as `points.pair` and `points.flush`."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, protected_namespaces=())


class Options(Group):
    """A game's house rules: what a scenario may set under `[rules]`."""

    max_turns: int = option(2000, "Turns in a round before the game is cut off", min=1, max=MAX_TURNS)


@dataclass(frozen=True)
class OptionInfo:
    """One setting as users see it, under its dotted key."""

    key: str
    default: Any
    description: str
    number: type[int] | type[float] | None
    min: float
    max: float
    choices: tuple[bool | str | int, ...]
    assumed: bool
    instead: tuple[Any, ...]
    declared_in: type[Group] | None = None
    names_card: bool = False

    def fault(self, problem: str) -> WrongDeclaration:
        return WrongDeclaration(problem, self.declared_in, self.key.rpartition(".")[2])

    def allows(self, value: Any) -> bool:
        if any(type(value) is type(choice) and value == choice for choice in self.choices):
            return True
        if value is None:
            return self.default is None
        kinds = {int: (int,), float: (int, float), None: ()}[self.number]
        return type(value) in kinds and self.min <= value <= self.max

    @property
    def allowed(self) -> str:
        """The values that would work, in words."""
        if self.names_card:
            return "a card's name"
        ways = [str(c).lower() if isinstance(c, int) else f'"{c}"' for c in self.choices]
        if self.number:
            noun = "a whole number" if self.number is int else "a number"
            ways.insert(0, f"{noun} from {self.min:,} to {self.max:,}")
        return " or ".join(filter(None, [", ".join(ways[:-1]), ways[-1]]))


def describe_options(model: type[Group], prefix: str = "") -> dict[str, OptionInfo]:
    """Every setting of a model, in the order declared, with the turn cap last."""
    described = {}
    for name, field in sorted(model.model_fields.items(), key=lambda item: item[0] == "max_turns"):
        key = prefix + name
        if isinstance(field.annotation, type) and issubclass(field.annotation, Group):
            described.update(describe_options(field.annotation, f"{key}."))
            continue
        if field.is_required():
            raise WrongDeclaration(
                f"the option `{key}` needs a default: write `= option(default, description)`", model, name
            )
        facts: dict[str, Any] = field.json_schema_extra if isinstance(field.json_schema_extra, dict) else {}
        types = list(_alternatives(field.annotation))
        choices = [choice for kind in types if get_origin(kind) is Literal for choice in get_args(kind)]
        info = OptionInfo(
            key=key,
            default=field.default,
            description=field.description or "",
            number=float if float in types else int if int in types else None,
            min=facts.get("min", -MAX_OPTION),
            max=facts.get("max", MAX_OPTION),
            choices=(*choices, *((True, False) if bool in types else ())),
            assumed=facts.get("assumed", False),
            instead=tuple(facts.get("instead", ())),
            declared_in=model,
            names_card=facts.get("names_card", False),
        )
        if not (info.number or info.choices):
            raise WrongDeclaration(
                f"the option `{key}` must be an int, a float, a bool or a Literal of words", model, name
            )
        if not info.allows(info.default):
            raise WrongDeclaration(f"the default of the option `{key}` must be {info.allowed}", model, name)
        described[key] = info
    return described


def _alternatives(annotation: Any) -> Iterator[Any]:
    is_union = get_origin(annotation) in (Union, type(int | str))
    yield from get_args(annotation) if is_union else (annotation,)


def option_values(options: Group) -> dict[str, Any]:
    """The value of every setting, by dotted key."""
    values = {}
    for key in describe_options(type(options)):
        value: Any = options
        for name in key.split("."):
            value = getattr(value, name)
        values[key] = value
    return values


M = TypeVar("M", bound=Group)


def options_from(model: type[M], values: dict[str, Any]) -> M:
    """The inverse of `option_values`. Settings that are left out keep their defaults."""
    return model.model_validate(nested({**option_values(model()), **values}))


def nested(values: Mapping[str, Any]) -> dict[str, Any]:
    """Dotted keys as tables within tables."""
    tables: dict[str, Any] = {}
    for key, value in values.items():
        *groups, name = key.split(".")
        table = tables
        for group in groups:
            table = table.setdefault(group, {})
        table[name] = value
    return tables
