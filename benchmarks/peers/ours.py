"""Feltwork's side. As in `feltwork bench`, the program is tailored first, and tallying is timed too."""

from concurrent.futures import ThreadPoolExecutor

from feltwork.bots.runner import Runner
from feltwork.engine.match import Match
from feltwork.playtest.plan import Plan
from feltwork.playtest.series import Series
from peers.timing import Work, clock_for


class Games:
    """Whole games, in which one bot has every seat."""

    def __init__(self, game, options, bot="random"):
        self.plan = Plan(game, options, [bot], 0)
        self.runner = Runner(self.plan.configuration, self.plan.bots, executor="native")
        self.runner.tailor()
        self.playouts(1, 0, 1)

    def play(self, count, seed, jobs):
        """The tally, and the seconds that it took."""
        series, clock = Series(self.plan.but(seed=seed), self.runner, count, jobs), clock_for(jobs)
        started = clock()
        series.play()
        seconds = clock() - started
        if series.tally.played != count or self.runner.note:
            raise RuntimeError(f"{self.plan.title}: {series.tally.fault or self.runner.note}")
        return series.tally, seconds

    def playouts(self, count, seed, jobs):
        tally, seconds = self.play(count, seed, jobs)
        return Work(count, seconds, tally.moves)

    def simulations(self, count, seed, jobs):
        before = self.runner.simulations
        _, seconds = self.play(count, seed, jobs)
        return Work(self.runner.simulations - before, seconds)


class Openings:
    """A bot's first move, as it is asked for at a table. Such a program is not tailored."""

    def __init__(self, game, options, bot, jobs):
        plan = Plan(game, options, [bot], 0)
        self.runner = Runner(plan.configuration, plan.bots, executor="native", purpose="advice")
        self.workers = [self.runner.worker() for _ in range(jobs)]

    def simulations(self, count, seed, jobs):
        matches = [Match(self.runner.configuration, seed * count + number) for number in range(count)]

        def advise(job):
            for match in matches[job::jobs]:
                self.workers[job].advise(match, match.next_to_play()[0], seed)

        before, clock = self.runner.simulations, clock_for(jobs)
        started = clock()
        with ThreadPoolExecutor(jobs) as pool:
            list(pool.map(advise, range(jobs)))
        return Work(self.runner.simulations - before, clock() - started)
