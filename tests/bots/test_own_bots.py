"""Bots that users write."""

import enum
import textwrap

import pytest

import feltwork
from feltwork.bots.advice import Adviser
from feltwork.bots.outside import Forfeit
from feltwork.bots.own.stand import Stand
from feltwork.bots.runner import Runner
from feltwork.bots.specs import parse_bot
from feltwork.engine.importing import import_file
from feltwork.errors import FeltworkError
from feltwork.model.host import Host
from feltwork.model.table import Table
from feltwork.playtest.bundles import Bundle
from feltwork.playtest.plan import Plan


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes the body of `Mine.move` to mine.py, from its line 6."""
    monkeypatch.chdir(tmp_path)

    def write(body, top=""):
        head = f"from feltwork import Bot\n{top}\n\nclass Mine(Bot):\n    def move(self, situation):\n"
        (tmp_path / "mine.py").write_text(head + textwrap.indent(textwrap.dedent(body).strip(), " " * 8))
        return tmp_path / "mine.py"

    return write


def after(moves):
    match = feltwork.start("tic-tac-toe", seed=0)
    for number, move in enumerate(["a1", "b1", "c1", "b2", "a2", "a3"][:moves]):
        match.play_move(number % 2, move)
    return match, moves % 2


def forfeit_of(adviser, moves):
    with pytest.raises(Forfeit) as caught:
        adviser.move(*after(moves))
    return caught.value.cause, str(caught.value)


def test_compiled_and_interpreted_bots_see_the_same_worlds(write):
    file = write("""
        worlds = [situation.imagine() for _ in range(5)]
        games, total = [], 0
        for _ in range(4):
            for world in worlds:
                world.play(world.moves[situation.below(len(world.moves))])
                games.append(world.game)
                ending = world.copy()
                ending.play_out()
                total += int(ending.payoff(0) + 3 * world.evaluate(1)) + world.seat
        for number, game in enumerate(games):
            total += number * (game.die.value + sum(int(player.score) for player in game.order))
        return situation.moves[total % 2]
    """)
    match = feltwork.start("pig", seed=1, goal=30)
    native, interpreted = (Stand(file, "Mine", match._configuration) for _ in range(2))
    interpreted._native = None
    moves = [[stand.move(match.position, 0, seed) for seed in range(12)] for stand in (native, interpreted)]
    assert moves[0] == moves[1]
    assert len(set(moves[0])) == 2
    assert native.notes == []


def reach(value, seen):
    """All that attribute access leads to, as plain data."""
    assert not isinstance(value, Table | Host | feltwork.Position)
    if value is None or isinstance(value, int | float | str | enum.Enum | type | range) or callable(value):
        return repr(value)
    if isinstance(value, dict):
        return [(reach(key, seen), reach(entry, seen)) for key, entry in value.items()]
    if isinstance(value, list | tuple | set | frozenset):
        return [reach(part, seen) for part in value]
    if id(value) in seen:
        return seen[id(value)]
    seen[id(value)] = len(seen)
    return reach(dict(sorted(vars(value).items())), seen)


def kuhn_twins():
    matches = [feltwork.start("kuhn-poker", seed=seed) for seed in range(12)]
    return [match for match in matches if match.view(0) == matches[0].view(0)], 0


def goofspiel_twins():
    matches = [feltwork.start("goofspiel", seed=1) for _ in range(2)]
    for match, move in zip(matches, matches[0].legal_moves(0), strict=False):
        match.play_move(0, move)
    return matches, 1


def pig_twins():
    matches = [feltwork.start("pig", seed=seed) for seed in range(20)]
    for match in matches:
        match.play_move(0, "roll")
    return [match for match in matches if match.view(0) == matches[1].view(0)], matches[1].next_to_play()[0]


@pytest.mark.parametrize("twins", [kuhn_twins, goofspiel_twins, pig_twins])
def test_games_that_look_alike_hand_a_bot_the_same_things(write, twins):
    file = write(
        """
        worlds = [situation.imagine() for _ in range(4)]
        worlds[0].play(situation.moves[0])
        HANDED.append([situation, situation.view, worlds, [world.game for world in worlds]])
        return situation.moves[0]
        """,
        "HANDED = []",
    )
    matches, seat = twins()
    stand = Stand(file, "Mine", matches[0]._configuration)
    for match in matches:
        stand.move(match.position, seat, 7)
    first, *others = (reach(handed, {}) for handed in import_file(file).HANDED)
    assert others
    assert all(other == first for other in others)
    assert "keeps state between moves, in HANDED" in stand.notes[-1]


def test_a_python_bot_forfeits_at_its_own_line_and_plays_again(write, monkeypatch):
    write(
        """
        number = situation.view["round"]
        if number == 0: return 1 / 0
        if number == 1: return "z9"
        if number == 2: return None
        if number == 3: time.sleep(60)
        if number == 4: os._exit(3)
        return situation.text(situation.moves[-1])
        """,
        "import os, time",
    )
    monkeypatch.setenv("FELTWORK_BOT_SECONDS", "1.5")
    adviser = Adviser(after(0)[0]._configuration, "mine.py:Mine")
    assert adviser.note.startswith("mine.py:6: views")
    expected = [
        ("crash", "mine.py:7: it raised ZeroDivisionError"),
        ("illegal move", "mine.py:5: it played an illegal move: 'z9'"),
        ("illegal move", "None is neither"),
        ("timeout", "mine.py:10: it did not answer within 1.5 s"),
        ("crash", "mine.py:5: its process ended with status 3"),
    ]
    for moves, (cause, words) in enumerate(expected):
        found = forfeit_of(adviser, moves)
        assert (found[0], words in found[1]) == (cause, True), found
    match, seat = after(5)
    assert adviser.move(match.position, seat) == match.legal_moves(seat)[-1]


def test_a_compiled_bot_forfeits_its_games_and_the_series_goes_on(write, monkeypatch):
    write("""
        if len(situation.moves) == 9:
            return situation.moves[9]
        if len(situation.moves) == 8:
            return -5
        while True:
            pass
    """)
    monkeypatch.setenv("FELTWORK_BOT_SECONDS", "1.5")
    configuration = after(0)[0]._configuration
    runner = Runner(
        configuration, [parse_bot(name, configuration.rules) for name in ("mine.py:Mine", "random")]
    )
    worker = runner.worker()
    batch = worker.play(1, 0, 3)
    worker.close()
    assert (len(batch), runner.note) == (3, None)
    assert ["mine.py:7: it raised IndexError" in str(each[2]) for each in batch.forfeits] == [True] * 3
    adviser = Adviser(configuration, "mine.py:Mine")
    assert forfeit_of(adviser, 1)[0] == "illegal move"
    assert forfeit_of(adviser, 2)[0] == "timeout"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("mien.py:Mine", "Did you mean 'mine.py'"),
        ("mine.py", "as in mine.py:MyBot"),
        ("mine.py:Min", "'Mine'"),
    ],
)
def test_a_wrong_name_is_an_error_and_no_forfeit(write, name, words):
    write("return 0")
    with pytest.raises(FeltworkError, match=words):
        Adviser(after(0)[0]._configuration, name)


def test_a_cluster_is_sent_the_files_without_their_being_run(write, tmp_path):
    file = write("return 0", "import helper; raise SystemExit")
    (tmp_path / "helper.py").write_text("")
    bundle = Bundle.of(Plan("pig", {}, [f"{file}:Mine"], 1))
    (plan,) = bundle.open(tmp_path / "worker")
    assert plan.bots[0].code.is_relative_to(tmp_path / "worker")
    assert (plan.bots[0].code.parent / "helper.py").is_file()
