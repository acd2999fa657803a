"""Tree search, against OpenSpiel's C++, in simulations that were really run.

Both sides use UCB1 with the same constant, one uniformly random playout a simulation, and no hints or
solver. A search plays every seat through whole games, or in a long game makes the first move. A forced
move is not searched. Only OpenSpiel's searches are timed, and all of Feltwork's play.

Feltwork never sees a secret, so where there are any, each simulation first imagines a world. So does
OpenSpiel's `ISMCTSBot`, in the games that support it. In the others its `MCTSBot` cheats: it searches the
true state, and is spared that work.
"""

import functools
import random

import pyspiel

from feltwork.bots.styles import Style
from peers.ours import Games, Openings
from peers.timing import Table, Work, clock_for, rate
from peers.twins import TWINS, Twin, deal, load, tree_search

PLAIN = Style(priors=0, playouts=0, solver=0)
# OpenSpiel's search crashes if cards are passed in Hearts, so neither side passes any.
SEARCHED = TWINS | {"hearts": Twin("hearts", {"pass_cards": 0}, "hearts(pass_cards=false)")}
RESAMPLING = {SEARCHED["kuhn-poker"].theirs, SEARCHED["hearts"].theirs}
"""The games in which OpenSpiel can imagine a world."""


def their_simulations(twin, count, seed, jobs):
    game, chance, clock = load(twin.theirs), random.Random(seed), clock_for(jobs)
    # Feltwork's payoffs run from 0 to 1.
    exploration = PLAIN.exploration * (game.max_utility() - game.min_utility())
    if twin.theirs in RESAMPLING:
        bot = pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), exploration, twin.simulations)
    else:
        bot = tree_search(1, exploration, twin.simulations, seed)

    def think(state):
        if twin.theirs in RESAMPLING:
            return bot.step(state), twin.simulations
        root = bot.mcts_search(state)
        return root.best_child().action, root.explore_count

    simulations, seconds = 0, 0.0
    for _ in range(count):
        state = game.new_initial_state()
        deal(state, chance)
        while not state.is_terminal():
            action, *others = state.legal_actions()
            if others:
                started = clock()
                action, made = think(state)
                simulations, seconds = simulations + made, seconds + clock() - started
            if twin.is_long:
                break
            state.apply_action(action)
            deal(state, chance)
    return Work(simulations, seconds)


def their_search(twin):
    if twin.theirs in RESAMPLING:
        return "ISMCTS"
    is_open = load(twin.theirs).get_type().information == pyspiel.GameType.Information.PERFECT_INFORMATION
    return "MCTS" if is_open else "MCTS, cheating"


def show(session):
    table = Table(
        "Tree search",
        *("Game", "Cores", "Searched", "Simulations a move", "Simulations/s"),
        *("OpenSpiel's search", "Simulations/s", "Ratio"),
    )
    settings = "".join(f":{name}={value:g}" for name, value in PLAIN._asdict().items())
    for name in session.among(SEARCHED):
        twin = SEARCHED[name]
        arguments = twin.game, twin.options, f"mcts:{twin.simulations}{settings}"
        ours = Openings(*arguments, max(session.jobs)) if twin.is_long else Games(*arguments)
        theirs = session.spread(functools.partial(their_simulations, twin))
        for jobs, race in session.races(ours.simulations, theirs):
            table.row(
                *(name, jobs, "first move" if twin.is_long else "whole games", f"{twin.simulations:,}"),
                *(f"{rate(race.ours):,.0f}", their_search(twin), f"{rate(race.theirs):,.0f}"),
                table.ratio("Simulations", jobs, race.ratios()),
            )
    table.close()
