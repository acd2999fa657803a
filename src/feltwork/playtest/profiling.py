"""Which of an author's lines the time goes to: one thread plays, and another keeps looking at where it is."""

from __future__ import annotations

import ast
import copy
import dis
import linecache
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType

from feltwork.bots.runner import Runner
from feltwork.bots.worker import Worker
from feltwork.engine.faults import is_authors, shorten
from feltwork.native.problems import Site

_LEAST_SECONDS = 1.0
"""A shorter series is played on, to get enough samples."""
_BETWEEN_SAMPLES = 0.0005
_BATCH_SECONDS, _LARGEST_BATCH = 0.05, 2**15
_RESUME = dis.opmap["RESUME"]
_SHOWN = 10
_WIDEST_TEXT = 70


@dataclass(frozen=True)
class Share:
    """A function's or a line's. The engine's work for it counts, but not the author's other functions."""

    function: str
    file: str
    line: int
    text: str
    share: float


@dataclass(frozen=True)
class Profile:
    """Both lists start with the largest share. With `rest`, either adds up to 1. `print` shows their tops."""

    functions: list[Share]
    lines: list[Share]
    rest: float
    """What no line of the rules asked for, such as starting each game and noting its result."""
    samples: int

    def __str__(self) -> str:
        def rows(shares: list[Share], say: Callable[[Share], str]) -> list[str]:
            places = {each: f"{each.file}:{each.line}" for each in shares[:_SHOWN]}
            width = max(map(len, places.values()), default=0)
            return [f"{each.share:7.1%}  {place:{width}}  {say(each)}" for each, place in places.items()]

        def cut(each: Share) -> str:
            return each.text if len(each.text) <= _WIDEST_TEXT else f"{each.text[: _WIDEST_TEXT - 3]}..."

        others = self.functions[_SHOWN:]
        return "\n".join(
            [
                f"Time by function, from {self.samples:,} samples",
                *rows(self.functions, lambda each: each.function),
                *[f"{sum(each.share for each in others):7.1%}  {len(others)} more of them"] * bool(others),
                f"{self.rest:7.1%}  the rest, such as starting games and noting their results",
                *["", "The hottest lines"] * bool(self.lines),
                *rows(self.lines, cut),
            ]
        )


def profile_of(runner: Runner, seed: int, games: int) -> Profile:
    """That of at least the first games of a series, on one core, with the runner's fastest program."""
    blueprint, rig = runner.tailored, None
    if blueprint is None or (blueprint.lookups and not runner.lookups_hold):
        blueprint = runner.blueprint
    if blueprint is not None:
        from feltwork.bots.native_rig import NativeRig

        rig = NativeRig(blueprint.marked())
    untailored = copy.copy(runner)
    untailored.tailored = None
    worker, errors = Worker(untailored, rig), list[BaseException]()
    seconds, samples = defaultdict[Site | None, float](float), 0
    is_over = threading.Event()

    def play() -> None:
        deadline, first, count = time.perf_counter() + _LEAST_SECONDS, 0, 1
        try:
            while not is_over.is_set() and (first < games or time.perf_counter() < deadline):
                started = time.perf_counter()
                if worker.play(seed, first, count).fault is not None:
                    break
                first += count
                if time.perf_counter() - started < _BATCH_SECONDS:
                    count = min(2 * count, _LARGEST_BATCH)
        except BaseException as error:
            errors.append(error)
        is_over.set()

    player, interval = (
        threading.Thread(target=play, name="feltwork profile", daemon=True),
        sys.getswitchinterval(),
    )
    # An interpreted game would otherwise keep this thread waiting ten times as long for each look.
    sys.setswitchinterval(_BETWEEN_SAMPLES)
    try:
        before = time.perf_counter()
        player.start()
        while not is_over.wait(_BETWEEN_SAMPLES):
            # Even in a compiled game, the interpreter may be playing this one.
            site = _interpreted_site(sys._current_frames().get(player.ident or 0)) or (
                rig.site if rig else None
            )
            now = time.perf_counter()
            # Looks are further apart while Python runs, so each stands for the time since the last.
            seconds[site] += now - before
            before, samples = now, samples + 1
    finally:
        sys.setswitchinterval(interval)
        is_over.set()
        worker.interrupt()
    if errors:
        raise errors[0]
    return _summed(seconds, samples)


def _interpreted_site(frame: FrameType | None) -> Site | None:
    while frame is not None:
        code, line = frame.f_code, frame.f_lineno
        # Python lets other threads in as a function starts, and the time until then was its caller's.
        if line and is_authors(code.co_filename) and code.co_code[frame.f_lasti] != _RESUME:
            return Site(code.co_filename, line)
        frame = frame.f_back
    return None


def _summed(seconds: dict[Site | None, float], samples: int) -> Profile:
    total, lines = sum(seconds.values()), []
    functions = defaultdict[tuple[str, Site], float](float)
    owners = {file: _owners(file) for file in {site.file for site in seconds if site}}

    def share(function: str, site: Site, spent: float) -> Share:
        return Share(function, shorten(site.file), site.line, linecache.getline(*site).strip(), spent / total)

    for site, spent in seconds.items():
        if site is not None:
            function, line = owners[site.file].get(site.line, ("<module>", 1))
            functions[function, Site(site.file, line)] += spent
            lines.append(share(function, site, spent))
    return Profile(
        sorted(
            (share(*function, spent) for function, spent in functions.items()), key=lambda each: -each.share
        ),
        sorted(lines, key=lambda each: -each.share),
        seconds.get(None, 0.0) / total if total else 1.0,
        samples,
    )


def _owners(file: str) -> dict[int, tuple[str, int]]:
    """For each line in a function or a class, the name and the first line of the innermost one."""
    owners: dict[int, tuple[str, int]] = {}
    try:
        tree = ast.parse("".join(linecache.getlines(file)))
    except SyntaxError:
        # The file has been edited since the game was loaded.
        return owners
    # Outer definitions come first.
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            name = f"{owners[node.lineno][0]}.{node.name}" if node.lineno in owners else node.name
            owners |= dict.fromkeys(range(node.lineno, (node.end_lineno or 0) + 1), (name, node.lineno))
    return owners
