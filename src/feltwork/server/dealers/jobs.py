"""Inside a dealer: what it does for every table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson

from feltwork.engine.position import Position
from feltwork.model.bot_hints import hints_classes
from feltwork.model.game import Game
from feltwork.model.table import EVERYONE
from feltwork.server.dealers.lines import Line, Setup, Standing, digest_after
from feltwork.server.dealers.pictures import pictured_view_and_look
from feltwork.server.dealers.positions import SHELF, reach, standing_of
from feltwork.server.dealers.rulebooks import new_setup, rules_for
from feltwork.server.refusals import Refusal

NO_LOG = 2**62
"""As the size of the log that a viewer has: more than there is."""

Viewer = tuple[int | None, int]
"""A seat, or None for spectators, and the size of the log that it has been shown."""

_REVEALING = ("card", "secret", "shuffle", "chance", "departure")


class Played(NamedTuple):
    text: str
    """The move as the game spells it."""
    standing: Standing
    is_final: bool
    """Whether it may have told anyone anything, so that it cannot be taken back."""
    pictures: dict[Viewer, Picture]


class Picture(NamedTuple):
    """What one seat may know of a position."""

    view: bytes
    """JSON, without the log."""
    look: bytes
    log: list[dict[str, object]]
    log_size: int
    """Where the next picture's log should start. It counts secrets, so it never leaves the server."""


def set_up(game: str, options: dict[str, Any], bots: Sequence[str]) -> Setup:
    """For a new table, whose options may differ by default from those of a playtest."""
    setup = new_setup(game, table_defaults(game, options) | options)
    check_bots(setup, bots)
    return setup


def table_defaults(game: str, options: dict[str, Any]) -> dict[str, Any]:
    return dict(getattr(rules_for(game, options), "table_options", {}))


def bots_of(rules: type[Game]) -> list[str]:
    """Those that a visitor may seat. Other names could be a file or a command."""
    return [f"level:{number + 1}" for number in range(len(hints_classes(rules)[0].levels))]


def check_bots(setup: Setup, bots: Sequence[str]) -> None:
    known = bots_of(rules_for(setup.game, setup.options))
    for bot in bots:
        if bot not in known:
            raise Refusal("invalid", f"There is no bot {bot[:100]!r}. This game has: {', '.join(known)}.")


def play(line: Line, seat: int, move: str, viewers: Sequence[Viewer] = ()) -> Played:
    """It draws the new position too, which spares its watchers a second job."""
    before, digest = reach(line)
    after, text = before._play(seat, move)
    standing = standing_of(after)
    SHELF.keep(line.key, digest_after(digest, (seat, text)), after)
    is_final = (
        before._halt.table.hides_boards
        or len(before._halt.prompts) > 1
        or any(
            entry.kind in _REVEALING or (entry.kind == "move" and entry.audience != EVERYONE)
            for entry in after._log.entries(before._log.size)
        )
    )
    try:
        drawn = dict(zip(viewers, pictures(after, viewers), strict=True))
    except Exception:
        # The move stands. The fault is met again, and told, when the position is shown.
        drawn = {}
    return Played(text, standing, is_final, drawn)


def pictures(position: Position, viewers: Sequence[Viewer]) -> list[Picture]:
    return [picture(position, seat, since) for seat, since in viewers]


def picture(position: Position, seat: int | None, since: int = 0) -> Picture:
    view, look = pictured_view_and_look(position, seat, since)
    log = view.pop("log")
    return Picture(encoded(view), encoded(look), log, position._log.size)


def encoded(data: object) -> bytes:
    try:
        return orjson.dumps(data)
    except orjson.JSONEncodeError:
        # It refuses numbers of over 64 bits, and halves of surrogate pairs.
        import json

        return json.dumps(data, separators=(",", ":")).encode()
