"""`feltwork perft`."""

import pytest


@pytest.mark.parametrize(("depth", "nodes"), [(0, 1), (1, 9), (3, 9 * 8 * 7)])
def test_it_counts_move_sequences(command, depth, nodes):
    assert command("perft", "tic-tac-toe", depth, "--json").json["nodes"] == nodes


def test_it_takes_options_and_prints_the_bare_count(command):
    assert command("perft", "goofspiel", 2, "--set", "cards=5").out == "25\n"


def test_the_greatest_depth_can_be_reached(command, write_game):
    game = write_game()
    with open(game) as file:
        forced = file.read().replace("self.confirm(player)", "self.choose(player, (1,))")
    with open(game, "w") as file:
        file.write(forced.replace("max_turns = 20", "max_turns = 1000"))
    assert command("perft", game, 400).out == "1\n"
