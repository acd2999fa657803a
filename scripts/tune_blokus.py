"""Tune the Blokus players by self-play, from nothing, and write their weights.

    python scripts/tune_blokus.py duo two-player classic

Each round plays quick games. At each move the instinct proposes a few moves, and the forecast picks one.
The forecast is then fitted to how the games went on (TD(lambda)), and the instinct to what the forecast
preferred. Everything is seeded, but another BLAS may round differently, and so end at other weights.
"""

import argparse
import json
import math
import time
from pathlib import Path

import numpy as np
from scipy import optimize, sparse

from feltwork.bots.native_rig import Blueprint, NativeRig
from feltwork.engine.configuration import Configuration
from feltwork.engine.state import release, restore, save, tidy
from feltwork.games.blokus import Blokus, Move
from feltwork.games.blokus.forecast import MEASURES, measures
from feltwork.games.blokus.hints import WEIGHTS, BlokusHints
from feltwork.games.blokus.instinct import PHASES, Instinct, phase_of, slots
from feltwork.games.blokus.survey import Survey
from feltwork.games.blokus.terms import SLOTS, TERMS, Terms
from feltwork.model.generators import Luck
from feltwork.model.table import current
from feltwork.native.problems import Limit, Stopped

ROUNDS = {"duo": (16, 2000, 0.7), "two-player": (15, 700, 0.88), "classic": (13, 700, 0.88)}
"""How many, the games in each, and lambda: how far back a surprise is felt."""
UNITS = 32
PROPOSALS, LESSON_PROPOSALS, LESSON_WHIMS = 10, 20, 3
"""A position that teaches the instinct weighs more moves, and a few that it would never propose."""
LESSON_ODDS, WHIM_ODDS = 6, 6
"""One position in so many is a lesson, and one move in so many is not the best, for variety."""
KEENNESS = 2.0
"""Proposals favour the instinct's first choices more than it does itself, which makes for better games."""
TEMPERATURE = 0.7
"""In points: the instinct should find a move that is so much worse e times less likely."""
REMEMBERED = 5
"""Rounds whose positions the forecast is fitted to."""


class Listing(Terms):
    by_slot: list[list[int]]

    def __init__(self, survey: Survey, colour: int, size: int) -> None:
        self.by_slot = [list[int]() for _ in range(SLOTS)]
        self.gather(survey, colour, size)

    def add(self, slot: int, term: int) -> None:
        self.by_slot[slot].append(term)


class SelfPlay:
    """Compiled, like any bot. It keeps what the last game showed, as flat lists."""

    hints: BlokusHints
    luck: Luck
    measures: list[int]
    """For each position and colour."""
    forecasts: list[float]
    """For each position and colour: whether it can move, its score, and its final score as forecast
    after the best move and after the move made."""
    lessons: list[int]
    """For each move weighed: its number in its lesson, its phase, and how many terms it has."""
    terms: list[int]
    leads: list[float]

    def __init__(self, hints):
        self.hints, self.luck = hints, Luck()
        self.measures, self.forecasts, self.lessons, self.terms, self.leads = [], [], [], [], []

    def play(self, seed: int) -> None:
        self.luck.seed(seed)
        for numbers in (self.measures, self.lessons, self.terms):
            numbers.clear()
        self.forecasts.clear()
        self.leads.clear()
        start, colours, colour, passes = save(), len(self.hints.surveyor.sides), 0, 0
        while passes < colours:
            tidy()
            passes = 0 if self._move(colour) else passes + 1
            colour = (colour + 1) % colours
        restore(start)
        release(start)

    def _move(self, colour: int) -> bool:
        game, hints = current().game, self.hints
        board = game.board
        moves = board.legal_moves(colour)
        if not moves:
            return False
        survey, is_lesson = Survey(hints.surveyor, board), self.luck.below(LESSON_ODDS) == 0
        moves = self._proposals(Instinct(survey, colour, board.size, hints.instincts), moves, is_lesson)
        finals, leads = [], []
        for move in moves:
            after = board.place(colour, move)
            gains = hints.forecaster.gains(Survey(hints.surveyor, after), (colour + 1) % len(survey.reaches))
            finals.append([gain + after._territories[each].score for each, gain in enumerate(gains)])
            totals = hints.totals(after, gains)
            own = totals[hints.surveyor.sides[colour]]
            leads.append(own - (sum(totals) - own) / (len(totals) - 1))
        best = leads.index(max(leads))
        made = self.luck.below(len(moves)) if self.luck.below(WHIM_ODDS) == 0 else best
        for found in measures(survey, colour):
            self.measures += found
        for each, reach in enumerate(survey.reaches):
            score = float(board._territories[each].score)
            self.forecasts += [float(len(reach.openings) > 0), score, finals[best][each], finals[made][each]]
        if is_lesson and len(moves) > 1:
            self._note_lesson(survey, colour, board.size, moves)
            self.leads += leads
        game.board = board.place(colour, moves[made])
        return True

    def _proposals(self, instinct: Instinct, moves: list[Move], is_lesson: bool) -> list[Move]:
        """Drawn by their likelihoods, without replacement."""
        odds = [math.exp(KEENNESS * instinct.rate(move)) for move in moves]
        drawn = []
        for number in range(min(len(moves), LESSON_PROPOSALS if is_lesson else PROPOSALS)):
            place = self.luck.below(len(moves))
            if number < LESSON_PROPOSALS - LESSON_WHIMS:
                mark, place = sum(odds) * self.luck.below(1 << 30) / (1 << 30), 0
                while mark >= odds[place] and place < len(odds) - 1:
                    mark, place = mark - odds[place], place + 1
            drawn.append(moves[place])
            moves[place], odds[place] = moves[-1], odds[-1]
            moves.pop()
            odds.pop()
        return drawn

    def _note_lesson(self, survey: Survey, colour: int, size: int, moves: list[Move]) -> None:
        by_slot = Listing(survey, colour, size).by_slot
        for number, move in enumerate(moves):
            before = len(self.terms)
            for slot in slots(move):
                self.terms += by_slot[slot]
            self.lessons += [number, phase_of(survey.reaches[colour]), len(self.terms) - before]

    def get_measures(self) -> list[int]:
        return self.measures

    def get_forecasts(self) -> list[float]:
        return self.forecasts

    def get_lessons(self) -> list[int]:
        return self.lessons

    def get_terms(self) -> list[int]:
        return self.terms

    def get_leads(self) -> list[float]:
        return self.leads


def play_round(rig, colours, seeds, trust):
    """Positions with the gains to expect, and lessons. `trust` is the weight of forecasts in those gains."""
    positions, lessons = [], []
    for seed in seeds:
        rig.call("play", seed)
        seen = np.array(rig.call("get_measures"), np.int16).reshape(-1, colours, MEASURES)
        can_move, score, best, made = np.array(rig.call("get_forecasts")).reshape(-1, colours, 4).T
        finals = best.copy()
        for ply in reversed(range(len(seen) - 1)):
            # Measuring surprises from the move made keeps a whim from being blamed on the position.
            finals[:, ply] += (1 - trust) * (finals[:, ply + 1] - made[:, ply])
        positions.append((seen, (finals - score).T.astype(np.float32), can_move.T.astype(np.float32)))
        kinds = (("get_lessons", np.int32), ("get_terms", np.int16), ("get_leads", np.float32))
        lessons.append([np.array(rig.call(name), kind) for name, kind in kinds])
    return joined(positions), joined(lessons)


def joined(parts):
    return [np.concatenate(arrays) for arrays in zip(*parts, strict=True)]


class Network:
    """The forecast while it learns, by Adam, on measures that are centred and partly decorrelated."""

    def __init__(self, random):
        self.random, self.steps, self.basis = random, 0, None
        self.weights = [random.normal(0, 0.1, (MEASURES, UNITS)), random.normal(0, 0.3, UNITS)]
        self.weights = [each.astype(np.float32) for each in self.weights]
        self.weights[0][0], self.weights[1][:4] = 0.5, 3
        self.weights[0][0, :4] = 3
        self.moments = [[np.zeros_like(each), np.zeros_like(each)] for each in self.weights]

    def _set_basis(self, seen):
        sample = seen.reshape(-1, MEASURES)[::7, 1:].astype(float)
        mean, spread = sample.mean(0), sample.std(0) + 0.1
        values, vectors = np.linalg.eigh(np.cov((sample / spread).T))
        turn = (vectors / np.sqrt(values + 0.1)) @ vectors.T / spread[:, None]
        self.basis = np.eye(MEASURES, dtype=np.float32)
        self.basis[1:, 1:], self.basis[0, 1:] = turn, -mean @ turn

    def fit(self, seen, gains, can_move, steps, rate):
        if self.basis is None:
            self._set_basis(seen)
        colours, errors = seen.shape[1], []
        for step in range(steps):
            batch = self.random.integers(len(seen), size=512 // colours)
            inputs = seen[batch].reshape(-1, MEASURES).astype(np.float32)
            units = np.maximum(inputs @ (self.basis @ self.weights[0]), 0)
            error = ((units @ self.weights[1]).reshape(-1, colours) - gains[batch]) * can_move[batch]
            # An error that all colours share changes nobody's lead, so it matters less.
            error = ((error - 0.8 * error.mean(1, keepdims=True)) * can_move[batch]).ravel()
            errors.append(error @ error / len(error))
            inner = self.basis.T @ (inputs.T @ (np.outer(error, self.weights[1]) * (units > 0)))
            self._step([inner, error @ units], rate * (1.02 - step / steps))
        return math.sqrt(np.mean(errors[-200:]))

    def _step(self, gradients, rate):
        self.steps += 1
        for weights, gradient, (mean, square) in zip(self.weights, gradients, self.moments, strict=True):
            mean += 0.1 * (gradient - mean)
            square += max(0.002, 1 / self.steps) * (gradient * gradient - square)
            weights -= rate * mean / (np.sqrt(square) + 1e-3)

    def written(self):
        units = self.weights[0] * 0 if self.basis is None else self.basis @ self.weights[0]
        rounded = [[float(f"{weight:.4g}") for weight in row] for row in [*units.T, self.weights[1]]]
        return {"units": rounded[:-1], "outputs": rounded[-1]}


def fit_instinct(weights, number_of_round, lessons, indices, leads):
    """A softmax over each lesson's moves. The last row of weights is common to all phases."""
    number, phase, counts = lessons.reshape(-1, 3).T
    columns = indices + np.repeat(phase * TERMS, counts).astype(np.int32)
    rows = (np.ones(len(columns), np.float32), columns, np.append(0, np.cumsum(counts)))
    moves = sparse.csr_matrix(rows, shape=(len(counts), PHASES * TERMS))
    starts, lesson = np.flatnonzero(number == 0), np.cumsum(number == 0) - 1

    def log_softmax(values):
        values = values - np.maximum.reduceat(values, starts)[lesson]
        return values - np.log(np.add.reduceat(np.exp(values), starts))[lesson]

    wanted = np.exp(log_softmax(leads / TEMPERATURE))
    # Rare terms take larger steps, and all are drawn towards what earlier rounds found.
    uses = np.bincount(columns, minlength=PHASES * TERMS).reshape(PHASES, TERMS) / LESSON_PROPOSALS
    scale = 1 / np.sqrt(np.vstack([uses, uses.sum(0)]) + 100)
    stiffness = np.array([60.0 + 10 * number_of_round] * PHASES + [15.0 + 3 * number_of_round])[:, None]

    def loss(step):
        change = step.reshape(scale.shape) * scale
        tried = weights + change
        found = log_softmax(moves @ (tried[:-1] + tried[-1]).ravel().astype(np.float32))
        slope = (moves.T @ (np.exp(found) - wanted)).reshape(PHASES, TERMS)
        slope = np.vstack([slope, slope.sum(0)]) + stiffness * change
        return (stiffness * change**2).sum() / 2 - wanted.astype(float) @ found, (slope * scale).ravel()

    fit = optimize.minimize(loss, np.zeros(scale.size), jac=True, method="L-BFGS-B", options={"maxiter": 20})
    return weights + fit.x.reshape(scale.shape) * scale, fit.fun / len(starts)


def tune(edition, rounds, games, lambda_):
    """Yields the weights after each round."""
    configuration = Configuration(Blokus, {"edition": edition})
    game, hints = configuration.bare.game, BlokusHints()
    network, instincts, remembered = Network(np.random.default_rng(0)), np.zeros((PHASES + 1, TERMS)), []

    def written():
        hundredths = np.rint(100 * (instincts[:-1] + instincts[-1])).astype(int)
        return {**network.written(), "instincts": hundredths.tolist()}

    hints.prepare(game, written())
    entries = ["play", *(name for name in vars(SelfPlay) if name.startswith("get_"))]
    blueprint = Blueprint(lambda: SelfPlay(hints), configuration, entries)
    for number in range(rounds):
        start, rig = time.process_time(), NativeRig(blueprint)
        rig.recover(Stopped(Limit.MEMORY, None))
        # The first rounds' play is poor, and few games are enough to improve on it.
        seeds = range(number * games, number * games + games * min(number + 1, 5) // 5)
        positions, lessons = play_round(rig, len(game.colours), seeds, 1 - lambda_ if number else 0)
        played = time.process_time() - start
        remembered = [*remembered, positions][-REMEMBERED if number > 5 else -1 :]
        error = network.fit(
            *joined(remembered),
            steps=min(2000 * (number + 1), 10000),
            rate=0.01 / (1 + number / 4),
        )
        instincts, surprise = fit_instinct(instincts, number, *lessons)
        hints.prepare(game, written())
        print(
            f"{edition} round {number + 1}: forecast error {error:.2f}, instinct loss {surprise:.3f}, "
            f"{played:.0f} s playing of {time.process_time() - start:.0f} s",
            flush=True,
        )
        yield written()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("editions", nargs="+", choices=list(ROUNDS))
    parser.add_argument("--out", type=Path, default=WEIGHTS, help="Other editions in this file are kept.")
    arguments = parser.parse_args()
    for edition in arguments.editions:
        *_, weights = tune(edition, *ROUNDS[edition])
        kept = json.loads(arguments.out.read_text())["editions"] if arguments.out.exists() else {}
        text = json.dumps({"version": 1, "editions": {**kept, edition: weights}}, separators=(",", ":"))
        arguments.out.write_text(text.replace("],", "],\n") + "\n")


if __name__ == "__main__":
    main()
