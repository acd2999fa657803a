"""`Look`: what a game says of how its table is drawn. Only the interpreter ever makes one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, get_args

from feltwork.errors import suggestion
from feltwork.model.players import Player

Names = str | Iterable[str]
Style = Literal["lines", "squares", "chequered", "holes", "tiles"]
Form = Literal[
    "stone",
    "disc",
    "tile",
    "cross",
    "ring",
    "text",
    "none",
    "king",
    "queen",
    "rook",
    "bishop",
    "knight",
    "pawn",
    "house",
    "tower",
    "bar",
]
MarkKind = Literal[
    "last", "danger", "territory", "dead", "dark", "barred", "highlight", "star", "label", "pawn"
]


class Mark(NamedTuple):
    board: Any
    points: tuple[Any, ...]
    kind: str
    colour: str
    text: str
    known: bool


class Look:
    """The table as it will be drawn for one viewer. A game fills it in, in its `dress` method."""

    viewer: Player | None
    """The player whose seat is looking, or None for a spectator. Of several, the one who is to move."""

    def __init__(self, viewer: Player | None) -> None:
        self.viewer = viewer
        self._boards: list[tuple[Any, dict[str, Any]]] = []
        self._pieces: list[tuple[Any, dict[str, str]]] = []
        self._marks: list[Mark] = []
        self._trays: list[tuple[Player, Any, Mapping[str, Iterable[tuple[int, int]]]]] = []
        self._hidden: list[str] = []
        self._cards: dict[str, list[str]] = {"stack": [], "spread": [], "omit": []}

    def board(
        self,
        board: Any,
        style: Style | None = None,
        *,
        shape: Form | None = None,
        ghost: Any = None,
        upside_down: bool | None = None,
        falls: bool | None = None,
        blocks: int | None = None,
    ) -> None:
        """Say how a board or grid is drawn. A later call changes only what it names.

        `shape` is that of values that are players or colours, and `ghost` the value that a move would put
        down. `blocks` rules off squares of so many points a side.
        """
        settings = {
            "style": style and _one_of(style, Style, "style"),
            "shape": shape and _one_of(shape, Form, "shape"),
            "ghost": ghost,
            "upside_down": None if upside_down is None else bool(upside_down),
            "falls": None if falls is None else bool(falls),
            "blocks": None if blocks is None else int(blocks),
        }
        self._boards.append((board, {key: value for key, value in settings.items() if value is not None}))

    def piece(self, value: Any, shape: Form, colour: str = "", *, name: str = "", text: str = "") -> None:
        """Say what a value on a board looks like, given as views show it. `name` is read aloud."""
        parts = {"shape": _one_of(shape, Form, "shape"), "colour": colour, "name": name, "text": text}
        self._pieces.append((value, {key: str(part) for key, part in parts.items() if part}))

    def mark(
        self,
        board: Any,
        points: Iterable[Any],
        kind: MarkKind,
        colour: str = "",
        *,
        text: str = "",
        known: bool = False,
    ) -> None:
        """Mark some points. A hidden board shows only the marks that are said to be `known` to the viewer."""
        kind_of_mark = _one_of(kind, MarkKind, "mark")
        self._marks.append(Mark(board, tuple(points), kind_of_mark, str(colour), str(text), known))

    def tray(self, player: Player, board: Any, pieces: Mapping[str, Iterable[tuple[int, int]]]) -> None:
        """Lay out the pieces that a player has yet to put on a grid: for each name, its squares as (x, y)."""
        self._trays.append((player, board, pieces))

    def cards(self, *, stack: Names = (), spread: Names = (), omit: Names = ()) -> None:
        """Name zones that lie in a `stack` or a `spread`, and fields or columns to `omit` from faces."""
        for key, names in (("stack", stack), ("spread", spread), ("omit", omit)):
            self._cards[key] += [names] if isinstance(names, str) else map(str, names)

    def hide(self, *fields: str) -> None:
        """Leave fields of the game, or of every player, off the table. They stay in the view.

        `"market.size"` is a field of a field.
        """
        self._hidden += fields


def _one_of(word: str, kind: Any, what: str) -> str:
    words = get_args(kind)
    if word not in words:
        raise ValueError(
            f"there is no {what} {word!r}.{suggestion(str(word), words)} Use: {', '.join(words)}"
        )
    return word
