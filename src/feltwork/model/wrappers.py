"""What happens when a class mixes a wrapper, such as one that adds teams, with a game."""

from __future__ import annotations

from types import FunctionType
from typing import TYPE_CHECKING

from feltwork.model.fields import instance_fields
from feltwork.model.options import OptionError
from feltwork.model.shadowing import assigned_to_self

if TYPE_CHECKING:
    from feltwork.model.game import Game


def mix_in(cls: type[Game], root: type[Game]) -> None:
    """Refuse a clash of names. A class that has its game as a base has no option to choose one."""
    bases = [base for base in cls.__bases__ if issubclass(base, root) and base is not root]
    wrappers, games = [base for base in bases if base.wraps], [base for base in bases if not base.wraps]
    for wrapper in wrappers:
        for game in games:
            if clashes := sorted(_names_in(game, wrapper) & set(wrapper._options)):
                raise OptionError(
                    f"{wrapper.__name__} has an option {clashes[0]}, and {game.__name__} uses that name too. "
                    f"Rename it in {game.__name__}."
                )
    if wrappers and games and not cls._parts:
        cls._options.pop(wrappers[0].wraps, None)
        cls.wraps = ""


def _names_in(game: type, wrapper: type) -> set[str]:
    if issubclass(game, wrapper):
        return set()
    own = [vars(base) for base in game.__mro__ if base not in wrapper.__mro__]
    methods = [member for members in own for member in members.values() if isinstance(member, FunctionType)]
    return set(instance_fields(game)).union(*own, *map(assigned_to_self, methods))
