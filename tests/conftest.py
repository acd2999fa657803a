"""Settings and fixtures for all tests."""

import gc
import json
import os
import shutil
import signal
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

# Compiled code is kept between runs, but never in the user's own cache.
os.environ.setdefault("FELTWORK_CACHE", str(Path(__file__).resolve().parents[1] / ".pytest_cache" / "native"))

# A shell starts a background job deaf to Ctrl-C, which some tests send.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("feltwork", deadline=None, derandomize=True)
settings.load_profile("feltwork")


# Optimising is most of the time that compiling takes, so only the tests of compiled code itself pay for it.
os.environ["FELTWORK_OPTIMISE"] = "0"
_OPTIMISED = {
    "conformance/test_builtins.py",
    *(f"native/test_{name}.py" for name in ("generated", "games", "cache", "limits", "memory")),
    # These play so much that optimising pays.
    "bots/test_known_figures.py",
    "playtest/test_coverage.py",
    "playtest/questions/test_planted_faults.py",
}
_SLOWEST = ("server", "conformance/test_builtins.py", "studio", "test_docs.py", "web", "bots")
"""They start first, so that no worker is left with a long job at the end."""
_THOROUGH = os.environ.get("FELTWORK_THOROUGH") == "1"


def _name_of(path):
    return Path(os.path.relpath(path, Path(__file__).parent)).as_posix()


@pytest.fixture(autouse=True, scope="module")
def _optimise_where_it_is_on_trial(request):
    with pytest.MonkeyPatch.context() as patch:
        if _name_of(request.path) in _OPTIMISED:
            patch.delenv("FELTWORK_OPTIMISE")
        yield


@pytest.fixture(scope="session")
def sample():
    """Gives the first of two sizes, or with FELTWORK_THOROUGH=1 the second."""
    return lambda usual, thorough: thorough if _THOROUGH else usual


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Under `--dist loadgroup` a file goes to one worker, so its fixtures and programs are made once."""
    if "PYTEST_XDIST_WORKER" not in os.environ:
        return
    # Each worker would start servers of its own, which pays only if there are cores to spare.
    whole = ("server", "studio") if int(os.environ["PYTEST_XDIST_WORKER_COUNT"]) <= 2 else ()

    def rank(item):
        name = _name_of(item.path)
        return next((place for place, slow in enumerate(_SLOWEST) if name.startswith(slow)), len(_SLOWEST))

    items.sort(key=rank)
    for item in items:
        folder = (name := _name_of(item.path)).partition("/")[0]
        item.add_marker(pytest.mark.xdist_group(folder if folder in whole else name))


def pytest_collection_finish():
    """Tests copy tables by the million, and the collector need not look through all the modules each time."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def small_options(name):
    """Those that keep a built-in game short, for the tests that play them all."""
    if name in ("parallel-go", "fractional-go", "sequential-fractional-go"):
        return {"size": 5, "move_limit": 12}
    is_go = name in ("go", "rengo", "rizoma") or name.endswith("-go")
    return {"size": 4 if name == "rizoma" else 5} if is_go and name != "super-tic-tac-go" else {}


@pytest.fixture
def small():
    return small_options


_BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    """Chromium. It lasts for one module, since Playwright keeps the thread's event loop busy meanwhile."""
    from playwright.sync_api import sync_playwright

    found = filter(None, map(shutil.which, _BROWSERS))
    path = os.environ.get("FELTWORK_CHROMIUM") or next(found, None)
    if path is None:
        pytest.skip("No Chromium is on PATH, and FELTWORK_CHROMIUM names none.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        browser.close()


@pytest.fixture
def command(capsys):
    """Runs `feltwork` with the given arguments, in this process."""
    from feltwork.cli import main

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def write_game(tmp_path, monkeypatch):
    """Writes `rules.py` in a new working directory: a game with a die, whose turn ends in the given lines."""
    monkeypatch.chdir(tmp_path)

    def write(*lines):
        Path("rules.py").write_text(_GAME + "".join(f"        {line}\n" for line in lines))
        return "rules.py"

    write.first_line = _GAME.count("\n") + 1
    return write


_GAME = """\
from feltwork import Die, Game, Player, TurnOrder, option


class Trial(Game):
    max_turns = 20
    sides: int = option(6)
    seats: int = option(2)
    players: TurnOrder[Player]
    die: Die[int]

    def setup(self) -> None:
        self.players = TurnOrder(Player() for _ in range(self.seats))
        self.die = Die(self.sides)

    def turn(self) -> None:
        player = self.players.current
        self.confirm(player)
        roll = self.die.roll()
"""
