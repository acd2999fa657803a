"""The types guessed for containers and variables whose first value does not show them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from feltwork.native.problems import Unsupported
from feltwork.native.types import Origin, Type, components, origin_of, with_parts

_MOST_PARTS = 64


class Guesses(dict[Origin, Type]):
    """They only ever widen, and outlive each pass over the program."""

    def __init__(self, declared: Callable[[object], Iterable[Type]]) -> None:
        self.declared = declared
        """The types that annotations give a live container, in any of the fields that hold it."""
        self._homes: dict[int, tuple[Origin, object]] = {}

    def revise(self, origin: Origin, type_: Type) -> None:
        """Change a guess, and with it the other guesses that contain it."""

        if any(islice(components(type_), _MOST_PARTS, None)):
            raise Unsupported("a type here keeps growing, as if it held itself", "use a class for what nests")

        def updated(part: Type) -> Type:
            return type_ if origin_of(part) == origin else with_parts(part, updated)

        if origin_of(type_) == origin:
            self.update({other: updated(guessed) for other, guessed in self.items()})
        self[origin] = type_

    def home_of(self, containers: Sequence[object], origin: Origin) -> Origin:
        """The origin for some live containers. One that lies in two fields has one guess for both."""
        home = next((self._homes[id(each)][0] for each in containers if id(each) in self._homes), origin)
        for each in containers:
            self._homes.setdefault(id(each), (home, each))
        return home
