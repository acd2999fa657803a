"""Inside a dealer: writing a table's record. Until the game is over, it holds only what all have seen."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from feltwork.engine.match import Match
from feltwork.engine.prompts import EVENTS
from feltwork.errors import FeltworkError
from feltwork.formats.finding import formats_of
from feltwork.formats.own import laid_out
from feltwork.formats.records import RecordError, check_format, record_bytes
from feltwork.model.table import EVERYONE
from feltwork.server.dealers.lines import Line, Move, Setup
from feltwork.server.dealers.positions import check_standing, replaying
from feltwork.server.dealers.rulebooks import configuration_of, rules_named
from feltwork.server.playback.naming import name_in_records
from feltwork.server.playback.stored import record_of
from feltwork.server.refusals import Refusal

OURS = "json"


def too_soon(reason: str) -> Refusal:
    return Refusal("forbidden", f"This game has no record until it is over, since {reason}.")


def formats_for(setup: Setup) -> list[str]:
    """The extensions that such a game can be written with."""
    able = [OURS]
    with contextlib.suppress(Refusal):
        configuration = configuration_of(setup)
        for suffix in formats_of(configuration.rules, "write"):
            with contextlib.suppress(RecordError):
                check_format(Path(f"game{suffix}"), configuration)
                able.append(suffix.removeprefix("."))
    return list(dict.fromkeys(able))


def export(line: Line, name: str, facts: Mapping[str, Any], is_finished: bool) -> bytes:
    """The contents of the file with this name, given the whole line."""
    is_ours = Path(name).suffix == f".{OURS}"
    if is_finished and is_ours:
        return _own(line.setup, list(line.moves), facts)
    configuration = configuration_of(line.setup)
    try:
        check_format(Path(name), configuration)
        match = Match(configuration, int(line.setup.seed))
        with replaying():
            for move in line.moves:
                match.play_move(*move)
        check_standing(match.position, line)
        match = match if is_finished else _public(match)
        if is_ours:
            return _own(line.setup.model_copy(update={"seed": "0"}), list(match.moves), facts)
        return record_bytes(match, Path(name), _as_text(facts, match.num_players))[0]
    except RecordError as error:
        raise Refusal("invalid", str(error)) from None


def _own(setup: Setup, moves: list[Move], facts: Mapping[str, Any]) -> bytes:
    record = record_of(setup, moves, facts)
    record["game"] = name_in_records(setup.game)
    with contextlib.suppress(Refusal):
        if (option := rules_named(setup.game).wraps) in record["options"]:
            record["options"][option] = name_in_records(record["options"][option])
    return laid_out(record).encode()


def _as_text(facts: Mapping[str, Any], seats: int) -> dict[str, Any]:
    """An imported record's facts may be of any form."""
    players, known = facts.get("players"), dict[str, Any]()
    if isinstance(players, list) and len(players) == seats:
        known["players"] = list(map(str, players))
    return known | ({"date": str(facts["date"])} if "date" in facts else {})


def _public(match: Match) -> Match:
    """The same game with the seed 0, and with only the moves that counted."""
    entries = match.position._log.entries()
    if any(entry.kind == "move" and entry.audience != EVERYONE and entry.cover for entry in entries):
        raise too_soon("some of its moves are secret")
    chance = too_soon("its seed would tell what chance brings next")
    if any(entry.kind in ("chance", "shuffle") for entry in entries):
        raise chance
    try:
        public = Match(match._configuration, 0)
        for move in _counted(match):
            public.play_move(*move)
    except FeltworkError:
        raise chance from None
    if any(public.view(None)[part] != match.view(None)[part] for part in ("players", "state")):
        raise chance
    return public


def _counted(match: Match) -> list[Move]:
    """Without those that failed, were replaced or are still staged."""
    counted: list[Move] = []
    staged: list[Move] = []
    history = match.history
    for before, (seat, text), after in zip(history, match.moves, history[1:], strict=False):
        if text in EVENTS or seat not in before.next_to_play():
            staged = [move for move in staged if move[0] != seat and move[0] not in after.departed]
        staged += [] if text in EVENTS else [(seat, text)]
        if after.round > before.round:
            # The order in which they came would tell who had changed their mind.
            counted += sorted(staged, key=lambda move: move[0])
        if after._halt.table.rounds > before._halt.table.rounds:
            staged = []
        counted += [(seat, text)] if text in EVENTS else []
    return counted
