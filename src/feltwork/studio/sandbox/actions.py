"""What a hand can do at the table. Each action says what it did, for the log."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from pydantic import Field, JsonValue

from feltwork.engine.prompts import running
from feltwork.model import Card, Coin, Die, Player, Secret, Tally, Token, TurnOrder, Zone
from feltwork.model.cards import TURNED_DOWN, TURNED_UP
from feltwork.model.table import EVERYONE
from feltwork.studio.sandbox.arrangement import Offset, Place, SandboxError, Strict
from feltwork.studio.sandbox.differences import listed
from feltwork.studio.sandbox.tabletop import Tabletop, forget

_MOST = 100_000
_FAN, _PERCH = 22, (3, -3)
"""In millimetres: between cards that are drawn onto the table, and from a token to one on top of it."""


class Action(Strict):
    do: Literal[
        "shuffle", "cut", "deal", "gather", "move", "flip", "tap", "roll", "add", "set", "put", "turn"
    ]
    ids: list[str] = Field([], max_length=_MOST)
    to: list[str] = Field([], max_length=1000)
    """The zones that are dealt to, or the one thing that others move onto. With none, the open table."""
    count: int | None = Field(None, ge=-(10**15), le=10**15)
    end: Literal["top", "bottom", "random"] = "top"
    face_down: bool = False
    offsets: dict[str, Offset] = Field({}, max_length=_MOST)
    """For each id, where it or its cards come to lie, from the middle of what they move onto."""
    point: str = ""
    value: JsonValue = None


def act(top: Tabletop, action: Action, seed: int) -> str:
    top.table.rekey(seed, 0)
    with running(top.table, seed):
        return _ACTIONS[action.do](top, action)[:500]


def _those(top: Tabletop, labels: list[str], kind: Any, what: str) -> dict[str, Any]:
    found = {label: entity for label in labels if isinstance(entity := top.get(label), kind)}
    if not found:
        raise SandboxError(f"Pick {what} first.")
    return found


def _cards(count: int) -> str:
    return "a card" if count == 1 else f"{count:,} cards"


def _names(top: Tabletop, labels: Any) -> str:
    """The log names no card that is a secret from anyone."""
    own = [(label, top.entities.get(label)) for label in labels]
    shown = [top.name(label) for label, each in own if not isinstance(each, Card) or each._seen == EVERYONE]
    return listed([_cards(len(own) - len(shown))] * (len(shown) < len(own)) + shown)


def _shuffle(top: Tabletop, action: Action) -> str:
    zones = _those(top, action.ids, Zone, "a deck, a pile or a hand")
    for zone in zones.values():
        zone.shuffle()
    return f"Shuffled {_names(top, zones)}"


def _cut(top: Tabletop, action: Action) -> str:
    zones = _those(top, action.ids, Zone, "a deck")
    for label, zone in zones.items():
        if len(zone) < 2 or not 0 < (action.count or 1) < len(zone):
            raise SandboxError(f"There are too few cards in {top.name(label)} to cut there.")
        zone.cut(action.count)
    return f"Cut {_names(top, zones)}"


def _deal(top: Tabletop, action: Action) -> str:
    label, deck = next(iter(_those(top, action.ids, Zone, "a deck").items()))
    zones = _those(top, [each for each in action.to if each != label], Zone, "a zone") if action.to else {}
    count = 1 if action.count is None else action.count
    if not 1 <= (needed := count * max(1, len(zones))) <= len(deck):
        raise SandboxError(f"That takes {needed:,} from {top.name(label)}, which has {len(deck):,}.")
    x, y = action.offsets.get(label, (0, 0))
    for turn in range(count):
        for zone in zones.values():
            _into(top, deck.top, zone, action)
        if not zones:
            _loosen(
                top, deck.top, Place(by=(x + _FAN * (turn % 20), y + _FAN * (turn // 20))), action.face_down
            )
    if len(zones) > 1:
        return f"Dealt {_cards(count)} each from {top.name(label)} to {_names(top, zones)}"
    return f"Drew {_cards(count)} from {top.name(label)} to {_names(top, zones) or 'the table'}"


def _gather(top: Tabletop, action: Action) -> str:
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
    return f"Gathered {_cards(count)}" + (f" to {_names(top, action.ids)}" if action.ids else "")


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
    _set_down(top, top.label(card), place)


def _set_down(top: Tabletop, label: str, place: Place) -> None:
    top.places.pop(label, None)
    top.places[label] = place


def _move(top: Tabletop, action: Action) -> str:
    onto = next(iter(action.to), "")
    target, where = top.get(onto) if onto else None, top.name(onto) if onto else "the table"
    if isinstance(target, Card):
        where = _names(top, [onto])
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
            _into(top, entity, target, action)
        elif isinstance(entity, Card):
            top.lift(label)
            _loosen(top, entity, place, action.face_down or not entity._in_sight_of())
        elif isinstance(entity, Token):
            _stand(top, label, place, action.point)
        else:
            _set_down(top, label, place)
    if any(label in top.standing for label in action.ids):
        return f"Moved {_names(top, action.ids)} to {action.point} of {where}"
    end = {"top": "to", "bottom": "to the bottom of", "random": "somewhere into"}[action.end]
    return f"Moved {_names(top, action.ids)}" + (
        "" if stays and not isinstance(target, Zone) else f" {end} {where}"
    )


def _stand(top: Tabletop, label: str, place: Place, point: str) -> None:
    """A token goes on a point that can hold it, or on one that is there already, or else just lies."""
    token, cells = top.entities[label], top.ground.boards.get(place.on)
    if not point and top.parent(label) == place.on and label not in top.standing:
        return _set_down(top, label, place)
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
    return _set_down(top, label, place)


def _flip(top: Tabletop, action: Action) -> str:
    """A zone stands for all its cards."""
    chosen = _those(top, action.ids, Card | Coin | Zone, "a card or a coin")
    things = dict.fromkeys(
        each for own in chosen.values() for each in (own if isinstance(own, Zone) else [own])
    )
    for thing in things:
        if isinstance(thing, Coin):
            thing.turn_over()
        else:
            thing.flip()
            forget(thing)
    return f"Flipped {_names(top, map(top.label, things)) or 'nothing'}"


def _tap(top: Tabletop, action: Action) -> str:
    """If all are tapped they are untapped. So are the cards of a zone."""
    chosen = _those(top, action.ids, Card | Zone, "a card")
    taps = any(isinstance(each, Card) and not each.tapped for each in chosen.values())
    for own in chosen.values():
        for card in own if isinstance(own, Zone) else [own]:
            card.tap() if taps else card.untap()
    return f"{'Tapped' if taps else 'Untapped'} {_names(top, chosen)}"


def _roll(top: Tabletop, action: Action) -> str:
    dice = _those(top, action.ids, Die | Secret, "a die or a coin")
    sides = [die.roll() for die in dice.values()]
    verb = "Tossed" if all(isinstance(die, Coin) for die in dice.values()) else "Rolled"
    if any(isinstance(die, Secret) for die in dice.values()):
        return f"Rolled {_names(top, dice)} in secret"
    total = f" (total {sum(sides)})" if sides[1:] and all(type(side) is int for side in sides) else ""
    return f"{verb} {_names(top, dice)}: {', '.join(map(str, sides[:30]))}{'…' * (len(sides) > 30)}{total}"


def _set(top: Tabletop, action: Action) -> str:
    """It serves "add" too, which stops at a counter's limits."""
    said = []
    for label in action.ids:
        entity = top.entities.get(label)
        if action.do == "set":
            top.set_value(label, action.value)
        elif isinstance(entity, Tally):
            entity.add(action.count or 0)
        elif label in top.ground.dials and entity is None:
            top.set_value(label, int(top.value(label)) + (action.count or 0))
        else:
            raise SandboxError("Only counters and scores go up and down.")
        said.append(
            f"{top.name(label)} " + ("in secret" if isinstance(entity, Secret) else f"to {top.value(label)}")
        )
    return f"Set {listed(said) or 'nothing'}"


def _put(top: Tabletop, action: Action) -> str:
    label = next((each for each in action.ids if each in top.ground.boards), "")
    if not label or action.point not in (cells := top.ground.boards[label]).numbers:
        raise SandboxError(f"There is no point {action.point[:50]!r} on that board.")
    try:
        value = cells.from_data(action.value, top.entities)
        there = top.entities[label].cells[cells.numbers[action.point]]
        top.set_cell(label, cells.numbers[action.point], value)
    except (LookupError, ValueError, TypeError):
        raise SandboxError(f"{top.name(label)} cannot hold {str(action.value)[:50]!r}.") from None
    for piece in there if isinstance(there, list) else [there]:
        if isinstance(piece, Token) and top.label(piece) not in top.standing:
            beside = getattr(top.ground.things.get(label), "size", (300, 300))[0] / 2 + _FAN
            piece.move_to(top.entities[label])
            _set_down(top, top.label(piece), Place(on=label, by=(beside, 0)))
    return f"Put {cells.name_of(value).replace('Nothing', 'nothing')} on {action.point} of {top.name(label)}"


def _turn(top: Tabletop, action: Action) -> str:
    label, player = next(iter(_those(top, action.ids, Player, "a player").items()))
    for name, order in top.entities.items():
        if isinstance(order, TurnOrder) and player in order.members:
            top.set_value(name, label)
    return f"Gave the turn to {player}"


_ACTIONS: dict[str, Callable[[Tabletop, Action], str]] = {
    "shuffle": _shuffle,
    "cut": _cut,
    "deal": _deal,
    "gather": _gather,
    "move": _move,
    "flip": _flip,
    "tap": _tap,
    "roll": _roll,
    "add": _set,
    "set": _set,
    "put": _put,
    "turn": _turn,
}
