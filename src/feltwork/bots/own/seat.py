"""The bot `path/to/file.py:Class` in a seat. Its code is loaded only by a process of its own."""

from __future__ import annotations

import hashlib
import os
import pickle
import threading
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from feltwork.bots.outside import Forfeit, Outsider, time_limit
from feltwork.bots.own.process import BotProcess
from feltwork.bots.styles import BotError
from feltwork.engine.configuration import Configuration, stored_option, without_defaults
from feltwork.engine.faults import shorten
from feltwork.engine.importing import PREFIX
from feltwork.engine.loading import name_of
from feltwork.engine.match import Match
from feltwork.engine.position import Position, Trail

DEFAULT_SECONDS = 10.0
"""For each move, unless FELTWORK_BOT_SECONDS says otherwise."""
_LOADING_SECONDS = 300.0


class Source(NamedTuple):
    file: Path
    """Absolute."""
    name: str
    checksum: int
    folder: str
    """The working directory when it was named."""


# Starting and compiling take seconds, so processes wait for the next series of the same game.
_idle: WeakKeyDictionary[Configuration, dict[Source, list[BotProcess]]] = WeakKeyDictionary()
_lock = threading.Lock()


class OwnSeat(Outsider):
    def __init__(self, source: Source, configuration: Configuration) -> None:
        self._source, self._configuration = source, configuration
        self._seconds = time_limit("FELTWORK_BOT_SECONDS", DEFAULT_SECONDS)
        self._process: BotProcess | None = None
        self._is_interrupted = False
        self._known: tuple[int, Trail] | None = None
        """The seed and the moves of the position that the process holds."""
        with _lock:
            pools = _idle.setdefault(configuration, {})
            is_new, self._pool = source not in pools, pools.setdefault(source, [])
            self.notes = next((process.notes for process in self._pool), [])
        if is_new:
            # A bot that cannot be loaded is the user's to hear of now, and no forfeit.
            try:
                self._running()
            except BaseException as error:
                del pools[source]
                if isinstance(error, Forfeit):
                    raise BotError(f"{source.name} could not be loaded. {error}.") from None
                raise
            self.close()

    def move(self, game: Match | Position, seat: int, seed: int) -> str:
        position = game.position if isinstance(game, Match) else game
        ours, theirs = self._configuration, position._configuration
        if theirs is not ours and (theirs.scenario, theirs.variation) != (ours.scenario, ours.variation):
            raise BotError(f"{self._source.name} was made ready for another scenario or other sheets.")
        if len(legal := position.legal_moves(seat)) == 1:
            return legal[0]
        process, moves, trail = self._running(), [], position._trail
        known = self._known[1] if self._known and self._known[0] == position._seed else None
        while trail is not None and trail is not known:
            trail, mover, move = trail
            moves.append((mover, move))
        self._known = position._seed, position._trail
        # The bot's chance must be no clue to the game's.
        own_seed = int.from_bytes(hashlib.blake2s(str(seed).encode(), digest_size=7).digest())
        try:
            request = position._seed if trail is None else None, moves[::-1], int(seat), own_seed
            return str(process.ask(request, self._seconds))
        finally:
            self.notes = process.notes

    def _running(self) -> BotProcess:
        with _lock:
            if self._is_interrupted:
                raise Forfeit("crash", "it was interrupted")
            if self._process is not None and self._process.is_alive:
                return self._process
            self._known, source = None, self._source
            if self._pool:
                self._process = self._pool.pop()
                return self._process
            game = _sendable(self._configuration)
            process = self._process = BotProcess(source.folder, shorten(str(source.file)))
        try:
            process.home = process.ask(
                (source.file, source.name, *game), max(_LOADING_SECONDS, self._seconds)
            )
        except BaseException:
            process.kill()
            raise
        self.notes = process.notes
        return process

    def close(self) -> None:
        with _lock:
            if self._process is not None and self._process.is_alive:
                self._pool.append(self._process)
            self._process = None

    def interrupt(self) -> None:
        with _lock:
            self._is_interrupted, process = True, self._process
        if process is not None:
            process.kill()


def _sendable(configuration: Configuration) -> tuple[bytes, bytes]:
    """The game, and then the rest of its configuration, which may name classes of the game's."""
    rules, scenario = configuration.rules, configuration.scenario
    stored = {name: stored_option(value) for name, value in configuration.options.items()}
    overridden = (scenario and scenario.data.get("options")) or {}
    options = without_defaults(rules, stored) | {name: stored[name] for name in overridden if name in stored}
    if rules._parts:
        options[rules.wraps] = name_of(rules._parts[1])
    game: Any = rules._parts[0] if rules._parts else rules
    homes = [game.__module__, getattr(scenario and scenario.function, "__module__", "")]
    if game.__module__.startswith(PREFIX):
        file, _, name = name_of(game).rpartition(":")
        game = f"{os.path.abspath(file)}:{name}"
    try:
        if "__main__" not in homes:
            return pickle.dumps(game), pickle.dumps((options, scenario, configuration.variation))
    except (pickle.PicklingError, AttributeError, TypeError):
        pass
    raise BotError(
        f"Your own bots run in processes of their own, which cannot load {rules.__name__} or its scenario "
        "from a script, a notebook or a function. Put it in a file, and give that file's path."
    )
