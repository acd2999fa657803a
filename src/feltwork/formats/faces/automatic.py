"""Faces for cards that have none, made from their columns, as plain data that an editor can start from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from feltwork.formats.faces.colours import ACCENTS, accent_for, read_colour
from feltwork.formats.faces.columns import CardText, key_of, literal
from feltwork.formats.faces.images import names_an_image
from feltwork.formats.sheets.headings import copies_rank
from feltwork.formats.sizes import CARD_SIZES

Data = dict[str, Any]

WIDTH, HEIGHT = CARD_SIZES["poker"]
_MARGIN, _INNER = 4.5, WIDTH - 9
_INK, _FAINT = "#1d2026", "#555b66"
_CORNER = ("cost", "price", "rank", "number", "value", "level")
_PROSE = ("text", "rules", "rulestext", "effect", "ability", "description", "front")
_FLAVOUR = ("flavour", "flavor", "flavourtext", "flavortext", "quote")
_KIND = ("kind", "type", "category", "class", "faction", "suit")
_MOST_LISTED = 24
_SUITS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
_SUITS |= {word: sign for name, sign in _SUITS.items() for word in (name[:-1], name[0], sign)}
_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K", "14": "A", "t": "10"}
_RANKS |= {word: word[0].upper() for word in ("ace", "jack", "queen", "king")}
_RANKS |= {
    word: str(number)
    for number, word in enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2)
}


def automatic_face(cards: Sequence[CardText], size: str | Sequence[float] = "poker") -> Data:
    """A face that shows every column in which these cards have anything."""
    return _resized(_front(cards), size)


def automatic_back(title: str, size: str | Sequence[float] = "poker") -> Data:
    """A back that bears a title, or that is an image if the title names one."""
    return _resized(_back(title), size)


def _resized(face: Data, size: str | Sequence[float]) -> Data:
    """From poker size. Circles and turned squares keep their shape."""
    width, height = CARD_SIZES[size] if isinstance(size, str) else size
    across, down = width / WIDTH, height / HEIGHT
    both = min(across, down)
    for element in face["elements"] if size != "poker" else ():
        is_rigid = element["kind"] == "ellipse" or element.get("rotation") == 45
        for place, length, scale in (("x", "width", across), ("y", "height", down)):
            centre = (element[place] + element[length] / 2) * scale
            element[length] = round(element[length] * (both if is_rigid else scale), 2)
            element[place] = round(centre - element[length] / 2, 2)
        for key in element.keys() & {"size", "least_size"}:
            element[key] = max(2, int(element[key] * both * 4) / 4)
    return face | {"size": size if isinstance(size, str) else list(size)}


def _front(cards: Sequence[CardText]) -> Data:
    columns = _Columns(cards)
    columns.take("back")
    suit, rank = columns.find("suit"), columns.find("rank", "value")
    if suit and rank and all(value.casefold() in _SUITS for value in columns.left[suit]):
        return _playing_card(columns, suit, rank)
    front = columns.find("front")
    if front and all(names_an_image(card.get(front) or "") for card in cards):
        return {"size": "poker", "elements": [_at("image", 0, 0, WIDTH, HEIGHT, image=_slot(front))]}
    colour, number = columns.find("colour", "color"), columns.find(*_CORNER)
    if colour and not all(read_colour(value, {}) for value in columns.left[colour]):
        colour = None
    if colour and number and len(columns.left) == 2:
        return _numeral(colour, number)
    return _general(columns, colour)


def _back(title: str) -> Data:
    if names_an_image(title):
        return {"size": "poker", "elements": [_at("image", 0, 0, WIDTH, HEIGHT, image=literal(title[:150]))]}
    colour, middle = accent_for(title), (WIDTH / 2, HEIGHT / 2)
    diamonds = [
        _at("box", middle[0] - side / 2, middle[1] - side / 2, side, side, rotation=45, stroke="#ffffff66")
        for side in (36, 32)
    ]
    return {
        "size": "poker",
        "background": colour,
        "elements": [
            _at("box", 4, 4, WIDTH - 8, HEIGHT - 8, stroke="white", thickness=0.5, radius=2.5),
            *diamonds,
            _text(
                literal(title[:900]), middle[0] - 17, middle[1] - 7, 34, 14, 14, 5, **_BADGE, colour="white"
            ),
        ],
    }


_CENTRED: Data = {"align": "centre", "vertical": "middle"}
_BADGE: Data = {"bold": True, **_CENTRED}


class _Columns:
    """The columns that have no place yet, each with its distinct values."""

    def __init__(self, cards: Sequence[CardText]) -> None:
        found: dict[str, dict[str, None]] = {}
        spellings: dict[str, str] = {}
        for card in cards:
            for heading, text in card.columns.items():
                if text.strip() and len(heading) <= 100 and not {"{", "}"} & set(heading):
                    # One card's field `glaze` and another's column Glaze fill the same slot.
                    first = spellings.setdefault(key_of(heading) or heading, heading)
                    found.setdefault(heading if first in card.columns else first, {})[text.strip()] = None
        self.left = {heading: list(values) for heading, values in found.items()}
        copies = [heading for heading in self.left if copies_rank(heading) is not None]
        if copies and any(card.row is not None for card in cards):
            del self.left[min(copies, key=lambda heading: copies_rank(heading) or 0)]
        for heading in list(self.left):
            if all(card.get(heading) == card.name for card in cards):
                del self.left[heading]

    def find(self, *keys: str) -> str | None:
        return next((heading for key in keys for heading in self.left if key_of(heading) == key), None)

    def take(self, *keys: str, longest: int = 100_000) -> str | None:
        heading = self.find(*keys)
        if heading is None or self.longest(heading) > longest:
            return None
        del self.left[heading]
        return heading

    def longest(self, heading: str) -> int:
        return max(map(len, self.left[heading]))

    def take_all(self, headings: list[str]) -> list[str]:
        for heading in headings:
            del self.left[heading]
        return headings


def _general(columns: _Columns, colour: str | None) -> Data:
    face: Data = {"size": "poker"}
    accent = ACCENTS[0]
    kind = columns.find(*_KIND)
    if kind and len(columns.left[kind]) <= 100 and columns.longest(kind) <= 60:
        own = {value: read_colour(value, {}) for value in columns.left[kind]}
        face["colours"] = {
            value: named.hex if named and not named.is_light else ACCENTS[index % len(ACCENTS)]
            for index, (value, named) in enumerate(own.items())
        }
    kind = columns.take(*_KIND, longest=60)
    # A colour such as #a04000 is to be seen, not read.
    if colour and all(value.startswith("#") for value in columns.left[colour]):
        columns.take_all([colour])
    corner = columns.take(*_CORNER, longest=4)
    art = columns.take_all([h for h, values in columns.left.items() if all(map(names_an_image, values))][:1])
    flavour = columns.take(*_FLAVOUR)
    prose = [h for h in columns.left if key_of(h) in _PROSE or columns.longest(h) > 24]
    prose = columns.take_all(sorted(prose, key=lambda heading: key_of(heading) not in _PROSE)[:5])
    listed = list(columns.left)[:_MOST_LISTED]

    elements = [_at("box", 0, 0, WIDTH, 15, fill=accent)]
    if "colours" in face and kind:
        elements.append(_at("box", 0, 0, WIDTH, 15, fill=_slot(kind)))
    if colour:
        elements.append(_at("box", 0, 15, WIDTH, 1.5, fill=_slot(colour)))
    name_width = _INNER - (11 if corner else 0)
    elements.append(
        _text("{Name}", _MARGIN, 3.5, name_width, 10, 12, 6, bold=True, colour="white", vertical="middle")
    )
    if corner:
        elements.append(_at("ellipse", WIDTH - 13.5, 3.75, 9.5, 9.5, fill="white", when=corner))
        elements.append(_text(_slot(corner), WIDTH - 12.75, 5, 8, 7, 14, 5, **_BADGE, wrap=False))
    top, bottom = 18.0, HEIGHT - (11 if kind else _MARGIN)
    if kind:
        elements.append(_at("line", _MARGIN, HEIGHT - 9.5, _INNER, 0, stroke="#b9bdc4", thickness=0.2))
        elements.append(_text(_slot(kind), _MARGIN, HEIGHT - 9, _INNER, 5, 8, 5, **_BADGE, colour=_FAINT))
    if art:
        height = 24 if prose or len(listed) > 4 else bottom - top - 8 * len(listed[:2]) - 10 * bool(flavour)
        elements.append(_at("image", _MARGIN, top, _INNER, height, image=_slot(art[0]), fit="contain"))
        top += height + 2
    if flavour:
        bottom -= 9
        elements.append(_text(_slot(flavour), _MARGIN, bottom, _INNER, 9, 7, 5, italic=True, **_CENTRED))
    if listed:
        across = 1 if len(listed) <= 3 and not art else 2
        rows = -(-len(listed) // across)
        pitch = min(5.5 if prose else 8, (bottom - top) * (0.45 if prose else 1) / rows)
        size = max(2, min(9 if prose else 11, int(pitch * 4.2) / 2))
        for index, heading in enumerate(listed):
            x, y = _MARGIN + index % across * _INNER / across, top + index // across * pitch
            label = heading.replace("_", " ")
            text = f"{label[:1].upper()}{label[1:]}: {_slot(heading)}"
            elements.append(
                _text(text, x, y, _INNER / across - 1, pitch, size, 4, vertical="middle", when=heading)
            )
        top += rows * pitch + 2
    if prose:
        text = "\n".join(map(_slot, prose))
        elements.append(_text(text, _MARGIN, top, _INNER, max(4, bottom - top), 9.5, 5, **_CENTRED))
    if not (art or listed or prose):
        large = _slot(corner) if corner else "{Name}"
        elements.append(_text(large, _MARGIN, top, _INNER, bottom - top, 64 if corner else 22, 6, **_BADGE))
    return face | {"elements": elements}


def _playing_card(columns: _Columns, suit: str, rank: str) -> Data:
    suits, ranks = columns.left[suit], columns.left[rank][:200]
    signs = {value: _SUITS[value.casefold()] for value in suits[:200]}
    ink: Data = {"colour": _slot(suit), "wrap": False, **_CENTRED}
    sign, index = f"[{_slot(suit)}]", f"[{_slot(rank)}]"
    elements = []
    for turned in (False, True):
        for text, y, bold in ((index, 3.5, True), (sign, 11, False)):
            x, y = (WIDTH - 14, HEIGHT - y - 8.5) if turned else (3, y)
            elements.append(_text(text, x, y, 11, 8.5, 19, 5, bold=bold, rotation=180 * turned, **ink))
    elements.append(_text(index, 14, 20, WIDTH - 28, 22, 48, 8, bold=True, font="serif", **ink))
    elements.append(_text(sign, 14, 39, WIDTH - 28, 31, 72, 8, **ink))
    return {
        "size": "poker",
        "colours": {value: "red" if sign in "♥♦" else _INK for value, sign in signs.items()},
        "icons": {value[:100]: _RANKS.get(value.casefold(), value[:100]) for value in ranks} | signs,
        "elements": elements,
    }


def _numeral(colour: str, number: str) -> Data:
    return {
        "size": "poker",
        "background": _slot(colour),
        "elements": [
            _at("box", 4, 4, WIDTH - 8, 10, fill="white", stroke=_INK, radius=5),
            _text(
                f"{_slot(number)} {_slot(colour)}", 8, 5, WIDTH - 16, 8, 13, 5, bold=True, vertical="middle"
            ),
            _at("ellipse", WIDTH / 2 - 21, 28, 42, 42, fill="white", stroke=_INK),
            _text(_slot(number), WIDTH / 2 - 16, 34, 32, 30, 66, 8, **_BADGE, wrap=False),
        ],
    }


def _slot(heading: str) -> str:
    return "{" + heading + "}"


def _at(kind: str, x: float, y: float, width: float, height: float, **rest: Any) -> Data:
    place = {"x": x, "y": y, "width": width, "height": height}
    rest = {name: value for name, value in rest.items() if value or name == "wrap" or name == "text"}
    return {"kind": kind, **{name: round(value, 2) for name, value in place.items()}, **rest}


def _text(
    text: str, x: float, y: float, width: float, height: float, size: float, least: float, **rest: Any
) -> Data:
    return _at("text", x, y, width, height, text=text, size=size, least_size=least, **rest)
