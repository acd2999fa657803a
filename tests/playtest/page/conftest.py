"""Reports made by hand, with every shape of chart and the most awkward names."""

import dataclasses
import functools
import math
import random

import pytest

from feltwork.playtest import Finding, playtest
from feltwork.playtest.answers import Answer, Chart, Datum, Listing
from feltwork.playtest.page import write_page
from feltwork.playtest.report import Lengths, Seat

HOSTILE = [
    "<script>alert(1)</script>",
    "=1+1",
    "$x^2$",
    r"$\nonsense{$",
    "_hidden",
    "</svg><img src=x>",
    '"it\'s" &amp;',
    "{{ 7 * 7 }}",
    "' onclick='alert(1)",
]
FOREIGN = ["青眼の白龍", "Василиса Премудрая", "ملك الجن", "Dragon 🐉"]
LONG = ["The Grand Vizier of the Eastern Marches and All Their Dependencies", "W" * 120, "龍" * 60]


@functools.cache
def _played():
    return playtest("tic-tac-toe", 1, seed=1, jobs=1, executor="interpreter")


def report_of(*answers, **changes):
    # From a real one, so that fields which the page does not draw need no mention here.
    report = dataclasses.replace(
        _played(),
        game="trial",
        options={"players": 2},
        scenario=None,
        bots=["random", "random"],
        seed=7,
        games=1000,
        requested_games=1000,
        interrupted=False,
        executor="interpreter",
        note=None,
        seats=[Seat("random", 585, 0.585, 0.554, 0.615, 3.5), Seat("random", 400, 0.4, 0.37, 0.431, None)],
        draws=15,
        draw_rate=0.015,
        unfinished=0,
        mean_turns=9.5,
        mean_moves=20.25,
        turns=Lengths(3, 5, 9, 14, 22),
        findings=[finding for answer in answers for finding in answer.findings],
        _answers=list(answers),
        examined=500,
        effort=2.0,
        further_games=3000,
        command="feltwork playtest trial --seed 7 --games 1000 --effort 2",
        seconds=1.5,
        compile_seconds=0.0,
    )
    return dataclasses.replace(report, **changes)


def awkward_report():
    chance, names = random.Random(1), [*HOSTILE, *FOREIGN, *LONG, "bell\x07\x00\ud800\u202e"]

    def datum(label, group="", middle=0.5, marked=False):
        value = middle + chance.gauss(0, 0.08)
        return Datum(label, value, value - 0.06, value + 0.06, group, marked)

    effects = sorted(
        (datum(f"Card {number}", middle=0) for number in range(61)), key=lambda card: -card.value
    )
    unbounded = [
        Datum("Endless", 2.0, -math.inf, math.inf),
        Datum("Open above", 3.0, 1.0, None),
        Datum("Wild", -1.0, -900.0, 900.0),
        Datum("Bare", 1.5, marked=True),
        Datum("Unknown", math.nan),
    ]
    pairs = [datum(one, other) for one in names[:12] for other in names[:12] if one != other]
    few = ["Elves", "Dwarves", "$x^2$", "_hidden"]
    lines = [datum(str(x), group, 0.2 + 0.2 * n) for n, group in enumerate(names[2:5]) for x in range(8)]
    points = [
        datum(f"{x}{y}", marked=(x, y) == ("c", 3)) for x in "abcdefghjklmnopqrst" for y in range(1, 20)
    ]
    grouped = [datum(name, group, marked=name == "=1+1") for name in names[:4] for group in names[9:12]]
    charts = [
        Chart("bars", names[0], [datum(n, marked=n == "=1+1") for n in names], names[5], LONG[0], True, 0.5),
        Chart("bars", "Grouped", grouped, percent=True),
        Chart("bars", "Unbounded", unbounded, "Name", "Score"),
        Chart("line", "Lines", lines, names[3], names[2], True, 0.5),
        Chart(
            "histogram", "Spread", [datum(str(1000 * x), marked=x == 3) for x in range(12)], LONG[1], "Share"
        ),
        Chart("matrix", "Few", [datum(a, b) for a in few for b in few if a != b], "", "", True, 0.5),
        Chart("board", "Go", points, "Opening", "Win chance", True, 0.5),
        Chart("board", LONG[1], [datum("a1"), datum("c3"), datum("b2")], percent=True),
        Chart("line", "Nothing", []),
        Chart("matrix", "Many", pairs, "Faction", "Share", True, 0.5),
        Chart("bars", "Cards", effects, "Card", "Change in win chance", True, 0.0),
    ]
    findings = [
        Finding(
            name,
            name,
            f"{name} is strong.",
            1,
            f"feltwork playtest {name}",
            name,
            3,
            0.1,
            0.05,
            math.inf,
            name,
        )
        for name in (names[0], names[5], LONG[1], names[-1])
    ]
    listing = Listing(names[0], [names[5], "Taken"], [[name, 1234] for name in names])
    return report_of(
        Answer(names[5], names[0], findings, names[:6], names[0], charts, [listing]),
        Answer("empty", "Is anything left?"),
        game=f"</title>{names[0]}",
        options={names[0]: names[5], "long": LONG[1], "set": {3, 4}},
        scenario=names[5],
        bots=[names[0], LONG[1]],
        note=names[0],
        command=f"feltwork playtest {names[0]} {LONG[1]}",
    )


def crashed_report():
    text = (
        "ZeroDivisionError: division by zero\n"
        '  File "/home/designer/games/a-rather-long-folder-name/and-another/rules.py", line 21, in <lambda>\n'
        "    share = pot // len(winners)\n"
        "            ~~~~^^~~~~~~~~~~~~~"
    )
    crash = Finding("crash", "rules.py:21", text, 7, "feltwork playtest rules.py --seed 7", "rules.py", 21)
    return report_of(
        Answer("faults", "Does it crash, stall or loop?", [crash]),
        games=0,
        seats=[Seat("random", 0, 0.0, 0.0, 1.0, None)] * 2,
    )


@pytest.fixture
def make_report():
    return report_of


@pytest.fixture
def hostile():
    return HOSTILE


@pytest.fixture(scope="session")
def pages(tmp_path_factory):
    """A folder with `awkward.html` and `crashed.html`."""
    folder = tmp_path_factory.mktemp("pages")
    write_page(awkward_report(), folder / "awkward.html")
    write_page(crashed_report(), folder / "crashed.html")
    return folder
