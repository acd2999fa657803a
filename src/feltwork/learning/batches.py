"""Many games stepped at once, with NumPy arrays in and out."""

from __future__ import annotations

import ctypes
import warnings
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from feltwork.engine.compiled import NotCompiled, explain
from feltwork.engine.loading import GameName
from feltwork.engine.prompts import IllegalMove
from feltwork.engine.turns import SEED_BITS, split_seed
from feltwork.errors import FeltworkError
from feltwork.learning.episodes import Course, Episode, Illegal, check_choice, whole_seed
from feltwork.learning.rig import Rig
from feltwork.learning.stepper import AWAY
from feltwork.native.problems import Limit, Stopped

if TYPE_CHECKING:
    from feltwork.engine.scenarios.document import ScenarioSource

MOST_GAMES = 2**16


class Step(NamedTuple):
    """A row for each game. Where one has just ended, the first three are already of its successor."""

    observations: NDArray[np.float32]
    """Those of the seats to move."""
    masks: NDArray[np.bool_]
    seats: NDArray[np.int64]
    rewards: NDArray[np.float32]
    """A column for each seat."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class BatchEnv:
    """Game i plays the same episodes as a single environment that was reset with `seed + i`."""

    executor: Literal["native", "interpreter"] = "interpreter"

    def __init__(
        self,
        game: GameName,
        games: int,
        *,
        options: dict[str, Any] | None = None,
        scenario: ScenarioSource | None = None,
        illegal: Illegal = "forfeit",
        executor: Literal["auto", "native", "interpreter"] = "auto",
        **more_options: Any,
    ) -> None:
        options = {**(options or {}), **more_options}
        check_choice("executor", executor, ("auto", "native", "interpreter"))
        if not hasattr(games, "__index__") or not 0 < games <= MOST_GAMES:
            raise FeltworkError(f"A batch has from 1 to {MOST_GAMES} games, not {games!r}.")
        self._course = course = Course(game, options, scenario, illegal)
        self.games, self.layout = int(games), course.spaces.layout
        self.num_actions, self.num_players = course.spaces.actions, course.configuration.seats
        self._rig: Rig | None = None
        self._interpreted: dict[int, Episode] = {}
        self._seed, self._has_warned = 0, False
        self._last: Step | None = None
        if executor != "interpreter":
            self._compile(required=executor == "native")

    def _compile(self, required: bool) -> None:
        reason = "A batch does not compile a scenario."
        if self._course.configuration.scenario is None:
            try:
                self._rig, self.executor = Rig(self._course, self.games), "native"
                return
            except Exception as problem:
                # Even a bug in the compiler must not keep a game from being played.
                reason = explain(problem)
        if required:
            raise NotCompiled(reason)
        warnings.warn(f"{reason}\nSo the games run on the interpreter, far more slowly.", stacklevel=3)

    def reset(self, seed: int | None = None) -> Step:
        """Begin every game. Without a seed, chance is unguessable."""
        self._seed, self._last = whole_seed(seed), None
        self._interpreted.clear()
        step = self._blank()
        for place in range(self.games):
            self._resume(place, 0, [], step, showing=True)
        self._last = step
        return step

    def step(self, actions: ArrayLike) -> Step:
        """Take an action for the seat to move in each game. The arrays that it returns are new."""
        numbers = self._checked(actions)
        step, self._last = self._blank(), None
        if self._rig is not None:
            self._step_natively(self._rig, numbers, step)
        for place, episode in list(self._interpreted.items()):
            episode.play({next(iter(episode.waiting())): numbers[place]})
            step.rewards[place], step.truncated[place] = episode.rewards(), episode.is_truncated
            step.terminated[place] = episode.is_over and not episode.is_truncated
            if episode.is_over:
                del self._interpreted[place]
                self._resume(place, episode.number + 1, [], step, showing=True)
            else:
                _show(episode, place, step)
        self._last = step
        return step

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        if self._last is None:
            raise FeltworkError("No games are in progress: call reset() first.")
        try:
            given = np.asarray(actions)
        except ValueError:
            given = np.asarray(actions, object)
        if given.shape != (self.games,) or given.dtype.kind not in "iu":
            raise IllegalMove(
                f"A step takes {self.games} whole numbers, not {given.dtype} in the shape {given.shape}."
            )
        numbers = np.array(given, np.int64)
        if numbers.view(np.uint64).max() >= self.num_actions:
            place = np.argmax((given < 0) | (given >= self.num_actions))
            raise IllegalMove(
                f"Game {place}'s action is from 0 to {self.num_actions - 1}, not {given[place]}."
            )
        if (
            self._course.illegal == "raise"
            and not (legal := self._last.masks[np.arange(self.games), given]).all()
        ):
            raise IllegalMove(f"Action {given[legal.argmin()]} is masked in game {legal.argmin()}.")
        return numbers

    def _blank(self) -> Step:
        games = self.games
        step = Step(
            np.zeros((games, self.layout.size), np.float32),
            np.zeros((games, self.num_actions), np.bool_),
            np.zeros(games, np.int64),
            np.zeros((games, self.num_players), np.float32),
            np.zeros(games, np.bool_),
            np.zeros(games, np.bool_),
        )
        self._aim(step)
        return step

    def _aim(self, step: Step) -> None:
        if self._rig is not None:
            self._rig.call("aim", *map(_address, step))

    def _step_natively(self, rig: Rig, numbers: NDArray[np.int64], step: Step) -> None:
        first = 0
        while first < self.games:
            try:
                if rig.call("step", first, _address(numbers)):
                    self._course.warn_of_moves_left_out()
                return
            except Stopped as stopped:
                first = rig.call("get_place")
                for array in step:
                    array[first] = 0
                if not self._enlarged(rig, stopped, step):
                    self._hand_over(
                        first, rig.call("get_episode", first), rig.call("get_history", first), stopped
                    )

    def _resume(self, place: int, number: int, history: list[int], step: Step, showing: bool) -> None:
        """Put a game where these actions lead, in compiled code if that can be done."""
        rig, problem = self._rig, None
        while rig is not None:
            try:
                rig.call("resume", place, *split_seed(self._seed_of(place)), number, history, showing)
                return
            except Stopped as stopped:
                problem = stopped
            if showing:
                step.observations[place], step.masks[place] = 0, False
            if not self._enlarged(rig, problem, step):
                break
        self._hand_over(place, number, history, problem)
        if showing:
            _show(self._interpreted[place], place, step)

    def _enlarged(self, rig: Rig, stopped: Stopped, step: Step) -> bool:
        """Move all the games to a machine that will not stop so, if there is one."""
        if stopped.failure not in (Limit.MEMORY, Limit.CONSTANT):
            return False
        games = [
            (rig.call("get_episode", place), rig.call("get_history", place)) for place in range(self.games)
        ]
        if not rig.recover(stopped):
            return False
        self._aim(step)
        for place, (number, history) in enumerate(games):
            if number != AWAY:
                self._resume(place, number, list(history), step, showing=False)
        return True

    def _hand_over(self, place: int, number: int, history: Any, problem: Stopped | None) -> None:
        """Let the interpreter replay a game and finish its episode. Its answer, or its traceback, stands."""
        if self._rig is not None:
            self._rig.call("resume", place, 0, 0, AWAY, [], False)
        episode = self._interpreted[place] = Episode(self._course, self._seed_of(place), number)
        for action in history:
            episode.play({next(iter(episode.waiting())): action})
        if problem is not None and not self._has_warned:
            self._has_warned = True
            warnings.warn(explain(problem), stacklevel=1)

    def _seed_of(self, place: int) -> int:
        return int((self._seed + place) % 2**SEED_BITS)


def _address(array: NDArray[Any]) -> int:
    """Several times quicker than `array.ctypes.data`."""
    return ctypes.addressof(ctypes.c_char.from_buffer(array.data))


def _show(episode: Episode, place: int, step: Step) -> None:
    seat = step.seats[place] = next(iter(episode.waiting()))
    step.observations[place], step.masks[place] = episode.observation(seat), episode.mask(seat)
