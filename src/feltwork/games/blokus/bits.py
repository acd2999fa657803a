"""Sets of squares as seven words, so that a flood takes a step over the whole board at once."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

WORD = 63
"""The bits of a compiled int that do not make it negative."""
STRIDE = 21
"""Square (x, y) is bit `y * STRIDE + x`. The spare column stops a step from wrapping round."""
_ROW = (1 << STRIDE - 1) - 1
_TWO_ROWS = _ROW << STRIDE | _ROW
_THREE_ROWS = _TWO_ROWS << STRIDE | _ROW


class Bits(NamedTuple):
    """A set of numbers below 441. Its words are spelt out so that they compile to registers."""

    a: int
    b: int
    c: int
    d: int
    e: int
    f: int
    g: int

    def __and__(self, other: Bits) -> Bits:
        a, b, c, d, e, f, g = other
        return Bits(self.a & a, self.b & b, self.c & c, self.d & d, self.e & e, self.f & f, self.g & g)

    def __or__(self, other: Bits) -> Bits:
        a, b, c, d, e, f, g = other
        return Bits(self.a | a, self.b | b, self.c | c, self.d | d, self.e | e, self.f | f, self.g | g)

    def __sub__(self, other: Bits) -> Bits:
        a, b, c, d, e, f, g = other
        return Bits(self.a & ~a, self.b & ~b, self.c & ~c, self.d & ~d, self.e & ~e, self.f & ~f, self.g & ~g)

    def is_empty(self) -> bool:
        return self.a | self.b | self.c | self.d | self.e | self.f | self.g == 0

    def size(self) -> int:
        low = self.a.bit_count() + self.b.bit_count() + self.c.bit_count() + self.d.bit_count()
        return low + self.e.bit_count() + self.f.bit_count() + self.g.bit_count()

    def words(self) -> list[int]:
        return [self.a, self.b, self.c, self.d, self.e, self.f, self.g]

    def squares(self) -> Iterator[tuple[int, int]]:
        for y, row in enumerate(self.rows(0)):
            while row:
                x = row.bit_length() - 1
                row ^= 1 << x
                yield x, y

    def rows(self, margin: int) -> list[int]:
        """From the bottom, inside a margin of zeros."""
        rows = [0] * (STRIDE + 2 * margin)
        for place, word in enumerate(self.words()):
            y = margin + 3 * place
            rows[y] = (word & _ROW) << margin
            rows[y + 1] = (word >> STRIDE & _ROW) << margin
            rows[y + 2] = (word >> 2 * STRIDE & _ROW) << margin
        return rows

    def sideways(self) -> Bits:
        """The squares to the left and right of these. Some may be off the board."""
        a, b, c, d, e, f, g = self
        return Bits(_beside(a), _beside(b), _beside(c), _beside(d), _beside(e), _beside(f), _beside(g))

    def upright(self) -> Bits:
        """The squares above and below these."""
        a, b, c, d, e, f, g = self
        return Bits(
            _between(0, a, b),
            _between(a, b, c),
            _between(b, c, d),
            _between(c, d, e),
            _between(d, e, f),
            _between(e, f, g),
            _between(f, g, 0),
        )

    def flooded(self, within: Bits, steps: int) -> Bits:
        """These squares, and those that are at most so many steps away along edges."""
        reached = self
        for _ in range(steps):
            reached = (reached | reached.sideways() | reached.upright()) & within
        return reached

    def hopped(self, within: Bits) -> Bits:
        """These squares, and those that they touch at a corner."""
        return (self | self.sideways().upright()) & within

    def spread(self, within: Bits) -> Bits:
        """Roughly what two pieces could reach from these corners."""
        return self.flooded(within, 3).hopped(within).flooded(within, 2)


NOTHING = Bits(0, 0, 0, 0, 0, 0, 0)


def _beside(word: int) -> int:
    word &= _THREE_ROWS
    return word << 1 | word >> 1


def _between(lower: int, word: int, upper: int) -> int:
    return lower >> 2 * STRIDE | (word & _TWO_ROWS) << STRIDE | word >> STRIDE | (upper & _ROW) << 2 * STRIDE


def of_words(words: list[int]) -> Bits:
    return Bits(words[0], words[1], words[2], words[3], words[4], words[5], words[6])


def of_numbers(numbers: Iterable[int]) -> Bits:
    words = [0] * 7
    for number in numbers:
        words[number // WORD] |= 1 << number % WORD
    return of_words(words)


def of_square(x: int, y: int) -> Bits:
    word, place = divmod(y * STRIDE + x, WORD)
    a, b, c, d, e, f, g = word == 0, word == 1, word == 2, word == 3, word == 4, word == 5, word == 6
    return Bits(a << place, b << place, c << place, d << place, e << place, f << place, g << place)


def of_rows(rows: tuple[int, ...]) -> Bits:
    words = [0] * 7
    for y, row in enumerate(rows):
        words[y // 3] |= row << y % 3 * STRIDE
    return of_words(words)
