"""A series of matches in actions, arrays and rewards, on the interpreter. It defines what a step means."""

from __future__ import annotations

import copy
import operator
import secrets
import warnings
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import GameName, find_rules
from feltwork.engine.match import Match
from feltwork.engine.prompts import IllegalMove, Prompt, running
from feltwork.engine.turns import SEED_BITS, seed_of_game
from feltwork.errors import FeltworkError, suggestion
from feltwork.learning.encoding import ArrayEncoder
from feltwork.learning.numbering import LEFT_OUT
from feltwork.learning.survey import spaces_of

if TYPE_CHECKING:
    from feltwork.engine.scenarios.document import ScenarioSource

Illegal = Literal["forfeit", "raise"]

FORFEIT = -1.0
"""The reward for an illegal action. It is worse than any payoff."""
MOST_EMPTY_GAMES = 1000
"""So many games in a row may end before any decision, and be passed over."""


def check_choice(name: str, value: Any, choices: tuple[Any, ...]) -> None:
    if value not in choices:
        hint = suggestion(str(value), [choice for choice in choices if choice])
        raise FeltworkError(f"{name} is one of {', '.join(map(repr, choices))}, not {value!r}.{hint}")


def whole_seed(seed: Any) -> int:
    if seed is None:
        return secrets.randbits(SEED_BITS)
    if not hasattr(seed, "__index__"):
        raise FeltworkError(f"A seed is a whole number, not {seed!r}.")
    return int(seed) % (1 << SEED_BITS)


class Course:
    """What all the episodes of one configuration share."""

    def __init__(
        self,
        game: GameName,
        options: dict[str, Any] | None,
        scenario: ScenarioSource | None,
        illegal: Illegal,
    ) -> None:
        check_choice("illegal", illegal, ("forfeit", "raise"))
        self.configuration = Configuration(find_rules(game), options, scenario)
        self.spaces, self.illegal = spaces_of(self.configuration), illegal
        self.numbering = self.spaces.numbering()

    def warn_of_moves_left_out(self) -> None:
        warnings.warn(
            f"{self.configuration.rules.__name__} offered more moves at once than its {self.spaces.actions} "
            "actions, so some cannot be played. List them all in a possible_moves() method of the game.",
            stacklevel=1,
        )


class Episode:
    """Game `number` of a series or, if that asks nothing of anyone, the next one that does."""

    def __init__(self, course: Course, seed: int, number: int) -> None:
        self.course, self.seed = course, seed
        self.offenders: list[int] = []
        self._offers: dict[Prompt, dict[int, int]] = {}
        for self.number in range(number, number + MOST_EMPTY_GAMES):
            self.match = Match(course.configuration, seed_of_game(seed, self.number))
            if not self.is_over:
                return
        raise FeltworkError(f"{MOST_EMPTY_GAMES} games in a row ended before anyone had a decision to make.")

    def following(self) -> Episode:
        return Episode(self.course, self.seed, self.number + 1)

    @property
    def is_over(self) -> bool:
        return bool(self.offenders) or self.match.position._halt.table.over

    @property
    def is_truncated(self) -> bool:
        return self.match.position._halt.table.stalled

    def waiting(self) -> dict[int, Prompt]:
        """The first open decision of each seat that has one, in the order in which the rules ask."""
        position = self.match.position
        found: dict[int, Prompt] = {}
        for prompt, staged in zip(position._halt.prompts, position._staged, strict=True):
            if staged is None and not self.offenders:
                found.setdefault(prompt.seat, prompt)
        return found

    def offer(self, seat: int) -> dict[int, int]:
        """For each of a seat's legal actions, the index of its move."""
        prompt = self.waiting().get(seat)
        if prompt is None:
            return {}
        if prompt not in self._offers:
            actions: list[int] = []
            self.course.numbering.number(prompt.question.keys, actions)
            offer = self._offers[prompt] = {action: place for place, action in enumerate(actions)}
            if offer.pop(LEFT_OUT, None) is not None:
                self.course.warn_of_moves_left_out()
        return self._offers[prompt]

    def moves(self, seat: int) -> dict[int, str]:
        return {
            action: self.waiting()[seat].moves[place] for action, place in sorted(self.offer(seat).items())
        }

    def mask(self, seat: int) -> NDArray[np.int8]:
        mask = np.zeros(self.course.spaces.actions, np.int8)
        mask[list(self.offer(seat))] = 1
        return mask

    def observation(self, seat: int) -> NDArray[np.float32]:
        spaces, prompt = self.course.spaces, self.waiting().get(seat)
        encoder = ArrayEncoder(spaces.slots)
        # An appearance() may make entities, and the halted table must not count them.
        with running(copy.copy(self.match.position._halt.table), self.match.seed):
            if prompt is None:
                encoder.read(seat, -1, 0)
            else:
                encoder.read(seat, prompt.player.index, spaces.prompts.key(prompt.text))
        return np.frombuffer(encoder.values, np.float32)

    def play(self, actions: dict[int, Any]) -> None:
        """Make a move for each of these waiting seats. If an action is illegal, none is made."""
        numbers = {seat: self._checked(seat, action) for seat, action in actions.items()}
        offenders = [seat for seat, number in numbers.items() if number not in self.offer(seat)]
        if offenders and self.course.illegal == "raise":
            raise IllegalMove(f"Action {numbers[offenders[0]]} is masked for seat {offenders[0]}.")
        if offenders:
            self.offenders = offenders
            return
        moves = {
            seat: self.waiting()[seat].moves[self.offer(seat)[number]] for seat, number in numbers.items()
        }
        self._offers.clear()
        for seat, move in moves.items():
            self.match.play_move(seat, move)

    def _checked(self, seat: int, action: Any) -> int:
        count = self.course.spaces.actions
        try:
            if 0 <= (number := operator.index(action)) < count:
                return number
        except TypeError:
            pass
        raise IllegalMove(f"Seat {seat}'s action is a whole number from 0 to {count - 1}, not {action!r}.")

    def rewards(self) -> list[float]:
        """For each seat. All are 0 until the end, and if the game is cut off."""
        table = self.match.position._halt.table
        if not table.over or table.stalled:
            return [FORFEIT if seat in self.offenders else 0.0 for seat in range(table.members)]
        with running(copy.copy(table), self.match.seed):
            return [float(table.game.payoff(table.seat_of(seat))) for seat in range(table.members)]
