"""Playouts that follow a game's hints, or keep their moves for RAVE."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from feltwork.bots.styles import Style
from feltwork.bots.tree import slot_of
from feltwork.model.bot_hints import BotHints
from feltwork.model.drawing import PASSED, draw
from feltwork.model.host import Host
from feltwork.model.moves import move_key
from feltwork.model.players import Player
from feltwork.model.table import current


def needs_roller(style: Style, hints: BotHints) -> bool:
    return bool(style.rave or (style.playouts and type(hints).playout is not BotHints.playout))


class Roller(Host):
    guiding = True
    hints: BotHints
    style: Style
    moves: list[int]
    """Those of this playout, each as a slot and six bits for the player. Passes are left out."""

    def __init__(self, hints: BotHints) -> None:
        super().__init__()
        self.hints, self.style, self.moves = hints, Style(), []

    def start(self, style: Style) -> bool:
        """Be ready for a new search. Returns whether that has any use for this host."""
        self.style = style
        return needs_roller(style, self.hints)

    def shortcut(
        self, player: Player, options: Any, legal: Callable[[Any], bool] | None, may_pass: bool
    ) -> int:
        def is_legal(place: int) -> bool:
            if place == PASSED:
                return may_pass
            return 0 <= place < len(options) and (legal is None or bool(legal(options[place])))

        place = self.hints.playout(current().game, player, options, is_legal) if self.style.playouts else None
        if place is None or (place == PASSED and not may_pass):
            place = draw(self, 1 << player.index, options, legal, may_pass)
        if self.style.rave and place >= 0:
            self.moves.append(slot_of(move_key(options[place], 1 << player.index)) << 6 | player.index)
        return place
