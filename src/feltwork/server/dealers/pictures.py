"""Inside a dealer: views whose cards name their printed faces, and the images of those names."""

from __future__ import annotations

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from feltwork.engine.configuration import Configuration
from feltwork.engine.looks import _view_and_look
from feltwork.engine.position import Position
from feltwork.engine.scenes import Scene
from feltwork.model.table import Table
from feltwork.server.refusals import Refusal

if TYPE_CHECKING:
    from feltwork.printing.pictures import Pictures

_known: WeakKeyDictionary[Configuration, Pictures | None] = WeakKeyDictionary()
_drawing = threading.Lock()
"""Jobs run in threads, which share the fonts."""


def pictures_of(configuration: Configuration) -> Pictures | None:
    """A game with no faces of its own does not pay for importing what draws them."""
    if configuration.layouts and configuration not in _known:
        from feltwork.formats.tables import layout_of

        if (layout := layout_of(configuration)) and layout.table.faces:
            from feltwork.printing.pictures import Pictures

            _known[configuration] = Pictures(configuration)
        _known.setdefault(configuration, None)
    return _known.get(configuration)


def pictured_view_and_look(
    position: Position, seat: int | None, since: int = 0, make_scene: Callable[[Table, int], Scene] = Scene
) -> tuple[dict[str, Any], dict[str, Any]]:
    pictures = pictures_of(position._configuration)

    def pictured(table: Table, eyes: int) -> Scene:
        scene = make_scene(table, eyes)
        scene.picture_of = pictures.name_of if pictures else None
        return scene

    return _view_and_look(position, seat, since, pictured)


def drawn(configuration: Configuration | None, name: str) -> bytes:
    """As SVG."""
    pictures = configuration and pictures_of(configuration)
    if not pictures or name not in pictures.sides:
        raise Refusal("missing", "This game has no such image.")
    from feltwork.formats.faces import to_svg

    with _drawing:
        return to_svg(pictures.sides[name].drawn()).encode()
