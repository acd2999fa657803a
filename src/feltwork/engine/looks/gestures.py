"""Gestures: the steps by which each move is picked at the table."""

from __future__ import annotations

import enum
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from feltwork.engine.looks.targets import Shown, Targets
from feltwork.engine.prompts import Prompt
from feltwork.model import Board, Card, Entity, Game, Grid, Node, Player, Point
from feltwork.model.moves import move_text

Step = list[str] | dict[str, Any]
"""Any one of some targets; or a button, with its `word`; or the squares that a piece is to `cover`."""

_POINTS = (Node, Point)
_POINTS_OR_NONE = frozenset((*_POINTS, type(None)))
_FEW = 12
"""So few moves of words alone are quicker to pick from a button each than word by word."""
_MOST_STEPS = 12


class _Obscure(Exception):
    """An option's parts cannot be shown, so its move is a button."""


class Gestures:
    def __init__(self, targets: Targets, with_trays: Collection[str]) -> None:
        self._targets, self._at = targets, targets.of_points()
        self._trays = [shown for shown in targets.boards if shown.path in with_trays]

    def of(self, prompt: Prompt) -> list[list[Step]]:
        """The steps for each of a prompt's moves. A move with none is a button."""
        game, player = prompt._table.game, prompt.player
        gestures = [self._steps(game, player, option) for option in prompt.offered]
        worded = [
            steps
            for steps in gestures
            if steps
            and type(steps[0]) is dict
            and "word" in steps[0]
            and all("word" in step for step in steps)
        ]
        for steps in worded:
            if len(worded) <= _FEW or len(steps) == 1:
                steps.clear()
        return gestures

    def points_touched(self, prompt: Prompt, answer: int) -> list[str]:
        """The points of a move in an earlier position. A step that could be any of many is left out."""
        if not self._targets.boards:
            return []
        touched = []
        for step in self._steps(prompt._table.game, prompt.player, prompt.option(answer)):
            if isinstance(step, list):
                touched += [target for target in step if "@" in target] if len(step) <= 2 else []
            elif "cover" in step:
                touched += [f"{step['board']}@{name}" for name in step["cover"]]
        return touched

    def _steps(self, game: Game, player: Player, option: Any) -> list[Step]:
        if option is None:
            return []
        gesture = game.gesture(player, option)
        kind = type(gesture)
        # A board has hundreds of moves, nearly all of which are a point, a few points, or a piece's squares.
        if kind in _POINTS:
            found = self._at.get(gesture)
            return [[*found]] if found else []
        if kind is list and (cover := self._cover(gesture)):
            return [cover]
        if kind is tuple and len(gesture) <= _MOST_STEPS and _POINTS_OR_NONE.issuperset(map(type, gesture)):
            places = [self._at.get(point) for point in gesture if point is not None]
            if all(places):
                return [[*found] for found in places if found]
        try:
            steps = list(self._parts(gesture, 1 << player.index, "", self._targets.boards, False))
        except _Obscure:
            return []
        return steps if len(steps) <= _MOST_STEPS else []

    def _parts(
        self, part: Any, eyes: int, title: str, boards: Sequence[Shown], keyed: bool
    ) -> Iterator[Step]:
        """`keyed` is set within an option that has its own `move_key`: it may hold more than is seen."""
        if part is None:
            return
        if isinstance(part, set | frozenset):
            found = sorted({target for member in part for target in self._places(member, eyes, boards)})
            if not found:
                raise _Obscure
            yield found
        elif isinstance(part, Node | Point | Entity):
            if keyed and isinstance(part, Card) and not part._seen & eyes:
                raise _Obscure
            yield self._places(part, eyes, boards) or _word(part, eyes, title)
        elif isinstance(part, int | float | str | enum.Enum):
            yield _word(part, eyes, title)
        else:
            yield from self._members(part, eyes, boards, keyed)

    def _members(self, whole: Any, eyes: int, boards: Sequence[Shown], keyed: bool) -> Iterator[Step]:
        names = getattr(whole, "__dataclass_fields__", None) or getattr(whole, "_fields", None)
        if names:
            members = [(name.replace("_", " "), getattr(whole, name)) for name in names]
        elif isinstance(whole, tuple | list):
            members = [("", member) for member in whole]
        else:
            raise _Obscure
        keyed = keyed or hasattr(whole, "move_key")
        steps: list[Step] = []
        for title, member in members:
            if isinstance(member, Board | Grid) and (shown := self._targets.counterpart(member)):
                boards = [shown]
            else:
                steps += self._parts(member, eyes, title, boards, keyed)
        # An option that writes itself may hold codes, such as a square's number, that mean nothing to people.
        if (keyed or "__str__" in vars(type(whole))) and all("word" in step for step in steps):
            raise _Obscure
        yield from steps

    def _places(self, thing: Any, eyes: int, boards: Sequence[Shown]) -> list[str]:
        if isinstance(thing, _POINTS):
            return self._targets.of_point(thing, boards)
        return self._targets.of_thing(thing, eyes) if isinstance(thing, Entity) else []

    def _cover(self, points: list[Any]) -> Step | None:
        if points and type(points[0]) in _POINTS:
            for shown in self._trays:
                names = shown.names_of(points)
                if None not in names:
                    return {"board": shown.path, "cover": names}
        return None


def _word(part: Any, eyes: int, title: str) -> Step:
    return {"word": move_text(part, eyes)} | ({"title": title} if title else {})
