"""What a `[faces.KEY]` table may hold. Lengths are millimetres from the top left; type is in points."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from feltwork.errors import FeltworkError, suggestion
from feltwork.formats.faces.colours import NAMED, read_colour
from feltwork.formats.sizes import CARD_SIZES

SHORTEST_SIDE, LONGEST_SIDE = 10, 300

KeyPath = tuple[str | int, ...]
Place = Annotated[float, Field(ge=-1000, le=1000)]
Length = Annotated[float, Field(gt=0, le=1000)]
Margin = Annotated[float, Field(ge=0, le=500)]
Points = Annotated[float, Field(ge=2, le=400)]
Template = Annotated[str, Field(max_length=2000)]
Short = Annotated[str, Field(max_length=300)]


class FaceError(FeltworkError):
    """A face that cannot be read. `key` leads from the face, or from `faces`, to what is wrong."""

    def __init__(self, message: str, key: KeyPath = ()) -> None:
        super().__init__(message)
        self.key = key


class _Data(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False)


class _Element(_Data):
    x: Place
    y: Place
    width: Length
    height: Length
    rotation: Annotated[float, Field(ge=-360, le=360)] = 0  # Degrees clockwise, about its centre.
    when: Short = ""  # A column. The element is left out where that is empty.


class Text(_Element):
    kind: Literal["text"]
    text: Template
    font: Short = ""
    size: Points = 9
    least_size: Points | None = None
    bold: bool = False
    italic: bool = False
    colour: Short = "black"
    align: Literal["left", "centre", "right"] = "left"
    vertical: Literal["top", "middle", "bottom"] = "top"
    wrap: bool = True


class Image(_Element):
    kind: Literal["image"]
    image: Short
    fit: Literal["cover", "contain"] = "cover"
    radius: Margin = 0


class _Outlined(_Element):
    fill: Short = ""
    stroke: Short = ""
    thickness: Margin = 0.3


class Box(_Outlined):
    kind: Literal["box"]
    radius: Margin = 0


class Ellipse(_Outlined):
    kind: Literal["ellipse"]


class Line(_Element):
    """From (x, y) to (x + width, y + height)."""

    kind: Literal["line"]
    width: Place = 0
    height: Place = 0
    stroke: Short = "black"
    thickness: Margin = 0.3


Element = Text | Image | Box | Ellipse | Line
KINDS: dict[str, type[Element]] = {"text": Text, "image": Image, "box": Box, "ellipse": Ellipse, "line": Line}


class Face(_Data):
    size: str | list[float] = "poker"
    background: Short = "white"
    font: Short = "sans"
    back: Short = ""  # The key of another face.
    colours: Annotated[dict[Short, Short], Field(max_length=500)] = {}
    icons: Annotated[dict[Short, Short], Field(max_length=500)] = {}
    elements: Annotated[list[Annotated[Element, Field(discriminator="kind")]], Field(max_length=200)] = []

    @field_validator("size", mode="before")
    @classmethod
    def _is_a_size(cls, size: Any) -> Any:
        if isinstance(size, str):
            if size not in CARD_SIZES:
                known = suggestion(size, CARD_SIZES) or f" Use {', '.join(CARD_SIZES)}, or [width, height]."
                raise ValueError(f"{size[:40]!r} is not a size of card.{known}")
        elif not (
            isinstance(size, list)
            and len(size) == 2
            and all(isinstance(side, int | float) and SHORTEST_SIDE <= side <= LONGEST_SIDE for side in size)
        ):
            raise ValueError(f"give a name, or [width, height] from {SHORTEST_SIDE} to {LONGEST_SIDE} mm.")
        return size

    @property
    def millimetres(self) -> tuple[float, float]:
        return CARD_SIZES[self.size] if isinstance(self.size, str) else (self.size[0], self.size[1])


def read_face(data: object, place: Callable[[KeyPath], str] | None = None) -> Face:
    """Check a face's plain data. `place` names where a key lies, as in "table.toml, line 12"."""

    def refuse(key: KeyPath, reason: str) -> FaceError:
        words = [f"element {part + 1}" if isinstance(part, int) else repr(part[:40]) for part in key]
        words = words[1:] if key[:1] == ("elements",) and len(key) > 1 else words
        return FaceError(f"{', '.join([place(key) if place else 'The face', *words])}: {reason}", key)

    try:
        face = Face.model_validate(data)
    except ValidationError as error:
        # A misspelt key is also a missing one, and the spelling is the better clue.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        raise refuse(*_explain(fault)) from None
    for name, colour in face.colours.items():
        if read_colour(colour, {}) is None:
            raise refuse(("colours", name), not_a_colour(colour, {}))
    painted: list[tuple[KeyPath, str]] = [(("background",), face.background)]
    for index, element in enumerate(face.elements):
        painted += [(("elements", index, k), getattr(element, k, "")) for k in ("colour", "fill", "stroke")]
    for key, colour in painted:
        if colour and "{" not in colour and read_colour(colour, face.colours) is None:
            raise refuse(key, not_a_colour(colour, face.colours))
    return face


def read_faces(data: Mapping[str, object], place: Callable[[KeyPath], str] | None = None) -> dict[str, Face]:
    """Check every face of a table file. The keys given to `place` start with the face's own."""

    def name(key: KeyPath) -> str:
        return f"{place(key)}, face {key[0]!r}" if place else f"Face {key[0]!r}"

    faces = {}
    for key, each in data.items():
        try:
            faces[key] = face = read_face(each, lambda rest: name((key, *rest)))  # noqa: B023
        except FaceError as error:
            raise FaceError(str(error), (key, *error.key)) from None
        if face.back and face.back not in data:
            reason = f"there is no face called {face.back!r}.{suggestion(face.back, data)}"
            raise FaceError(f"{name((key, 'back'))}, 'back': {reason}", (key, "back"))
    return faces


def not_a_colour(text: str, own: Mapping[str, str]) -> str:
    hint = suggestion(text[:40], [*own, *NAMED]) or " Write a name such as red, or #rrggbb."
    return f"{text[:40]!r} is not a colour.{hint}"


def _explain(fault: Any) -> tuple[KeyPath, str]:
    key: KeyPath = tuple(part for part in fault["loc"] if part != "[key]")
    model: type[_Data] = Face
    if key[:1] == ("elements",) and len(key) > 2:
        model, key = KINDS[str(key[2])], (*key[:2], *key[3:])
    match fault["type"]:
        case "extra_forbidden":
            return key, f"is not a setting here.{suggestion(str(key[-1])[:40], model.model_fields)}"
        case "missing":
            return key, "is missing."
        case "union_tag_invalid" | "union_tag_not_found":
            return (*key, "kind"), f"should be one of {', '.join(KINDS)}."
        case "value_error":
            return key, str(fault["ctx"]["error"])
        case "model_type" | "model_attributes_type" | "dict_type":
            return key, "should be a table."
    return key, f"{fault['msg'].split(' ', 1)[1].replace('a valid ', 'a ')}."
