"""When the note on rules that do not compile is told."""

import threading

from feltwork.playtest import notes, playtest
from feltwork.playtest.notes import HeldNote


def test_a_typo_is_told_once_as_a_crash(command, write_game, monkeypatch):
    monkeypatch.setattr(notes, "_HOLD_SECONDS", 600)
    status, _, err = command("playtest", write_game("self.win(player.scroe)"), "--jobs", 1)
    assert (status, err.count(f"rules.py:{write_game.first_line}: ")) == (1, 1)
    assert "AttributeError" in err
    assert "interpreter" not in err


def test_a_crash_at_another_line_keeps_the_note(write_game):
    heard = []
    game = write_game("print(roll)", "player.score = 1 // (roll - roll)")
    report = playtest(game, 5, jobs=1, on_note=heard.append)
    assert report.crash.line == write_game.first_line + 1
    assert heard == [report.note]


def test_the_note_comes_once_after_the_first_game(write_game, capsys, monkeypatch):
    monkeypatch.setattr(notes, "_HOLD_SECONDS", 600)
    playtest(write_game("print('game')", "self.tie()"), 3, jobs=1, on_note=lambda note: print("note"))
    heard = capsys.readouterr().out.split()
    # An examined game is played twice.
    assert (heard[:3], heard.count("note")) == (["game", "game", "note"], 1)


def test_a_slow_first_game_does_not_keep_the_note_back(monkeypatch):
    monkeypatch.setattr(notes, "_HOLD_SECONDS", 0)
    told = threading.Event()
    with HeldNote("why", lambda note: told.set()):
        assert told.wait(60)
