"""What a game wished of its look, with defaults for the rest, as JSON-ready data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from feltwork.engine.looks.targets import LookError, Shown, Targets
from feltwork.model import Board, Grid
from feltwork.model.looks import Look, Mark
from feltwork.model.shapes.layers import outline
from feltwork.model.shapes.shape import ShapeError

_SQUARE = ((0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5))


def dressed(wishes: Look, targets: Targets, last: Sequence[str]) -> dict[str, Any]:
    """`last` are the targets of the points that the viewer saw the last round's moves touch."""
    scene = targets.scene
    boards: dict[str, dict[str, Any]] = {shown.path: _usual(shown) for shown in targets.boards}
    for shown in targets.boards:
        if field := scene.drawn[id(shown.board)][1].get("on"):
            cells = f"{shown.path.rpartition('.')[0]}.{field}"
            if cells in boards:
                boards[shown.path]["on"] = cells
                boards[cells] |= {"style": "tiles", "shape": "tile"}
    for board, settings in wishes._boards:
        ghost = {"ghost": scene.value(settings["ghost"])} if "ghost" in settings else {}
        boards[targets.board_of(board).path] |= settings | ghost
    for shown in targets.boards:
        if boards[shown.path]["style"] == "tiles":
            boards[shown.path]["outline"] = _outline(shown)
    has_last = set()
    for mark in wishes._marks:
        shown = targets.board_of(mark.board)
        if mark.known or not shown.is_hidden:
            has_last |= {shown.path} if mark.kind == "last" else set()
            boards[shown.path]["marks"] += [_mark(mark, shown)] if mark.points else []
    for path, board in boards.items():
        points = [target.removeprefix(f"{path}@") for target in last if target.startswith(f"{path}@")]
        if points and path not in has_last:
            board["marks"].append({"kind": "last", "points": list(dict.fromkeys(points))})
    # Most board games keep no score, or none until the end.
    players = scene.source.players
    is_unscored = boards and not any(player.score for player in players)
    return {
        "hidden": targets.hidden + [f"players.{player.index}.score" for player in players if is_unscored],
        "boards": boards,
        "pieces": {_key(scene.value(value)): piece for value, piece in wishes._pieces},
        "trays": [
            {
                "player": player.index,
                "board": targets.board_of(board).path,
                "pieces": [
                    {"name": str(name), "squares": [[x, y] for x, y in squares]}
                    for name, squares in pieces.items()
                ],
            }
            for player, board, pieces in wishes._trays
        ],
    }


def _usual(shown: Shown) -> dict[str, Any]:
    if isinstance(shown.board, Grid):
        return {"style": "squares", "shape": "disc", "marks": []}
    shape = "bar" if shown.board.shape.pattern == "edges" else "stone"
    return {"style": "lines", "shape": shape, "marks": []}


def outline_of(board: Board[Any] | Grid[Any]) -> list[list[float]]:
    """The corners of one of its tiles."""
    return list(map(list, _SQUARE)) if isinstance(board, Grid) else outline(board.shape)


def _outline(shown: Shown) -> list[list[float]]:
    try:
        return outline_of(shown.board)
    except ShapeError as error:
        raise LookError(f"dress() cannot draw {shown.path} as tiles. {error}") from None


def _mark(mark: Mark, shown: Shown) -> dict[str, Any]:
    names = shown.names_of(mark.points)
    if None in names:
        stray = next(point for point in mark.points if shown.names_of([point]) == [None])
        raise LookError(f"dress() marks {stray!r}, which is no point of {shown.path}.")
    extras = {"colour": mark.colour, "text": mark.text}
    return {"kind": mark.kind, "points": names} | {key: value for key, value in extras.items() if value}


def _key(node: Any) -> str:
    """As the table finds it from a point's value."""
    if isinstance(node, dict) and "name" not in node and "fields" in node:
        return f"{node['type']}({_key(list(node['fields'].values()))})"
    if isinstance(node, dict):
        return str(node.get("name", node.get("type")))
    if isinstance(node, list):
        return ", ".join(map(_key, node))
    if isinstance(node, float) and node.is_integer():
        return str(int(node))
    return str(node).lower() if isinstance(node, bool) else str(node)
