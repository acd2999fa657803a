"""Cards: what is printed on them, and who has seen it."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar

from feltwork.model.bits import mix
from feltwork.model.entity import Entity
from feltwork.model.fields import is_printable, own_annotations
from feltwork.model.keys import text_key, value_key
from feltwork.model.table import EVERYONE, current

if TYPE_CHECKING:
    from feltwork.model.zones import Zone

PRINT_BITS = 40
PRINT_MASK = (1 << PRINT_BITS) - 1


class Card(Entity):
    """One physical card. Its typed fields are its properties, and the columns of its sheet.

    Cards of one class with the same name and properties are copies: they share a face.
    """

    name: str = ""
    """Part of the face, and so unlike other entities' names, it cannot be built during compiled play."""
    extras: Mapping[str, str] = MappingProxyType({})
    """The sheet's columns that no field claims."""

    _face: int = 0
    """The design's rank in set-up, above a hash of its print. 0 until it is first needed."""
    _zone: Zone[Card] | None = None
    _seen: int = EVERYONE
    """The players who know that this face lies in this place."""
    _back: int = 0
    """Unseen cards with the same back cannot be told apart. Which faces share a back is public."""
    _taken: int = 0
    """When it was last taken out of a zone, counted in such events."""
    _number: int = -1
    """The card's index in its table's list."""
    _printed: ClassVar[tuple[str, ...]] = ()
    _class_key: ClassVar[int] = 0
    _family: ClassVar[int] = 0
    """The key of its ancestor directly below `Card`. Cards of one family may share a back."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        inherited = [field for base in cls.__bases__ for field in getattr(base, "_printed", ())]
        own = [field for field, annotation in own_annotations(cls).items() if is_printable(annotation)]
        cls._printed = tuple(dict.fromkeys(inherited + own))
        cls._class_key = text_key(cls.__qualname__)
        cls._family = cls._family or cls._class_key

    def _print(self) -> int:
        """A hash of the card's class, name and properties as they are now."""
        digest = self._class_key ^ text_key(self.name)
        for field in self._printed:
            digest = mix(digest, value_key(getattr(self, field, None)))
        return digest & PRINT_MASK | 1

    def _register(self) -> None:
        """Make a card that was created during play known to the table."""
        table, printed = current(), self._print()
        rank = table.prints.index(printed) + 1 if printed in table.prints else 0
        self._face = rank << PRINT_BITS | printed
        if table.seats:
            self._number = len(table.cards)
            table.cards.append(self)

    def _show(self, audience: int) -> None:
        news = audience & ~self._seen
        self._seen |= audience
        host = current().host
        if host.listening and news:
            host.saw(news, self)

    def __repr__(self) -> str:
        properties: dict[str, Any] = {field: getattr(self, field, None) for field in self._printed}
        listed = "".join(f", {field}={value!r}" for field, value in properties.items())
        return f"{type(self).__name__}({self.name!r}{listed})"
