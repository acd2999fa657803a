"""Counts of move sequences match the published ones."""

import json
from pathlib import Path

import pytest

from feltwork.bots.runner import Runner
from feltwork.cli import main
from feltwork.engine.configuration import Configuration
from feltwork.games.chess960 import Chess960

REFERENCE = Path(__file__).resolve().parents[4] / "shared" / "reference" / "chess" / "perft.json"


@pytest.fixture(scope="module")
def count():
    """Chess960 counts as chess does from a position of chess, so one program serves both."""
    runners = []

    def count(fen, depth):
        configuration = Configuration(Chess960, {**Chess960.perft_options, "fen": fen})
        runners.append(Runner(configuration, executor="native", purpose="perft", like=runners))
        return runners[-1].worker().count(depth, 0)

    return count


def test_the_reference_positions(count):
    if not REFERENCE.is_file():
        pytest.skip("../shared/reference/chess/perft.json is absent")
    for position in json.loads(REFERENCE.read_text()):
        assert count(position["fen"], 3) == position["nodes_depth_1_to_4"][2], position["name"]


@pytest.mark.parametrize(
    ("fen", "depth", "nodes"),
    [
        ("K1k5/8/P7/8/8/8/8/8 w - - 0 1", 6, 2217),
        ("8/P1k5/K7/8/8/8/8/8 w - - 0 1", 6, 92683),
        ("8/8/2k5/5q2/5n2/8/5K2/8 b - - 0 1", 4, 23527),
        ("n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1", 3, 9483),
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 3, 12189),
    ],
)
def test_well_known_positions(count, fen, depth, nodes):
    assert count(fen, depth) == nodes


@pytest.mark.parametrize(("settings", "nodes"), [([], "9"), (["--set", "draws=claimed"], "0")])
def test_the_command_counts_on_through_draws_unless_told_not_to(capsys, settings, nodes):
    arguments = [
        "perft",
        "chess",
        "2",
        "--executor",
        "interpreter",
        "--set",
        "fen=k7/8/8/8/8/8/8/K7 w - - 99",
    ]
    assert main(arguments + settings) == 0
    assert capsys.readouterr().out.strip() == nodes
