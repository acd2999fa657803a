"""What a hand can do at the table. Each action says what it did, for the log."""

from __future__ import annotations

from collections.abc import Callable

from feltwork.engine.prompts import running
from feltwork.model import Card, Coin, Die, Player, Secret, Tally, Token, TurnOrder, Zone
from feltwork.studio.sandbox.arrangement import Place, SandboxError
from feltwork.studio.sandbox.differences import listed
from feltwork.studio.sandbox.moving import FAN, deal, gather, move, set_down
from feltwork.studio.sandbox.requests import Action, names_of, those
from feltwork.studio.sandbox.tabletop import Tabletop, forget


def act(top: Tabletop, action: Action, seed: int) -> str:
    top.table.rekey(seed, 0)
    with running(top.table, seed):
        return _ACTIONS[action.do](top, action)[:500]


def _shuffle(top: Tabletop, action: Action) -> str:
    zones = those(top, action.ids, Zone, "a deck, a pile or a hand")
    for zone in zones.values():
        zone.shuffle()
    return f"Shuffled {names_of(top, zones)}"


def _cut(top: Tabletop, action: Action) -> str:
    zones = those(top, action.ids, Zone, "a deck")
    for label, zone in zones.items():
        if len(zone) < 2 or not 0 < (action.count or 1) < len(zone):
            raise SandboxError(f"There are too few cards in {top.name(label)} to cut there.")
        zone.cut(action.count)
    return f"Cut {names_of(top, zones)}"


def _flip(top: Tabletop, action: Action) -> str:
    """A zone stands for all its cards."""
    chosen = those(top, action.ids, Card | Coin | Zone, "a card or a coin")
    things = dict.fromkeys(
        each for own in chosen.values() for each in (own if isinstance(own, Zone) else [own])
    )
    for thing in things:
        if isinstance(thing, Coin):
            thing.turn_over()
        else:
            thing.flip()
            forget(thing)
    return f"Flipped {names_of(top, map(top.label, things)) or 'nothing'}"


def _tap(top: Tabletop, action: Action) -> str:
    """If all are tapped they are untapped. So are the cards of a zone."""
    chosen = those(top, action.ids, Card | Zone, "a card")
    taps = any(isinstance(each, Card) and not each.tapped for each in chosen.values())
    for own in chosen.values():
        for card in own if isinstance(own, Zone) else [own]:
            card.tap() if taps else card.untap()
    return f"{'Tapped' if taps else 'Untapped'} {names_of(top, chosen)}"


def _roll(top: Tabletop, action: Action) -> str:
    dice = those(top, action.ids, Die | Secret, "a die or a coin")
    sides = [die.roll() for die in dice.values()]
    verb = "Tossed" if all(isinstance(die, Coin) for die in dice.values()) else "Rolled"
    if any(isinstance(die, Secret) for die in dice.values()):
        return f"Rolled {names_of(top, dice)} in secret"
    total = f" (total {sum(sides)})" if sides[1:] and all(type(side) is int for side in sides) else ""
    return f"{verb} {names_of(top, dice)}: {', '.join(map(str, sides[:30]))}{'…' * (len(sides) > 30)}{total}"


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
            beside = getattr(top.ground.things.get(label), "size", (300, 300))[0] / 2 + FAN
            piece.move_to(top.entities[label])
            set_down(top, top.label(piece), Place(on=label, by=(beside, 0)))
    return f"Put {cells.name_of(value).replace('Nothing', 'nothing')} on {action.point} of {top.name(label)}"


def _turn(top: Tabletop, action: Action) -> str:
    label, player = next(iter(those(top, action.ids, Player, "a player").items()))
    for name, order in top.entities.items():
        if isinstance(order, TurnOrder) and player in order.members:
            top.set_value(name, label)
    return f"Gave the turn to {player}"


_ACTIONS: dict[str, Callable[[Tabletop, Action], str]] = {
    "shuffle": _shuffle,
    "cut": _cut,
    "deal": deal,
    "gather": gather,
    "move": move,
    "flip": _flip,
    "tap": _tap,
    "roll": _roll,
    "add": _set,
    "set": _set,
    "put": _put,
    "turn": _turn,
}
