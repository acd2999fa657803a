"""`RuleStack`: pushing, removing, suspending and resolving rules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, ClassVar, TypeVar

from feltwork.errors import suggestion
from feltwork.model.host import Notebook
from feltwork.model.rules.hooks import AFTER, BEFORE, INSTEAD
from feltwork.model.rules.pushed import Aim, Rule, aim_at, hits
from feltwork.model.rules.resolving import TURN, Resolver
from feltwork.model.rules.tracing import CANCELLED, EndlessChain
from feltwork.model.table import current

R = TypeVar("R", bound=Rule[Any])

LONGEST_RUN = 10_000
"""How many rules `resolve` fires without a decision before it calls the chain endless."""


class RuleStack(Resolver):
    """The rules that play has pushed, oldest first. A game has one as `self.rules`.

    With no game, make your own: the one that was last made or used is the table's.
    """

    _names: tuple[str, ...] = ()
    """Those of the game's rules, as far as set-up can tell."""
    _pushed: tuple[str, ...] = ()
    """Those of the rules that have been pushed so far."""
    _contents: ClassVar[tuple[str, ...]] = ("entries",)
    _starts_empty: ClassVar[bool] = True

    def __init__(self, name: str = "rules") -> None:
        super().__init__(name)
        table = current()
        table.stack = self
        if isinstance(table.host, Notebook):
            table.host.lines.clear()

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, index: int) -> Rule[Any]:
        return self.entries[index]

    def __iter__(self) -> Iterator[Rule[Any]]:
        yield from self.entries

    @property
    def trace(self) -> str:
        """With no game, what has fired and why. In a game, ask the match."""
        host = current().host
        return "\n".join(host.lines) if isinstance(host, Notebook) else ""

    def push(
        self, rule: R, *, before: Any = None, instead: Any = None, after: Any = None, until: Any = None
    ) -> R:
        """Put a rule on the stack, to wait for `resolve` or to answer a target.

        A target is a `@rule` method, a class of `Rule`, a rule's name or one rule on the stack.
        With `until`, a method, class or name, the rule is removed once that has fired; with the
        game's `turn`, once the turn is over.
        """
        if (before is not None) + (instead is not None) + (after is not None) > 1:
            raise ValueError("give only one of before, instead and after")
        if isinstance(until, Rule):
            raise TypeError("until takes a method, a class or a name, not one rule on the stack")
        self._push(rule, "" if until is None else self._aim(until, TURN).name)
        self._answer(rule, BEFORE, before)
        self._answer(rule, INSTEAD, instead)
        self._answer(rule, AFTER, after)
        return rule

    def remove(self, target: Any) -> bool:
        """Take a rule off the stack, or all of a class or name. Gives whether there was any."""
        aim = self._aim(target)
        found = [entry for entry in self.entries if hits(aim, entry.name, entry)]
        for entry in found:
            self._dismiss(entry)
        return len(found) > 0

    def replace(self, old: Any, new: R) -> R:
        """Put a rule in the place of one on the stack; or push it to fire instead of a kind of rule."""
        if not isinstance(old, Rule):
            return self.push(new, instead=old)
        if not old._in_force:
            raise ValueError(f"{old} is not on the stack")
        self._push(new, old._until)
        new._moment, new._target = old._moment, old._target
        self.entries = _moved_before(self.entries, new, old)
        self._listeners = _moved_before(self._listeners, new, old)
        self._dismiss(old)
        return new

    def suspend(self, target: Any, *, once: bool = False) -> None:
        """Make a rule fail until `resume`, or only the next time. Given a card, silence all its rules."""
        self._suspensions += ((self._aim(target), once),)

    def resume(self, target: Any) -> None:
        """Undo `suspend`."""
        name, entity = self._aim(target)
        self._suspensions = tuple(
            (aim, once) for aim, once in self._suspensions if aim.name != name or aim.entity is not entity
        )

    def cancel(self) -> None:
        """From a response that runs before a rule: that rule does not take effect, and fails."""
        for depth in reversed(range(len(self._chain))):
            if self._chain[depth].phase in (BEFORE, CANCELLED):
                self._enter_phase(depth, CANCELLED)
                return
        raise RuntimeError("only a response that runs before a rule can cancel it")

    def resolve(self, *, once: bool = False) -> int:
        """Fire the newest waiting rule whose condition holds, until there is none. Gives how many fired.

        With `once`, stop after the first, so that players can answer the next.
        """
        return self._resolve(False, once)

    def _aim(self, target: Any, also: str = "") -> Aim:
        """In a game, a name that no rule has is a slip, which would otherwise do nothing in silence."""
        aim = aim_at(target)
        unknown = self._names and aim.name not in ("", also) and aim.name not in self._names
        if unknown and not isinstance(target, type) and aim.name not in self._pushed:
            raise ValueError(
                f"no rule is called {aim.name!r}: mark the method @rule, or name a class of Rule."
                f"{suggestion(aim.name, self._names)}"
            )
        return aim

    def _answer(self, rule: Rule[Any], moment: str, target: Any) -> None:
        if target is not None:
            rule._moment, rule._target = moment, self._aim(target)

    def _push(self, rule: Rule[Any], until: str) -> None:
        if not isinstance(rule, Rule):
            raise TypeError("push takes an instance of a subclass of Rule")
        if rule._in_force:
            raise ValueError(f"{rule} is already on the stack")
        rule._moment, rule._target, rule._until = "", Aim(), until
        rule._pusher = self._chain[-1].name if self._chain else ""
        current().stack = self
        if rule.name not in self._pushed:
            self._pushed += (rule.name,)
        self._enlist(rule)

    def _resolve(self, until_a_decision: bool, once: bool = False) -> int:
        table = current()
        table.stack = self
        fired, rounds = 0, table.rounds
        run: list[str] = []
        while (entry := self._ready()) is not None:
            if len(run) == LONGEST_RUN:
                raise EndlessChain(run)
            run.append(entry.name)
            self._fire(entry)
            fired += 1
            if once:
                break
            if table.rounds != rounds:
                if until_a_decision:
                    break
                rounds = table.rounds
                run.clear()
        return fired

    def _ready(self) -> Rule[Any] | None:
        for entry in reversed(self.entries):
            waiting = entry._acts and not entry._moment and self._may_respond(entry.name, entry, True)
            if waiting and entry.condition():
                found: Rule[Any] = entry
                return found
        return None


def _moved_before(items: tuple[Any, ...], moved: Any, anchor: Any) -> tuple[Any, ...]:
    others = [item for item in items if item is not moved]
    others.insert(others.index(anchor), moved)
    return tuple(others)


# So that components can be attached at a prompt before anyone has made a stack.
RuleStack()
