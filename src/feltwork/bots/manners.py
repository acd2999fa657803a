"""The moves that people expect of a bot at any level: to pass, to agree, to give up."""

from __future__ import annotations

from feltwork.engine.position import Position
from feltwork.engine.prompts import RESIGN
from feltwork.model.bot_hints import BotHints, hints_classes
from feltwork.model.game import Game
from feltwork.model.table import current


def mannerly_move(position: Position, seat: int, seconds: float, may_resign: bool = True) -> str | None:
    """What the hints' `manners` want of a seat. They see the true game, so it must hide nothing."""
    manners, halt = hints_classes(position.rules)[0].manners, position._halt
    place = position._place_of(seat)
    if manners is BotHints.manners or place is None or halt.table.may_hide_things():
        return None
    index = halt.prompts[place].question.player.index

    def ask(game: Game) -> str | None:
        return manners(game, current().players[index], seconds)

    move = position.inspect(ask)
    return move if move in halt.prompts[place].moves or (may_resign and move == RESIGN) else None
