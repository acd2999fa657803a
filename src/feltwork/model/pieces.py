"""Small pieces: tallies, tokens and coins."""

from __future__ import annotations

from typing import Any

from feltwork.model.chance import Die
from feltwork.model.entity import Entity


class Tally(Entity):
    """A counter: a whole number between limits, such as life, money or fuel. A limit of None is no limit.

    >>> fuel = Tally(3, "fuel", maximum=5)
    >>> fuel.add(4), fuel.try_take(6), fuel.take(2)
    (5, False, 3)
    """

    value: int = 0
    minimum: int | None = 0
    maximum: int | None = None
    _start: int = 0

    def __init__(
        self,
        value: int = 0,
        name: str = "",
        *,
        minimum: int | None = 0,
        maximum: int | None = None,
        **fields: Any,
    ) -> None:
        super().__init__(name, **fields)
        self.minimum, self.maximum, self._start = minimum, maximum, value
        self.set(value)

    def __int__(self) -> int:
        return self.value

    def set(self, value: int) -> None:
        """Turn it to a value, which must be within the limits."""
        if not isinstance(value, int):
            raise TypeError(f"a tally's value is a whole number, not {value!r}")
        if self.minimum is not None and value < self.minimum:
            raise ValueError(f"{self} cannot be {value}: its minimum is {self.minimum}")
        if self.maximum is not None and value > self.maximum:
            raise ValueError(f"{self} cannot be {value}: its maximum is {self.maximum}")
        self.value = value

    def reset(self) -> None:
        """Go back to the value that it was made with."""
        self.set(self._start)

    def add(self, amount: int = 1) -> int:
        """Go up, or down if the amount is negative, stopping at a limit. Gives the new value."""
        value = self.value + amount
        if self.maximum is not None:
            value = min(value, self.maximum)
        if self.minimum is not None:
            value = max(value, self.minimum)
        self.set(value)
        return value

    def take(self, amount: int = 1) -> int:
        """Go down by the whole amount, or raise ValueError. Gives the new value."""
        if not self.try_take(amount):
            raise ValueError(
                f"cannot take {amount} from {self}: it is at {self.value}, and stops at {self.minimum}"
            )
        return self.value

    def try_take(self, amount: int = 1) -> bool:
        """Go down by the whole amount if there is enough, and say whether there was."""
        if amount < 0:
            raise ValueError(f"cannot take {amount} from {self}: use add()")
        if self.minimum is not None and self.value - amount < self.minimum:
            return False
        self.set(self.value - amount)
        return True

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.value}, {self.name!r})"


class Token(Entity):
    """A piece that lies on another entity, its `holder`, as one of that entity's components."""

    def move_to(self, place: Entity) -> None:
        """Put it on a card, a player, a zone or any other entity, taking it from where it lies."""
        place.attach(self)

    def remove(self) -> None:
        """Take it off whatever it lies on."""
        if self._holder is not None:
            self._holder.detach(self)


class Coin(Die[str]):
    """A die whose sides are "heads" and "tails"."""

    def __init__(self, name: str = "", **fields: Any) -> None:
        super().__init__(("heads", "tails"), name, **fields)

    @property
    def heads(self) -> bool:
        """Whether heads is up."""
        return self.value == "heads"

    def toss(self) -> str:
        """Toss the coin, and return the side that comes up."""
        return self.roll()

    def turn_over(self) -> None:
        """Turn the other side up."""
        self.turn_to("tails" if self.value == "heads" else "heads")
