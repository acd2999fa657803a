"""Listing the moves of an alpha-beta search, and picking the likeliest first."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from feltwork.bots.stepping import Stepper
from feltwork.bots.transpositions import Transpositions
from feltwork.engine.turns import Paused
from feltwork.model.bot_hints import BotHints
from feltwork.model.drawing import PASSED
from feltwork.model.host import Question
from feltwork.model.players import Player
from feltwork.model.table import current

_CREDIT_FOR_A_PRIOR = 200.0
"""So much credit adds a half to a prior, and no amount adds more than 1."""


class Candidate(NamedTuple):
    promise: float
    number: int
    """Its place among the decision's moves."""
    key: int
    place: int


class Orderer(Stepper):
    """At each pause, it pushes the open decision's moves on a stack."""

    counting = True
    hints: BotHints
    table: Transpositions
    moves: list[Candidate]
    mover: int = 0
    seat: int = 0
    is_quiet: bool = False
    """Whether only forcing moves are listed."""
    contented: int = 0
    """Then, a mask of the seats for which the position is good enough without any."""
    priors: list[float]
    """Of the last question posed, by its moves."""
    posed: int = -1
    """That question's player."""

    def __init__(self, hints: BotHints) -> None:
        super().__init__()
        self.hints, self.table = hints, Transpositions()
        self.moves, self.priors = [], []

    def chanced(self) -> None:
        self.has_guessed = True

    def minds_order(self) -> bool:
        return False

    def shortcut(
        self, player: Player, options: Any, legal: Callable[[Any], bool] | None, may_pass: bool
    ) -> int:
        table = current()
        if not self.is_quiet or table.departures or table.cards:
            return super().shortcut(player, options, legal, may_pass)
        self.mover, self.seat = player.index, player.seat
        if type(self.hints).is_forcing is not BotHints.is_forcing and not self.contented >> self.seat & 1:
            places = [
                place
                for place in range(len(options))
                if self.hints.is_forcing(table.game, player, options[place])
                and (legal is None or legal(options[place]))
            ]
            priors = self.hints.priors(table.game, player, [options[place] for place in places])
            for number, place in enumerate(places):
                self.moves.append(Candidate(priors[number] if priors else 0.0, number, place, place))
        raise Paused

    def pose(self, question: Question, options: Any, prompt: str) -> None:
        hints, game, player = self.hints, current().game, question.player
        if self.finishes or self.cursor < len(self.script) or self.posed == self.player != player.index:
            return
        if type(hints).priors is not BotHints.priors:
            priors = hints.priors(game, player, [options[each] for each in question.places if each != PASSED])
            self.posed = player.index
            self.priors.clear()
            if priors and question.places[0] == PASSED:
                self.priors.append(hints.pass_prior(game, player))
            self.priors += priors
            if priors and len(self.priors) != len(question.keys):
                raise ValueError("priors() must give one number for each move, or none at all")

    def resolve(self, questions: list[Question]) -> None:
        super().resolve(questions)
        self.posed = -1

    def pause(self, question: Question) -> None:
        self.mover, self.seat = question.player.index, question.player.seat
        has_priors, self.posed = self.posed == self.mover and bool(self.priors), -1
        for number in range(0 if self.is_quiet else len(question.keys)):
            key = question.keys[number]
            credit = self.table.credit(self.mover, key)
            promise = credit / (credit + _CREDIT_FOR_A_PRIOR) + (self.priors[number] if has_priors else 0.0)
            self.moves.append(Candidate(promise, number, key, question.places[number]))

    def bring_forward(self, first: int, favourite: int) -> Candidate:
        """Swap the best of the moves from `first` on to there. Most searches stop before a sort pays."""
        moves, best = self.moves, first
        for index in range(first, len(moves)):
            if moves[index].number == favourite:
                best = index
                break
            if moves[index].promise > moves[best].promise:
                best = index
        moves[first], moves[best] = moves[best], moves[first]
        return moves[first]
