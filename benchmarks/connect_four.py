"""Connect Four: `mcts` against OpenSpiel's C++ MCTS, at equal time, with colours rotated.

    pip install ".[benchmarks]"
    python benchmarks/connect_four.py

OpenSpiel's bot has the settings of its own example: UCT's constant 2, one random rollout, and its solver.
It is given a number of simulations, and ours the processor time that those take it on average.
"""

import argparse
import time

import pyspiel

import feltwork
from feltwork.bots.advice import Adviser
from feltwork.playtest.statistics import Z95

COLUMNS = "abcdefg"
CALIBRATING_GAMES = 4


def their_bot(game, simulations, seed):
    return pyspiel.MCTSBot(
        game, pyspiel.RandomRolloutEvaluator(1, seed), 2.0, simulations, 1000, True, seed, False
    )


def their_seconds(game, simulations):
    started, moves = time.process_time(), 0
    for seed in range(CALIBRATING_GAMES):
        state, bot = game.new_initial_state(), their_bot(game, simulations, seed)
        while not state.is_terminal():
            state.apply_action(bot.step(state))
            moves += 1
    return (time.process_time() - started) / moves


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--simulations", type=int, default=2000, help="OpenSpiel's, for each move")
    arguments = parser.parse_args()
    game, opening = pyspiel.load_game("connect_four"), feltwork.start("connect-four")
    name = f"mcts:{their_seconds(game, arguments.simulations):.4f}s"
    adviser, scores, spent = Adviser(opening._configuration, name), [], [0.0, 0.0]
    for number in range(arguments.games):
        match, state, ours = opening.until_round(0), game.new_initial_state(), number % 2
        bot = their_bot(game, arguments.simulations, CALIBRATING_GAMES + number)
        while not state.is_terminal():
            seat, started = state.current_player(), time.process_time()
            move = (
                adviser.move(match, seat, number << 8 | match.round)
                if seat == ours
                else COLUMNS[bot.step(state)]
            )
            spent[seat != ours] += time.process_time() - started
            match.play_move(seat, move)
            state.apply_action(COLUMNS.index(move))
        scores.append((state.returns()[ours] + 1) / 2)
    mean = sum(scores) / len(scores)
    margin = Z95 * (sum((score - mean) ** 2 for score in scores) / (len(scores) - 1) / len(scores)) ** 0.5
    print(f"{name} scores {mean:.1%} ({mean - margin:.1%} to {mean + margin:.1%}) in {len(scores)} games.")
    print(f"CPU seconds: ours {spent[0]:.1f}, OpenSpiel's {spent[1]:.1f}.")


if __name__ == "__main__":
    main()
