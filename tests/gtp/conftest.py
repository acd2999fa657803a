"""Engines for the tests: our own in this process, made-up ones, and real ones."""

import io
import os
import shlex
import shutil
import sys
from pathlib import Path

import pytest

import feltwork
from feltwork.bots.runner import Runner
from feltwork.gtp import thinking
from feltwork.gtp.protocol import serve
from feltwork.gtp.session import Session


@pytest.fixture
def engine(monkeypatch):
    """Starts `feltwork gtp`'s session, and gives a function from a line to its reply."""

    def start(game, bot="random", *, compiled=False, **options):
        if not compiled:
            monkeypatch.setattr(thinking, "Runner", _interpreted)
        notes = []
        session = Session(feltwork.start(game, seed=1, **options), bot, notes.append)

        def ask(line):
            replies = io.BytesIO()
            serve(session.run, io.BytesIO(line.encode()), replies)
            return replies.getvalue().decode().rstrip()

        ask.notes = notes
        return ask

    return start


def _interpreted(configuration, bots, executor, purpose, like):
    return Runner(configuration, bots, "interpreter", purpose)


_FAKE = """\
import os, subprocess, sys, time

def say(text):
    print(text, end="\\n\\n", flush=True)

def note(process):
    with open({numbers!r}, "a") as file:
        print(process, file=file)

note(os.getpid())
for line in sys.stdin:
    with open({heard!r}, "a") as file:
        file.write(line)
    if line.startswith("genmove"):
        {genmove}
    else:
        say("=")
"""


class Fakes:
    def __init__(self, folder):
        self._folder, self._numbers, self._heard = folder, folder / "numbers", folder / "heard"

    def bot(self, genmove='say("= pass")'):
        """An engine that agrees to everything, and runs this line of Python when it is to move."""
        path = self._folder / "an engine.py"
        path.write_text(_FAKE.format(numbers=str(self._numbers), heard=str(self._heard), genmove=genmove))
        return "gtp:" + shlex.join([sys.executable, "-IS", str(path)])

    @property
    def heard(self):
        return self._heard.read_text().splitlines() if self._heard.exists() else []

    @property
    def started(self):
        return [int(word) for word in self._numbers.read_text().split()] if self._numbers.exists() else []

    @property
    def alive(self):
        return list(filter(_is_alive, self.started))


def _is_alive(number):
    try:
        os.kill(number, 0)
        # In a container, nobody may collect an orphan that has ended.
        return not os.path.isdir("/proc") or ") Z " not in Path(f"/proc/{number}/stat").read_text()
    except OSError:
        return False


@pytest.fixture
def fakes(tmp_path):
    return Fakes(tmp_path)


@pytest.fixture
def gnugo():
    """The words that start GNU Go, quick and with our rules."""
    path = os.environ.get("FELTWORK_GNUGO") or shutil.which("gnugo") or shutil.which("/usr/games/gnugo")
    if path is None:
        pytest.skip("GNU Go is not installed, and FELTWORK_GNUGO does not give its path.")
    rules = ["--chinese-rules", "--capture-all-dead", "--situational-superko"]
    return [path, "--mode", "gtp", "--level", "0", "--seed", "1", *rules]


@pytest.fixture
def pentobi():
    path = os.environ.get("FELTWORK_PENTOBI")
    if not path:
        pytest.skip("FELTWORK_PENTOBI does not give the path of a pentobi-gtp.")
    return [path, "--level", "1", "--seed", "1", "--nobook", "--noresign"]
