"""Whole games with GNU Go and Pentobi, at both ends of the protocol."""

import itertools
import shlex
import sys
from contextlib import closing

import pytest

from feltwork.bots.gtp.process import EngineProcess
from feltwork.playtest import playtest


def ours(game, *arguments):
    words = [sys.executable, "-m", "feltwork", "gtp", game, "--seed", "1", *arguments]
    return closing(EngineProcess(words, 300))


def play_out(holders):
    """Each colour's engine moves in turn and tells the other, until all pass."""
    passes = 0
    for colour, (mover, other) in itertools.cycle(holders.items()):
        move = mover.ask(f"genmove {colour}").lower()
        passes = passes + 1 if move == "pass" else 0
        # A blocked colour in Blokus passes without saying so.
        if move != "pass" or colour in "BW":
            other.ask(f"play {colour} {move}")
        if passes == len(holders):
            return


def test_gnu_go_takes_a_seat_against_a_compiled_search(gnugo):
    report = playtest("go", 1, bots=["mcts:20", f"gtp:{shlex.join(gnugo)}"], options={"size": 9}, seed=1)
    assert (report.executor, report.seats[1].wins, report.seats[1].forfeits) == ("native", 1, 0)
    assert [reason[:12] for reason in report.endings] == ["by the count"]
    assert report.mean_moves > 40


def test_gnu_go_and_our_engine_end_with_the_same_stones(gnugo):
    with ours("go", "--bot", "mcts:20") as we, closing(EngineProcess(gnugo, 300)) as they:
        for line in ("boardsize 9", "clear_board", "komi 0.5", "fixed_handicap 5"):
            assert sorted(we.ask(line).split()) == sorted(they.ask(line).split())
        play_out({"W": (we, they), "B": (they, we)})
        rows = [row.split() for row in we.ask("showboard").splitlines()[1:]]
        for colour, mark in (("black", "X"), ("white", "O")):
            stones = {f"{'ABCDEFGHJ'[x]}{row[0]}" for row in rows for x in range(9) if row[x + 1] == mark}
            assert stones == set(they.ask(f"list_stones {colour}").split())
        assert len(we.ask("final_status_list alive").split()) > 20


@pytest.mark.parametrize(("edition", "seats"), [("duo", 2), ("two-player", 2), ("classic", 4)])
def test_pentobi_takes_a_seat(pentobi, edition, seats):
    bots = [f"gtp:{shlex.join(pentobi)}", *["random"] * (seats - 1)]
    report = playtest("blokus", 1, bots=bots, options={"edition": edition}, seed=1)
    assert (report.seats[0].wins, report.endings) == (1, {"no colour can move": 1})


@pytest.mark.parametrize(
    ("title", "colours"), [("Blokus Duo", "bw"), ("Blokus Two-Player", "1234"), ("Blokus", "1234")]
)
def test_pentobi_and_our_engine_agree_on_the_score(pentobi, title, colours):
    with ours("blokus", "--bot", "random") as we, closing(EngineProcess(pentobi, 300)) as they:
        assert we.ask(f"set_game {title}") == they.ask(f"set_game {title}")
        play_out(dict(zip(colours, itertools.cycle([(we, they), (they, we)]))))
        assert we.ask("final_score") == they.ask("final_score")
