"""Uniformly random playouts, against OpenSpiel's C++.

Its fastest driver is a `RandomRolloutEvaluator(n)` in an `MCTSBot` that makes one simulation. That cannot
start at a chance node, so the opening deal is made beforehand, off the clock. Its one driver that does
deal, `evaluate_bots`, seeds a generator for each game, and is slower even for each step.

So there are two ratios. *By games* counts each of its rollouts as a whole game, while Feltwork's time
includes shuffling and dealing. *By steps* counts the moves and chance events that each side really plays,
as OpenSpiel numbers them. "Covers" is the share of a game's steps that come after the deal.
"""

import functools
import math
import random
import statistics
from typing import NamedTuple

from peers.ours import Games
from peers.timing import Table, Work, clock_for, length, rate
from peers.twins import TWINS, deal, load, tree_search

DEALS = 20
"""OpenSpiel's rollouts are spread over up to this many deals, since a game's length can depend on one."""


class Shape(NamedTuple):
    """The means of OpenSpiel's random games."""

    moves: float
    deviation: float
    dealt: float
    """The chance events before the first move."""
    drawn: float
    """Those after it."""


def shape_of(twin):
    chance, lengths, dealt, drawn = random.Random(0), [], 0, 0
    for _ in range(twin.sampled):
        state, moves = load(twin.theirs).new_initial_state(), 0
        dealt += deal(state, chance)
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
            moves += 1
            drawn += deal(state, chance)
        lengths.append(moves)
    return Shape(
        statistics.mean(lengths), statistics.stdev(lengths), dealt / len(lengths), drawn / len(lengths)
    )


def their_playouts(name, count, seed, jobs):
    chance, deals, clock, seconds = random.Random(seed), min(DEALS, count), clock_for(jobs), 0.0
    bot = tree_search(count // deals, 2.0, 1, seed)
    for _ in range(deals):
        state = load(name).new_initial_state()
        deal(state, chance)
        started = clock()
        root = bot.mcts_search(state)
        seconds += clock() - started
        assert root.explore_count == 1
    return Work(count // deals * deals, seconds)


def show(session):
    table = Table(
        "Random playouts",
        *("Game", "Cores", "Games/s", "Moves/s", "Length", "OpenSpiel's games/s", "Moves/s", "Length"),
        *("Covers", "Ratio by games", "Ratio by steps"),
    )
    remarks = []
    for name in session.among(TWINS):
        twin = TWINS[name]
        shape, theirs = shape_of(twin), session.spread(functools.partial(their_playouts, twin.theirs))
        played = shape.moves + shape.drawn
        for jobs, race in session.races(Games(twin.game, twin.options).playouts, theirs):
            moves, our_rate, their_rate = length(race.ours), rate(race.ours), rate(race.theirs)
            steps = shape.dealt + moves - twin.unasked + shape.drawn
            table.row(
                *(name, jobs, f"{our_rate:,.0f}", f"{our_rate * moves:,.0f}", f"{moves:.1f}"),
                *(f"{their_rate:,.0f}", f"{their_rate * shape.moves:,.0f}", f"{shape.moves:.1f}"),
                f"{played / (shape.dealt + played):.0%}",
                table.ratio("By games", jobs, race.ratios()),
                table.ratio("By steps", jobs, race.ratios(steps / played)),
            )
        error = shape.deviation * math.sqrt(1 / twin.sampled + 1 / sum(work.amount for work in race.ours))
        if twin.unlike:
            remarks.append(f"The lengths of {name} differ, since {twin.unlike}.")
        elif abs(moves - twin.unasked - shape.moves) > 4 * error + 1e-9:
            session.doubts.append(f"The lengths of {name} differ: {moves:.2f} against {shape.moves:.2f}.")
    table.close()
    for remark in remarks:
        print(remark)
