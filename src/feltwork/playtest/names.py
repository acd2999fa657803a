"""The names behind the numbers that compiled code counts by."""

from __future__ import annotations

import enum
import sys
from functools import cached_property

from feltwork.bots.vocabulary import Vocabulary
from feltwork.engine.configuration import Configuration
from feltwork.model.cards import PRINT_BITS, Card
from feltwork.model.game import Game
from feltwork.model.keys import text_key


class Names:
    def __init__(self, configuration: Configuration) -> None:
        self._configuration = configuration
        self.designs: dict[int, Card] = {}
        """One card of each, by rank."""
        for card in configuration.template.cards:
            self.designs.setdefault(card._face >> PRINT_BITS, card)

    def card(self, rank: int) -> str:
        """A design's name, with a number if another has the same."""
        name = str(self.designs[rank])
        namesakes = self._namesakes[name]
        return name if len(namesakes) == 1 else f"{name} ({namesakes.index(rank) + 1})"

    @cached_property
    def _namesakes(self) -> dict[str, list[int]]:
        ranks: dict[str, list[int]] = {}
        for rank, card in self.designs.items():
            ranks.setdefault(str(card), []).append(rank)
        return ranks

    @cached_property
    def classes(self) -> list[type]:
        """Those that are defined beside the game's own, and its players' and cards'."""
        table = self._configuration.template
        laid_out = dict.fromkeys(map(type, (table.game, *table.players, *table.cards)))
        modules = dict.fromkeys(base.__module__ for cls in laid_out for base in cls.__mro__)
        ours = [
            name
            for name in modules
            if name != "builtins" and not name.startswith(("feltwork.model", "typing"))
        ]
        members = [
            member for name in ours for member in getattr(sys.modules.get(name), "__dict__", {}).values()
        ]
        beside = [cls for cls in members if isinstance(cls, type) and cls.__module__ in ours]
        return [*laid_out, *(cls for cls in beside if not issubclass(cls, Game))]

    @cached_property
    def enumerations(self) -> list[type[enum.Enum]]:
        return [cls for cls in dict.fromkeys(self.classes) if issubclass(cls, enum.Enum)]

    def word(self, key: int) -> str | None:
        """A string, or the name of an entity or of an enum's member, by its key."""
        return self._words.get(key)

    @cached_property
    def _words(self) -> dict[int, str]:
        vocabulary = Vocabulary(self._configuration)
        names = (vocabulary.things, vocabulary.cards, vocabulary.strings)
        words = {text_key(word): word for each in names for word in each.spellings.values()}
        words |= {text_key(cls.__name__): cls.__name__ for cls in self.classes}
        members = [name for cls in self.enumerations for name in cls.__members__]
        return words | {text_key(name): name.lower().replace("_", " ") for name in members}
