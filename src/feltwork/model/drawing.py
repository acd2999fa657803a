"""Drawing a uniformly random move without listing the others, as a playout does."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from feltwork.model.cards import Card
from feltwork.model.host import Host
from feltwork.model.moves import differ_in_face, move_key, same_move
from feltwork.model.reflection import apart, unchecked
from feltwork.model.table import current
from feltwork.model.zones import Zone

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

PASSED = -1
"""In place of an option's index: the player passed."""
UNABLE = -2
"""In place of an option's index: nothing was legal, so nobody was asked."""

UNDECIDED = -3
"""In place of an option's index: the host has no shortcut."""

ILLEGAL = -(2**62)
"""The level of an option that is no move."""

BLOCK = 62
"""How many options a mask can cover."""
_SHORT = 16
_MASK = (1 << BLOCK) - 1
_BITS_OF_BYTES = tuple(
    sum(place << 4 * number for number, place in enumerate(each for each in range(8) if byte >> each & 1))
    for byte in range(256)
)
"""For each byte, the places of its set bits, in four bits each."""


class Options(Protocol[T_co]):
    """Anything with a length and an index: a list, a tuple, a range, a zone or a class of your own."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> T_co: ...


def draw(
    host: Host, eyes: int, options: Options[T], legal: Callable[[T], bool] | None, may_pass: bool
) -> int:
    """Pick uniformly among the legal moves, testing as few candidates as will do."""
    count = len(options)
    first = PASSED if may_pass else 0
    # When this many draws fail, legal moves are so few that going through them all is cheaper.
    for _ in range((count - first + 3) // 4):
        place = first + host.luck.below(count - first)
        if place == PASSED or _stands(options, place, legal, eyes):
            return place
    picked, found = (PASSED, 1) if may_pass else (UNABLE, 0)
    start = 0
    while start < count:
        # Gathering the answers in a mask spares the processor a guess at each.
        standing = 0
        for offset in range(min(BLOCK, count - start)):
            standing |= _bit(_stands(options, start + offset, legal, eyes), offset)
        found += (here := (standing & _MASK).bit_count())
        if standing and (number := host.luck.below(found)) < here:
            picked = start + _nth_bit(standing, number)
        start += BLOCK
    return picked


@unchecked
def _bit(is_set: bool, place: int) -> int:
    return is_set << place


@unchecked
def _nth_bit(mask: int, number: int) -> int:
    """The place of a set bit, counting from 0. Its only branch is easy to foresee."""
    place = 0
    while (count := (mask & 0xFFFF).bit_count()) <= number:
        mask, number, place = mask >> 16, number - count, place + 16
    count = (mask & 0xFF).bit_count()
    is_higher = number >= count
    mask, number = mask >> 8 * is_higher, number - count * is_higher
    return place + 8 * is_higher + (_BITS_OF_BYTES[mask & 0xFF] >> 4 * number & 7)


def _stands(options: Options[T], place: int, legal: Callable[[T], bool] | None, eyes: int) -> bool:
    """Whether an option is legal, and the first that makes its move. Candidates are taken to be distinct."""
    option = options[place]
    if legal is not None and not legal(option):
        return False
    if isinstance(options, Zone):
        if current().has_copies and _has_twin(options._cards, place):
            return _is_first_copy(options, place, legal, eyes)
    elif legal is None and not isinstance(options, range) and place:
        key = move_key(option, eyes)
        for earlier in range(place):
            if not differ_in_face(options[earlier], option) and move_key(options[earlier], eyes) == key:
                return False
    return True


@apart
def _is_first_copy(zone: Zone[Any], place: int, legal: Callable[[Any], bool] | None, eyes: int) -> bool:
    for earlier in range(place):
        if same_move(zone[earlier], zone[place], eyes) and (legal is None or legal(zone[earlier])):
            return False
    return True


@unchecked
def _has_twin(cards: list[Card], place: int) -> bool:
    """Whether a card may have a copy among these. A few are all looked at, to spare a wrong guess."""
    if place >= len(cards) or len(cards) > _SHORT:
        return True
    face, count = cards[place]._face, 0
    for card in cards:
        count += card._face == face
    return count > 1


def draw_highest(
    host: Host, eyes: int, zone: Zone[Any], level_of: Callable[[Any], int], may_pass: bool
) -> int:
    """As `draw`, among the cards of the highest level, asking each only once. They fit in a `BLOCK`."""
    # Most priorities are a yes or a no. The compiler can tell, and then drops the second loop.
    cards, standing, place = zone._cards, 0, 0
    count = len(cards)
    while place < count and 0 <= (level := level_of(zone[place])) <= 1:
        standing |= _bit(level == 1, place)
        place += 1
    highest = 1 if standing else 0 if place else ILLEGAL + 1
    standing |= _bit(standing == 0, place) - (standing == 0)
    while place < count:
        level = level_of(zone[place])
        standing = (standing if level <= highest else 0) | _bit(level >= highest, place)
        highest, place = max(highest, level), place + 1
    if current().has_copies:
        for place in range(1, len(cards)):
            for earlier in range(place if standing >> place & 1 else 0):
                if standing >> earlier & 1 and same_move(cards[earlier], cards[place], eyes):
                    standing &= ~(1 << place)
    if not standing:
        return PASSED if may_pass else UNABLE
    count = (standing & _MASK).bit_count()
    number = host.luck.below(count + may_pass)
    return PASSED if may_pass and number == count else _nth_bit(standing, number)
