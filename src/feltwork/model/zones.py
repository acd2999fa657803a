"""Zones: the places where cards lie. The kind of zone says who sees them."""

from __future__ import annotations

import enum
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast, overload

from feltwork.model.cards import TURNED_DOWN, Card
from feltwork.model.chance import Randomiser
from feltwork.model.hints import hint_cards, rule_out
from feltwork.model.reflection import inlined, unchecked
from feltwork.model.table import EVERYONE, SPECTATORS, current

if TYPE_CHECKING:
    from feltwork.model.players import Player

C = TypeVar("C", bound=Card)

_FEW = 16


class SeenBy(enum.Enum):
    """Who sees the faces in a zone. Everyone can always count its cards."""

    EVERYONE = enum.auto()
    OWNER = enum.auto()
    OTHERS = enum.auto()
    NOBODY = enum.auto()


class Zone(Randomiser, Generic[C]):
    """Cards in order, from the bottom to the top. A card lies in at most one zone.

    Use `Deck`, `Pile`, `Hand` or `Tableau`, or subclass this and set `seen_by`.
    """

    seen_by: ClassVar[SeenBy] = SeenBy.EVERYONE
    in_play: ClassVar[bool] = False
    """Whether the rules that cards carry are in force while they lie here."""
    owner: Player | None = None
    """Set-up gives a zone to the player whose field it is in."""

    _cards: list[Card]
    _field: str = ""
    """Where set-up put it, which serves as its name if it has none."""
    _audience: int = EVERYONE
    _glimpsed: bool = False
    """Whether someone outside the audience may know one of the cards."""
    _foreign: tuple[int, ...] = ()
    """The faces that its annotation keeps out, as everyone knows who has read the rules."""
    _starts_empty: ClassVar[bool] = True

    def __init__(
        self, cards: Iterable[C] = (), name: str = "", owner: Player | None = None, **fields: Any
    ) -> None:
        super().__init__(name, **fields)
        self._give_to(owner)
        for card in list(cards):
            if card in self:
                raise ValueError(f"{card} is listed twice: make each copy anew, as [card] * 3 is one card")
            self.add(card)

    def __str__(self) -> str:
        name = self.name or self._field or type(self).__name__
        return name if self.name or self.owner is None else f"{self.owner}'s {name}"

    # Looking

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
        self._require(1)
        return self[-1]

    @property
    def bottom(self) -> C:
        """The card under all the others."""
        self._require(1)
        return self[0]

    def peek(self, count: int = 1) -> list[C]:
        """Up to so many cards from the top down, left where they are. `Game.peek` shows them to a player."""
        return [self[-1 - place] for place in range(min(count, len(self._cards)))]

    def index(self, card: C) -> int:
        """A card's place, from 0 at the bottom."""
        if card._zone is not self:
            raise ValueError(f"{card} is not in {self}")
        if len(self._cards) > _FEW:
            return self._cards.index(card)
        return sum(place * (each is card) for place, each in enumerate(self._cards))

    # Putting cards in, from wherever they lie

    @inlined
    def add(self, card: C, *, face_down: bool = False) -> None:
        """Put a card on top. With `face_down`, nobody is shown it, even in a pile."""
        self._lift(card, 0 if face_down else self._audience)
        self._cards.append(card)
        self._receive(card, face_down)

    def add_to_bottom(self, card: C) -> None:
        """Put a card under the others."""
        self.insert(0, card)

    def insert(self, index: int, card: C, *, secret: bool = False) -> None:
        """Put a card at a place, from 0 at the bottom. With `secret`, those who cannot see lose track."""
        self._lift(card, self._audience)
        self._cards.insert(index, card)
        self._receive(card, False)
        if secret:
            self._mingle()

    def add_at_random(self, card: C) -> None:
        """Slip a card in anywhere."""
        self._lift(card, self._audience)
        self.insert(self._below(len(self._cards) + 1), card, secret=True)

    def take_all(self, cards: Iterable[C]) -> None:
        """Move all the cards of another zone, or of a list, on top of these, in the same order."""
        if not isinstance(cards, Zone):
            for card in list(cards):
                self.add(card)
        elif cards is not self:
            # Nobody loses track, even of a hand, since there is no doubt which cards leave.
            ours, theirs = self._cards, cards._cards
            for moved in theirs:
                ours.append(moved)
                cards._let_go(moved)
                self._receive(moved, False)
            theirs.clear()

    # Taking cards out. They then lie in no zone, and stay as secret as they were.

    def remove(self, card: C) -> None:
        """Take this card out."""
        if card not in self:
            raise ValueError(f"{card} is not in {self}")
        self._take(card)

    @overload
    def draw(self) -> C: ...
    @overload
    def draw(self, count: int) -> list[C]: ...
    def draw(self, count: Any = None) -> Any:
        """Take the top card, or a list of so many from the top down."""
        if count is None:
            return self._take(self.top)
        self._require(count)
        return [self._take(self.top) for _ in range(count)]

    def draw_from_bottom(self) -> C:
        """Take the bottom card."""
        return self._take(self.bottom)

    def draw_at(self, index: int) -> C:
        """Take the card at a place, from 0 at the bottom or -1 at the top."""
        self._require(index + 1 if index >= 0 else -index)
        return self._take(self[index])

    def draw_at_random(self) -> C:
        """Take any one card."""
        self._require(1)
        card = self[self._below(len(self._cards))]
        self._mingle()
        return self._take(card)

    def draw_until(self, test: Callable[[C], bool]) -> list[C]:
        """Take cards from the top, up to and with the first that passes a test, or else all of them."""
        drawn: list[C] = []
        while self._cards:
            drawn.append(self._take(self.top))
            hint_cards(EVERYONE, drawn[-1:], lambda card: bool(test(card)))
            if test(drawn[-1]):
                break
        return drawn

    def deal(self, zones: Sequence[Zone[C]], count: int = 1) -> None:
        """Give `count` cards to each zone, one at a time round the table."""
        self._require(count * len(zones))
        for _ in range(count):
            for zone in zones:
                zone.add(self.draw())

    # Rearranging. Whoever cannot see the cards loses track of them, unless the change is plain to see.

    def shuffle(self) -> None:
        """Put the cards in a random order. If any is face down, all are turned so."""
        cards = self._cards
        hidden = self._audience != EVERYONE or any(card._turned & TURNED_DOWN for card in cards)
        if not hidden:
            self._openly_shuffle(cards)
        else:
            self._secretly_shuffle(cards)
            face_down = self._audience == EVERYONE
            for card in cards:
                card._turned, card._seen = (TURNED_DOWN, 0) if face_down else (0, self._audience)
            self._glimpsed = False
            host = current().host
            if host.listening:
                host.shuffled(self)

    def cut(self, count: int | None = None) -> None:
        """Move so many cards from the top to the bottom, or by default a random number that nobody knows."""
        size = len(self._cards)
        if count is not None:
            self._require(count)
            self._rotate(count)
        elif size > 1:
            self._rotate(1 + self._below(size - 1))
            self._mingle()

    def reverse(self) -> None:
        """Turn the order of the cards round."""
        self._cards.reverse()

    def sort(self, key: Callable[[C], Any] | None = None, *, reverse: bool = False) -> None:
        """Order the cards from the bottom up: by a key, or else as they were set up."""
        if key is None:
            self._cards.sort(key=lambda card: card._face, reverse=reverse)
        else:
            self._cards.sort(key=lambda card: key(cast(C, card)), reverse=reverse)
        self._mingle()

    def _rotate(self, count: int) -> None:
        split = len(self._cards) - count
        self._cards[:] = self._cards[split:] + self._cards[:split]

    def _require(self, count: int) -> None:
        if not 0 <= count <= len(self._cards):
            if not self._cards:
                raise IndexError(f"{self} is empty")
            raise IndexError(f"{self} cannot give {count} cards: it has {len(self._cards)}")

    def _below(self, count: int) -> int:
        return self._openly_below(count) if self._audience == EVERYONE else self._secretly_below(count)

    # Who sees what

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
            card._show(card._in_sight_of())

    @inlined
    def _lift(self, card: Card, audience: int) -> None:
        if not isinstance(card, Card):
            raise TypeError(f"a zone holds cards, and {type(card).__name__} is no subclass of Card")
        if card._zone is not None:
            card._zone._release(card, audience)
        elif not card._face:
            card._register()

    def _receive(self, card: Card, face_down: bool) -> None:
        card._zone, card._taken = cast("Zone[Card]", self), 0
        card._turned = TURNED_DOWN if face_down else 0
        if card._seen & ~self._audience:
            self._glimpsed = True
        if not face_down:
            card._show(self._audience)
        if current().host.listening and self._foreign:
            rule_out(card, self._foreign)
        if current().host.counting:
            current().host.landed(self, card)
        if self.in_play:
            current().stack._enlist(card)

    def _release(self, card: Card, audience: int) -> None:
        """Take out a card, whose face these players are about to see."""
        if current().host.counting:
            current().host.leaving(self, card)
        # Others cannot follow which card leaves a hand, so they can be sure of the place of none.
        if self.seen_by is SeenBy.OWNER and not card._turned and not (self._glimpsed and card._is_held_up()):
            self._forget_glimpses()
            if current().host.listening:
                current().host.parting(self, card, audience)
        cards = self._cards
        if self.seen_by is not SeenBy.NOBODY and len(cards) <= _FEW:
            _close_up(cards, card)
        else:
            # One pass from the top both finds the card and closes the gap.
            lifted, place = cards.pop(), len(cards)
            while lifted is not card:
                place -= 1
                lifted, cards[place] = cards[place], lifted
        self._let_go(card)

    def _let_go(self, card: Card) -> None:
        card._zone = None
        if self.in_play:
            current().stack._dismiss(card)

    def _take(self, card: C) -> C:
        self._release(card, 0)
        table = current()
        table.cards_taken += 1
        card._taken, card._turned = table.cards_taken, 0
        return card

    def _mingle(self) -> None:
        """Those who cannot see the cards no longer know which lies where."""
        self._forget_glimpses()
        host = current().host
        if host.listening:
            host.mingled(self)

    def _forget_glimpses(self) -> None:
        if self._glimpsed:
            glimpsed, audience = False, self._audience
            for card in self._cards:
                card._seen = card._seen & audience | card._in_sight_of() if card._turned else audience
                glimpsed |= card._seen & ~audience != 0
            self._glimpsed = glimpsed


@unchecked
def _close_up(cards: list[Card], leaving: Card) -> None:
    """Going through all the cards costs less than the processor's wrong guess of where this one lies."""
    lifted = cards.pop()
    for place in range(len(cards) - 1, -1, -1):
        pair, is_found = (cards[place], lifted), lifted is leaving
        lifted, cards[place] = pair[is_found], pair[not is_found]


class Deck(Zone[C]):
    """Face down: nobody sees the cards."""

    seen_by = SeenBy.NOBODY


class Pile(Zone[C]):
    """Face up: everyone sees every card."""

    seen_by = SeenBy.EVERYONE


class Hand(Zone[C]):
    """Only the owner sees the cards."""

    seen_by = SeenBy.OWNER


class Tableau(Pile[C]):
    """Face up and in play: the rules that its cards carry are in force."""

    in_play = True
