"""The settings of a tree search: what they mean, and how a bot's name or a game's hints change them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple

from feltwork.errors import FeltworkError, suggestion


class BotError(FeltworkError):
    """A bot's name is unknown, or what follows its colon does not fit."""


class Style(NamedTuple):
    """All are numbers. For a technique, 0 turns it off."""

    exploration: float = 0.8
    """The weight of doubt against payoff: UCB1's constant or, with priors or RAVE, PUCT's."""
    caution: float = 0.1
    """With priors or RAVE, an untried move is taken to be this much worse than its node's mean."""
    rave: float = 0.0
    """The visits at which a move's own payoff counts as much as its payoff when played later."""
    priors: float = 1.0
    """What the hints' priors are multiplied by."""
    prune: float = 0.0
    """Moves whose prior is this far below the best are never tried."""
    playouts: float = 1.0
    """Whether the hints play and settle the playouts."""
    expand: float = 1.0
    """How often a move is visited before the tree grows past it."""
    solver: float = 1.0
    """Whether wins, draws and losses are proven."""


_MOST = 1_000_000


def styled(style: Style, settings: Mapping[str, float]) -> Style:
    for name, value in settings.items():
        if name not in Style._fields:
            known = [*Style._fields, "threads"]
            raise BotError(
                f"mcts has no setting {name!r}.{suggestion(name, known)} It has: {', '.join(known)}."
            )
        if not isinstance(value, int | float) or not math.isfinite(value) or not 0 <= value <= _MOST:
            raise BotError(f"The setting {name} is a number from 0 to {_MOST:,}, not {value!r}.")
    return style._replace(**{name: float(value) for name, value in settings.items()})
