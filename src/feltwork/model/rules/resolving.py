"""How one rule resolves: who may answer it, and in what order."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from feltwork.model.entity import Entity
from feltwork.model.reflection import inlined, known
from feltwork.model.rules import tracing
from feltwork.model.rules.hooks import AFTER, BEFORE, ENTRY, INSTEAD, WOULD_REPLACE, hook_name, is_installed
from feltwork.model.rules.pushed import Aim, Rule, hits
from feltwork.model.rules.tracing import ACTING, CANCELLED, EndlessChain, Link
from feltwork.model.table import current

DEEPEST_CHAIN = 64
TURN = "turn"


def succeeded(outcome: object) -> bool:
    if outcome is None:
        return True
    if not isinstance(outcome, bool):
        raise TypeError("a rule returns True, False or nothing. To give a value, make it a @query")
    return outcome


def _is_heeded(listener: Entity, moment: str) -> bool:
    return listener._in_force or (moment == AFTER and not isinstance(listener, Rule))


class Resolver(Entity):
    """The inner workings of a `RuleStack`."""

    entries: tuple[Rule[Any], ...] = ()
    _listeners: tuple[Entity, ...] = ()
    """Whatever in force may answer a rule, oldest first. A tuple, since answers change it."""
    _turnover: int = 0
    """How often that has changed."""
    _suspensions: tuple[tuple[Aim, bool], ...] = ()
    """What is suspended, and whether only once."""
    _chain: list[Link]
    """The rules that are resolving, outermost first."""

    def _happen(
        self,
        name: str,
        source: Entity,
        arguments: tuple[Any, ...],
        effect: Callable[[], bool],
        target: str,
        given: tuple[Any, ...],
        ordered_by: Callable[..., Any] | None = None,
    ) -> bool:
        """Make a rule take effect, with all that answers it. Gives whether it succeeded.

        Methods know it as `target`, and their hooks are passed `given`.
        """
        depth = len(self._chain)
        if current().host.tracing:
            tracing.fired(self._chain, name, source, arguments)
        if not self._open(name, source):
            return tracing.ended(depth, name, False, "is suspended")
        try:
            if ordered_by is not None and (first := self._chosen(target, given, ordered_by)) is not None:
                outcome = self._answered(INSTEAD, target, given, (first,))
            else:
                outcome = self._answered(INSTEAD, target, given, self._listeners)
            if outcome is None:
                self._answered(BEFORE, target, given, self._listeners)
                if self._chain[depth].phase == CANCELLED:
                    outcome = tracing.ended(depth, name, False, "is cancelled")
                else:
                    witnesses, turnover = self._listeners, self._turnover
                    if outcome := tracing.ended(depth, name, effect(), "fails"):
                        if turnover != self._turnover:
                            witnesses = self._with_leavers(witnesses)
                        self._answered(AFTER, target, given, witnesses)
        except Exception:
            self._close(depth)
            raise
        self._close(depth)
        if self.entries:
            self._expire(name, source)
        return bool(outcome)

    def _open(self, name: str, source: Entity) -> bool:
        if self._suspensions and self._stops(name, source):
            return False
        if len(self._chain) == DEEPEST_CHAIN:
            raise EndlessChain([link.name for link in self._chain])
        self._chain.append(Link(name, source, ACTING))
        self._count(name)
        return True

    def _count(self, name: str) -> None:
        host = current().host
        if host.counting:
            host.fired(name)

    def _close(self, depth: int) -> None:
        while len(self._chain) > depth:
            self._chain.pop()

    @inlined
    def _answered(
        self, moment: str, target: str, given: tuple[Any, ...], listeners: tuple[Entity, ...]
    ) -> bool | None:
        """Run the responses, newest first. Only one runs instead, and this gives its outcome."""
        hook = known(hook_name, moment, target)
        if not known(is_installed, hook):
            return self._answered_by_entries(moment) if self.entries else None
        for listener in reversed(listeners):
            outcome = None
            if isinstance(listener, Rule) and listener._moment == moment:
                outcome = self._trigger(listener)
            if hasattr(listener, hook) and outcome is None and _is_heeded(listener, moment):
                outcome = getattr(listener, hook)(self, *given)
            if outcome is not None and moment == INSTEAD:
                return outcome
            if moment == BEFORE and self._chain[-1].phase == CANCELLED:
                break
        return None

    @inlined
    def _chosen(self, target: str, given: tuple[Any, ...], ordered_by: Callable[..., Any]) -> Entity | None:
        """If several would run instead of a rule, the one that a player puts first."""
        hook = known(hook_name, WOULD_REPLACE, target)
        rivals: list[Entity] = []
        for listener in self._listeners:
            applies = (
                isinstance(listener, Rule) and listener._moment == INSTEAD and self._would_fire(listener)
            )
            if hasattr(listener, hook) and not applies:
                applies = getattr(listener, hook)(self, *given) is not None
            if applies:
                rivals.append(listener)
        if len(rivals) < 2 or (player := ordered_by(*given)) is None:
            return None
        return current().game.choose(player, rivals, "Choose which applies first")

    def _answered_by_entries(self, moment: str) -> bool | None:
        for entry in reversed(self.entries):
            outcome = self._trigger(entry) if entry._moment == moment else None
            if outcome is not None and (moment == INSTEAD or self._chain[-1].phase == CANCELLED):
                return outcome
        return None

    def _with_leavers(self, earlier: tuple[Entity, ...]) -> tuple[Entity, ...]:
        """A card that a rule has just taken out of play still answers that rule, as in "when this dies"."""
        return (*(each for each in earlier if not each._in_force), *self._listeners)

    def _enter_phase(self, depth: int, phase: str) -> None:
        name, source, _ = self._chain[depth]
        self._chain[depth] = Link(name, source, phase)

    def _in_phase(self, moment: str, response: Callable[[], bool]) -> bool:
        """Run a response, with the chain showing how it answers the rule that is resolving."""
        if self._chain[-1].phase == CANCELLED:
            return False
        self._enter_phase(-1, moment)
        outcome = response()
        if self._chain[-1].phase != CANCELLED:
            self._enter_phase(-1, ACTING)
        return outcome

    def _is_called_on(self, entry: Rule[Any]) -> bool:
        """Whether a pushed response is aimed at the rule that is resolving, and free to answer it."""
        name, source, _ = self._chain[-1]
        if not entry._in_force or not hits(entry._target, name, source):
            return False
        return self._may_respond(entry.name, entry, entry._moment == INSTEAD or not entry.lasting)

    def _would_fire(self, entry: Rule[Any]) -> bool:
        return self._is_called_on(entry) and entry.condition()

    def _trigger(self, entry: Rule[Any]) -> bool | None:
        """Fire a pushed response, if it is called on and its condition holds."""
        if not self._is_called_on(entry):
            return None
        name, source, _ = self._chain[-1]
        event = source if isinstance(source, Rule) and source.name == name else None
        earlier, entry.event = entry.event, event
        outcome = self._in_phase(entry._moment, lambda: self._fire(entry)) if entry.condition() else None
        entry.event = earlier
        return outcome

    def _fire(self, entry: Rule[Any]) -> bool:
        outcome = self._happen(
            entry.name,
            entry,
            (),
            lambda: self._still_stands(entry) and succeeded(entry.effect()),
            ENTRY,
            (entry,),
        )
        if not entry.lasting:
            self._dismiss(entry)
        return outcome

    def _still_stands(self, entry: Rule[Any]) -> bool:
        return entry._in_force and not self._stops(entry.name, entry)

    def _may_respond(self, name: str, source: Entity, unless_running: bool) -> bool:
        if self._suspensions and self._is_suspended(name, source):
            return False
        return not unless_running or not any(
            link.source is source and link.name == name for link in self._chain
        )

    def _respond(self, source: Entity, moment: str, method: Callable[[], bool]) -> bool:
        """Run a method that answers a rule. That uses up a one-shot rule that has no effect of its own."""
        if isinstance(source, Rule) and not source.lasting and not source._acts:
            self._dismiss(source)
        return self._in_phase(moment, method)

    def _is_suspended(self, name: str, source: Entity) -> bool:
        return any(not once and hits(aim, name, source) for aim, once in self._suspensions)

    def _stops(self, name: str, source: Entity) -> bool:
        """Whether a suspension stops a rule that is about to fire. One that holds only once is used up."""
        if self._is_suspended(name, source):
            return True
        for place, (aim, _) in enumerate(self._suspensions):
            if hits(aim, name, source):
                self._suspensions = self._suspensions[:place] + self._suspensions[place + 1 :]
                return True
        return False

    def _end_turn(self) -> None:
        if self.entries:
            self._expire(TURN, self)

    def _expire(self, name: str, source: Entity) -> None:
        for entry in self.entries:
            if entry._until and hits(Aim(entry._until, None), name, source):
                self._dismiss(entry)

    def _carry(self, component: Entity, in_force: bool) -> None:
        """A component has changed holder, and is in force if the new one is."""
        if component._follows_holder:
            self._dismiss(component)
            if in_force:
                self._enlist(component)

    def _enlist(self, entity: Entity) -> None:
        """Put an entity's rules in force, with those of its components."""
        entity._in_force = True
        if entity._responds:
            self._listeners += (entity,)
            self._turnover += 1
        if isinstance(entity, Rule):
            self.entries += (entity,)
        for component in entity.components:
            if component._follows_holder:
                self._enlist(component)

    def _dismiss(self, entity: Entity) -> None:
        """Undo `_enlist`. What was aimed at the entity goes with it."""
        entity._in_force = False
        if entity._responds:
            self._listeners = tuple(listener for listener in self._listeners if listener is not entity)
            self._turnover += 1
        if self._suspensions:
            self._suspensions = tuple(each for each in self._suspensions if each[0].entity is not entity)
        if isinstance(entity, Rule):
            self.entries = tuple(entry for entry in self.entries if entry is not entity)
        for entry in self.entries:
            if entry._target.entity is entity:
                self._dismiss(entry)
        for component in entity.components:
            if component._follows_holder:
                self._dismiss(component)
