"""From the keys of a decision's moves to action numbers. Either executor runs this code."""

from __future__ import annotations

from feltwork.model.bits import scramble

LEFT_OUT = -1


class Numbering:
    """A foreseen key has its own number. Another takes a spare one or, failing that, one that is idle.

    The answer follows from the keys alone, which the player can see, so it tells them nothing more.
    """

    known: dict[int, int]
    count: int
    spares: int
    """How many of the last numbers belong to no key."""
    taken: list[int]
    """For each number, the last decision that used it."""
    decision: int = 0

    def __init__(self, known: dict[int, int], count: int, spares: int) -> None:
        self.known, self.count, self.spares, self.taken = known, count, spares, [0] * count

    def number(self, keys: list[int], actions: list[int]) -> None:
        """Fill `actions` with a distinct number for each key, or `LEFT_OUT` once none is free."""
        self.decision += 1
        taken, decision, missing = self.taken, self.decision, False
        actions.clear()
        for key in keys:
            action = self.known.get(key, LEFT_OUT)
            if action == LEFT_OUT or taken[action] == decision:
                action, missing = LEFT_OUT, True
            else:
                taken[action] = decision
            actions.append(action)
        if missing:
            self._lend(keys, actions)

    def _lend(self, keys: list[int], actions: list[int]) -> None:
        taken, first = self.taken, self.count - self.spares
        free, idle = self.spares, first - 1
        for place, key in enumerate(keys):
            if actions[place] != LEFT_OUT:
                continue
            if free:
                # Starting from a hash gives a key the same number each time, unless two meet.
                spare = scramble(key) % self.spares
                while taken[first + spare] == self.decision:
                    spare = (spare + 1) % self.spares
                actions[place], free = first + spare, free - 1
            else:
                while idle >= 0 and taken[idle] == self.decision:
                    idle -= 1
                if idle < 0:
                    return
                actions[place] = idle
            taken[actions[place]] = self.decision
