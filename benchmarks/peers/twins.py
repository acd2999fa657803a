"""The games that OpenSpiel also has, with matching options, and how to drive them."""

import functools
import random
from typing import NamedTuple

import pyspiel


class Twin(NamedTuple):
    game: str
    options: dict
    theirs: str
    unasked: int = 0
    """Forced moves that OpenSpiel makes without asking."""
    sampled: int = 2000
    """How many of its games are played from Python, to learn their length."""
    simulations: int = 1000
    """For each move of a search."""
    is_long: bool = False
    """Whether a whole game would take minutes to search, so that only its first move is."""
    unlike: str = ""
    """Why the lengths of random games differ, if they do."""


# By default OpenSpiel cuts Go off at twice as many moves as the board has points.
_GO = "komi=6.5,max_game_length=10000"
TWINS = {
    "tic-tac-toe": Twin("tic-tac-toe", {}, "tic_tac_toe"),
    "connect-four": Twin("connect-four", {}, "connect_four"),
    "pig": Twin("pig", {}, "pig", sampled=500),
    "kuhn-poker": Twin("kuhn-poker", {}, "kuhn_poker"),
    "goofspiel": Twin("goofspiel", {}, "turn_based_simultaneous_game(game=goofspiel())", 2, sampled=100),
    "hearts": Twin("hearts", {}, "hearts", sampled=300),
    "liars-dice": Twin("liars-dice", {}, "liars_dice"),
    "fireworks": Twin("fireworks", {}, "hanabi(players=2)", sampled=500),
    "go-9": Twin("go", {"size": 9}, f"go(board_size=9,{_GO})", sampled=300, is_long=True),
    "go-19": Twin("go", {"size": 19}, f"go(board_size=19,{_GO})", sampled=60, is_long=True),
    "phantom-go": Twin(
        "phantom-go",
        {"size": 9},
        f"phantom_go(board_size=9,{_GO})",
        sampled=200,
        simulations=30,
        unlike="OpenSpiel does not let a player try a point again where a stone was found",
    ),
    "chess": Twin("chess", {}, "chess", sampled=100, is_long=True),
    "chess960": Twin("chess960", {}, "chess(chess960=true)", sampled=100, is_long=True),
}

load = functools.cache(pyspiel.load_game)


def deal(state, chance: random.Random):
    """Resolve chance until someone is to move. Returns how many steps that took."""
    steps = 0
    while state.is_chance_node():
        # In Hearts without passing, the outcomes still list the ways to pass.
        weights, outcomes = dict(state.chance_outcomes()), state.legal_actions()
        state.apply_action(chance.choices(outcomes, [weights[outcome] for outcome in outcomes])[0])
        steps += 1
    return steps


def tree_search(rollouts, exploration, simulations, seed):
    """OpenSpiel's `MCTSBot`, without its solver.

    It takes only a range of payoffs from the game that it is made for, and only the solver uses that. But
    it refuses a game that pays as it goes, as Hanabi does, so it is always made for another.
    """
    evaluator = pyspiel.RandomRolloutEvaluator(rollouts, seed)
    return pyspiel.MCTSBot(load("tic_tac_toe"), evaluator, exploration, simulations, 1000, False, seed, False)
