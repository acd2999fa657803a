"""Checking that a game can be played as a match, saved, loaded, and resigned at any time."""

from __future__ import annotations

import copy
import tempfile
from pathlib import Path

from feltwork.conformance.report import Finding, Outcome
from feltwork.conformance.walking import UNREPEATABLE, Walk
from feltwork.engine.match import Match, Move
from feltwork.engine.prompts import RESIGN
from feltwork.errors import FeltworkError
from feltwork.formats.records import read_record, write_record
from feltwork.model.generators import Luck


def check_record(walk: Walk, most_moves: int, luck: Luck, outcome: Outcome) -> None:
    """Play up to so many of a game's moves again as a match, and try its record and two resignations."""
    moves, done = walk.moves[:most_moves], 0
    try:
        match = Match(walk.configuration, walk.seed)
        early = [copy.copy(match)]
        middle = luck.below(min(len(moves), most_moves // 4) + 1)
        for done, move in enumerate(moves, start=1):
            match.play_move(*move)
            if done == middle:
                early.append(copy.copy(match))
        outcome.count("records")
        if walk.result is not None and moves == walk.moves and match.result != walk.result:
            outcome.add(Finding("unrepeatable", UNREPEATABLE, seed=walk.seed, moves=tuple(moves)))
        outcome.add(_reloaded(match))
    except FeltworkError as error:
        outcome.add(Finding._of_error(error, walk.seed, tuple(moves[:done])))
        return
    for match in early:
        if match.result is None:
            outcome.count("resignations")
            outcome.add(_resigned(match, most_moves // 8, luck))


def _reloaded(match: Match) -> Finding | None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "record.json")
        write_record(match, path)
        try:
            loaded = read_record(path, match.rules)
        except FeltworkError as error:
            text = str(error).replace(str(path), "The saved record")
            return Finding("unreadable", text, seed=match.seed, moves=tuple(match.moves))
    if (loaded.position, loaded.result) == (match.position, match.result):
        return None
    text = f"A saved record leads to another position when it is loaded. {UNREPEATABLE}"
    return Finding("unrepeatable", text, seed=match.seed, moves=tuple(match.moves))


def _resigned(match: Match, most_moves: int, luck: Luck) -> Finding | None:
    """A seat resigns, out of turn if any can, and the others play on for a while."""
    seats = range(match.num_players)
    waiting = [seat for seat in seats if seat not in match.next_to_play()] or list(seats)
    leaver = waiting[luck.below(len(waiting))]
    move, is_short = Move(leaver, RESIGN), not match.moves
    try:
        match.play_move(*move)
        for _ in range(most_moves):
            for seat in match.next_to_play()[:1]:
                legal = match.legal_moves(seat)
                move = Move(seat, legal[luck.below(len(legal))])
                match.play_move(*move)
        if match.result is not None and leaver in match.result.winners:
            text = f"Seat {leaver} resigned, and yet is among the winners."
            return Finding("resigner wins", text, seed=match.seed, moves=tuple(match.moves))
    except FeltworkError as error:
        return Finding._of_error(error, match.seed, (*match.moves, move))
    return _reloaded(match) if is_short else None
