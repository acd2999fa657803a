"""A user's bot as a `Mind`, which either executor can run."""

from __future__ import annotations

from typing import ClassVar

from feltwork.bots.minds import Mind
from feltwork.bots.own.api import Bot, Situation
from feltwork.bots.own.guide import Guide
from feltwork.engine.aside import in_words
from feltwork.engine.imagining import Imagination
from feltwork.model.bot_hints import BotHints
from feltwork.model.table import current


class OwnMind(Mind):
    kind: ClassVar[type[Bot]]
    """Set by a subclass for each bot, since compiled code keeps no class in a field."""
    guide: Guide

    def __init__(self, hints: BotHints) -> None:
        self.guide = Guide(hints)

    def best(
        self, imagination: Imagination, player: int, keys: list[int], amount: int, seconds: float, seed: int
    ) -> int:
        member = current().member_for(current().players[player])
        self.guide.begin(imagination, player, seed)
        move = self.kind().move(Situation(member, list(keys)))
        self.guide.end()
        self.errors, self.guide.errors = self.errors + self.guide.errors, 0
        if isinstance(move, int):
            return move
        return int(in_words().key_of(move))
