"""Inside a worker: replaying the game in hand as far as the rules allow, and letting bots play on."""

from __future__ import annotations

import copy
import itertools
import random
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import Any

from feltwork.bots.advice import Adviser
from feltwork.engine.position import Position
from feltwork.engine.prompts import IllegalMove
from feltwork.engine.scenarios.catalogue import Catalogue
from feltwork.engine.scenarios.saving import saved_data
from feltwork.engine.scenarios.writing import _text_of
from feltwork.engine.turns import SEED_BITS
from feltwork.errors import FeltworkError
from feltwork.model import Zone
from feltwork.server.refusals import Refusal
from feltwork.studio.rules import showing, traces
from feltwork.studio.rules.describing import Loaded, check_bots
from feltwork.studio.rules.hands import MOST_MOVES, Bots, Game, Hand, Viewer
from feltwork.studio.rules.prints import Prints, heard
from feltwork.studio.rules.problems import Problem, is_the_games, name_of_file, problem_of

Move = tuple[int, str]

_SLICE = 0.25
"""The seconds for which bots play before the table is drawn again."""
_MOST_PRINTED = 200
"""Of the steps that printed, the latest are shown."""


def _unnoted(played: int) -> None:
    pass


class Stepper:
    """It keeps the last game's positions, so a step either way costs one move at most."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.thread: int | None = None
        self.positions: list[Position] = []
        self.moves: list[Move] = []
        self.prints: list[Prints] = []
        """For each position, and then for the step that is being tried or has failed."""
        self.thinking = ""
        self.note: Callable[[int], None] = _unnoted
        self._loaded: tuple[object, Loaded, Prints] | None = None
        self._seed = ""
        self._advisers: dict[str, Adviser] = {}

    def load(self, game: Game, hand: Hand) -> Loaded:
        key = (game, hand.options, hand.scenario)
        if self._loaded is None or self._loaded[0] != key or self._loaded[1].problem:
            self._loaded, self.positions, self.prints, self._advisers = None, [], [Prints()], {}
            with heard(self.prints[0]):
                self._loaded = (key, Loaded(game, hand), self.prints[0])
        return self._loaded[1]

    def replay(self, game: Game, hand: Hand) -> Problem | None:
        """Gives what stopped it, if anything did."""
        loaded = self.load(game, hand)
        if loaded.configuration is None:
            return loaded.problem
        if not self.positions or self._seed != hand.seed:
            assert self._loaded is not None
            self.positions, self.moves, self._seed = [], [], hand.seed
            self.prints = [copy.copy(self._loaded[2])]
            try:
                with heard(self.prints[0]):
                    self.positions = [Position._opening(loaded.configuration, int(hand.seed) % 2**SEED_BITS)]
            except FeltworkError as error:
                return problem_of(error, "play")
        pairs = zip(self.moves, hand.moves, strict=False)
        self.cut(sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], pairs)))
        return next(filter(None, map(self.play, hand.moves[len(self.moves) :])), None)

    def cut(self, step: int) -> None:
        del self.moves[step:], self.positions[step + 1 :], self.prints[step + 1 :]

    def play(self, move: Move) -> Problem | None:
        self.prints.append(Prints())
        self.note(len(self.moves))
        try:
            with heard(self.prints[-1]):
                self.positions.append(self.positions[-1].after(*move))
        except IllegalMove as error:
            return {"stage": "replay", "file": "", "line": 0, "text": str(error), "move": move}
        except FeltworkError as error:
            return problem_of(error, "play") | {"move": move}
        self.moves.append(move)
        return None

    def play_on(self, bots: Bots) -> tuple[list[Move], Problem | None]:
        """The bots' moves, of which the last may be one that fails."""
        added: list[Move] = []
        deadline, chance = None, random.Random(f"{bots.seed} {len(self.moves)}")
        while len(added) < bots.most and len(self.moves) < MOST_MOVES:
            seat = next((seat for seat in self.positions[-1].next_to_play() if seat != bots.spared), None)
            if seat is None or (deadline and time.monotonic() > deadline):
                break
            try:
                added.append((seat, self._advice(bots.name, seat, chance)))
            except FeltworkError as error:
                return added, problem_of(error, "bot")
            if problem := self.play(added[-1]):
                return added, problem
            deadline = deadline or time.monotonic() + _SLICE
        return added, None

    def _advice(self, bot: str, seat: int, chance: random.Random) -> str:
        position = self.positions[-1]
        if bot == "random":
            return chance.choice(position.legal_moves(seat))
        try:
            if bot not in self._advisers:
                check_bots(position.rules, [bot])
                self.thinking = f"{bot} is being compiled"
                self._advisers = {bot: Adviser(position._configuration, bot)}
            self.thinking = f"{bot} is thinking"
            return self._advisers[bot].move(position, seat, chance.getrandbits(64))
        finally:
            self.thinking = ""


_STEPPER = Stepper()


def show(game: Game, hand: Hand, viewer: Viewer, bots: Bots | None = None) -> dict[str, Any]:
    """`played` is how many of the moves hold, and `added` has those that bots made after `hand.step`."""
    with _STEPPER.lock, traces.leaving(game.folder) as _STEPPER.note:
        _STEPPER.thread = threading.get_ident()
        try:
            return _shown(_STEPPER, game, hand, viewer, bots)
        finally:
            _STEPPER.thread, _STEPPER.note = None, _unnoted


def _shown(stepper: Stepper, game: Game, hand: Hand, viewer: Viewer, bots: Bots | None) -> dict[str, Any]:
    problem, step, positions = stepper.replay(game, hand), hand.step, stepper.positions
    added: list[Move] = []
    if bots and step < len(positions):
        stepper.cut(step)
        added, problem = stepper.play_on(bots)
        step += len(added)
    step = max(0, min(step, len(positions) - 1))
    assert stepper._loaded is not None
    reply = {"game": stepper._loaded[1].description(), "played": max(0, len(positions) - 1), "step": step}
    drawing, seen = Prints(), None
    if positions:
        try:
            with heard(drawing):
                seen = showing.picture(positions[step], viewer) | {"calls": showing.calls(positions[step])}
            seen["trace"] = showing.trace(positions[step], positions[step - 1] if step else None)
        except FeltworkError as error:
            problem = problem or problem_of(error, "drawing")
    # What a failed step printed belongs with the last position before it.
    shown = stepper.prints if step >= len(positions) - 1 else stepper.prints[: step + 1]
    printed = [(number, each.text) for number, each in [*enumerate(shown), (step, drawing)] if each.text]
    return reply | {"added": added, "picture": seen, "problem": problem, "prints": printed[-_MOST_PRINTED:]}


def whereabouts() -> dict[str, Any]:
    """Where a job that takes long has got to. It is asked from another thread."""
    stepper = _STEPPER
    top = sys._current_frames().get(stepper.thread or 0)
    stack = traceback.walk_stack(top) if top and not stepper.thinking else ()
    places = ((frame.f_code.co_filename, line) for frame, line in stack)
    file, line = next((place for place in places if is_the_games(place[0])), ("", 0))
    return {
        "file": file and name_of_file(file),
        "line": line,
        "thinking": stepper.thinking,
        "played": len(stepper.positions) - 1,
        "prints": [(number, each.text) for number, each in enumerate(stepper.prints) if each.text][-3:],
    }


def scenario_text(game: Game, hand: Hand, shuffles: bool) -> str:
    """The position on show. With `shuffles`, the decks that nobody sees get a new order in each game."""
    with _STEPPER.lock:
        problem = _STEPPER.replay(game, hand.model_copy(update={"moves": hand.moves[: hand.step]}))
        if problem:
            raise Refusal("unplayable", f"The game in hand does not reach that position: {problem['text']}")
        position = _STEPPER.positions[-1]
        configuration, pairs = (
            position._configuration,
            zip(position._halt.prompts, position._staged, strict=True),
        )
        staged = [(prompt.seat, prompt.moves[answer]) for prompt, answer in pairs if answer is not None]
        data = saved_data(configuration, position._halt, staged)
        if shuffles:
            things = Catalogue(configuration.bare, configuration.clone.constants).things
            zones = {label: thing for label, thing in things.items() if isinstance(thing, Zone)}
            if decks := [label for label, zone in zones.items() if zone.seen_by.name == "NOBODY"]:
                data["saved"]["shuffle"] = decks
        return _text_of(data)
