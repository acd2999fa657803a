"""Zones: the places where cards lie. The kind of zone says who sees them."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast

from feltwork.model.cards import Card
from feltwork.model.chance import Randomiser
from feltwork.model.table import EVERYONE, SPECTATORS, current

if TYPE_CHECKING:
    from feltwork.model.players import Player

C = TypeVar("C", bound=Card)


class SeenBy(enum.Enum):
    """Who sees the faces in a zone. Everyone can always count its cards."""

    EVERYONE = enum.auto()
    OWNER = enum.auto()
    OTHERS = enum.auto()
    NOBODY = enum.auto()


class Zone(Randomiser, Generic[C]):
    """Cards in order, from the bottom to the top. A card lies in at most one zone.

    Use `Deck`, `Pile` or `Hand`, or subclass this and set `seen_by`.
    """

    seen_by: ClassVar[SeenBy] = SeenBy.EVERYONE
    owner: Player | None = None
    """Set-up gives a zone to the player whose field it is in."""

    _cards: list[Card]
    _field: str = ""
    """Where set-up put it, which serves as its name if it has none."""
    _audience: int = EVERYONE
    _glimpsed: bool = False
    """Whether someone outside the audience may know one of the cards."""
    _starts_empty: ClassVar[bool] = True

    def __init__(self, cards: Iterable[C] = (), name: str = "", owner: Player | None = None) -> None:
        super().__init__(name)
        self._give_to(owner)
        for card in list(cards):
            if card in self:
                raise ValueError(f"{card} is listed twice: make each copy anew, as [card] * 3 is one card")
            self.add(card)

    def _give_to(self, owner: Player | None) -> None:
        self.owner = owner
        own = 0 if owner is None else 1 << owner.index
        match self.seen_by:
            case SeenBy.EVERYONE:
                self._audience = EVERYONE
            case SeenBy.OWNER:
                self._audience = own
            case SeenBy.OTHERS:
                self._audience = (SPECTATORS - 1) & ~own
            case SeenBy.NOBODY:
                self._audience = 0

    def _hand_over(self, owner: Player) -> None:
        self._give_to(owner)
        self._glimpsed = True
        for card in self._cards:
            card._show(self._audience)

    def __str__(self) -> str:
        name = self.name or self._field or type(self).__name__
        return name if self.name or self.owner is None else f"{self.owner}'s {name}"

    def __len__(self) -> int:
        return len(self._cards)

    def __getitem__(self, index: int) -> C:
        return cast(C, self._cards[index])

    def __iter__(self) -> Iterator[C]:
        size = len(self._cards)
        for card in self._cards:
            yield cast(C, card)
            if len(self._cards) != size:
                raise RuntimeError(f"{self} changed inside a loop over it: loop over list(zone) instead")

    def __contains__(self, card: object) -> bool:
        return isinstance(card, Card) and card._zone is self

    @property
    def top(self) -> C:
        """The card that was added last."""
        if not self._cards:
            raise IndexError(f"{self} is empty")
        return self[-1]

    def add(self, card: C) -> None:
        """Put a card on top, taking it from wherever it lies."""
        self._lift(card)
        self._cards.append(card)
        self._receive(card)

    def add_to_bottom(self, card: C) -> None:
        """Put a card under the others, taking it from wherever it lies."""
        self._lift(card)
        self._cards.insert(0, card)
        self._receive(card)

    def remove(self, card: C) -> None:
        """Take a card out. It then lies in no zone, and stays as secret as it was."""
        if card._zone is not self:
            raise ValueError(f"{card} is not in {self}")
        self._take(card)

    def draw(self) -> C:
        """Take the top card out, unseen until it is added to a zone or revealed."""
        card = self.top
        self._take(card)
        return card

    def draw_at_random(self) -> C:
        """Take out any one card, as `draw` does the top one."""
        if not self._cards:
            raise IndexError(f"{self} is empty")
        card = self[self._below(len(self._cards))]
        if self._glimpsed:
            self._forget_glimpses()
        self._take(card)
        return card

    def deal(self, zones: Sequence[Zone[C]], count: int = 1) -> None:
        """Give `count` cards to each zone, one at a time round the table."""
        for _ in range(count):
            for zone in zones:
                zone.add(self.draw())

    def take_all(self, other: Zone[C]) -> None:
        """Move all the cards of `other` on top of these, in the same order."""
        for card in list(other):
            self.add(card)

    def shuffle(self) -> None:
        """Put the cards in a random order. Whoever cannot see them loses track of them."""
        cards = self._cards
        if self._audience != EVERYONE:
            self._share_a_back()
        for last in range(len(cards) - 1, 0, -1):
            other = self._below(last + 1)
            cards[last], cards[other] = cards[other], cards[last]
        if self._audience != EVERYONE:
            for card in cards:
                card._seen = self._audience
            self._glimpsed = False
            host = current().host
            if host.listening:
                host.shuffled(self)

    def _lift(self, card: Card) -> None:
        if not isinstance(card, Card):
            raise TypeError(f"a zone holds cards, and {type(card).__name__} is no subclass of Card")
        if card._zone is not None:
            card._zone._release(card)
        elif not card._face:
            card._register()

    def _receive(self, card: Card) -> None:
        card._zone = cast("Zone[Card]", self)
        if card._seen & ~self._audience:
            self._glimpsed = True
        card._show(self._audience)

    def _release(self, card: Card) -> None:
        # Others cannot follow which card leaves a hand, so they can be sure of none of them.
        if self._glimpsed and self.seen_by is SeenBy.OWNER:
            self._forget_glimpses()
        # One pass from the top both finds the card and closes the gap.
        cards = self._cards
        lifted, place = cards.pop(), len(cards)
        while lifted is not card:
            place -= 1
            lifted, cards[place] = cards[place], lifted
        card._zone = None

    def _take(self, card: Card) -> None:
        self._release(card)
        table = current()
        table.cards_taken += 1
        card._taken = table.cards_taken

    def _below(self, count: int) -> int:
        return self._openly_below(count) if self._audience == EVERYONE else self._secretly_below(count)

    def _forget_glimpses(self) -> None:
        # A card that came in face up must not stay traceable by the back of the pile that it began in.
        back = next((card._back for card in self._cards if card._seen != EVERYONE), self._cards[0]._back)
        for card in self._cards:
            if card._seen == EVERYONE and card._back != back and _could_have(card, back):
                card._back = back
            card._seen = self._audience
        self._glimpsed = False

    def _share_a_back(self) -> None:
        """Give the cards one back. Unseen ones bring along all that they could be mistaken for."""
        back = next((card._back for card in self._cards if card._seen != EVERYONE), self._serial)
        for card in self._cards:
            if card._seen == EVERYONE:
                card._back = back
            elif card._back != back:
                _merge_backs(card._back, back)


def _could_have(card: Card, back: int) -> bool:
    return any(other._back == back and other._family == card._family for other in current().cards)


def _merge_backs(old: int, new: int) -> None:
    for card in current().cards:
        if card._back == old:
            card._back = new


class Deck(Zone[C]):
    """Face down: nobody sees the cards."""

    seen_by = SeenBy.NOBODY


class Pile(Zone[C]):
    """Face up: everyone sees every card."""

    seen_by = SeenBy.EVERYONE


class Hand(Zone[C]):
    """Only the owner sees the cards."""

    seen_by = SeenBy.OWNER


def show(card: Card, audience: int) -> None:
    """Let these players see a card where it lies."""
    zone: Zone[Any] | None = card._zone
    if zone is not None and audience & ~zone._audience:
        zone._glimpsed = True
    card._show(audience)
