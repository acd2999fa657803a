"""A copy of the starting table that can be changed, and the plain changes that actions are made of."""

from __future__ import annotations

import re
from typing import Any, TypeVar

from feltwork.model import Board, Card, Die, Entity, Grid, Player, Secret, Tally, Token, TurnOrder, Zone
from feltwork.studio.sandbox.arrangement import Place, SandboxError
from feltwork.studio.sandbox.ground import Ground

E = TypeVar("E")

_LARGEST = 2**53


class Tabletop:
    """Change it only while its table is `running`."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.table, parts = ground.configuration.clone.with_parts(ground.table)
        copies = {part._serial: part for part in parts if isinstance(part, Entity)}
        self.entities: dict[str, Any] = {
            label: copies[each._serial] for label, each in ground.entities.items() if each._serial in copies
        }
        self.places: dict[str, Place] = {}
        self.notes = list(ground.notes)
        self.standing: dict[str, tuple[str, int]] = {}
        """For each token on a point, its board and the point's number."""
        for board in ground.boards:
            for number, cell in enumerate(self.entities[board].cells):
                if isinstance(cell, Token | list):
                    self.standing |= dict.fromkeys(self._tokens_in(cell), (board, number))

    def label(self, entity: Entity | None) -> str:
        return "" if entity is None else self.ground.labels.get(entity._serial, "")

    def every(self, kind: type[E]) -> dict[str, E]:
        shown = ((label, self.entities.get(label)) for label in self.ground.parents)
        return {label: entity for label, entity in shown if isinstance(entity, kind)}

    def get(self, label: str) -> Any:
        if label not in self.entities:
            raise SandboxError("That is no longer on the table.")
        return self.entities[label]

    def name(self, label: str) -> str:
        owner, field = self.ground.dials.get(label, (label, ""))
        entity = self.get(owner)
        if field:
            return (f"{entity}'s " if isinstance(entity, Player) else "") + field.replace("_", " ")
        # The Model room calls every player's hand "Hand".
        if isinstance(entity, Zone) and entity.name and entity.owner and str(entity.owner) not in entity.name:
            return f"{entity.owner}'s {entity.name}"
        if entity.name or isinstance(entity, Card | Player):
            return str(entity)
        # A field's name says more than a class's, and an index needs what it indexes.
        steps = re.sub(r"^\.players\.\d+", "", label).strip(".").split(".")
        words = f"{steps[-2]} {int(steps[-1]) + 1}" if steps[1:] and steps[-1].isdecimal() else steps[-1]
        has_owner = isinstance(entity, Zone) and entity.owner is not None
        return str(entity) if has_owner and "[" not in str(entity) else words.replace("_", " ")

    def parent(self, label: str) -> str:
        """What it is drawn in or on."""
        entity = self.entities.get(label)
        if isinstance(entity, Card) and entity._zone is not None:
            return self.label(entity._zone)
        if label in self.standing:
            return self.standing[label][0]
        if label in self.places:
            return self.places[label].on
        if entity is not None and (holder := self.label(entity._holder)) in self.ground.parents:
            return holder
        return self.ground.parents.get(label, "") if entity is not None else self._dial_parent(label)

    def _dial_parent(self, label: str) -> str:
        owner = self.ground.dials.get(label, ("", ""))[0]
        return owner if owner in self.ground.parents else ""

    def lies_within(self, label: str, outer: str) -> bool:
        met = set()
        while label and label != outer and label not in met:
            met.add(label)
            label = self.parent(label)
        return label == outer

    # Values

    def value(self, label: str, entities: dict[str, Any] | None = None) -> int | str:
        owner, field = self.ground.dials[label]
        entity = (entities or self.entities)[owner]
        if isinstance(entity, TurnOrder):
            return self.label(entity.current)
        value: int = getattr(entity, field or "value")
        return str(value) if isinstance(entity, Die | Secret) else value

    def sides(self, label: str) -> tuple[Any, ...]:
        entity = self.entities.get(label)
        return (
            entity.sides if isinstance(entity, Die) else entity.domain if isinstance(entity, Secret) else ()
        )

    def set_value(self, label: str, value: object) -> None:
        if label not in self.ground.dials:
            raise SandboxError("That has no value to set.")
        owner, field = self.ground.dials[label]
        entity = self.get(owner)
        if isinstance(entity, TurnOrder):
            if (player := self.get(str(value))) not in entity.members:
                raise SandboxError(f"{player} takes no turns in this order.")
            entity.place = entity.members.index(player)
        elif sides := self.sides(label):
            if not (fitting := [side for side in sides if str(side) == str(value)]):
                raise SandboxError(f"{self.name(label)} has no side {str(value)[:50]!r}.")
            entity.value = fitting[0]
        elif type(value) is not int or abs(value) >= _LARGEST:
            raise SandboxError(f"{self.name(label)} is a whole number of at most 15 digits.")
        elif isinstance(entity, Tally):
            try:
                entity.set(value)
            except ValueError as error:
                raise SandboxError(f"{error}.") from None
        else:
            setattr(entity, field, value)

    # Tokens and points

    def _tokens_in(self, cell: Any) -> list[str]:
        parts = cell if isinstance(cell, list) else [cell]
        return [self.label(part) for part in parts if isinstance(part, Token)]

    def lift(self, label: str) -> None:
        """Take a token or a card off whatever it stands or lies on."""
        entity = self.entities[label]
        if entity._holder is not None:
            entity._holder.detach(entity)
        if label in self.standing:
            board, number = self.standing[label]
            cell = self.entities[board].cells[number]
            rest = [part for part in cell if part is not entity] if isinstance(cell, list) else None
            self._write(board, number, rest)

    def set_cell(self, board: str, number: int, value: Any) -> None:
        for token in self._tokens_in(value):
            self.lift(token)
        self._write(board, number, value)

    def _write(self, label: str, number: int, value: Any) -> None:
        board: Board[Any] | Grid[Any] = self.entities[label]
        for token in self._tokens_in(board.cells[number]):
            self.standing.pop(token, None)
        # As the rules would, so that a board keeps its caches up.
        point: Any = board.points[number]
        board[point] = value
        self.standing |= dict.fromkeys(self._tokens_in(value), (label, number))


def forget(card: Card) -> None:
    """Here nobody remembers a card that has moved or turned: they know just what they can see."""
    card._seen, card._taken = card._in_sight_of(), 0
    if card._zone is not None and card._seen & ~card._zone._audience:
        card._zone._glimpsed = True
