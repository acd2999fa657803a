"""Playouts that are better than random: by a game's hints, or by which moves have paid before (MAST)."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from feltwork.bots.styles import Style
from feltwork.bots.tree import SLOTS, slot_of
from feltwork.model.bot_hints import BotHints
from feltwork.model.drawing import PASSED, UNABLE, draw
from feltwork.model.host import Host
from feltwork.model.keys import PASS
from feltwork.model.moves import move_key
from feltwork.model.players import Player
from feltwork.model.table import current


def needs_roller(style: Style, hints: BotHints) -> bool:
    return bool(style.rave or style.mast or (style.playouts and type(hints).playout is not BotHints.playout))


class Roller(Host):
    guiding = True
    hints: BotHints
    style: Style
    moves: list[int]
    """Those of this playout, each as a slot and six bits for the player. Only MAST counts passes."""
    gains: list[float]
    counts: list[float]
    """For each move, its payoffs and playouts in this search. It starts as one win, so that it is tried."""

    def __init__(self, hints: BotHints) -> None:
        super().__init__()
        self.hints, self.style, self.moves, self.gains, self.counts = hints, Style(), [], [], []

    def start(self, style: Style) -> bool:
        """Be ready for a new search. Returns whether that has any use for this host."""
        self.style = style
        if style.mast:
            self.gains[:] = self.counts[:] = [1.0] * (2 * SLOTS)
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
            place, best = UNABLE, -1.0
            for _ in range(max(1, int(self.style.mast))):
                drawn = draw(self, 1 << player.index, options, legal, may_pass)
                if drawn == UNABLE or not self.style.mast:
                    place = drawn
                    break
                entry = _entry(self._move(player, options, drawn))
                if (mean := self.gains[entry] / self.counts[entry]) > best:
                    place, best = drawn, mean
        if (self.style.rave and place >= 0) or (self.style.mast and place != UNABLE):
            self.moves.append(self._move(player, options, place))
        return place

    def _move(self, player: Player, options: Any, place: int) -> int:
        return (
            slot_of(PASS if place == PASSED else move_key(options[place], 1 << player.index)) << 6
            | player.index
        )

    def learn(self, payoffs: list[float]) -> None:
        if self.style.mast:
            players = current().players
            for move in self.moves:
                self.gains[_entry(move)] += payoffs[players[move & 63].seat]
                self.counts[_entry(move)] += 1


def _entry(move: int) -> int:
    """Two players have a table each. More share them, at an offset."""
    slot, player = move >> 6, move & 63
    return (slot + 1021 * (player >> 1)) % SLOTS * 2 + (player & 1)
