"""`Rule`: a rule as an entity, which play can push, carry about and take away."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar, cast

from feltwork.model.entity import Entity
from feltwork.model.table import current

if TYPE_CHECKING:
    from feltwork.model.game import Game
    from feltwork.model.rules.stack import RuleStack

G = TypeVar("G", bound="Game")


class Aim(NamedTuple):
    """Which rules are meant: those of one name or class, or else all that belong to one entity."""

    name: str = ""
    entity: Entity | None = None


def aim_at(target: Any) -> Aim:
    if isinstance(target, Entity):
        return Aim("", target)
    if not isinstance(target, str) and not hasattr(target, "__name__"):
        raise TypeError(f"name a rule as in self.draw, with no brackets: {target!r} is no rule")
    return Aim(target if isinstance(target, str) else target.__name__, None)


def hits(aim: Aim, name: str, source: Entity) -> bool:
    """Whether an aim covers the rule of this name that belongs to `source`."""
    if aim.entity is not None:
        return aim.entity is source
    return aim.name == name or (
        isinstance(source, Rule) and source.name == name and aim.name in source._kinds
    )


class Rule(Entity, Generic[G]):
    """A rule that play can push on the stack. Give it fields, a `condition` and an `effect`.

    It may also, or only, have methods that answer other rules while it is on the stack.
    """

    name: str = ""
    """By default, the name of its class."""
    lasting: bool = False
    """Whether it stays on the stack once it has fired."""
    event: Rule[Any] | None = None
    """The rule on the stack that it is answering, while it does."""

    _in_force: bool = False
    _acts: bool = False
    _moment: str = ""
    """How it answers its target. Empty if it has none, and so waits to be resolved."""
    _target: Aim = Aim()
    _until: str = ""
    _pusher: str = ""
    _kinds: ClassVar[tuple[str, ...]] = ("Rule",)
    """The names of its class and of that class's bases."""
    _has_effect: ClassVar[bool] = False
    _responds: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._kinds = tuple(base.__name__ for base in cls.__mro__ if issubclass(base, Rule))
        cls._has_effect = cls.effect is not Rule.effect

    def __init__(self, name: str = "", **fields: Any) -> None:
        super().__init__(name or self._kinds[0], **fields)
        self._acts = self._has_effect
        for field, _ in fields.items():
            self._acts |= field == "effect"

    def _start_afresh(self) -> None:
        self._in_force = False

    def condition(self) -> bool:
        """Whether it can fire now. Until it can, it waits. Asking must change nothing."""
        return True

    def effect(self) -> bool | None:
        """What it does. Return False to say that it failed."""
        return None

    @property
    def game(self) -> G:
        """The game that is being played."""
        return cast(G, current().game)

    @property
    def rules(self) -> RuleStack:
        """The table's stack."""
        return current().stack
