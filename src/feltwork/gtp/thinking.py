"""One bot for a whole session, in which the options and the time for a move keep changing."""

from __future__ import annotations

from feltwork.bots.arena import MCTS
from feltwork.bots.runner import Runner
from feltwork.bots.specs import Bot
from feltwork.bots.worker import Worker
from feltwork.engine.configuration import Configuration
from feltwork.engine.match import Match


class Thinker:
    """Options and budgets are data, so what it compiles for the first game serves the others."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._compiled: list[Runner] = []
        self._ready: tuple[Runner, Worker] | None = None

    @property
    def note(self) -> str | None:
        """Why it thinks on the interpreter, if it does."""
        return self._ready[0].note_with(0) if self._ready else None

    def prepare(self, configuration: Configuration, seconds: float | None = None) -> Worker:
        """Given `seconds`, a search thinks for so long, or for its own time if that is shorter."""
        bot = self._bot
        if seconds is not None and (bot.brain.kind == MCTS or bot.brain.seconds):
            bot = bot._replace(brain=bot.brain._replace(seconds=min(seconds, bot.brain.seconds or seconds)))
        if self._ready and self._ready[0].configuration is configuration and self._ready[0].bots[0] is bot:
            return self._ready[1]
        self.close()
        has_failed = any(runner.blueprint is None for runner in self._compiled)
        runner = Runner(
            configuration,
            [bot] * configuration.seats,
            "interpreter" if has_failed else "auto",
            "advice",
            like=self._compiled,
        )
        if not runner.is_borrowed and not has_failed:
            self._compiled.append(runner)
        self._ready = runner, runner.worker()
        return self._ready[1]

    def move(self, match: Match, seed: int, seconds: float | None) -> str:
        return self.prepare(match._configuration, seconds).advise(match, match.next_to_play()[0], seed)

    def close(self) -> None:
        if self._ready:
            self._ready[1].close()
        self._ready = None
