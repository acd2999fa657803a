"""The changes that can be made to a table file, as small models that come straight from JSON."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, JsonValue, StrictInt, StrictStr

from feltwork.formats.tables.limits import MOST_NESTING

_Section = Literal["things", "faces"]
_Path = Annotated[tuple[StrictStr | StrictInt, ...], Field(min_length=1, max_length=MOST_NESTING)]
_Place = tuple[FiniteFloat, FiniteFloat]


class _Edit(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Add(_Edit):
    """A new thing. Its key is made from `key`, or else its name or its kind, and is numbered if taken."""

    op: Literal["add"] = "add"
    kind: str
    key: str = ""
    values: dict[str, JsonValue] = Field(default_factory=dict)
    """Its other keys as the file has them, such as `in` and `at`."""


class Remove(_Edit):
    """A thing and all that is in it; or a face, which its cards then no longer name."""

    op: Literal["remove"] = "remove"
    key: str
    section: _Section = "things"


class Set(_Edit):
    """A value at a path such as `["name"]`, `["things", "die", "sides"]` or `["faces", "trick"]`.

    A thing's key that is set to its default, or anything that is set to None, is left out.
    """

    op: Literal["set"] = "set"
    path: _Path
    value: JsonValue


class Unset(_Edit):
    op: Literal["unset"] = "unset"
    path: _Path


class Move(_Edit):
    """A thing into another, or with "" on to the table. It stays where it lies unless `at` is given."""

    op: Literal["move"] = "move"
    key: str
    into: str | None = None
    """None leaves it in what it is in."""
    at: _Place | None = None
    point: str | None = None


class Clone(_Edit):
    """A thing and all that is in it, under fresh keys, `offset` millimetres away."""

    op: Literal["clone"] = "clone"
    key: str
    offset: _Place = (10, 10)


class Rename(_Edit):
    """A key, and every reference to it. With `ann`, what she holds as `ann_hand` is renamed too."""

    op: Literal["rename"] = "rename"
    key: str
    to: str
    section: _Section = "things"


class Swap(_Edit):
    """Two things change places in the file, and so two players in the order of turns."""

    op: Literal["swap"] = "swap"
    key: str
    other: str


Edit = Annotated[Add | Remove | Set | Unset | Move | Clone | Rename | Swap, Field(discriminator="op")]
