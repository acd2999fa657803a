"""What the questions have to go on: the games that were asked for, and the effort to spend on more."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from feltwork.bots.arena import MCTS, RANDOM, Brain
from feltwork.bots.specs import parse_bot
from feltwork.engine.examining.census import Census
from feltwork.engine.examining.counts import STAGES, UNIT, Topic
from feltwork.engine.examining.examiner import EVERY_GAME, Examination
from feltwork.engine.turns import seed_of_game
from feltwork.model.endings import open_sides
from feltwork.model.game import Game
from feltwork.playtest.costs import Costs
from feltwork.playtest.lab import Lab
from feltwork.playtest.names import Names
from feltwork.playtest.plan import Plan
from feltwork.playtest.statistics import Estimate, mean_of
from feltwork.playtest.tally import Tally

FEWEST_GAMES = 24
"""A series that the effort cannot stretch to this many is not played."""
WEAKEST_SEARCH = 8
NOISE = 0.15
"""The share of the search's moves that are made at random, so that their effects can be measured."""

SHARES = {"random": 0.1, "search": 0.25, "probes": 0.1, "ladder": 0.2, "deals": 0.1}
SHARES |= {"strategies": 0.15, "rotation": 0.05, "players": 0.05}
"""Of the effort."""

_PILOT_GAMES = 8
_FREE_EXAMINING = 0.4
"""In nominal seconds. Beyond it, only so many games are examined that they add `_OVERHEAD` to the cost."""
_OVERHEAD = 0.25
_MOST_GAMES = 200_000
_ENOUGH_FOR_SEARCH = 400
_STRONGEST_SEARCH = 256


class Study(NamedTuple):
    """A series whose games were examined."""

    plan: Plan
    tally: Tally

    @property
    def census(self) -> Census:
        return self.tally.census

    @property
    def examined(self) -> int:
        return self.census.total(Topic.GAMES)

    @property
    def bots(self) -> str:
        """Who played, in words that can follow "with"."""
        names = list(dict.fromkeys(bot.name for bot in self.plan.bots))
        return "random play" if names == ["random"] else " and ".join(names)

    @property
    def is_random(self) -> bool:
        return all(bot.brain.kind == RANDOM for bot in self.plan.bots)

    def mean(self, topic: Topic, subject: int) -> Estimate:
        """That of a fraction which examined games measured."""
        count, total, squares = (self.census.total(topic, subject, power) for power in range(3))
        return mean_of(count, total / UNIT, squares / UNIT)

    def watch(self, number: int | None) -> dict[str, Any]:
        """The fields of a finding that cite one game."""
        if number is None:
            return {}
        return {"seed": seed_of_game(self.plan.seed, number), "command": self.plan.command(number)}


def pilot(plan: Plan, lab: Lab) -> Plan:
    """The plan with its examination settled, by a few games unless bots think, which dwarfs examining."""
    whole = plan.but(examination=Examination(EVERY_GAME))
    if any(bot.brain.imagines for bot in plan.bots):
        return whole
    costs = Costs.of(lab.run(whole, _PILOT_GAMES), len(plan.configuration.template.cards))
    first = max(100, int(_FREE_EXAMINING / costs.examining))
    stride = math.ceil(costs.examining / (_OVERHEAD * costs.game([bot.brain for bot in plan.bots])))
    return plan.but(examination=Examination(first, stride))


class Inquiry:
    def __init__(self, lab: Lab, main: Study, effort: float) -> None:
        self.lab, self.main, self.effort = lab, main, effort
        self.plan, self.configuration = main.plan, main.plan.configuration
        self.seats = self.configuration.seats
        self.costs = Costs.of(main.tally, len(self.configuration.template.cards))
        self.extras: list[Study] = []
        """Every further series, since any of them may meet a fault."""

    @cached_property
    def names(self) -> Names:
        return Names(self.configuration)

    @property
    def stake(self) -> str:
        """What payoffs are, in words."""
        return "win chance" if self.configuration.rules.payoff is Game.payoff else "payoff"

    @property
    def is_competitive(self) -> bool:
        return len(set(open_sides(self.configuration.template))) > 1

    def affords(self, share: float, bots: Sequence[str], examined: bool = False) -> int:
        """How many games between these bots a share of the effort buys."""
        brains = [parse_bot(name, self.configuration.rules).brain for name in bots]
        cost = self.costs.game(brains) + examined * self.costs.examining
        return min(_MOST_GAMES, int(share * self.effort / cost))

    def effort_for(self, share: float, bots: Sequence[str], games: int = 4 * FEWEST_GAMES) -> str:
        """The argument that would buy so many games, to two figures."""
        brains = [parse_bot(name, self.configuration.rules).brain for name in bots]
        return f"--effort {max(10.0, float(f'{1.1 * games * self.costs.game(brains) / share:.2g}')):.0f}"

    def play(self, title: str, bots: Sequence[str], games: int, **changes: Any) -> Study:
        """Play a further series, on the same deals as the first."""
        changes.setdefault("examination", Examination())
        plan = self.plan.but(bot_names=list(bots), noise=changes.pop("noise", 0.0), **changes)
        self.extras.append(Study(plan, self.lab.run(plan, games, title)))
        return self.extras[-1]

    @cached_property
    def search(self) -> str:
        """The strongest search that the effort allows enough games of."""
        simulations = WEAKEST_SEARCH
        while simulations < _STRONGEST_SEARCH:
            if SHARES["search"] * self.effort < _ENOUGH_FOR_SEARCH * self.costs.game(
                [Brain(MCTS, 2 * simulations)]
            ):
                break
            simulations *= 2
        return f"mcts:{simulations}"

    @cached_property
    def studies(self) -> list[Study]:
        """The examined series, from the weakest bots to the strongest."""
        if not self.effort:
            return [self.main]
        studies = [] if self.main.is_random else [self.main]
        games = self.affords(SHARES["random"], ["random"], examined=True)
        if self.main.is_random and self.main.examined >= games / 2:
            studies.insert(0, self.main)
        elif games >= FEWEST_GAMES:
            examination = Examination(EVERY_GAME)
            studies.insert(0, self.play("Random play", ["random"], games, examination=examination))
        games = self.affords(SHARES["search"], [self.search], examined=True)
        if games >= FEWEST_GAMES:
            examination = Examination(EVERY_GAME, probed=self._probes(games))
            studies.append(self.play("Search", [self.search], games, examination=examination, noise=NOISE))
        return studies or [self.main]

    def _probes(self, games: int) -> int:
        each = (STAGES + 8) * Examination().playouts * self.costs.simulation
        return max(1, min(games, int(SHARES["probes"] * self.effort / each)))
