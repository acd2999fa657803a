"""Examined games' counts outside compiled code: adding them up, looking them up and storing them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from feltwork.engine.examining.counts import NO_EXAMPLE, Topic

Key = tuple[int, int, int]


@dataclass(frozen=True)
class Census:
    """Sums are exact, so a series comes to the same however it is cut up."""

    totals: dict[Key, int] = field(default_factory=dict)
    examples: dict[Key, int] = field(default_factory=dict)
    """The number of the first game that shows a count."""

    @classmethod
    def of(cls, flat: Sequence[int]) -> Census:
        """From what `flat` or `Counts.take` gives."""
        census = cls()
        for start in range(0, len(flat), 5):
            topic, first, second, total, example = flat[start : start + 5]
            if total:
                census.totals[topic, first, second] = total
            if example != NO_EXAMPLE:
                census.examples[topic, first, second] = example
        return census

    def flat(self) -> list[int]:
        keys = sorted({*self.totals, *self.examples})
        return [
            n for key in keys for n in (*key, self.totals.get(key, 0), self.examples.get(key, NO_EXAMPLE))
        ]

    def __add__(self, other: Census) -> Census:
        if not other.totals or not self.totals:
            return self if self.totals else other
        totals, examples = dict(self.totals), dict(self.examples)
        for key, total in other.totals.items():
            if summed := totals.pop(key, 0) + total:
                totals[key] = summed
        for key, example in other.examples.items():
            examples[key] = min(example, examples.get(key, example))
        return Census(totals, examples)

    def total(self, topic: Topic, first: int = 0, second: int = 0) -> int:
        return self.totals.get((topic, first, second), 0)

    def example(self, topic: Topic, first: int = 0, second: int = 0) -> int | None:
        return self.examples.get((topic, first, second))

    def of_topic(self, topic: Topic) -> dict[tuple[int, int], int]:
        """The totals by their two subjects, in order."""
        return {key[1:]: total for key, total in sorted(self.totals.items()) if key[0] == topic}
