"""One game at one terminal, with people and bots in any seats."""

from __future__ import annotations

import contextlib
import hashlib
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from feltwork.bots.advice import Adviser
from feltwork.bots.outside import Forfeit
from feltwork.bots.specs import BotError, split_bots
from feltwork.engine.configuration import Configuration
from feltwork.engine.match import Match
from feltwork.engine.prompts import IllegalMove
from feltwork.engine.scenarios.document import check_scenario_path
from feltwork.errors import suggestion
from feltwork.formats.records import check_destination, rescue_record
from feltwork.terminal.asking import QUIT, UNDO, Asker
from feltwork.terminal.drawing import draw_log, draw_result, draw_table
from feltwork.terminal.styles import seat_name, terminal, words

HUMAN = "human"

_RECENT = 3
"""The lines of the log that are shown under a game between bots."""
_WIPE = "\x1b[H\x1b[2J\x1b[3J"
"""Clears the screen, and what has scrolled off it."""


def play_game(
    match: Match, bots: str | None, save: Path | None, delay: float, scenario: Path | None = None
) -> None:
    """Play a match on from where it stands. However it stops, save its record and its last position."""
    if scenario is not None:
        check_scenario_path(scenario)
    if save is not None:
        check_destination(save, match._configuration)
    advisers, console = _advisers(match._configuration, bots), terminal()
    try:
        Sitting(match, advisers, console, delay).play()
    finally:
        for adviser in filter(None, advisers):
            adviser.close()
        if save is not None:
            console.print(words(rescue_record(match, save)), soft_wrap=True)
        if scenario is not None:
            match.save_scenario(scenario)
            console.print(words(f"Saved the position of round {match.round} in {scenario}."), soft_wrap=True)


def _advisers(configuration: Configuration, bots: str | None) -> list[Adviser | None]:
    seats = configuration.seats
    names = [HUMAN, *["mcts"] * (seats - 1)] if bots is None else [name.strip() for name in split_bots(bots)]
    if len(names) not in (1, seats):
        raise BotError(
            f"--bots names {len(names)}, but the game has {seats} seats. Name one, or one for each."
        )
    advisers: dict[str, Adviser | None] = {HUMAN: None}
    for name in names:
        if name not in advisers:
            try:
                advisers[name] = Adviser(configuration, name)
            except BotError as error:
                hint = suggestion(name, [HUMAN]) if "Did you mean" not in str(error) else ""
                raise BotError(f"{error} A person's seat is {HUMAN!r}.{hint}") from None
    return [advisers[name] for name in names] * (seats // len(names))


class Sitting:
    """Takes a match to its end. A seat with no adviser is a person's."""

    def __init__(
        self, match: Match, advisers: Sequence[Adviser | None], console: Console, delay: float
    ) -> None:
        self._match, self._advisers, self._console, self._delay = match, advisers, console, delay
        self._people = [seat for seat, adviser in enumerate(advisers) if adviser is None]
        self._read: dict[int | None, int] = {}
        """For each reader, how much of their log they have been shown."""
        self._at_keyboard: int | None = None
        self._secretive = False
        self._notes: set[str] = set()

    def play(self) -> None:
        """Play until the game is over or someone quits."""
        match = self._match
        if self._people and sys.stdin.isatty():
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401 (importing it gives `input` editing and history)
        while waiting := match.next_to_play():
            if not set(self._people) - set(match.position.departed):
                self._watch()
            elif bots := [seat for seat in waiting if seat not in self._people]:
                with self._console.status("Thinking"):
                    self._bot_moves(bots[0])
            elif not self._person_moves(self._at_keyboard if self._at_keyboard in waiting else waiting[0]):
                return
        reader = self._people[0] if len(self._people) == 1 else None
        if reader is None and self._people:
            self._wipe_secrets()
        view = match.view(reader)
        self._show(view)
        self._console.print(draw_result(view))

    def _bot_moves(self, seat: int) -> None:
        match, adviser = self._match, self._advisers[seat]
        assert adviser is not None
        # A hash, so that what a bot does gives away nothing of the seed that the dice follow.
        digest = hashlib.blake2b(
            f"{match.seed} {match.round} {seat} {len(match.moves)}".encode(), digest_size=8
        )
        try:
            move = adviser.move(match, seat, int.from_bytes(digest.digest()))
        except Forfeit as forfeit:
            move = forfeit.move
            self._console.print(words(forfeit, "red"), soft_wrap=True)
        match.play_move(seat, move)
        if adviser.note and adviser.note not in self._notes:
            self._notes.add(adviser.note)
            Console(stderr=True).print(Text("\n").join(map(words, adviser.note.splitlines())), soft_wrap=True)

    def _watch(self) -> None:
        """Let bots finish the game: in a terminal on one moving picture, elsewhere in silence."""
        match, console = self._match, self._console
        if not console.is_terminal:
            while waiting := match.next_to_play():
                self._bot_moves(waiting[0])
            return
        with Live(console=console, auto_refresh=False, transient=True) as live:
            while waiting := match.next_to_play():
                view = match.view(None)
                live.update(
                    Group(draw_table(view, self._console), *draw_log(view["log"][-_RECENT:])), refresh=True
                )
                due = time.monotonic() + self._delay
                self._bot_moves(waiting[0])
                time.sleep(max(0.0, due - time.monotonic()))
        self._read[None] = len(match.view(None)["log"][:-_RECENT])

    def _person_moves(self, seat: int) -> bool:
        """Returns whether to play on."""
        match, console = self._match, self._console
        view = match.view(seat)
        if seat != self._at_keyboard and len(self._people) > 1 and self._wipe_secrets():
            console.print(Text.assemble("Pass the keyboard to ", seat_name(view, seat), ", and press Enter."))
            try:
                input()
            except EOFError:
                return False
        self._at_keyboard = seat
        self._show(view, with_table=view["prompt"]["moves"] != ["pass"])
        asker = Asker(console, view)
        asker.introduce()
        while (answer := asker.answer()) != QUIT:
            if answer == UNDO and answer not in view["prompt"]["moves"]:
                if self._undo():
                    return True
                console.print("Nobody has made a move to take back.")
                continue
            try:
                match.play_move(seat, answer)
            except IllegalMove as error:
                console.print(words(error, "red"))
            else:
                return True
        return False

    def _undo(self) -> bool:
        if not any(move.seat in self._people for move in self._match.moves):
            return False
        while self._match.undo().seat not in self._people:
            pass
        self._read = {
            reader: min(count, len(self._match.view(reader)["log"])) for reader, count in self._read.items()
        }
        return True

    def _wipe_secrets(self) -> bool:
        """Clear the screen if people have had anything to hide from each other. Returns whether they have."""
        if not self._secretive:
            public = self._match.view(None)
            views = [self._match.view(seat) for seat in self._people]
            self._secretive = sum(view["prompt"] is not None for view in views) > 1 or any(
                view[part] != public[part] for view in views for part in ("players", "state", "log")
            )
        if self._secretive and self._console.is_terminal:
            self._console.file.write(_WIPE)
        return self._secretive

    def _show(self, view: dict[str, Any], with_table: bool = True) -> None:
        """What has happened since this reader last looked, and the table."""
        # While all is public, people share one screen and need not read anything twice.
        reader = view["seat"] if self._secretive or len(self._people) == 1 else None
        for line in draw_log(view["log"][self._read.get(reader, 0) :]):
            self._console.print(line, soft_wrap=True)
        self._read[reader] = len(view["log"])
        if with_table:
            self._console.print(Group(Text(), draw_table(view, self._console), Text()))
