"""The greedy bot: it takes the move after which its seat stands best at the end of the turn."""

from __future__ import annotations

from feltwork.engine.imagining import Imagination
from feltwork.engine.state import now
from feltwork.model.bits import mix
from feltwork.model.bot_hints import BotHints
from feltwork.model.decisions import EndlessTurn
from feltwork.model.host import Host, Question
from feltwork.model.table import current


class Lister(Host):
    """Plays at random the slow way, which alone gives seats that have left their default moves."""

    at_random = False


class Greedy(Host):
    """In an imagined world, it makes the move on trial and leaves the rest of the turn to chance."""

    at_random = False
    hints: BotHints
    drawer: Host
    lister: Lister
    player: int = 0
    trial: int = 0
    deadline: float = 0.0
    """Unless it is 0, when it settles for the best move so far."""
    errors: int = 0
    """How many imagined turns have raised."""

    def __init__(self, hints: BotHints) -> None:
        super().__init__()
        self.hints = hints
        self.drawer, self.lister = Host(), Lister()
        self.drawer.luck = self.lister.luck = self.luck

    def resolve(self, questions: list[Question]) -> None:
        for question in questions:
            is_ours = question.player.index == self.player
            question.answer = self.trial if is_ours else self.luck.below(len(question.keys))
        current().host = self.lister if current().departures else self.drawer

    def best(
        self, imagination: Imagination, player: int, seat: int, moves: int, worlds: int, seed: int
    ) -> int:
        """The index of the best of a player's moves. The imagination must have been prepared."""
        self.player = player
        best, best_worth, ties = 0, (0.0, 0.0), 0
        for trial in range(moves):
            if trial and self.deadline and now() > self.deadline:
                break
            self.trial = trial
            worth = self._worth(imagination, seat, worlds, seed)
            if worth is None:
                self.luck.seed(seed)
                return self.luck.below(moves)
            if trial == 0 or worth > best_worth:
                best, best_worth, ties = trial, worth, 1
            elif worth == best_worth:
                ties += 1
                self.luck.seed(mix(~seed, trial))
                best = trial if self.luck.below(ties) == 0 else best
        return best

    def _worth(
        self, imagination: Imagination, seat: int, worlds: int, seed: int
    ) -> tuple[float, float] | None:
        """Summed over the worlds: the payoffs above par, then the evaluations. None if there is no world."""
        # An unfinished game counts as a fair share, so a win beats it and a loss does not.
        par = 1 / max(2, current().seats)
        payoff = standing = 0.0
        for world in range(worlds):
            # Each move meets the same deals and dice, so that luck cancels out between them.
            self.luck.seed(mix(mix(seed, world), -1))
            try:
                if not imagination.imagine(mix(seed, world), self):
                    return None
            except (EndlessTurn, MemoryError):
                raise
            except Exception:
                self.errors += 1
                payoff -= par
                continue
            table = current()
            payoff += table.game.payoff(seat) - par if table.over else 0.0
            standing += self.hints.evaluate(table.game, seat)
        return payoff, standing
