"""One turn as one seat meets it: what the engine declares to the seat, and all that the seat can see.

A declaration is a move that the seat saw made, a card or secret shown, a hint or a public roll. Bots
learn those and nothing else, so whatever the seat can see must follow from them.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from feltwork.conformance.sites import Site, calls
from feltwork.engine.configuration import Configuration
from feltwork.engine.log import Log
from feltwork.engine.looks import view_and_look
from feltwork.engine.position import Position
from feltwork.engine.presenter import Halt, Presenter
from feltwork.engine.prompts import running
from feltwork.engine.turns import Paused
from feltwork.model.cards import Card
from feltwork.model.concealed import Concealed
from feltwork.model.host import Hint, Host, Question
from feltwork.model.moves import move_key
from feltwork.model.players import Player
from feltwork.model.table import EVERYONE, SPECTATORS, Table
from feltwork.model.zones import Zone

MOVE, CARD, ROLL, HINT, SECRET = "move", "card", "roll", "hint", "secret"


class Declaration(NamedTuple):
    kind: str
    value: tuple[int | None, ...]
    sites: tuple[Site, ...] = ()
    number: int = -1
    """That of the card or secret, which the seat is not told."""
    outcomes: Sequence[Any] = ()
    """What a hint's function gave for each face, or for each place in a domain."""
    excluded: Sequence[int] = ()
    """The faces, or the places in a domain, that it rules out."""


class Moment(NamedTuple):
    """An open round, or the end of the turn."""

    declared: int
    """How many declarations came before it."""
    made: int
    """How many moves did."""
    asked: tuple[str, ...]
    sites: tuple[Site, ...]
    view: dict[str, Any] | None
    """With its `look`. Its log holds only the lines since the last moment. None once the game is over."""
    notes: dict[str, Site]
    """Where the rules wrote those lines."""


class Made(NamedTuple):
    """A move that was made."""

    key: int
    audience: int
    shape: Any
    cards: list[int]
    """Unless everyone saw it: the numbers of the cards that it names. `shape` is all the rest."""


class Shuffle(NamedTuple):
    declared: int
    zone: int
    cards: list[Card]
    in_sight: set[int]
    """The numbers of those that the seat saw even so."""


def take_apart(option: Any, cards: list[Card]) -> Any:
    """An option without its cards, which are added to a list."""
    if isinstance(option, Card):
        cards.append(option)
        return CARD
    if isinstance(option, tuple | list):
        return [take_apart(part, cards) for part in option]
    if hasattr(option, "__dataclass_fields__") and not hasattr(option, "move_key"):
        return [type(option), *(take_apart(getattr(option, at), cards) for at in option.__dataclass_fields__)]
    return move_key(option, EVERYONE)


def _place(card: Card) -> tuple[int, int]:
    return (0, 0) if card._zone is None else (card._zone._serial, card._zone._cards.index(card))


class Observer(Presenter):
    """Replays a turn as far as its script goes. A seat of None is a spectator."""

    tracing = False

    def __init__(self, configuration: Configuration, snapshot: Table, seat: int | None) -> None:
        super().__init__(configuration.clone(snapshot), 0, -1, [])
        self.configuration, self.snapshot, self.seat = configuration, snapshot, seat
        self.eyes = SPECTATORS if seat is None else snapshot.eyes_of(snapshot.seat_of(seat))
        self.table.memories = [memory for memory in self.table.memories if memory.eyes == self.eyes]
        self.declarations: list[Declaration] = []
        self.moments: list[Moment] = []
        self.made: list[Made] = []
        self.shuffles: list[Shuffle] = []
        self.concealments: list[tuple[int, int]] = []
        """For each new value of a secret: how many declarations came before it, and the secret's number."""
        self.notes: dict[str, Site] = {}

    def observe(self, script: Sequence[int]) -> Observer:
        self.script[:] = script
        with running(self.table, None):
            if self.run():
                self.arrive()
        return self

    def declare(self, declaration: Declaration) -> None:
        self.declarations.append(declaration)

    def arrive(self) -> None:
        asked = tuple(str(prompt.player) for prompt in self.posed)
        view = None if self.table.over else self._view()
        sites = calls() if asked else ()
        self.moments.append(Moment(len(self.declarations), self.cursor, asked, sites, view, self.notes))
        self.entries, self.notes = [], {}

    def _view(self) -> dict[str, Any]:
        halt = Halt(self.snapshot, (), self.table, tuple(self.posed))
        position = Position(self.configuration, 0, halt, (None,) * len(self.posed), Log().plus(self.entries))
        self.table.host = Host()
        view, look = view_and_look(position, self.seat)
        view["look"] = look
        # A seat with several players is shown their prompts one after another.
        view["prompt"] = [(prompt.text, prompt.moves) for prompt in self.posed if prompt.seat == self.seat]
        self.table.host = self
        return view

    def answer(self) -> None:
        """Add the open round's moves to the script, if it lacks them and they are to be had."""

    def resolve(self, questions: list[Question]) -> None:
        self.arrive()
        self.answer()
        if self.cursor + len(questions) > len(self.script):
            raise Paused
        super().resolve(questions)

    def chose(self, player: Player, key: int, audience: int, card: Card | None) -> None:
        prompt, visible = self.posed[0], audience & self.eyes != 0
        cards: list[Card] = []
        shape = None if audience == EVERYONE else take_apart(prompt.option(prompt.question.answer), cards)
        self.made.append(Made(key, audience, shape, [named._number for named in cards]))
        super().chose(player, key, audience, card)
        self.declare(Declaration(MOVE, (player.index, key if visible else None)))

    def saw(self, audience: int, card: Card) -> None:
        super().saw(audience, card)
        if audience & self.eyes:
            self.declare(Declaration(CARD, (card._face, *_place(card)), calls(), card._number))

    def rolled(self, outcome: int) -> int:
        self.declare(Declaration(ROLL, (outcome,), calls()))
        return super().rolled(outcome)

    def shuffled(self, zone: Zone[Any]) -> None:
        in_sight = {card._number for card in zone._cards if card._seen & self.eyes}
        self.shuffles.append(Shuffle(len(self.declarations), zone._serial, list(zone._cards), in_sight))
        super().shuffled(zone)

    def hinted(self, hint: Hint, card: Card, told: int) -> None:
        super().hinted(hint, card, told)
        if hint.audience & self.eyes and not card._seen & self.eyes:
            value = (told, *_place(card))
            self.declare(Declaration(HINT, value, calls(), card._number, hint.outcomes, hint.excludes(told)))

    def concealed(self, secret: Concealed) -> None:
        super().concealed(secret)
        self.concealments.append((len(self.declarations), secret._number))

    def learnt(self, audience: int, secret: Concealed, outcomes: list[int]) -> None:
        super().learnt(audience, secret, outcomes)
        if audience & self.eyes:
            told = outcomes[secret._index]
            excluded = [index for index, outcome in enumerate(outcomes) if outcome != told]
            value, listed = (told, secret._number), list(enumerate(outcomes))
            self.declare(Declaration(SECRET, value, calls(), secret._number, listed, excluded))

    def told(self, audience: int, text: str) -> None:
        super().told(audience, text)
        for site in calls()[:1]:
            self.notes[str(text)] = site
