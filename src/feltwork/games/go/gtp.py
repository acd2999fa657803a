"""Go over the Go Text Protocol: its vertices, board sizes, komi, handicaps and scores."""

from __future__ import annotations

import math
import re
from typing import Any

from feltwork import FeltworkError, GtpDialect, Match, Node, Position, Shape
from feltwork.games.go.notation import COLUMNS
from feltwork.games.go.openings import Edit, handicap_points
from feltwork.games.go.rules import Go

_COLOURS = ("b", "w")
_MOST_FIXED = 9


class GoDialect(GtpDialect):
    game = Go

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        # A controller takes it that a cleared board is empty.
        self.options.update(handicap=0, edits=())
        self._shape: Shape = match.position.inspect(lambda game: game.board.shape)

    def objection(self, position: Position) -> str:
        shape, players = position.inspect(lambda game: (game.board.shape, len(game.order)))
        if not 0 < shape.columns == shape.rows <= len(COLUMNS):
            return f"the protocol knows only one square board, of up to {len(COLUMNS)} a side"
        if players != len(_COLOURS) or position.rules.secret_moves:  # type: ignore[attr-defined]
            return "the protocol knows only two colours, who see each other's moves"
        if position.options["agree_dead"]:
            return "the protocol has no moves for agreeing on dead stones, so leave out agree_dead"
        return ""

    def colour(self, position: Position) -> str:
        return _COLOURS[position.inspect(lambda game: int(game.order.current.index))]

    def read_colour(self, text: str) -> str:
        if text.lower() not in (*_COLOURS, "black", "white"):
            raise ValueError(f"syntax error: {text[:40]!r} is not a colour")
        return text[0].lower()

    def write_move(self, position: Position, move: str) -> str:
        return move if move == "pass" else self._vertex(self._shape.point_named(move))

    def read_move(self, position: Position, text: str) -> str:
        return "pass" if text.lower() == "pass" else self._point(text).name

    def _vertex(self, point: Node) -> str:
        return f"{COLUMNS[point.column]}{self._shape.rows - point.row}"

    def _point(self, text: str) -> Node:
        label, side = re.fullmatch(rf"([{COLUMNS}])([0-9]{{1,2}})", text.upper()), self._shape.rows
        if not label or COLUMNS.index(label[1]) >= side or not 1 <= int(label[2]) <= side:
            raise ValueError(f"invalid vertex: {text[:40]!r} is not on the board")
        return self._shape.points[(side - int(label[2])) * side + COLUMNS.index(label[1])]

    def _stones(self, position: Position) -> list[tuple[str, Node]]:
        marks = "".join(position.inspect(lambda game: game.diagram()))
        pairs = zip(marks, self._shape.points, strict=True)
        return [(_COLOURS["XO".index(mark)], point) for mark, point in pairs if mark != "."]

    # For an outside engine

    def set_up(self, position: Position) -> list[str]:
        plays = [f"play {colour} {self._vertex(point)}" for colour, point in self._stones(position)]
        return [f"boardsize {self._shape.rows}", "clear_board", f"komi {_komi(position):g}", *plays]

    def is_set_by_hand(self, position: Position) -> bool:
        edits = position.options["edits"]
        numbers = [edit.move for edit in edits if edit.black or edit.white or edit.empty]
        return bool(numbers) and position.inspect(lambda game: game.moves) in numbers

    # For `feltwork gtp`

    def turned_to(self, colour: str) -> Match | None:
        if match := super().turned_to(colour):
            return match

        def turn(game: Go) -> None:
            game.order.current, game.passes = game.order[_COLOURS.index(colour)], min(game.passes, 1)
            for side in game.order:
                side.score = 0.0

        # An `Edit` would say the same, but each new one costs a replay of the whole game.
        match = self.altered(turn, reopen=self.match.position.inspect(lambda game: game.passes > 1))
        return None if match.result else match

    def clear(self, **changes: Any) -> None:
        super().clear(**changes)
        self._shape = self.match.position.inspect(lambda game: game.board.shape)

    def resume(self, match: Match) -> None:
        """The komi stays as it was last set, and what a file has in store for later moves is dropped."""
        options, self.match = match.options, match
        edits = tuple(edit for edit in options["edits"] if edit.move <= len(match.moves))
        if edits != options["edits"]:
            self.match = self.started(**{**options, "edits": edits})
            for move in match.moves:
                self.match.play_move(*move)
        self._set_komi(self.options["komi"])

    def _set_komi(self, komi: float) -> None:
        def change(game: Go) -> None:
            game.komi = komi

        if komi != _komi(self.match.position):
            self.match = self.altered(change)
        self.options["komi"] = komi

    def load(self, match: Match) -> None:
        self._shape = match.position.inspect(lambda game: game.board.shape)
        self.options.update(size=self._shape.rows, komi=match.options["komi"])
        self.resume(match)

    def gtp_boardsize(self, size: str) -> None:
        side = _whole(size)
        try:
            # A variant's board may not follow the option.
            if side > len(COLUMNS) or self.started(size=side).position.inspect(_side) != side:
                raise FeltworkError
            self.clear(size=side)
        except FeltworkError:
            raise ValueError("unacceptable size") from None

    def gtp_query_boardsize(self) -> str:
        return str(self._shape.rows)

    def gtp_komi(self, komi: str) -> None:
        if not re.fullmatch(r"[-+]?([0-9]{1,9}\.?[0-9]*|\.[0-9]+)", komi):
            raise ValueError(f"syntax error: {komi[:40]!r} is not a number")
        self._set_komi(float(komi))

    def gtp_fixed_handicap(self, stones: str) -> str:
        names = handicap_points(self._shape, _whole(stones))
        return self._give([self._shape.point_named(name) for name in names])

    def gtp_place_free_handicap(self, stones: str) -> str:
        """The customary points, and then each stone as far from the others and from the edge as can be."""
        count, shape = _whole(stones), self._shape
        if not 2 <= count < len(shape.points):
            raise ValueError("invalid number of stones")
        stars = max((handicap_points(shape, n) for n in range(min(count, _MOST_FIXED) + 1)), key=len)
        chosen = [shape.point_named(name) for name in stars]
        room = {
            point: 2.0 * min(point.column, point.row, shape.rows - 1 - max(point.column, point.row)) + 0.5
            for point in shape.points
        }
        for number in range(count):
            if number == len(chosen):
                chosen.append(max(room, key=room.__getitem__))
            stone = chosen[number].column, chosen[number].row
            room = {
                point: min(far, math.dist(stone, (point.column, point.row))) for point, far in room.items()
            }
        return self._give(chosen)

    def gtp_set_free_handicap(self, *vertices: str) -> None:
        try:
            points = [self._point(vertex) for vertex in vertices]
        except ValueError:
            points = []
        if not 2 <= len(set(points)) == len(points) < len(self._shape.points):
            raise ValueError("bad vertex list")
        self._give(points)

    def _give(self, points: list[Node]) -> str:
        if self._stones(self.match.position):
            raise ValueError("board not empty")
        if not points:
            raise ValueError("invalid number of stones")
        match = self.started(edits=(Edit(black=tuple(point.name for point in points), to_play=1),))
        self.clear()
        self.match = match
        return " ".join(map(self._vertex, points))

    def gtp_showboard(self) -> str:
        rows, letters = self.match.position.inspect(lambda game: game.diagram()), COLUMNS[: self._shape.rows]
        lines = [f"{len(rows) - number:2} {' '.join(row)}" for number, row in enumerate(rows)]
        return "\n".join(["", f"   {' '.join(letters)}", *lines])

    def gtp_final_score(self) -> str:
        black, white = self.match.position.inspect(lambda game: [game.count(side) for side in game.order])
        result = self.match.result
        # A variant may be won by something other than the count.
        if result and result.winners and not result.tied and not result.reason.startswith("by the count"):
            is_black = self.match.position.inspect(lambda game: game.order[0].seat in result.winners)
            return "B+" if is_black else "W+"
        return "0" if black == white else f"{'B' if black > white else 'W'}+{abs(black - white):g}"

    def gtp_final_status_list(self, status: str) -> str:
        """The rules count every stone as alive."""
        if status.lower() not in ("alive", "dead", "seki"):
            raise ValueError("syntax error: a status is alive, dead or seki")
        stones = self._stones(self.match.position) if status.lower() == "alive" else []
        return " ".join(self._vertex(point) for _, point in stones)


def _komi(position: Position) -> float:
    return position.inspect(lambda game: float(game.komi))


def _side(game: Go) -> int:
    return game.board.shape.rows


def _whole(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise ValueError(f"syntax error: {text[:40]!r} is not a whole number")
    return int(text)
