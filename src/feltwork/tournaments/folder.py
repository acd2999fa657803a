"""A tournament's folder: what it is, its games as they end, their records, and the results."""

from __future__ import annotations

import contextlib
import io
import json
import os
import shlex
from array import array
from pathlib import Path
from typing import Any

from feltwork.bots.runner import Executor
from feltwork.engine.drafts import DRAFT
from feltwork.engine.match import Match
from feltwork.formats.own import laid_out, to_record
from feltwork.playtest.packing import digest, pack, unpack
from feltwork.playtest.results.files import ResultsError, read_json, replacing, write_json, writing
from feltwork.playtest.results.folder import LITTER, LOCK, folder_at
from feltwork.playtest.results.identity import Identity, differences, identity_of, listed
from feltwork.playtest.traces import Trace
from feltwork.playtest.watching import follow, watch
from feltwork.tournaments.director import Director, is_repeatable
from feltwork.tournaments.scorebook import Lapse, Stretch
from feltwork.tournaments.standings import Tournament

FORMAT, VERSION = "feltwork tournament", 1
ABOUT, GAMES, RECORDS, RESULTS, PAGE = (
    "tournament.json",
    "games.log",
    "records",
    "results.json",
    "report.html",
)


def stored_seed(out: str | os.PathLike[str] | None) -> int | None:
    about = None if out is None else _read_about(folder_at(out))
    return None if about is None else int(about["settings"]["the seed"])


def _read_about(folder: Path) -> dict[str, Any] | None:
    path = folder / ABOUT
    if not os.path.lexists(path):
        return None
    about = read_json(path)
    if about.get("format") != FORMAT:
        raise ResultsError(f"{path} is not Feltwork's. Choose another folder.")
    if about.get("version") != VERSION:
        raise ResultsError(
            f"{path} is in version {about.get('version')!r} of the format, and this Feltwork reads {VERSION}."
        )
    is_whole = all(isinstance(about.get(key), dict) for key in ("settings", "texts"))
    seed = str(about["settings"].get("the seed")) if is_whole else ""
    if not (seed.isdecimal() and len(seed) < 40):
        raise ResultsError(f"{path} is damaged.")
    return about


def _identity(director: Director) -> Identity:
    each = [identity_of(director.plan.but(bot_names=[bot.name])) for bot in director.bots]
    settings = each[0]["settings"] | {
        "the bots": ",".join(bot.name for bot in director.bots),
        "the pairing": "gauntlet" if director.gauntlet else "round robin",
    }
    texts = {name: text for identity in each for name, text in identity["texts"].items()}
    return {"settings": settings, "texts": texts}


class Folder:
    """One process has it at a time. Entering it puts the games that it holds in the director's book."""

    def __init__(
        self, out: str | os.PathLike[str], director: Director, records: int, executor: Executor
    ) -> None:
        from filelock import FileLock

        self.path, self._director, self.records = folder_at(out), director, records
        self._executor = executor
        self._identity, self._lock = _identity(director), FileLock(self.path / LOCK, timeout=0)

    def __enter__(self) -> Folder:
        from filelock import Timeout

        # Before even a lock is put in a folder that is not ours.
        self._check()
        with writing(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire()
            except Timeout:
                raise ResultsError(
                    f"Another tournament is writing to {self.path}. Wait for it, or choose another folder."
                ) from None
        try:
            self._check()
            write_json(self.path / ABOUT, {"format": FORMAT, "version": VERSION, **self._identity}, indent=1)
            self._read_games()
        except BaseException:
            self._lock.release()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self._lock.release()

    def _check(self) -> None:
        if os.path.lexists(self.path) and not os.path.isdir(self.path):
            raise ResultsError(f"{self.path} is a file, and results need a folder.")
        with writing(self.path):
            names = set(os.listdir(self.path)) if os.path.isdir(self.path) else set()
        stored, strays = _read_about(self.path), names - {*LITTER, f".{ABOUT}{DRAFT}"}
        if stored is None and strays:
            raise ResultsError(
                f"{self.path} holds other files, such as {min(strays)}. Choose a new or empty folder."
            )
        if stored is not None and (changes := differences(stored, self._identity)):
            raise ResultsError(
                f"{self.path} holds another tournament:{listed(changes)}"
                "Choose another folder, or delete that one."
            )

    def _read_games(self) -> None:
        """Each line is a digest and a stretch. One that a sudden stop left unfinished is dropped."""
        path, book = self.path / GAMES, self._director.book
        with writing(path), path.open("ab+") as file:
            file.seek(0)
            for number, line in enumerate(file, start=1):
                if not line.endswith(b"\n"):
                    file.truncate(file.tell() - len(line))
                    break
                try:
                    book.add(self._stretch_in(line))
                except (ValueError, TypeError, LookupError, RecursionError):
                    raise ResultsError(
                        f"{path} is damaged at line {number}. Delete it from there on to replay those games."
                    ) from None

    def _stretch_in(self, line: bytes) -> Stretch:
        mark, _, text = line.strip().partition(b" ")
        if mark.decode() != digest(text):
            raise ValueError("the digest differs")
        seating, first, winners, scores, lapses, clocks = unpack(json.loads(text))
        stretch = Stretch(
            seating, first, array("q", winners), array("d", scores), [Lapse(*each) for each in lapses], clocks
        )
        book = self._director.book
        is_next = seating >= 0 and first == len(book.columns[seating].winners)
        if not is_next or len(scores) != len(winners) * book.schedule.sides:
            raise ValueError("it does not follow")
        return stretch

    def keep(self, stretch: Stretch, traces: tuple[Trace, ...]) -> None:
        for trace in traces:
            self._record(stretch.seating, stretch.first + trace.game, trace)
        lapses = [list(lapse) for lapse in stretch.lapses]
        fields = [stretch.seating, stretch.first, stretch.winners, stretch.scores, lapses, stretch.clocks]
        text = json.dumps(pack(fields), separators=(",", ":")).encode()
        with writing(self.path / GAMES), (self.path / GAMES).open("ab") as file:
            file.write(b"%s %s\n" % (digest(text).encode(), text))
            file.flush()
            os.fsync(file.fileno())

    def _record_path(self, number: int) -> Path:
        return self.path / RECORDS / f"{number:06}.json"

    def _record(self, seating: int, deal: int, trace: Trace | None) -> None:
        plan = self._director.plan_for(seating, deal)
        match: Match | None
        # What the rules print has been seen once already.
        with contextlib.redirect_stdout(io.StringIO()):
            if trace and trace.moves is not None:
                match = Match(plan.configuration, plan.seed)
                for seat, move in trace.moves:
                    match.play_move(seat, move)
            elif trace and trace.keys:
                match = follow(plan, trace.keys, None)[0]
            else:
                match = watch(plan, self._executor).match
        if match is not None:
            with replacing(self._record_path(self._director.schedule.number(seating, deal))) as draft:
                draft.write_text(laid_out(to_record(match) | {"bots": plan.bot_names}), encoding="utf-8")

    def finish(self, result: Tournament) -> None:
        from feltwork.tournaments.page import render

        write_json(self.path / RESULTS, result.as_json(), indent=1)
        director = self._director
        for number in range(0 if result.interrupted else min(self.records, result.games)):
            deal, seating = divmod(number, result.cycle)
            bots = [director.bots[bot] for bot in director.schedule.seatings[seating]]
            if all(map(is_repeatable, bots)) and not self._record_path(number).exists():
                self._record(seating, deal, None)
        with replacing(self.path / PAGE) as draft:
            draft.write_bytes(render(result, self._replay_command()).encode())

    def _replay_command(self) -> str | None:
        first, game = min((self.path / RECORDS).glob("[0-9]*.json"), default=None), self._director.plan.title
        rules = ["--game", game] if os.path.exists(game) else []
        return None if first is None else shlex.join(["feltwork", "replay", str(first), *rules])
