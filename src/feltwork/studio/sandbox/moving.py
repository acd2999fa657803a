"""The actions that take things from one place to another."""

from __future__ import annotations

from typing import Any

from feltwork.model import Card, Token, Zone
from feltwork.model.cards import TURNED_DOWN, TURNED_UP
from feltwork.studio.sandbox.arrangement import Place, SandboxError
from feltwork.studio.sandbox.requests import Action, cards_in_words, names_of, those
from feltwork.studio.sandbox.tabletop import Tabletop, forget

FAN, _PERCH = 22, (3, -3)
"""In millimetres: between cards that are drawn onto the table, and from a token to one on top of it."""


def deal(top: Tabletop, action: Action) -> str:
    label, deck = next(iter(those(top, action.ids, Zone, "a deck").items()))
    zones = those(top, [each for each in action.to if each != label], Zone, "a zone") if action.to else {}
    count = 1 if action.count is None else action.count
    if not 1 <= (needed := count * max(1, len(zones))) <= len(deck):
        raise SandboxError(f"That takes {needed:,} from {top.name(label)}, which has {len(deck):,}.")
    x, y = action.offsets.get(label, (0, 0))
    for turn in range(count):
        for zone in zones.values():
            _into(top, deck.top, zone, action)
        if not zones:
            _loosen(
                top, deck.top, Place(by=(x + FAN * (turn % 20), y + FAN * (turn // 20))), action.face_down
            )
    if len(zones) > 1:
        return f"Dealt {cards_in_words(count)} each from {top.name(label)} to {names_of(top, zones)}"
    return f"Drew {cards_in_words(count)} from {top.name(label)} to {names_of(top, zones) or 'the table'}"


def gather(top: Tabletop, action: Action) -> str:
    """To the zones that set-up put them in: all of them, or only the chosen ones."""
    count = 0
    for label, card in top.every(Card).items():
        home = top.ground.homes.get(label, "")
        if home in top.entities and (not action.ids or home in action.ids):
            if card._zone is not top.entities[home]:
                _into(top, card, top.entities[home], action)
                count += 1
            card._turned = 0
            forget(card)
    return f"Gathered {cards_in_words(count)}" + (f" to {names_of(top, action.ids)}" if action.ids else "")


def _into(top: Tabletop, card: Card, zone: Zone[Any], action: Action) -> None:
    top.lift(top.label(card))
    top.places.pop(top.label(card), None)
    if action.end == "top":
        zone.add(card)
    else:
        zone.add_to_bottom(card) if action.end == "bottom" else zone.add_at_random(card)
    if action.face_down:
        card._turn(False)
    forget(card)


def _loosen(top: Tabletop, card: Card, place: Place, face_down: bool) -> None:
    if card._zone is not None:
        card._zone._release(card, 0)
        card._turned = TURNED_DOWN if face_down else TURNED_UP
        forget(card)
    set_down(top, top.label(card), place)


def set_down(top: Tabletop, label: str, place: Place) -> None:
    top.places.pop(label, None)
    top.places[label] = place


def move(top: Tabletop, action: Action) -> str:
    onto = next(iter(action.to), "")
    target, where = top.get(onto) if onto else None, top.name(onto) if onto else "the table"
    if isinstance(target, Card):
        where = names_of(top, [onto])
    if not action.ids or any(
        each not in top.ground.dials and each not in top.entities for each in action.ids
    ):
        raise SandboxError("That is no longer on the table.")
    stays = all(top.parent(label) == onto for label in action.ids)
    for label in action.ids:
        entity, place = top.entities.get(label), Place(on=onto, by=action.offsets.get(label, (0, 0)))
        if onto and top.lies_within(onto, label):
            raise SandboxError(f"{top.name(label)} cannot lie on itself.")
        if isinstance(entity, Card) and isinstance(target, Zone):
            turned = entity._turned if entity in target else None
            _into(top, entity, target, action)
            if turned is not None and not action.face_down:
                entity._turned = turned
                forget(entity)
        elif isinstance(entity, Card) and top.parent(label) != onto:
            top.lift(label)
            _loosen(top, entity, place, action.face_down or not entity._in_sight_of())
        elif isinstance(entity, Token):
            _stand(top, label, place, action.point)
        else:
            set_down(top, label, place)
    # A token on top of another is at that point too.
    if any(label in top.standing or (action.point and top.parent(label) != onto) for label in action.ids):
        return f"Moved {names_of(top, action.ids)} to {action.point} of {where}"
    end = {"top": "to", "bottom": "to the bottom of", "random": "somewhere into"}[action.end]
    return f"Moved {names_of(top, action.ids)}" + (
        "" if stays and not isinstance(target, Zone) else f" {end} {where}"
    )


def _stand(top: Tabletop, label: str, place: Place, point: str) -> None:
    """A token goes on a point that can hold it, or on one that is there already, or else just lies."""
    token, cells = top.entities[label], top.ground.boards.get(place.on)
    if not point and top.parent(label) == place.on and label not in top.standing:
        return set_down(top, label, place)
    top.lift(label)
    if cells is not None and point in cells.numbers and cells.takes(token):
        there = top.entities[place.on].cells[cells.numbers[point]]
        if there is None or isinstance(there, list):
            top.places.pop(label, None)
            return top.set_cell(place.on, cells.numbers[point], token if there is None else [*there, token])
        if isinstance(there, Token):
            while there.components_of(Token):
                there = there.components_of(Token)[-1]
            place = Place(on=top.label(there), by=_PERCH)
    if place.on:
        token.move_to(top.entities[place.on])
    return set_down(top, label, place)
