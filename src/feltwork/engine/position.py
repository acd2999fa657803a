"""Positions: one moment of a game, as an immutable value."""

from __future__ import annotations

import copy
import dataclasses
import functools
import os
from collections.abc import Callable
from typing import Any, TypeVar

from feltwork.engine.arranging import ArrangedTable, ResumedTable, ScenarioError, seed_table
from feltwork.engine.configuration import Configuration
from feltwork.engine.identity import fingerprint
from feltwork.engine.log import Entry, Log
from feltwork.engine.presenter import Halt, advance
from feltwork.engine.prompts import (
    DRAW_AGREED,
    LONGEST_MOVE,
    RESIGN,
    TIMEOUT,
    IllegalMove,
    Prompt,
    as_member,
    folded,
    running,
)
from feltwork.engine.results import Result, result_of, scores_of
from feltwork.engine.turns import split_seed
from feltwork.engine.views import view_of
from feltwork.errors import FeltworkError
from feltwork.model.endings import open_sides
from feltwork.model.game import Game
from feltwork.model.table import EVERYONE, Table

T = TypeVar("T")
Trail = tuple[Any, int, str] | None
"""The moves since the opening, by which another process follows: the earlier ones, a seat and its move."""

_DEPARTURES = {RESIGN: ("resigns", "resignation"), TIMEOUT: ("runs out of time", "timeout")}


def first_table(configuration: Configuration, seed: int) -> Table:
    """The table from which the game with this seed is played in sight of its seats."""
    if isinstance(configuration.template, ArrangedTable):
        from feltwork.engine.scenarios.preparing import begun

        return begun(configuration.template, configuration.clone, seed)
    table = configuration.clone(configuration.template)
    seed_table(table, *split_seed(seed))
    return table


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Position:
    """The table as the turn began, and the moves made since. `after` gives the next one.

    Two are equal when their state and open choices are, however they came about.

    >>> import feltwork
    >>> opening = feltwork.start("tic-tac-toe").position
    >>> one = opening.after(0, "a1").after(1, "b2").after(0, "c3")
    >>> one == opening.after(0, "c3").after(1, "b2").after(0, "a1")
    True
    """

    _configuration: Configuration
    _seed: int
    _halt: Halt
    _staged: tuple[int | None, ...]
    """For each open prompt, the index of the move that waits for the rest of its round."""
    _log: Log
    _trail: Trail = None
    _answered: tuple[tuple[Prompt, int, int], ...] = ()
    """For looks, the moves of the last round: each prompt, its answer, and the players who saw it."""

    @classmethod
    def _opening(cls, configuration: Configuration, seed: int) -> Position:
        """The position at a game's first decision, or at its scenario's."""
        table = first_table(configuration, seed)
        script = table.script if isinstance(table, ResumedTable) else ()
        halt, entries = (
            (Halt(table, (), table), [])
            if table.over
            else advance(configuration.clone, table, script, seed, -1)
        )
        position = cls(configuration, seed, halt, (None,) * len(halt.prompts), Log().plus(entries))
        for seat, move in configuration.staged:
            try:
                position = position.after(seat, move)
            except IllegalMove as error:
                name = configuration.scenario and configuration.scenario.name
                raise ScenarioError(f"{name}, at saved.staged: {error}") from error
        return dataclasses.replace(position, _trail=None)

    @property
    def rules(self) -> type[Game]:
        """The game's class."""
        return self._configuration.rules

    @property
    def options(self) -> dict[str, Any]:
        """Every option's value."""
        return dict(self._configuration.options)

    @property
    def num_players(self) -> int:
        """The number of seats."""
        return self._configuration.seats

    @property
    def round(self) -> int:
        """How many rounds of moves have been resolved. A failed secret try is none."""
        return self._halt.table.public_rounds

    @property
    def departed(self) -> list[int]:
        """The seats that have resigned or timed out, with their teams, in the order in which they did."""
        table, members = self._halt.table, range(self.num_players)
        return [member for seat, _ in table.departures for member in members if table.seat_of(member) == seat]

    @property
    def scores(self) -> list[float]:
        """Each seat's score as things stand. It may rest on secrets, so views leave it out."""
        table = self._halt.table
        with running(table, self._seed):
            return scores_of(table)

    @property
    def result(self) -> Result | None:
        """None until the game is over."""
        if not self._halt.table.over:
            return None
        with running(self._halt.table, self._seed):
            return result_of(self._halt.table)

    def next_to_play(self) -> list[int]:
        """The seats that the round waits for. One that has staged its move may still replace it."""
        pairs = zip(self._halt.prompts, self._staged, strict=True)
        return sorted({prompt.seat for prompt, answer in pairs if answer is None})

    def legal_moves(self, seat: int) -> list[str]:
        """What a seat may play now, apart from resigning."""
        self._check_seat(seat, FeltworkError)
        place = self._place_of(seat)
        return [] if place is None else list(self._halt.prompts[place].moves)

    def view(self, seat: int | None) -> dict[str, Any]:
        """All that a seat may know, as JSON-ready data. None is a spectator."""
        if seat is not None:
            self._check_seat(seat, FeltworkError)
        # An appearance() may make entities, and the halted table must not count them.
        with running(copy.copy(self._halt.table), self._seed):
            return view_of(self, seat)

    def look(self, seat: int | None) -> dict[str, Any]:
        """How to draw that view, as JSON-ready data."""
        from feltwork.engine.looks import look_of

        return look_of(self, seat)

    def after(self, seat: int, move: str) -> Position:
        """The position after a seat's move, which may be "resign" or "timeout"."""
        return self._play(seat, move)[0]

    def inspect(self, function: Callable[[Any], T]) -> T:
        """What a function gives for a copy of the game as it stands, secrets and all."""
        table = self._configuration.clone(self._halt.table)
        with running(table, self._seed):
            return function(table.game)

    def save_scenario(self, path: str | os.PathLike[str]) -> None:
        """Write this position as a .toml file to start from. It holds every secret."""
        from feltwork.engine.scenarios.saving import saved_data
        from feltwork.engine.scenarios.writing import write_scenario

        pairs = zip(self._halt.prompts, self._staged, strict=True)
        staged = [(prompt.seat, prompt.moves[answer]) for prompt, answer in pairs if answer is not None]
        write_scenario(saved_data(self._configuration, self._halt, staged), path)

    def _play(self, seat: int, move: str) -> tuple[Position, str]:
        """The next position, and the move as `legal_moves` spells it."""
        position, text = self._moved(seat, move)
        # It is new, and nobody else holds it yet.
        object.__setattr__(position, "_trail", (self._trail, int(seat), text))
        return position, text

    def _moved(self, seat: int, move: str) -> tuple[Position, str]:
        self._check_seat(seat, IllegalMove)
        if not isinstance(move, str):
            raise IllegalMove(f"A move is text, as legal_moves() gives it, not {type(move).__name__}.")
        if len(move) > LONGEST_MOVE:
            raise IllegalMove(f"A move has at most {LONGEST_MOVE} characters, not {len(move)}.")
        if self._halt.table.over:
            raise IllegalMove("The game is over.")
        if seat in self.departed:
            raise IllegalMove(f"Seat {seat} has left the game.")
        if folded(move) in _DEPARTURES:
            return self._without(seat, folded(move)), folded(move)
        if folded(move) == DRAW_AGREED and self._configuration.rules.agreed_draws:
            return self._drawn(), DRAW_AGREED
        place = self._place_of(seat)
        if place is None:
            waiting = " and ".join(f"seat {other}" for other in self.next_to_play())
            raise IllegalMove(f"It is not seat {seat}'s turn: the game waits for {waiting}.")
        prompts, staged = self._halt.prompts, list(self._staged)
        answer = prompts[place].read(move)
        if staged[place] is not None:
            staged = [
                None if prompt.seat == seat else old for prompt, old in zip(prompts, staged, strict=True)
            ]
        staged[place] = answer
        return dataclasses.replace(self, _staged=tuple(staged))._resolved(), prompts[place].moves[answer]

    def _check_seat(self, seat: int, error: type[FeltworkError]) -> None:
        if not hasattr(seat, "__index__") or not 0 <= seat < self.num_players:
            raise error(f"There is no seat {seat!r}: seats count from 0 to {self.num_players - 1}.")

    def _place_of(self, seat: int) -> int | None:
        """The prompt that a seat's next move answers. Having answered all of its own, it starts again."""
        own = [place for place, prompt in enumerate(self._halt.prompts) if prompt.seat == seat]
        return next((place for place in own if self._staged[place] is None), own[0] if own else None)

    def _resolved(self) -> Position:
        """This position, or if its round has every move, the one that follows."""
        keys, places = [], list(self._halt.places)
        for prompt, answer in zip(self._halt.prompts, self._staged, strict=True):
            if answer is None:
                return self
            keys.append(prompt.question.keys[answer])
            places.append(prompt.question.places[answer])
        script, table = (*self._halt.script, *keys), self._halt.table
        # Listing shows a player the loose cards on offer, so where there are cards it cannot be skipped.
        places = [] if table.cards else places
        halt, entries = advance(
            self._configuration.clone, self._halt.snapshot, script, self._seed, table.rounds, places
        )
        heard = (entry.audience for entry in entries if entry.kind == "move")
        moves = zip(self._halt.prompts, self._staged, heard, strict=False)
        answered = tuple((prompt, answer or 0, audience) for prompt, answer, audience in moves)
        return Position(
            self._configuration,
            self._seed,
            halt,
            (None,) * len(halt.prompts),
            self._log.plus(entries),
            # A failed secret try is no round, and must change nothing that others see.
            _answered=answered if halt.table.public_rounds > self.round else self._answered,
        )

    def _without(self, member: int, how: str) -> Position:
        """The position once a seat has left, and any team with it. Others' staged moves stand."""
        halt, clone = self._halt, self._configuration.clone
        seat, everyone = halt.table.seat_of(member), (1 << halt.table.seats) - 1
        verb, reason = _DEPARTURES[how]
        names = " / ".join(str(player) for player in halt.table.players if player.seat == seat)
        who = as_member(names, halt.table, member)
        log = self._log.plus([Entry(self.round, "departure", EVERYONE, f"{who} {verb}")])
        staying = everyone & ~halt.table.departed() & ~(1 << seat)
        hopeful = [other for other in range(halt.table.seats) if staying >> other & 1]
        # Secret teams do not count, or that play goes on would tell who is on whose side.
        sides = open_sides(halt.table)
        cooperative = len(set(sides)) == 1
        ends = len(hopeful if cooperative else {sides[other] for other in hopeful}) <= 1
        with running(halt.table, self._seed):
            is_drawn = (
                ends and how == TIMEOUT and not cooperative and not any(map(halt.table.game.can_win, hopeful))
            )
        table = clone(halt.table if ends else halt.snapshot)
        table.departures = (*table.departures, (int(seat), halt.table.rounds))
        if ends:
            table.over, table.winners, table.reason = True, 0 if cooperative else int(staying), reason
            if is_drawn:
                table.winners, table.tied, table.reason = 0, True, "timeout, with no way left to win"
            return Position(self._configuration, self._seed, Halt(table, (), table), (), log)
        pairs = zip(halt.prompts, self._staged, strict=True)
        kept = [old for prompt, old in pairs if halt.table.seat_of(prompt.seat) != seat]
        halt, entries = advance(clone, table, halt.script, self._seed, self._halt.table.rounds)
        staged = tuple(kept) if kept else (None,) * len(halt.prompts)
        position = Position(self._configuration, self._seed, halt, staged, log.plus(entries))
        return position._resolved() if kept else position

    def _drawn(self) -> Position:
        """The position once all who are still playing have agreed to stop."""
        table = self._configuration.clone(self._halt.table)
        staying = (1 << table.seats) - 1 & ~table.departed()
        table.over, table.tied, table.reason = True, True, "agreement"
        table.winners = staying if table.departures else 0
        log = self._log.plus([Entry(self.round, "note", EVERYONE, "A draw is agreed")])
        return Position(self._configuration, self._seed, Halt(table, (), table), (), log)

    @functools.cached_property
    def _fingerprint(self) -> bytes:
        return fingerprint(self._halt, self._staged, self._configuration.clone)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        same_rules = self._configuration.rules is other._configuration.rules
        return same_rules and self._fingerprint == other._fingerprint

    def __hash__(self) -> int:
        return hash(self._fingerprint)

    def __copy__(self) -> Position:
        return self

    def __deepcopy__(self, memo: object) -> Position:
        return self

    def __repr__(self) -> str:
        state = "over" if self._halt.table.over else f"waiting for {self.next_to_play()}"
        return f"<Position of {self._configuration.rules.__name__} in round {self.round}, {state}>"
