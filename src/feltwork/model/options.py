"""A game's options: how they are declared, and how their values are checked."""

from __future__ import annotations

import dataclasses
import enum
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar, cast

from feltwork.errors import FeltworkError, suggestion
from feltwork.model.fields import declared_fields

T = TypeVar("T")

_LONGEST_QUOTE = 200


class OptionError(FeltworkError):
    """An option is unknown, or its value does not fit."""


@dataclasses.dataclass(frozen=True)
class Option:
    """One option as it was declared. Its type is its field's annotation."""

    default: Any
    minimum: float | None = None
    maximum: float | None = None
    help: str = ""
    suggestions: tuple[Any, ...] = ()


def option(
    default: T,
    *,
    minimum: float | None = None,
    maximum: float | None = None,
    help: str = "",
    suggestions: Iterable[object] = (),
) -> T:
    """Declare a field of a game as an option: `goal: int = option(15, minimum=1)`.

    A form offers the `suggestions` to pick from, and takes other values too.
    """
    return cast(T, Option(default, minimum, maximum, help, tuple(suggestions)))


def collect_options(cls: type) -> dict[str, Option]:
    """The options of a class that is being defined. Each leaves its default as the class attribute."""
    options: dict[str, Option] = {}
    for base in reversed(cls.__bases__):
        options.update(getattr(base, "_options", {}))
    for name, value in list(vars(cls).items()):
        if isinstance(value, Option):
            options[name] = value
            setattr(cls, name, value.default)
    return {
        name: dataclasses.replace(declared, default=getattr(cls, name)) for name, declared in options.items()
    }


def option_type(cls: type, name: str) -> Any:
    """The annotation of an option, or else the type of its default."""
    return declared_fields(cls).get(name, type(getattr(cls, name)))


def validate_options(cls: type, declared: Mapping[str, Option], given: Mapping[str, Any]) -> dict[str, Any]:
    """Every option's value. Given ones may be text, as from a command line."""
    values = {name: declaration.default for name, declaration in declared.items()}
    for spelling, value in given.items():
        name = spelling.replace("-", "_")
        if name not in declared:
            known = f"Its options are: {', '.join(declared)}." if declared else "It has no options."
            raise OptionError(
                f"{cls.__name__} has no option {_brief(spelling)}.{suggestion(name, declared)} {known}"
            )
        values[name] = _convert(name, option_type(cls, name), value)
    for name, value in values.items():
        least, most = declared[name].minimum, declared[name].maximum
        if value is not None and least is not None and not value >= least:
            raise OptionError(f"The option {name} must be at least {least}, not {value}.")
        if value is not None and most is not None and not value <= most:
            raise OptionError(f"The option {name} must be at most {most}, not {value}.")
    return values


def _brief(value: object) -> str:
    """A record may hold megabytes where an option belongs."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…"


def _convert(name: str, annotation: Any, value: Any) -> Any:
    if type(value) is annotation and annotation is not float:
        return value
    import pydantic

    if isinstance(annotation, type) and issubclass(annotation, enum.Enum) and isinstance(value, str):
        value = {key.casefold(): member for key, member in annotation.__members__.items()}.get(
            value.casefold().replace("-", "_"), value
        )
    checked: Any = Annotated[float, pydantic.AllowInfNan(False)] if annotation is float else annotation
    adapter: pydantic.TypeAdapter[Any] = pydantic.TypeAdapter(checked)
    try:
        return adapter.validate_python(value)
    except pydantic.ValidationError as error:
        problem = error.errors()[0]
    # A list may be written without its brackets.
    for text in (value, f"[{value}]") if isinstance(value, str) and value.strip() else ():
        try:
            return adapter.validate_json(text)
        except pydantic.ValidationError:
            pass
    choices = str(problem.get("ctx", {}).get("expected", "")).split("'")[1::2]
    reason = problem["msg"].replace("Input should", "it should").partition(", unable")[0]
    raise OptionError(
        f"The option {name} cannot be {_brief(value)}: {reason}.{suggestion(str(value), choices)}"
    )
