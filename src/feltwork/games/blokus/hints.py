"""The Blokus players: three simple ones by name, and what the searches need to play well."""

from __future__ import annotations

import functools
import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

from feltwork import BotHints, strategy
from feltwork.games.blokus.bits import STRIDE
from feltwork.games.blokus.board import Board
from feltwork.games.blokus.candidates import Candidate
from feltwork.games.blokus.editions import SHARED, edition_named
from feltwork.games.blokus.forecast import Forecaster
from feltwork.games.blokus.instinct import Instinct
from feltwork.games.blokus.moves import Move
from feltwork.games.blokus.rules import Blokus, Colour
from feltwork.games.blokus.survey import CORNERS, FREE, Survey, Surveyor

WEIGHTS = Path(__file__).with_name("weights.json")
"""Written by scripts/tune_blokus.py."""
_NOISE, _FIRST_NOISE = 0.5, 4.0
"""The most that chance adds to a prior, and to that of a colour's first piece."""


@functools.cache
def _weights() -> dict[str, Any]:
    editions: dict[str, Any] = json.loads(WEIGHTS.read_text(encoding="utf-8"))["editions"]
    return editions


class BlokusHints(BotHints):
    """The search plays nothing out: it stops at its leaves, and forecasts the final scores."""

    game = Blokus
    levels = ("random", "largest", "corners", "territory", "mcts:100", "mcts:1000", "mcts:10000")
    search = {"exploration": 1.0, "caution": 0.0, "prune": 5}  # noqa: RUF012

    surveyor: Surveyor
    forecaster: Forecaster
    instincts: list[list[float]]
    """For each phase of the game, a weight for each term."""
    seats: int

    @staticmethod
    def suit(game: Blokus) -> bool:
        board, edition = game.board, edition_named(game.edition)
        return board.size < STRIDE and len(board._territories) == len(edition.seats)

    def setup(self, game: Blokus) -> None:
        # Three players use four colours, each for itself, as four do.
        self.prepare(game, _weights()["classic" if game.edition == "three-player" else game.edition])

    def prepare(self, game: Blokus, weights: dict[str, Any]) -> None:
        sides = edition_named(game.edition).seats
        self.surveyor, self.seats = Surveyor(game.board.size, sides), max(sides) + 1
        self.forecaster = Forecaster(weights["units"], weights["outputs"])
        self.instincts = [[weight / 100 for weight in phase] for phase in weights["instincts"]]

    # For the searches

    def priors(self, game: Blokus, player: Colour, moves: list[Candidate]) -> list[float]:
        instinct = Instinct(Survey(self.surveyor, game.board), player.index, game.board.size, self.instincts)
        # Nothing else in the search is random, so without noise every game would be the same.
        noise = (_NOISE if game.board._territories[player.index].has_started else _FIRST_NOISE) / 1024
        return [instinct.rate(candidate.move) + noise * self.below(1024) for candidate in moves]

    def is_settled(self, game: Blokus, moves: int) -> bool:
        return True

    def evaluate(self, game: Blokus, seat: int) -> float:
        """The lead over the best rival that a seat can expect at the end."""
        totals = self.totals(game.board, self._gains(game))
        return totals[seat] - max(total for other, total in enumerate(totals) if other != seat)

    def payoffs(self, game: Blokus) -> list[float]:
        if game.has_ended():
            return super().payoffs(game)
        gains = self._gains(game)
        totals = self.totals(game.board, gains)
        # The more there is still to play for, the less a lead is worth.
        doubt, best = 0.5 + 0.4 * math.sqrt(sum(gains)), max(totals)
        odds = [math.exp((total - best) / doubt) for total in totals]
        return [each / sum(odds) for each in odds]

    def _gains(self, game: Blokus) -> list[float]:
        return self.forecaster.gains(Survey(self.surveyor, game.board), game.colours.current.index)

    def totals(self, board: Board, gains: list[float]) -> list[float]:
        """Each seat's final score, if the colours gain so much more."""
        totals = [0.0] * self.seats
        for colour, seat in enumerate(self.surveyor.sides):
            if seat != SHARED:
                totals[seat] += board._territories[colour].score + gains[colour]
        return totals

    # Players who look one move ahead, or none

    @strategy
    def largest(self, game: Blokus, player: Colour) -> Move:
        """Any of the largest pieces that fit, anywhere."""
        return self._best(game, player, lambda move: move.piece.size)

    @strategy
    def corners(self, game: Blokus, player: Colour) -> Move:
        """Large pieces that open corners for itself and close its rivals'."""
        return self._best(game, player, lambda move: self._worth(game, player, move, CORNERS + 1, 2))

    @strategy
    def territory(self, game: Blokus, player: Colour) -> Move:
        """Large pieces that bring squares nearer to itself, and take them further from its rivals."""
        return self._best(game, player, lambda move: self._worth(game, player, move, FREE, 20))

    def _worth(self, game: Blokus, player: Colour, move: Move, zones: int, for_a_square: int) -> int:
        """After a move, the squares in the first few zones of its seat's colours, less those in others'."""
        survey = Survey(self.surveyor, game.board.place(player.index, move))
        worth = 0 if player.shared else for_a_square * move.piece.size
        for reach, seat in zip(survey.reaches, self.surveyor.sides, strict=True):
            for zone in range(zones):
                worth += reach.zones[zone].size() * (1 if seat == player.seat else -1)
        return worth

    def _best(self, game: Blokus, player: Colour, worth: Callable[[Move], int]) -> Move:
        moves = game.board.legal_moves(player.index)
        worths = [worth(move) for move in moves]
        highest = max(worths)
        best = [move for move, each in zip(moves, worths, strict=True) if each == highest]
        return best[self.below(len(best))]
