"""What a table file holds, as frozen models. A field's default is what a file means by leaving it out."""

from __future__ import annotations

import functools
import json
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from feltwork.formats.sizes import CARD_SIZES
from feltwork.formats.tables import values
from feltwork.formats.tables.limits import MOST_CARDS, MOST_TOKENS
from feltwork.model import Shape

FORMAT, VERSION, FILE_NAME = "feltwork table", 1, "table.toml"

Audience = Literal["nobody", "owner", "others", "everyone"]


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class _Thing(_Model):
    kind: str
    name: values.Text = ""
    parent: values.Text = Field("", alias="in")
    """The key of the thing that it is in, or empty on the table itself."""
    at: values.Place = (0, 0)
    """Its centre in millimetres from its parent's, with y down."""
    tags: values.Words = ()
    properties: dict[str, values.Scalar] = Field(default_factory=dict)


class _Printed(_Thing):
    face: values.Text = ""
    """The key of a layout in `[faces]`."""
    back: values.Picture = ""
    size: values.CardSize = "poker"

    @property
    def millimetres(self) -> tuple[float, float]:
        """A card's width and height."""
        return CARD_SIZES[self.size] if isinstance(self.size, str) else self.size


class CardThing(_Printed):
    """One design. In a zone, it takes the zone's `face`, `back` and `size` unless it has its own."""

    kind: Literal["card"]
    copies: Annotated[int, values.whole(1, MOST_CARDS)] = 1
    front: values.Picture = ""


class ZoneThing(_Printed):
    kind: Literal["deck", "pile", "tableau", "hand"]
    seen_by: Annotated[Audience, values.one_of(values.AUDIENCES)] | None = None
    sheet: values.File = ""
    worksheet: values.Text = ""
    filter: dict[str, values.Choices] = Field(default_factory=dict)
    """By column, the value or values that a row must have."""
    usual_audiences: ClassVar[dict[str, Audience]] = {
        "deck": "nobody",
        "pile": "everyone",
        "tableau": "everyone",
        "hand": "owner",
    }

    @property
    def audience(self) -> Audience:
        """`seen_by`, or else what is usual for the kind."""
        return self.seen_by or self.usual_audiences[self.kind]


class DieThing(_Thing):
    kind: Literal["die"]
    sides: values.Sides = 6
    colour: values.Colour = ""

    @property
    def labels(self) -> tuple[int, ...] | tuple[str, ...]:
        """What is on each side. If any is a word, all are."""
        if isinstance(self.sides, int):
            return tuple(range(1, self.sides + 1))
        numbers = tuple(side for side in self.sides if isinstance(side, int))
        return numbers if len(numbers) == len(self.sides) else tuple(map(str, self.sides))


class CoinThing(_Thing):
    kind: Literal["coin"]


class TokenThing(_Thing):
    kind: Literal["token"]
    count: Annotated[int, values.whole(1, MOST_TOKENS)] = 1
    colour: values.Colour = ""
    shape: Annotated[str, values.one_of(values.TOKEN_SHAPES)] = "circle"
    size: values.Length = 20
    text: values.Text = ""
    image: values.File = ""
    point: values.Label | None = None
    """In a board, the name of the point that it stands on."""


class CounterThing(_Thing):
    kind: Literal["counter"]
    value: values.Whole = 0
    minimum: values.Whole | None = None
    maximum: values.Whole | None = None


class PlayerThing(_Thing):
    kind: Literal["player"]
    colour: values.Colour = ""
    team: values.Label | None = None


class BoardThing(_Thing):
    """It has one of `pattern`, `grid` and `points`. With none, it is a grid of 8 by 8."""

    kind: Literal["board"]
    pattern: values.Text = ""
    grid: values.Pair | None = None
    """Columns and rows of plain squares."""
    points: tuple[values.Place, ...] = ()
    links: tuple[values.Pair, ...] = ()
    """Each joins two of `points`, counted from 0, and is listed once."""
    labels: values.Words = ()
    """What the studio writes on each of `points`."""
    size: values.Size = (200, 200)
    image: values.File = ""

    @property
    def squares(self) -> tuple[int, int] | None:
        """Its columns and rows, if it is a plain grid."""
        return None if self.pattern or self.points else self.grid or (8, 8)

    @property
    def shape(self) -> Shape:
        """Its points and links. A plain grid's have the same names as its squares."""
        if self.squares:
            return _shape("grid:{}x{}".format(*self.squares))
        if self.pattern:
            return _shape(self.pattern)
        neighbours: list[dict[int, None]] = [{} for _ in self.points]
        for one, other in self.links:
            neighbours[one][other] = neighbours[other][one] = None
        return _shape(json.dumps({"coordinates": self.points, "neighbours": list(map(list, neighbours))}))


class GroupThing(_Thing):
    kind: Literal["group"]


_shape = functools.lru_cache(maxsize=64)(Shape.parse)

Thing = (
    CardThing
    | ZoneThing
    | DieThing
    | CoinThing
    | TokenThing
    | CounterThing
    | PlayerThing
    | BoardThing
    | GroupThing
)
KINDS: dict[str, type[Thing]] = {
    kind: model for model in get_args(Thing) for kind in get_args(model.model_fields["kind"].annotation)
}


class TableFile(_Model):
    """A whole file. `model_dump(mode="json", by_alias=True)` gives it with the file's own keys."""

    format: Literal["feltwork table"]
    version: Literal[1]
    name: values.Text = ""
    things: dict[str, Annotated[Thing, Field(discriminator="kind")]] = Field(default_factory=dict)
    """In the file's order, which is that of the players' turns and of a zone's cards from the bottom."""
    faces: dict[str, dict[str, Any]] = Field(default_factory=dict)

    @functools.cached_property
    def _children(self) -> dict[str, list[str]]:
        children: dict[str, list[str]] = {}
        for key, thing in self.things.items():
            children.setdefault(thing.parent, []).append(key)
        return children

    def children(self, key: str = "") -> tuple[str, ...]:
        """The keys of what is directly in a thing, or on the table."""
        return tuple(self._children.get(key, ()))

    def ancestors(self, key: str) -> Iterator[str]:
        """The keys of what a thing is in, from the nearest."""
        while key := self.things[key].parent:
            yield key

    def owner(self, key: str) -> str | None:
        """The key of the player that a thing is in, however deep."""
        return next((outer for outer in self.ancestors(key) if self.things[outer].kind == "player"), None)

    def centre(self, key: str) -> tuple[float, float]:
        """Where a thing lies on the table itself."""
        places = [self.things[each].at for each in (key, *self.ancestors(key))]
        return sum(x for x, _ in places), sum(y for _, y in places)

    def printed(self, key: str) -> CardThing:
        """A card, with the `face`, `back` and `size` of its zone where it has none of its own."""
        card = self.things[key]
        assert isinstance(card, CardThing)
        zone = self.things.get(card.parent)
        if not isinstance(zone, ZoneThing):
            return card
        missing = {"face", "back", "size"} - card.model_fields_set
        return card.model_copy(update={field: getattr(zone, field) for field in missing})
