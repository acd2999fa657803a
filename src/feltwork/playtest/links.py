"""Links that open a report's cited games on a local site. Each carries its whole game."""

from __future__ import annotations

import base64
import contextlib
import dataclasses
import functools
import io
import json
import re
import shlex
import zlib
from collections.abc import Callable
from typing import NamedTuple

from feltwork.bots.runner import Runner
from feltwork.engine.examining.examiner import Examination
from feltwork.engine.loading import is_named, name_of
from feltwork.engine.match import Match, Move
from feltwork.engine.turns import number_of_game, seed_of_game
from feltwork.engine.wrapping import own_rules
from feltwork.errors import FeltworkError
from feltwork.formats.own import to_record
from feltwork.model.game import Game
from feltwork.playtest.answers import Finding
from feltwork.playtest.inquiry import Inquiry, Study
from feltwork.playtest.lab import Lab
from feltwork.playtest.report import Links, Report
from feltwork.playtest.sums import MOST_FAULTS
from feltwork.playtest.watching import Showing, follow, watch

SITE = "http://127.0.0.1:8000"
"""Where `feltwork serve` listens by default."""

_MOST_CELLS = 12
_MOST_MOVES = 2000
"""Of a game that stalls, so many show what goes wrong."""
_CITATION = re.compile(r"(?:^|--)seed (\d+)(?: --games 1 --watch)?$|^feltwork replay ")
_OF_A_THING = ("strong-card", "weak-card", "dead")


class Cited(NamedTuple):
    match: Match
    note: str = ""
    """What to tell whoever opens it."""
    fatal_move: Move | None = None


def with_links(report: Report, rules: type[Game], find: Callable[[str], Cited | None]) -> Report:
    """`find` is given the words that cite a game: its command, or else "seed N"."""
    citations: dict[Finding | str, str] = {
        finding: finding.command or f"seed {finding.seed}"
        for finding in report.findings
        if finding.seed is not None
    }
    rows = (row for answer in report._answers for listing in answer.listings for row in listing.rows)
    cells = [row[-1] for row in rows if isinstance(row[-1], str) and _CITATION.search(row[-1])]
    citations |= {cell: cell for cell in cells[:_MOST_CELLS]}
    addresses: dict[Finding | str, str] = {}
    for words in dict.fromkeys(citations.values()):
        # What the rules print has been seen once already.
        with contextlib.suppress(FeltworkError), contextlib.redirect_stdout(io.StringIO()):
            if (cited := find(words)) is not None:
                start = f"{SITE}/import#record={_packed(cited)}"
                citing = (each for each in citations if citations[each] == words)
                addresses |= {each: f"{start}&round={_round(each, cited.match)}" for each in citing}
    name = name_of(own_rules(rules))
    command = shlex.join(["feltwork", "serve", *[name] * (not is_named(name))])
    return dataclasses.replace(report, _links=Links(command, addresses))


def with_links_to_series(report: Report, inquiry: Inquiry) -> Report:
    lack = ""
    if inquiry.plan.variation:
        lack = "a site plays with the game's own sheets, and these games were played with others"
    elif any(bot.outsider or bot.brain.seconds for bot in inquiry.plan.bots):
        lack = "a bot with a time budget, or an outside one, may not play a game the same way twice"
    if lack:
        return dataclasses.replace(report, _links=Links(lack=f"No game here opens in the browser: {lack}."))
    return with_links(report, inquiry.configuration.rules, functools.partial(_played_again, inquiry))


def _played_again(inquiry: Inquiry, words: str) -> Cited | None:
    found = _CITATION.search(words)
    if found is None or found[1] is None or inquiry.plan._argument() is None:
        return None
    seed, fitting = int(found[1]), []
    for study in (inquiry.main, *inquiry.extras):
        number = number_of_game(study.plan.seed, seed)
        if number < study.tally.games and (study.plan.command(number) or f"seed {seed}") == words:
            fitting.append((study, number))
    # With no command, nothing tells which series' game of that seed is meant.
    if not fitting or (len(fitting) > 1 and words.startswith("seed")):
        return None
    study, number = fitting[0]
    faults = (fault for fault in study.tally.faults.values() if fault.game == number)
    if any(fault.weight >= MOST_FAULTS for fault in faults):
        # It eats memory, and would again.
        return None
    showing = _shown(study, number, inquiry.lab)
    if showing.match is None:
        return None
    note = ""
    if showing.fault is not None:
        move = showing.fatal_move
        when = f"when seat {move.seat} plays {move.text!r}" if move else "after this"
        note = f"The rules fail {when}: {showing.fault.problem}"
    elif showing.match.result is None:
        note = f"These are the first {_MOST_MOVES:,} moves of a longer game."
    return Cited(showing.match, note, showing.fatal_move)


def _shown(study: Study, number: int, lab: Lab) -> Showing:
    """Bots that think use the program that the series compiled, and random ones need none."""
    plan, alone = study.plan, study.plan.but(seed=seed_of_game(study.plan.seed, number))
    if study.is_random:
        salt = plan.examination.salt if plan.examination else 0
        runner = Runner(
            plan.configuration,
            plan.bots,
            "interpreter",
            examination=Examination(1, whims=plan.noise, salt=salt),
        )
    elif (runner := lab.prepare(plan)).executor != "native" and lab.is_native:
        # A cluster played the series, so nothing has been compiled here.
        return watch(alone)
    with contextlib.closing(runner.worker()) as worker:
        fault = worker.play_interruptibly(alone.seed, 0, 1).fault
    keys = worker.moves if fault else worker.moves[:_MOST_MOVES]
    match, fatal_move = follow(alone, keys, fault)
    return Showing(match, fault, fatal_move)


def _packed(cited: Cited) -> str:
    record = to_record(cited.match) | ({"recorded": {"note": cited.note}} if cited.note else {})
    data = zlib.compress(json.dumps(record, separators=(",", ":")).encode(), 9)
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def _round(citing: Finding | str, match: Match) -> int:
    """The one to open at: where it fails or ends, where the card first shows, or else the first."""
    if isinstance(citing, str) or citing.kind in ("crash", "stall") or citing.subject == "endings":
        return match.round
    if citing.kind == "runaway":
        return match.round // 2
    entries = match.position._log.entries() if citing.kind in _OF_A_THING else []
    return next((max(0, entry.round) for entry in entries if citing.subject in entry.text), 0)
