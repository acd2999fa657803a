"""One search on several threads: each grows a tree of its own, and their visits are added up."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor

from feltwork.bots.outside import Outsider
from feltwork.bots.runner import Runner
from feltwork.bots.specs import Bot
from feltwork.bots.worker import Worker
from feltwork.engine.configuration import Configuration
from feltwork.engine.match import Match
from feltwork.engine.position import Position
from feltwork.model.bits import mix


class Committee(Outsider):
    def __init__(self, bot: Bot, threads: int, configuration: Configuration) -> None:
        """A budget of simulations is shared out, and one of seconds is each thread's."""
        self._bot = bot._replace(brain=bot.brain._replace(amount=-(-bot.brain.amount // threads)))
        self._threads, self._configuration = threads, configuration
        self._workers: list[Worker] = []

    def move(self, game: Match | Position, seat: int, seed: int) -> str:
        position = game.position if isinstance(game, Match) else game
        moves, place = position.legal_moves(seat), position._place_of(seat)
        if len(moves) == 1 or place is None:
            return moves[0]
        if not self._workers:
            runner = Runner(self._configuration, [self._bot] * self._configuration.seats, purpose="advice")
            self._workers = [runner.worker() for _ in range(self._threads)]
        keys = position._halt.prompts[place].question.keys

        def poll(number: int) -> list[int]:
            self._workers[number].advise(position, seat, mix(seed, number))
            return self._workers[number].votes(keys)

        with ThreadPoolExecutor(self._threads) as pool:
            try:
                votes = [sum(column) for column in zip(*pool.map(poll, range(self._threads)), strict=True)]
            except KeyboardInterrupt:
                self.interrupt()
                raise
        return moves[votes.index(max(votes))]

    def close(self) -> None:
        self._workers = []

    def interrupt(self) -> None:
        for worker in self._workers:
            worker.interrupt()
