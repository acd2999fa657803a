"""Making drivers: the objects, outside a game's state, whose methods a runner's machines call."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from feltwork.bots.arena import RANDOM, Arena, Brain
from feltwork.bots.priorities import Priorities
from feltwork.bots.priority_files import resolve
from feltwork.bots.specs import Bot
from feltwork.bots.styles import BotError, Style, styled
from feltwork.engine.configuration import Configuration
from feltwork.engine.examining.examiner import Examination, Examiner
from feltwork.engine.imagining import why_unimaginable
from feltwork.engine.playouts import Perft, Playouts, Recording
from feltwork.engine.prompts import running
from feltwork.errors import FeltworkError
from feltwork.model.bot_hints import BotHints, hints_classes, hints_for

Purpose = Literal["results", "moves", "advice", "perft"]
"""Only what a purpose needs is compiled: games' results, their moves too, single moves, or counts."""

_UNTHINKING: dict[Purpose, type] = {"results": Playouts, "moves": Recording, "perft": Perft}


class Drivers:
    """Makes a driver for each machine. It raises at once if the bots cannot play the game."""

    def __init__(
        self,
        configuration: Configuration,
        bots: Sequence[Bot],
        brains: list[Brain],
        purpose: Purpose,
        examination: Examination | None,
    ) -> None:
        self.configuration, self._bots, self._brains = configuration, bots, brains
        self._is_advising, self._examination = purpose == "advice", examination
        thinks = self._is_advising or any(brain.kind != RANDOM for brain in brains)
        self.kind: type = Arena if thinks else _UNTHINKING[purpose]
        self.imagines = any(brain.imagines for brain in brains)
        self._lists = _resolved(bots, configuration)
        if self.imagines and (reason := why_unimaginable(configuration.template)):
            raise FeltworkError(reason)
        # A fault in the hints is the author's to hear of now, and no reason to try the interpreter.
        self._unused = [self._new()] if self.imagines else []

    def make(self) -> object:
        """One that nobody else has. Any thread may ask."""
        try:
            return self._unused.pop()
        except IndexError:
            return self._new()

    def _new(self) -> object:
        if self.kind is Arena:
            return self._arena()
        return Playouts(self._examiner()) if self.kind is Playouts else self.kind()

    def _examiner(self) -> Examiner | None:
        if self._examination is None:
            return None
        random_seats = sum((brain.kind == RANDOM) << seat for seat, brain in enumerate(self._brains))
        return Examiner(self._examination, self.configuration.template, random_seats if self._brains else -1)

    def _arena(self) -> Arena:
        configuration, bots = self.configuration, self._bots
        examiner, table, hints = self._examiner(), configuration.bare, BotHints()
        if self.imagines:
            with running(table, None):
                hints = hints_for(table.game)
        own = len(configuration.rules._strategies)
        for bot in bots:
            if bot.brain.kind >= own and type(hints) is not hints_classes(configuration.rules)[0]:
                raise BotError(f"The bot {bot.name} does not suit this variant, or these options.")
        usual = styled(Style(), hints.search)
        styles = [styled(usual, dict(bot.settings)) for bot in bots]
        minds = [bot.mind(configuration, hints) if bot.mind and not bot.outsider else None for bot in bots]
        return Arena(self._brains, self._lists, self._is_advising, hints, styles, minds, examiner)


def _resolved(bots: Sequence[Bot], configuration: Configuration) -> list[Priorities | None]:
    """Each seat's priority list, if it has one."""
    files = [bot.file for bot in bots if bot.file is not None]
    if not files:
        return [None] * len(bots)
    lists = resolve(files, configuration)
    return [None if bot.file is None else lists[bot.file] for bot in bots]
