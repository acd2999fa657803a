"""Gathering all but cards from a table: boards and what stands on them, tokens, counters and dice."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from feltwork.formats.faces import Drawing, Problem
from feltwork.formats.faces.colours import WHITE, Colour, read_colour
from feltwork.formats.tables import BoardThing, DieThing, Thing, TokenThing
from feltwork.model import Board, Coin, Die, Entity, Game, Grid, Look, Player, Secret, Shape, Tally, Token
from feltwork.model.setup import _entities
from feltwork.model.shapes.grids import MOST_SIDE
from feltwork.printing import pieces
from feltwork.printing.boards import Plan, Sign, draw_board
from feltwork.printing.cards import as_text
from feltwork.printing.kit import Kit, Piece
from feltwork.printing.sketching import colour_of

_FIGURES = dict(zip(("king", "queen", "rook", "bishop", "knight", "pawn"), "♚♛♜♝♞♟", strict=True))
_FIGURES |= {"cross": "✕", "ring": "◯"}
_SHOP_DICE = (4, 6, 8, 10, 12, 20, 100)
_TINTS = ("dark", "barred", "highlight")
_ON_A_MAP = 0.4
"""The room on a corner or an edge, beside that on a cell."""

Tiles = Mapping[int, list[dict[str, str]]]
"""By a board's serial number, the looks of the tiles that lie on it."""


def tiles_laid(game: Game, look: Look) -> Tiles:
    return {
        board._serial: [own for cell in board.cells if (own := _described(cell, look)).get("shape") == "tile"]
        for board, _, _ in _entities(game)
        if isinstance(board, Board | Grid)
    }


def _described(value: Any, look: Look) -> dict[str, str]:
    for described, own in look._pieces:
        if described is value or (not isinstance(value, Entity) and described == value):
            return own
    return {}


class Components:
    """`things` gives, by an entity's id, what a table file says of it."""

    def __init__(
        self, kit: Kit, look: Look, things: Mapping[int, Thing], folder: Path | None, tiles: Tiles
    ) -> None:
        self.kit, self.look, self.things, self.folder = kit, look, things, folder
        self.tiles = tiles
        """Those that lie there once a game has begun."""
        self.wanted: Counter[tuple[Any, ...]] = Counter()
        """Each is a function that draws a piece, and its arguments."""
        self.ordinary: list[tuple[Any, ...]] = []
        self.pitches: dict[int, float] = {}
        """By the id of each shape that has been drawn: the millimetres between its neighbours."""

    def gather(self, found: Sequence[tuple[Entity, str]], players: Sequence[Player]) -> None:
        # Corners and edges come last, since they are printed as part of their cells' board.
        for entity, path in sorted(found, key=lambda each: _cells_under(each[0]) is not None):
            name, thing = (
                entity.name or path.rpartition(".")[2].replace("_", " "),
                self.things.get(id(entity)),
            )
            if isinstance(entity, Grid) and max(entity.columns, entity.rows) > MOST_SIDE:
                reason = f"a grid of over {MOST_SIDE} squares a side is left out."
                self.kit.problems.append(Problem("size", reason, name))
            elif isinstance(entity, Coin):
                self.wanted[pieces.coin, name, entity.sides] += 1
            elif isinstance(entity, Die):
                self._die(name, entity.sides, thing)
            elif isinstance(entity, Secret) and {"die", "dice"} & set(_words(f"{name} {path}")):
                self._die(name, entity.domain, thing)
            elif isinstance(entity, Tally):
                self.wanted[pieces.counter, name, entity.value, entity.minimum, entity.maximum] += 1
                self.wanted[pieces.token, name, colour_of("", name), "circle", 13] += 1
            elif isinstance(entity, Token):
                self._token(entity, thing)
            elif isinstance(entity, Board | Grid):
                self._board(entity, name, thing, players)
        if not (self.wanted or self.kit._designs or self.kit._boards):
            self.wanted.update(self.ordinary)
            self.kit._ordinary_dice.clear()
        for (draw, *arguments), copies in self.wanted.items():
            drawing: Drawing = draw(*arguments)
            self.kit._pieces.append(Piece(drawing, copies))

    def _die(self, name: str, sides: Sequence[object], thing: Thing | None) -> None:
        colour = colour_of(thing.colour) if isinstance(thing, DieThing) and thing.colour else WHITE
        labels = tuple(map(as_text, sides))
        if len(labels) in _SHOP_DICE and labels == tuple(map(str, range(1, len(labels) + 1))):
            self.kit._ordinary_dice[len(labels)] += 1
            self.ordinary.append((pieces.die if len(labels) == 6 else pieces.stickers, "die", labels, colour))
        elif 6 % len(labels):
            for start in range(0, len(labels), 100):
                self.wanted[pieces.stickers, name, labels[start : start + 100], colour] += 1
        else:
            self.wanted[pieces.die, name, labels, colour] += 1

    def _token(self, token: Token, thing: Thing | None) -> None:
        colour = colour_of(as_text(getattr(token, "colour", "")), str(token))
        if not isinstance(thing, TokenThing):
            self.wanted[pieces.token, str(token), colour] += 1
        elif thing.image:
            self.wanted[
                pieces.pictured_token, str(token), colour, thing.shape, thing.size, thing.image, self.folder
            ] += 1
        else:
            self.wanted[pieces.token, thing.text or str(token), colour, thing.shape, thing.size] += 1

    def _board(
        self, board: Board[Any] | Grid[Any], name: str, thing: Thing | None, players: Sequence[Player]
    ) -> None:
        wishes = {k: v for each, settings in self.look._boards if each is board for k, v in settings.items()}
        numbers: dict[Any, int]
        if isinstance(board, Grid):
            shape = Shape.parse(f"grid:{board.columns}x{board.rows}")
            numbers = {point: (board.rows - 1 - point.y) * board.columns + point.x for point in board.points}
            values = dict(zip(numbers.values(), board.cells, strict=True))
        else:
            shape, numbers = board.shape, {point: point.number for point in board.points}
            values = dict(enumerate(map(board.look, board.cells)))
        signs = {
            numbers[point]: Sign(mark.kind, mark.colour, mark.text)
            for mark in self.look._marks
            if mark.board is board and mark.kind in ("star", "label", *_TINTS)
            for point in mark.points
            if point in numbers
        }
        standing = {number: self._look_of(value) for number, value in values.items()}
        signs |= {
            n: Sign("ring", look.get("colour", ""))
            for n, look in standing.items()
            if look.get("shape") == "ring"
        }
        is_squares = thing.squares if isinstance(thing, BoardThing) else isinstance(board, Grid)
        is_map = bool(shape._touching) and shape._cells is None
        plan = Plan(
            name,
            shape,
            wishes.get("style", "tiles" if is_map else "squares" if is_squares else "lines"),
            wishes.get("blocks", 0),
            signs,
        )
        if isinstance(thing, BoardThing):
            plan.size, plan.image, plan.folder = thing.size, thing.image, self.folder
        if id(shape._cells) in self.pitches:
            pitch = self.pitches[id(shape._cells)] * _ON_A_MAP
        else:
            drawing, pitch = draw_board(plan)
            self.kit._boards.append(drawing)
            self.pitches[id(shape)] = pitch
        trays = [(player, tiles) for player, each, tiles in self.look._trays if each is board]
        for player, tiles in trays:
            for title, squares in tiles.items():
                self.wanted[pieces.tile, str(title), tuple(squares), _colour(player), pitch] += 1
        if thing is None and not trays:
            looks = [look for look in standing.values() if look] or self.tiles.get(board._serial, [])
            self._stones(looks, len(values), pitch, players)

    def _stones(
        self, standing: list[dict[str, str]], points: int, pitch: float, players: Sequence[Player]
    ) -> None:
        """Those that the game starts with, or if it starts nearly empty, enough to fill the board."""
        looks = [look for look in standing if look.get("shape") not in ("ring", "none")]
        is_set_up = len(looks) > 2 * len(players) or any(look.get("shape") in _FIGURES for look in looks)
        if not is_set_up:
            looks = [
                self._look_of(player) for player in players for _ in range(math.ceil(points / len(players)))
            ]
        for look in looks:
            figure, colour = (
                _FIGURES.get(look.get("shape", "")),
                colour_of(look.get("colour", ""), look.get("name", "")),
            )
            text = figure or look.get("text", "")
            self.wanted[
                pieces.token, text, colour, "circle", round(pitch * 0.85, 1), 1.2 if figure else 1
            ] += 1

    def _look_of(self, value: Any) -> dict[str, str]:
        own = {"name": str(value), "colour": as_text(value.colour)} if isinstance(value, Player) else {}
        own |= _described(value, self.look)
        return own or ({"colour": value} if isinstance(value, str) and read_colour(value, {}) else {})


def _cells_under(entity: Entity) -> Shape | None:
    return entity.shape._cells if isinstance(entity, Board) else None


def _colour(player: Player) -> Colour:
    return colour_of(as_text(player.colour), str(player))


def _words(text: str) -> list[str]:
    return "".join(letter if letter.isalpha() else " " for letter in text.lower()).split()
