"""Setting a game up: running its `setup`, then numbering everything that it laid out."""

from __future__ import annotations

import difflib
import functools
import re
import typing
import zlib
from collections import deque
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import Any

from feltwork.errors import FeltworkError
from feltwork.model import marks
from feltwork.model.board import Board
from feltwork.model.cards import PRINT_BITS, Card
from feltwork.model.chance import Die, Randomiser
from feltwork.model.concealed import Concealed
from feltwork.model.entity import Entity
from feltwork.model.fields import own_annotations
from feltwork.model.game import Game
from feltwork.model.players import Player, TurnOrder
from feltwork.model.rules.checks import survey
from feltwork.model.rules.pushed import Rule
from feltwork.model.shapes.shape import Node, Shape
from feltwork.model.table import CURRENT, EVERYONE, MOST_PLAYERS, Table
from feltwork.model.teams import teams_of
from feltwork.model.zones import SeenBy, Zone

_PLAIN = (int, float, str, bytes, type(None), type, Shape, Node)


class SetupError(FeltworkError):
    """What `setup` laid out cannot be played."""


def set_up(rules: type[Game], options: Mapping[str, Any]) -> Table:
    """A table on which the game is ready to begin. `options` must have been validated."""
    table = Table()
    token = CURRENT.set(table)
    try:
        if rules.__init__ is not Game.__init__:
            raise SetupError(
                f"{rules.__name__} has an __init__. Call it setup, which runs once the options are set."
            )
        table.game = rules()
        vars(table.game).update(options)
        table.game.setup()
        found = list(_entities(table.game))
        _seat_players(table, [entity for entity, _, _ in found if isinstance(entity, Player)])
        _form_teams(table)
        for serial, (entity, path, holder) in enumerate(found, start=1):
            entity._serial = table.entities = serial
            _check_spelling(entity)
            if isinstance(entity, Die):
                _name_die(entity, path)
            if isinstance(entity, Randomiser):
                entity._stream = zlib.crc32(path.encode()) + 1
            if isinstance(entity, Zone):
                _place_zone(entity, path, holder)
            if isinstance(entity, Concealed):
                _place_secret(table, entity, path, holder)
            if isinstance(entity, Board) and entity.hidden:
                entity._hide_from(len(table.players))
                table.hides_boards = True
        entities = [entity for entity, _, _ in found]
        for entity in entities:
            marks.refresh(entity)
        _number_cards(table, [entity for entity in entities if isinstance(entity, Card)])
        _keep_out_foreign_cards(table, entities)
        _enlist(table, entities)
    finally:
        CURRENT.reset(token)
    return table


def _entities(game: Game) -> Iterator[tuple[Entity, str, Player | None]]:
    """Every entity within reach, nearest first, with its path and the player who holds it."""
    queue: deque[tuple[Any, str, Player | None]] = deque([(game, "", None)])
    visited = {id(game)}
    while queue:
        value, path, holder = queue.popleft()
        if isinstance(value, Entity):
            yield value, path, holder
        if isinstance(value, Player):
            holder = value
        _check_repeats(value, path)
        for step, part in _parts(value):
            if not isinstance(part, _PLAIN) and id(part) not in visited:
                visited.add(id(part))
                queue.append((part, path + step, holder))


def _check_repeats(value: Any, path: str) -> None:
    items = value.members if isinstance(value, TurnOrder) else value
    if isinstance(items, list | tuple) and len(items) > 1 and all(item is items[0] for item in items):
        kind = type(items[0]).__name__
        if isinstance(value, TurnOrder) or isinstance(items[0], Die | Zone):
            advice = f"Write [{kind}(...) for _ in range({len(items)})]"
            raise SetupError(f"self{path} holds one {kind} {len(items)} times. {advice} to make each anew.")


def _parts(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        for index, (key, part) in enumerate(value.items()):
            yield f".keys[{index}]", key
            # A StrEnum or an IntEnum indexes as its value does, and that reads better.
            plain = key.value if isinstance(key, Enum) else key
            yield f"[{plain!r}]" if isinstance(key, _PLAIN) else f"[{index}]", part
    elif isinstance(value, list | tuple | deque):
        yield from ((f"[{index}]", part) for index, part in enumerate(value) if not isinstance(part, _PLAIN))
    elif hasattr(value, "__dict__") and not callable(value) and not hasattr(value, "__spec__"):
        yield from ((f".{field}", part) for field, part in vars(value).items() if field != "_holder")


def _seat_players(table: Table, players: list[Player]) -> None:
    title = type(table.game).__name__
    if not players:
        raise SetupError(
            f"{title}.setup() made no players. Add, say, self.order = TurnOrder([Player(), Player()])."
        )
    if len(players) > MOST_PLAYERS:
        raise SetupError(f"{title} has {len(players)} players, and the most is {MOST_PLAYERS}.")
    players.sort(key=lambda player: player._serial)
    for index, player in enumerate(players):
        player.index = index
        player.seat = index if player.seat < 0 else player.seat
        player.name = player.name or f"{type(player).__name__} {index + 1}"
    table.players = tuple(players)
    seats = sorted({player.seat for player in players})
    if seats != list(range(len(seats))):
        raise SetupError(
            f"The seats of {title}'s players must count up from 0 without gaps, but are {seats}."
        )
    table.seats = len(seats)


def _form_teams(table: Table) -> None:
    sizes = list(table.game.team_sizes(table.seats))
    if not sizes:
        return
    if len(sizes) != table.seats:
        raise SetupError(
            f"The teams need a size for each seat of the rules, as in {','.join('2' * table.seats)}. "
            f"That is {table.seats}, not {len(sizes)}."
        )
    if min(sizes) < 1:
        raise SetupError(f"A team has at least one member, not {min(sizes)}.")
    if sum(sizes) > MOST_PLAYERS:
        raise SetupError(f"The teams have more than {MOST_PLAYERS} members in all, which is the most.")
    table.teams = teams_of(sizes)
    table.up = table.up_before = table.teams.first_up()


def _words_for(path: str) -> str:
    """The last field with its indices. A key may hold a full stop of its own."""
    return re.sub(r"^(?:[^\[]|\[[^\]]*\])*\.", "", path).replace("_", " ")


def _name_die(die: Die[Any], path: str) -> None:
    """One of several is numbered from 1, so that a player can tell which to roll again."""
    numbered = re.fullmatch(r".*\[(\d+)\]", path)
    die.name = die.name or (f"die {int(numbered[1]) + 1}" if numbered else _words_for(path))


def _check_spelling(entity: Entity) -> None:
    """Keywords may add fields, so a misspelt one shows only as a declared field that is left unset."""
    declared = {field for base in type(entity).__mro__ for field in _annotated(base)}
    extra = [field for field in vars(entity) if field not in declared]
    for field in declared if extra else ():
        if not hasattr(entity, field) and (near := difflib.get_close_matches(field, extra, 1, 0.75)):
            raise SetupError(
                f"{type(entity).__name__} was given {near[0]!r}, but its field is called {field!r}."
            )


_annotated = functools.cache(own_annotations)


def _place_zone(zone: Zone[Any], path: str, holder: Player | None) -> None:
    owner = zone.owner or holder
    if owner is None and zone.seen_by in (SeenBy.OWNER, SeenBy.OTHERS):
        kind = type(zone).__name__
        raise SetupError(
            f"self{path} has no owner. Make it a field of a Player, or write {kind}(owner=player)."
        )
    zone._give_to(owner)
    zone._field = _words_for(path)
    # Set-up has no chance, so everyone knows where its cards lie until they are shuffled.
    zone._glimpsed = zone._audience != EVERYONE


def _place_secret(table: Table, secret: Concealed, path: str, holder: Player | None) -> None:
    secret.owner = secret.owner or holder
    if not secret.name:
        words = re.sub(r"\[(\d+)\]$", lambda number: f" {int(number[1]) + 1}", _words_for(path))
        secret.name = words if secret.owner is None else f"{secret.owner}'s {words}"
    secret._number, secret._seen = len(table.secrets), EVERYONE
    table.secrets.append(secret)


def _keep_out_foreign_cards(table: Table, entities: list[Entity]) -> None:
    """Note for each zone that is declared as, say, `Deck[Event]` the faces that are no events."""
    for entity in entities:
        for base in type(entity).__mro__ if not isinstance(entity, Card) else ():
            for field, annotation in _annotated(base).items():
                zone, kinds = vars(entity).get(field), typing.get_args(annotation)
                if (
                    isinstance(zone, Zone)
                    and kinds
                    and isinstance(kinds[0], type)
                    and issubclass(kinds[0], Card)
                ):
                    foreign = {card._face for card in table.cards if not isinstance(card, kinds[0])}
                    zone._foreign = tuple(sorted(foreign))


def _enlist(table: Table, entities: list[Entity]) -> None:
    """Put in force, as the oldest rules, those of all that is neither a card, a pushed rule nor carried."""
    table.stack._names, problem = survey(entities)
    if problem:
        raise SetupError(problem)
    carried = {id(component) for entity in entities for component in entity.components}
    stack = table.stack
    standing = [
        entity for entity in entities if not isinstance(entity, Card | Rule) and id(entity) not in carried
    ]
    in_play = [entity for entity in entities if isinstance(entity, Card) and entity._in_force]
    pushed = [entry for entry in stack.entries if id(entry) not in carried]
    stack._listeners, stack.entries = (), ()
    for entity in (*standing, *in_play, *pushed):
        stack._enlist(entity)


def _is_value(value: object) -> bool:
    if isinstance(value, tuple | list):
        return all(_is_value(part) for part in value)
    return isinstance(value, (*_PLAIN, Enum))


def _number_cards(table: Table, cards: list[Card]) -> None:
    ranks: dict[tuple[int, str], int] = {}
    for number, card in enumerate(cards):
        undeclared = {
            field: value
            for field, value in vars(card).items()
            if _is_value(value) and not field.startswith("_") and field not in (*card._printed, "name")
        }
        design = (card._print(), repr([sorted(undeclared.items()), sorted(card.extras.items()), card._marks]))
        card._face = ranks.setdefault(design, len(ranks) + 1) << PRINT_BITS | design[0]
        card._number, card._seen = number, EVERYONE
    table.cards, table.has_copies = cards, len(ranks) < len(cards)
    table.prints = tuple(printed for printed, _ in ranks)
