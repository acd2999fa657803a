"""Loosening the rules as far as a real record needs: players repeat positions that a superko rule forbids."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterable
from typing import Any

from feltwork import RecordError, Shape, Transcript
from feltwork.games.go.chains import ChainedStones
from feltwork.games.go.openings import Change, Edit, changes
from feltwork.games.go.rules import Go


def relaxed(
    transcript: Transcript, shape: Shape, edits: Iterable[Edit], forced: Container[int]
) -> dict[str, Any]:
    """The options to change. It stops at a move that no rules allow, for the replay to report."""
    board, points = ChainedStones(shape, Go.colours), {point.name: point for point in shape.points}
    options, looser = transcript.options, dict[str, Any]()
    ko, met = options.get("ko", Go.ko), set[tuple[int, int]]()
    due: defaultdict[int, list[Change]] = defaultdict(list)
    for change in changes(list(edits), shape, len(Go.colours)):
        due[change.move].append(change)
    for count, (text, seat, label) in enumerate(transcript.moves):
        for number, stone in (cell for change in due[count] for cell in change.cells):
            board[shape.points[number]] = stone
            board._forget()
            met.clear()
        if text == "pass":
            board.start_move(None)
            continue
        point, stone = points[text], 1 << (seat or 0)
        if board[point]:
            break
        if board.is_suicide(point, stone) and not options.get("suicide"):
            # Some rules allow it for several stones, so only a file that names others is at fault.
            if "suicide" in options or board.size_after(point, stone) == 1:
                break
            looser["suicide"] = True
        key = board._key_after(point, stone)
        situation = (key, stone if ko == "situational" else 0)
        if board._undoes_last_move(key):
            if count not in forced and board.would_capture(point, stone):
                raise RecordError(f"{label}: the ko rule forbids taking back at once.")
            looser["ko"] = "none"
        elif situation in met:
            looser.setdefault("ko", "simple")
        met.add(situation)
        board.start_move(point)
        board.play(point, stone)
        board.smother([point])
    return looser
