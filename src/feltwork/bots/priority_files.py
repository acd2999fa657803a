"""Reading a priority list's file, and settling what its words mean in a game."""

from __future__ import annotations

import codecs
import itertools
import math
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, NoReturn

from feltwork.bots import quantities
from feltwork.bots.labels import ANY, SEQUENCE, label
from feltwork.bots.priorities import EQUAL, GREATER, LESS, Condition, Line, Priorities, Section
from feltwork.bots.quantities import DECIDER, Place, Term
from feltwork.bots.vocabulary import Names, Vocabulary, plain
from feltwork.engine.configuration import Configuration
from feltwork.engine.faults import shorten
from feltwork.errors import FeltworkError, suggestion
from feltwork.model.bits import mix
from feltwork.model.grid import Point
from feltwork.model.keys import text_key
from feltwork.native.library.strings import first_word

VERSION = 1
MOST_BYTES = 100_000
LONGEST_LINE = 500
_MOST_READINGS = 1000
_MOST_LISTED = 20

_COMPARISONS = {
    "<": LESS,
    "<=": LESS | EQUAL,
    ">": GREATER,
    ">=": GREATER | EQUAL,
    "==": EQUAL,
    "!=": LESS | GREATER,
    "=": EQUAL,
    "≤": LESS | EQUAL,
    "≥": GREATER | EQUAL,
    "≠": LESS | GREATER,
}
_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(\.[0-9]{1,15})?")
_POSSESSIVE = re.compile(r"(.+?)(?:\.|['\u2019][sS] )(.+)")
# "Card #2" is a name.
_COMMENT = re.compile(r"^\s*#|\s#(?![0-9])")


class PrioritiesError(FeltworkError):
    """A priority list cannot be read, or does not fit the game."""


class PriorityFile(NamedTuple):
    source: str
    """Its path, as messages give it."""
    text: str


def read_priority_file(path: Path) -> PriorityFile:
    source = shorten(str(path))
    source = source if source.isprintable() else repr(source)
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise PrioritiesError(f"{source}: a priority list has at most {MOST_BYTES:,} bytes.")
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return PriorityFile(source, data.decode("utf-16" if is_wide else "utf-8-sig"))
    except OSError as error:
        raise PrioritiesError(f"{source}: cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise PrioritiesError(f"{source}:{line}: this is not UTF-8. Save the file as UTF-8 text.") from None


def resolve(files: Iterable[PriorityFile], configuration: Configuration) -> dict[PriorityFile, Priorities]:
    """The lists, for one game. Raises `PrioritiesError` at the first line that can mean nothing there."""
    known = Vocabulary(configuration)
    return {file: _Reader(file, known).read() for file in dict.fromkeys(files)}


class _Reader:
    def __init__(self, file: PriorityFile, known: Vocabulary) -> None:
        self._file, self._known = file, known
        self._number = 1
        self._needs_memory = False
        self._settled: dict[tuple[str, tuple[int, ...]], int] = {}
        """For a section's word and a move, the line that always takes it."""

    def read(self) -> Priorities:
        sections: list[tuple[tuple[str, ...], list[Line]]] = []
        for number, written in enumerate(re.split(r"\r\n?|\n", self._file.text), start=1):
            self._number = number
            text = " ".join(_COMMENT.split(written, 1)[0].split())
            if len(text) > LONGEST_LINE:
                self._refuse(f"a line has at most {LONGEST_LINE} characters.")
            if not text:
                continue
            if not sections:
                self._check_version(text)
                sections.append(((), []))
            elif text.startswith("["):
                sections.append((self._section(text), []))
            else:
                sections[-1][1].append(self._line(text, sections[-1][0]))
        if not any(lines for _, lines in sections):
            raise PrioritiesError(
                f"{self._file.source}: it is empty. Write `priorities {VERSION}`, then a move on each line."
            )
        kept = tuple(Section(words, tuple(lines)) for words, lines in sections if lines)
        return Priorities(kept, quantities.counter_class(self._needs_memory, **self._known.fields))

    def _refuse(self, problem: str) -> NoReturn:
        raise PrioritiesError(f"{self._file.source}:{self._number}: {problem}")

    def _unknown(self, what: str, name: str, known: Iterable[str], others: Iterable[str] = ()) -> NoReturn:
        """`known` are the likeliest names. `others` are offered only if none of those is near."""
        names = sorted(set(known))
        hint = suggestion(name, names) or suggestion(name, others)
        if not hint and 0 < len(names) <= _MOST_LISTED:
            hint = f" It has: {', '.join(map(repr, names))}."
        self._refuse(f"this game has no {what} {name!r}.{hint}")

    def _check_version(self, text: str) -> None:
        found = re.fullmatch(r"priorities ([0-9]+)", text, re.IGNORECASE)
        if not found:
            self._refuse(f"a priority list starts with the line `priorities {VERSION}`.")
        if int(found[1]) != VERSION:
            self._refuse(f"this list is of version {found[1]}, and this Feltwork reads version {VERSION}.")

    def _section(self, text: str) -> tuple[str, ...]:
        words = [word.strip() for word in text[1:-1].split(",")]
        if not text.endswith("]") or not all(first_word(word) and " " not in word for word in words):
            self._refuse(
                "a section is the first word of a prompt, or of several, as in [Buy] or [Buy, Gain]."
            )
        for word in words:
            if first_word(word) not in self._known.first_words:
                hint = suggestion(word, (each.capitalize() for each in sorted(self._known.first_words)))
                self._refuse(f"no prompt in these rules starts with {word!r}.{hint}")
        return tuple(map(first_word, words))

    def _line(self, text: str, words: tuple[str, ...]) -> Line:
        # A name may hold the word "if" itself, so the longest move that makes sense is taken.
        cuts = [(cut.start(), cut.end()) for cut in re.finditer(r"(?i) if\b", text)] + [(len(text),) * 2]
        end, start = next((cut for cut in reversed(cuts) if self._move(text[: cut[0]])), cuts[0])
        labels = self._move(text[:end]) or self._unknown_move(text[:end])
        earlier = [
            self._settled.get((word, labels)) or self._settled.get(("", labels)) for word in words or [""]
        ]
        if all(earlier):
            self._refuse(f"this line is never reached, since line {earlier[0]} always takes {text[:end]!r}.")
        if start == end:
            self._settled.update({(word, labels): self._number for word in words or [""]})
            return Line(labels, ())
        return Line(labels, self._conditions(text[start:]))

    def _unknown_move(self, text: str) -> NoReturn:
        known = self._known
        if "," in text:
            text = next((part.strip() for part in text.split(",") if not self._value(part.strip())), text)
        names = [*known.cards.spellings.values(), *known.things.spellings.values()]
        self._unknown("card or move", text, names, known.strings.spellings.values())

    def _move(self, text: str) -> tuple[int, ...]:
        """The labels of a value, of a tuple (`3, Penny`) or of a dataclass (`bid 3, 4`)."""
        if plain(text) == "any" and not (self._known.cards[text] or self._known.things[text]):
            return (ANY,)
        head, _, rest = text.partition(" ")
        return (
            self._value(text)
            or ("," in text and self._sequence((SEQUENCE,), text))
            or self._sequence(self._known.classes[head], rest)
        )

    def _sequence(self, starts: tuple[int, ...], text: str) -> tuple[int, ...]:
        parts = [self._value(part.strip()) for part in text.split(",")]
        if math.prod(map(len, parts)) * len(starts) > _MOST_READINGS:
            self._refuse(f"{text!r} could stand for more than {_MOST_READINGS} different moves.")
        for labels in parts:
            starts = tuple(itertools.starmap(mix, itertools.product(starts, labels)))
        return starts

    def _value(self, text: str) -> tuple[int, ...]:
        known = self._known
        if quoted := re.fullmatch(r'["“]([^"“”]*)["”]', text):
            return (text_key(quoted[1]),)
        labels = [*(known.cards[text] or known.kinds[text]), *known.things[text]]
        labels += [*known.classes[text], *known.strings[text]]
        if _NUMBER.fullmatch(plain(text)):
            labels.append(label(float(plain(text)), 0, []))
        labels += known.points.get(text) or known.points.get(text.lower(), ())
        if known.has_points and (point := re.fullmatch(r"([a-zA-Z])([1-9][0-9]?)", text)):
            # Capitals are the columns past z, on the few boards that have them.
            x = ord(point[1].lower()) - ord("a")
            columns = (x, x + 26) if point[1].isupper() else (x,)
            labels += [label(Point(column, int(point[2]) - 1), 0, []) for column in columns]
        return tuple(dict.fromkeys(labels))

    def _conditions(self, text: str) -> tuple[Condition, ...]:
        # Between two comparisons, any "and" may be a name's own.
        pieces = re.split(r"([<>=!≤≥≠]+)", text)
        for sign in pieces[1::2]:
            if sign not in _COMPARISONS:
                self._refuse(f"{sign!r} is no comparison. Write one of < <= == != >= >.")
        if len(pieces) == 1:
            self._refuse("a condition compares two numbers, as in `if turn > 10`.")
        sides = [pieces[0], *(side for piece in pieces[2:-1:2] for side in self._halves(piece)), pieces[-1]]
        return tuple(
            Condition((*self._sum(left, 1), *self._sum(right, -1)), _COMPARISONS[sign])
            for left, sign, right in zip(sides[::2], pieces[1::2], sides[1::2], strict=True)
        )

    def _halves(self, text: str) -> tuple[str, str]:
        splits = [(text[: cut.start()], text[cut.end() :]) for cut in re.finditer(r"(?i) and ", text)]
        if not splits:
            self._refuse("join conditions with `and`. For `or`, write the move on two lines.")
        for left, right in splits[:-1]:
            try:
                self._sum(left, 1)
            except PrioritiesError:
                continue
            return left, right
        return splits[-1]

    def _sum(self, text: str, sign: int) -> list[Term]:
        pieces = ["+", *re.split(r"(\+|(?<= )[-\u2013\u2212](?= ))", text)]
        return [
            self._term(piece.strip(), float(sign if operator == "+" else -sign))
            for operator, piece in zip(pieces[::2], pieces[1::2], strict=True)
        ]

    def _term(self, text: str, factor: float) -> Term:
        known, name = self._known, plain(text)
        if not text:
            self._refuse("a number is missing from a condition.")
        if _NUMBER.fullmatch(name):
            return Term(quantities.CONSTANT, factor * float(name))
        if name == "turn":
            return Term(quantities.TURN, factor)
        places = [(quantities.FIELD, place) for place in known.numbers[name]]
        places += [(quantities.SIZE, place) for place in known.zones[name]]
        if places:
            kind, place = max(places, key=lambda entry: entry[1].own)
            return Term(kind, factor, place)
        if (found := re.fullmatch(r"(?i)(?:my )?(.+) in (?:my )?(.+)", text)) and not known.cards[name[3:]]:
            whose, zone = self._whose(found[2])
            faces, place = self._faces(found[1]), self._zone(zone, whose)
            self._needs_memory |= not known.is_in_sight(place, whose == DECIDER)
            return Term(quantities.COPIES_IN_ZONE, factor, place, faces, whose)
        if (owned := self._whose(text))[0] != DECIDER:
            return self._anothers(*owned, factor)
        if name.startswith("my "):
            if not known.cards[name[3:]] and any(each.own for each in _places(known, name[3:])):
                return self._term(text[3:], factor)
            self._needs_memory = True
            return Term(quantities.COPIES_OWNED, factor, faces=self._faces(text[3:]))
        if (found := _POSSESSIVE.fullmatch(text)) and any(each.own for each in _places(known, found[2])):
            self._unknown("player", found[1], known.players.spellings.values())
        if known.cards[name]:
            self._refuse(
                f"no zone is called {text!r}. To count such cards, write `my CARD` or `CARD in ZONE`."
            )
        names = ["turn", *known.numbers.spellings.values(), *known.zones.spellings.values()]
        return self._unknown("zone or field", text, names)

    def _whose(self, text: str) -> tuple[int, str]:
        """The player and the rest, in `rival's hand` or `Bob.life`."""
        found = None if self._known.zones[text] else _POSSESSIVE.fullmatch(text)
        players = self._known.players[found[1]] if found else ()
        return (players[0], found[2]) if found and players else (DECIDER, text)

    def _anothers(self, whose: int, name: str, factor: float) -> Term:
        known = self._known
        for kind, names in ((quantities.FIELD, known.numbers), (quantities.SIZE, known.zones)):
            for place in names[name]:
                if place.own:
                    return Term(kind, factor, place, whose=whose)
        if faces := known.cards[name] or known.kinds[name] or known.tagged[name]:
            self._needs_memory = True
            return Term(quantities.COPIES_OWNED, factor, faces=faces, whose=whose)
        fields = (*known.fields["player_numbers"], *known.fields["player_zones"])
        return self._unknown("player's zone or field", name, fields, known.cards.spellings.values())

    def _faces(self, name: str) -> tuple[int, ...]:
        known = self._known
        faces = known.cards[name] or known.kinds[name] or known.tagged[name] or known.strings[name]
        return faces or self._lacks("card", name, known.cards)

    def _zone(self, name: str, whose: int) -> Place:
        places = self._known.zones[name] or self._lacks("zone", name, self._known.zones)
        if whose != DECIDER and not any(place.own for place in places):
            self._refuse(f"{name!r} is no player's zone.")
        return max(places, key=lambda place: place.own)

    def _lacks(self, what: str, name: str, names: Names[int] | Names[Place]) -> NoReturn:
        self._unknown(what, name, names.spellings.values())


def _places(known: Vocabulary, name: str) -> tuple[Place, ...]:
    return (*known.numbers[name], *known.zones[name])
