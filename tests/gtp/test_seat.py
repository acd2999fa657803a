"""The bot `gtp:COMMAND`, with made-up engines."""

import gc
import os
import signal
import sys
import time
from contextlib import closing

import pytest

import feltwork
from feltwork import Interrupted
from feltwork.balancing import compare
from feltwork.bots.advice import Adviser
from feltwork.bots.gtp.process import EngineProcess
from feltwork.bots.gtp.seat import words_of
from feltwork.bots.outside import Forfeit
from feltwork.bots.specs import join_bots, split_bots
from feltwork.games.go import Edit
from feltwork.playtest import playtest, read_results
from feltwork.playtest.bundles import Bundle
from feltwork.playtest.packing import pack
from feltwork.playtest.plan import Plan

SMALL = {"size": 3}


def series(bot, games=2, jobs=1, **more):
    return playtest("go", games, bots=["random", bot], options=SMALL, seed=1, jobs=jobs, **more)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


@pytest.mark.parametrize(
    ("genmove", "cause", "words"),
    [
        (
            'sys.exit("out of luck")',
            "crash",
            "status 1 before answering 'genmove w'. Its last words were 'out",
        ),
        ('print("= A", end="", flush=True); os._exit(0)', "crash", "ended with status 0"),
        ('while True: print("=" * 999)', "nonsense", "more than 64 KiB"),
        ('while True: print(end="x" * 999)', "nonsense", "more than 64 KiB"),
        ('while True: print("\\n" * 999)', "nonsense", "more than 64 KiB"),
        ('print("\\x1b[2Jhello", flush=True)', "nonsense", r"'\x1b[2Jhello', which is not GTP"),
        ('say("? no idea")', "nonsense", "refused 'genmove w', saying 'no idea'"),
        ('say("= Z19")', "nonsense", "not on the board"),
        ('say("=")', "nonsense", "not a move"),
        ('say("= A1")', "illegal move", "occupied"),
    ],
)
def test_a_failing_engine_forfeits_each_game_with_a_fresh_process(fakes, genmove, cause, words):
    bot = fakes.bot(genmove)
    report = series(bot)
    (finding,) = (each for each in report.findings if each.kind == "forfeit")
    assert finding.subject == f"seat 1, {bot}: {cause}"
    assert f"{bot} forfeits in seat 1" in finding.text
    assert words in finding.text
    assert [(seat.wins, seat.forfeits) for seat in report.seats] == [(2, 0), (0, 2)]
    assert report.endings == {"forfeit": 2}
    assert "Seat 1 forfeited 2 of 2 games" in str(report)
    assert (len(fakes.started), fakes.alive) == (2, [])


def test_an_engine_that_hangs_runs_out_of_time(fakes, monkeypatch):
    monkeypatch.setenv("FELTWORK_GTP_SECONDS", "0.3")
    report = series(fakes.bot("time.sleep(99)"), games=1)
    assert "within 0.3 s" in report.findings[0].text
    assert "a flag" not in report.findings[0].text
    assert (report.seats[1].forfeits, fakes.alive) == (1, [])


def test_a_program_that_never_answers_may_need_a_flag():
    process = EngineProcess([sys.executable, "-ISc", "import sys; sys.stdin.read()"], 0.05)
    with closing(process), pytest.raises(Forfeit, match="may need a flag to speak GTP"):
        process.ask("name")


def test_resigning_is_no_forfeit_and_keeps_the_process(fakes):
    report = series(fakes.bot('sys.stderr.write("chatter" * 99999); say("=5 Resign\\r")'), table=True)
    assert (report.seats[0].wins, report.seats[1].forfeits) == (2, 0)
    assert report.table["reason"].to_pylist() == ["resignation"] * 2
    assert (len(fakes.started), fakes.heard[-1], fakes.alive) == (1, "quit", [])


def test_threads_give_the_same_figures(fakes):
    alone, together = (series(fakes.bot(), 6, jobs) for jobs in (1, 3))
    assert (alone.seats, alone.turns) == (together.seats, together.turns)
    assert (alone.games, alone.unfinished, fakes.alive) == (6, 0, [])


def test_ctrl_c_ends_the_engine_and_its_children(fakes):
    bot = fakes.bot(
        f'note(subprocess.Popen(["sleep", "99"]).pid); os.kill({os.getpid()}, {int(signal.SIGINT)}); '
        "time.sleep(99)"
    )
    with pytest.raises(Interrupted) as caught:
        series(bot)
    assert (caught.value.partial.games, len(fakes.started)) == (0, 2)
    assert eventually(lambda: not fakes.alive)


def test_an_engine_is_told_what_is_new_and_everything_after_an_undo_or_an_edit(fakes):
    match = feltwork.start("go", size=3, komi=1, edits=(Edit(black=("aa",)), Edit(5, empty=("aa", "bb"))))
    adviser, opening = Adviser(match._configuration, fakes.bot()), ["boardsize 3", "clear_board", "komi 1"]

    def told_after(move):
        before = len(fakes.heard)
        match.play_move(0, move)
        match.play_move(1, adviser.move(match, 1))
        return fakes.heard[before:]

    assert told_after("bb") == [*opening, "play b A3", "play b B2", "genmove w"]
    assert told_after("cc") == ["play b C1", "genmove w"]
    match.undo(), match.undo()
    assert told_after("ca") == [*opening, "play b A3", "play b B2", "play w pass", "play b C3", "genmove w"]
    assert told_after("ac") == [*opening, "play b C3", "play b A1", "genmove w"]
    adviser = None
    gc.collect()
    assert fakes.alive == []


def test_an_adviser_raises_a_forfeit(fakes):
    match = feltwork.start("blokus", edition="duo")
    with pytest.raises(Forfeit, match="must cover its starting square"):
        Adviser(match._configuration, fakes.bot('say("= a1")')).move(match.position, 0)
    assert fakes.heard[:3] == ["set_game Blokus Duo", "clear_board", "genmove b"]


def test_play_watch_and_compare_tell_of_a_forfeit(fakes, command):
    bots = fakes.bot("sys.exit(3)")
    played = command("play", "go", "--set", "size=3", "--bots", bots)
    watched = command("playtest", "go", "--set", "size=3", "--bots", bots, "--watch")
    compared = compare("go", options=SMALL, new_options={"komi": 0}, games=1, bots=bots)
    assert (played.status, watched.status, fakes.alive) == (0, 0, [])
    for text in (played.out, watched.err, compared.new_faults[0].text):
        assert "forfeits in seat 0, in round 1: it ended with status 3" in text


@pytest.mark.parametrize(
    ("game", "bot", "words"),
    [
        ("go", "gtp:", "takes a command"),
        ("go", "gtp:engine 'open", "no closing quotation"),
        ("go", "gtp:./no-such-engine --fast", "no program './no-such-engine'"),
        ("phantom-go", None, "hidden information"),
        ("tic-tac-toe", None, "GtpDialect"),
    ],
)
def test_what_cannot_work_is_refused_before_any_game(fakes, command, game, bot, words):
    status, _, err = command("playtest", game, "--games", 1, "--bots", bot or fakes.bot())
    assert (status, fakes.started) == (1, [])
    assert words in err


def test_commands_are_split_as_a_shell_would_but_not_expanded():
    names = split_bots(r"""it's.txt, gtp:a 'b,c' "d,\"" e\,f $HOME;*,random,""")
    assert [names[0], *names[2:]] == ["it's.txt", "random", ""]
    assert words_of(names[1].strip()[4:]) == ["a", "b,c", 'd,"', "e,f", "$HOME;*"]
    engine, other = split_bots(join_bots(["gtp:a 1,2 'b c,d'", "random"]))
    assert (words_of(engine[4:]), other) == (["a", "1,2", "b c,d"], "random")


def test_a_folder_of_results_shows_forfeits_and_starts_no_program(fakes, tmp_path):
    series(fakes.bot("sys.exit(3)"), games=1, out=tmp_path / "out", effort=0)
    assert "Seat 1 forfeited 1 of 1 game" in (tmp_path / "out" / "report.html").read_text()
    with pytest.raises(feltwork.FeltworkError, match="may not start a program"):
        read_results(tmp_path / "out").match(0)
    assert len(fakes.started) == 1


def test_a_command_is_neither_sent_to_a_worker_nor_taken_by_one(fakes, tmp_path):
    plan = Plan("go", SMALL, [fakes.bot()], 1)
    with pytest.raises(feltwork.FeltworkError, match="cannot play on a cluster"):
        Bundle.of(plan)
    bundle = Bundle(**{**vars(Bundle.of(plan.but(bot_names=["random"]))), "plan": pack(plan)})
    (tmp_path / "site").mkdir()
    with pytest.raises(feltwork.FeltworkError, match="cannot play on a cluster"):
        bundle.open(tmp_path / "site")
    assert fakes.started == []
