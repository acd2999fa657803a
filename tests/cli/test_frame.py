"""What all commands share: help, exit statuses and plain errors."""

import os
import subprocess
import sys
from importlib.metadata import version

import pytest

from feltwork.cli import COMMANDS

FELTWORK = [sys.executable, "-m", "feltwork"]


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_listed_and_has_help(command, name):
    assert f"\n  {name} " in command("--help").out
    usage = command(name, "--help").out.splitlines()[0]
    assert usage.startswith(f"Usage: feltwork {name}")
    assert "[[" not in usage


def test_the_version_is_told(command):
    assert tuple(command("--version")) == (0, f"feltwork {version('feltwork')}\n", "")


def test_a_bots_file_without_its_suffix_is_pointed_out(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my_bot.py").touch()
    assert "write my_bot.py:Flat." in command("playtest", "pig", "--bots", "my_bot:Flat").err


def test_help_loads_no_heavy_library():
    program = "import sys; from feltwork.cli import main; main(['--help']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.split()
    assert "typer" in loaded
    assert not {"llvmlite", "numpy", "pydantic", "rich.console", "feltwork.bots"} & set(loaded)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("playtest conect-four", "Did you mean 'connect-four'?"),
        ("playtest missing.py", "no file or folder 'missing.py'"),
        ("playtest pig --set gaol=3", "Did you mean 'goal'?"),
        ("playtest pig --bots mtcs", "Did you mean 'mcts'?"),
        ("playtest pig --bots random,random,random", "2 seats, but 3 bots"),
        ("bench pig --set goal=many", "goal cannot be 'many'"),
        ("perft pgi 2", "Did you mean 'pig'?"),
    ],
)
def test_bad_input_gets_a_line_and_status_1(command, arguments, message):
    status, out, err = command(*arguments.split(), "--json")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err


@pytest.mark.parametrize(
    "arguments",
    [
        "playtset",
        "playtest",
        "playtest pig --set goal",
        "playtest pig --games 0",
        "playtest pig --seed -1",
        f"playtest pig --seed {2**128}",
        "playtest pig --executor gpu",
        "bench pig --jobs 0",
        "perft pig deep",
    ],
)
def test_wrong_usage_gets_status_2(command, arguments):
    status, out, err = command(*arguments.split())
    assert (status, out) == (2, "")
    assert "Usage:" in err


def test_an_error_cannot_steer_the_terminal(command, write_game):
    err = command("playtest", write_game(r"raise ValueError('\x1b[2J[bold]')")).err
    assert "\x1b" not in err
    assert r"ValueError: \x1b[2J[bold]" in err


@pytest.mark.parametrize("arguments", ["perft pig 1", "playtest pig --games 1", "--help"])
def test_a_closed_pipe_is_met_with_silence(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*FELTWORK, *arguments.split()], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""
