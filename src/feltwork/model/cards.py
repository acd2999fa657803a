"""Cards: what is printed on them, and who has seen it."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar

from feltwork.model.bits import mix
from feltwork.model.entity import Entity
from feltwork.model.fields import is_printable, own_annotations
from feltwork.model.keys import text_key, value_key
from feltwork.model.reflection import cold
from feltwork.model.table import EVERYONE, current

if TYPE_CHECKING:
    from feltwork.model.zones import Zone

PRINT_BITS = 40
PRINT_MASK = (1 << PRINT_BITS) - 1

TURNED_UP, TURNED_DOWN, TAPPED = 1, 2, 4


class Card(Entity):
    """One physical card. Its typed fields are its properties, and the columns of its sheet.

    Cards of one class with the same name and properties are copies: they share a face.
    """

    name: str = ""
    """Part of the face, and so unlike other entities' names, it cannot be built during compiled play."""
    front: str = ""
    """What its face shows: text, or the path of an image. By default, its name and properties."""
    back: str = ""
    """Text or the path of an image. Cards with different backs can be told apart when face down."""
    extras: Mapping[str, str] = MappingProxyType({})
    """The sheet's columns that no field claims."""

    _face: int = 0
    """The design's rank in set-up, above a hash of its print. 0 until it is first needed."""
    _zone: Zone[Card] | None = None
    _seen: int = EVERYONE
    """The players who know that this face lies in this place."""
    _turned: int = 0
    """How it differs from the way that cards lie in its zone: `TURNED_UP` or `TURNED_DOWN`, and `TAPPED`."""
    _in_force: bool = False
    _taken: int = 0
    """For a loose card, when it was taken, counted in such events. In a zone, see `_is_held_up`."""
    _number: int = -1
    """The card's index in its table's list."""
    _printed: ClassVar[tuple[str, ...]] = ()
    _class_key: ClassVar[int] = 0
    _follows_holder: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        inherited = [field for base in cls.__bases__ for field in getattr(base, "_printed", ())]
        own = [field for field, annotation in own_annotations(cls).items() if is_printable(annotation)]
        cls._printed = tuple(dict.fromkeys(inherited + own))
        cls._class_key = text_key(cls.__qualname__)

    @property
    def zone(self) -> Zone[Card] | None:
        """Where the card lies."""
        return self._zone

    @property
    def face_up(self) -> bool:
        """Whether its face is in plain sight of all. A card that moves lies as its new zone's do."""
        return self._in_sight_of() == EVERYONE

    def flip(self) -> None:
        """Turn the card over where it lies. Those who have seen it remember it."""
        self._turn(not self.face_up)

    @property
    def tapped(self) -> bool:
        """Whether it is turned sideways. A card that moves is untapped."""
        return self._turned & TAPPED != 0

    def tap(self) -> None:
        """Turn the card sideways."""
        self._turned |= TAPPED

    def untap(self) -> None:
        """Turn the card upright."""
        self._turned &= ~TAPPED

    def _start_afresh(self) -> None:
        self._turned, self._in_force = 0, False

    def _in_sight_of(self) -> int:
        """The players who can see the face now, as opposed to remembering it."""
        if self._turned & (TURNED_UP | TURNED_DOWN):
            return EVERYONE if self._turned & TURNED_UP else 0
        return self._seen if self._zone is None else self._zone._audience

    def _turn(self, up: bool) -> None:
        self._turned &= TAPPED
        if self.face_up != up:
            self._turned |= TURNED_UP if up else TURNED_DOWN
        if up:
            self._disclose(EVERYONE)

    def _disclose(self, audience: int) -> None:
        """Let these players see the card where it lies."""
        if self._zone is not None and audience & ~self._zone._audience:
            self._zone._glimpsed = True
            self._taken = ~current().rounds if audience == EVERYONE else self._taken
        self._show(audience)

    def _is_held_up(self) -> bool:
        """Whether it was revealed in its zone since the last decision, so that all eyes are on it."""
        return self._taken == ~current().rounds and self._seen == EVERYONE

    def _print(self) -> int:
        """A hash of the card's class, name and properties as they are now."""
        digest = self._class_key ^ text_key(self.name)
        for field in self._printed:
            digest = mix(digest, value_key(getattr(self, field, None)))
        return digest & PRINT_MASK | 1

    @cold
    def _register(self) -> None:
        """Make a card that was created during play known to the table."""
        table, printed = current(), self._print()
        rank = table.prints.index(printed) + 1 if printed in table.prints else 0
        self._face = rank << PRINT_BITS | printed
        if table.seats:
            self._number = len(table.cards)
            table.cards.append(self)
            table.has_copies = True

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
