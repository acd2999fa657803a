"""The types guessed for containers and variables whose first value does not show them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import islice

from feltwork.native.lattice import join
from feltwork.native.problems import Unsupported
from feltwork.native.types import List, Object, Origin, Type, components, origin_of, with_parts

_MOST_PARTS = 64


class Guesses(dict[Origin, Type]):
    """They only ever widen, and outlive each pass over the program."""

    def __init__(self, declared: Callable[[object], Iterable[Type]], reconsider: Callable[[], None]) -> None:
        """`declared` gives the types that annotations give a live container. See `World.reconsider`."""
        self._declared, self._reconsider = declared, reconsider
        self.shared: set[int] = set()
        """The ids of the live containers that are held in more than one place."""
        self._seen: dict[Origin, Type] = {}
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
        homes = dict.fromkeys(self._homes[id(each)][0] for each in containers if id(each) in self._homes)
        home = next(iter(homes), origin)
        if len(homes) > 1:
            # Fields that were guessed apart turn out to hold containers of one type.
            self._homes.update(
                {key: (home, each) for key, (old, each) in self._homes.items() if old in homes}
            )
            self._reconsider()
        for each in containers:
            self._homes.setdefault(id(each), (home, each))
        return home

    def reconciled(self, containers: Sequence[object], seen: List | Object) -> Type:
        """The type for some live containers, given what is seen in them. Their other holders may say more."""
        origin, shared = seen.origin, [each for each in containers if id(each) in self.shared]
        if origin is None or not shared:
            return seen
        earlier = self._seen.get(origin)
        for other in filter(None, [earlier, *(each for one in shared for each in self._declared(one))]):
            if isinstance(common := join(seen, other), List | Object):
                seen = replace(common, origin=origin)
        self._seen[origin] = seen
        if earlier not in (None, seen):
            self.revise(origin, seen)
            self._reconsider()
        return seen
