"""Hidden boards: a game's `imagine` must keep what a seat knows, and use nothing else.

Two histories are made that differ in another seat's secret move, or in chance. If the seat saw the
same all the way through both, then for one key it must imagine the same world in both.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from feltwork.conformance.looks import LEAK_REMEDY
from feltwork.conformance.report import Finding, Outcome
from feltwork.conformance.sites import Site
from feltwork.conformance.walking import Turn
from feltwork.engine.imagining import guess
from feltwork.engine.log import Log
from feltwork.engine.looks import look_of, view_and_look
from feltwork.engine.match import Move
from feltwork.engine.position import Position
from feltwork.engine.presenter import advance
from feltwork.engine.prompts import IllegalMove, running
from feltwork.model.board import Board
from feltwork.model.generators import Luck
from feltwork.model.table import EVERYONE, Table

_FOLLOWED = 4
"""How many moves the two histories go on for after they part."""
_CHEATS = (
    "imagine() gives different worlds for two games that look the same to {who}, so bots would cheat.\n"
    "Overwrite all that is hidden, other players' sights too, and read only what the player knows."
)
_FORGETS = "imagine() changes what {who} can see: the view's {part!r} differs afterwards."
_DRAWN = "The table is drawn differently in two games that differ only in what is hidden.\n"
_SHOWN = (
    "Whenever a secret move was changed, the other seats could tell at once.\n"
    "Plain fields and the log are public: keep what is secret on the hidden board."
)


def check_guesses(turns: Sequence[Turn], pairs: int, luck: Luck, outcome: Outcome) -> None:
    playing = [turn for turn in turns if turn.snapshot.begun and turn.script]
    secret = [turn for turn in playing if any(_is_secret(entry) for entry in turn.entries)]
    # A secret that is kept from the start, such as a fleet's places, is changed there.
    changed = [turn for turn in turns if turn.script and not turn.snapshot.begun] + secret
    stood = [turn for turn in changed if turn.table.refusals == turn.snapshot.refusals]
    twins = 0
    for number in range(pairs if playing else 0):
        turn = playing[luck.below(len(playing))]
        outcome.count("guesses at a hidden board")
        outcome.add(_forgetting(turn, luck))
        if number % 5 == 0:
            outcome.add(_knowing_chance(turn, luck))
        if changed:
            # Failed tries can be most of a game's moves, and the early moves are the easiest to change.
            among = (changed, stood, stood[:4])[~number % 3] or changed
            turn = among[luck.below(len(among)) if number else 0]
            found, finding = _cheating(turn, luck)
            twins += found
            outcome.add(finding)
        if outcome.findings:
            return
    outcome.count("pairs of guesses", twins)
    if secret and not twins and pairs >= 10:
        outcome.add(Finding("shown at once", _SHOWN, is_fault=False))


def _is_secret(entry: Any) -> bool:
    return bool(entry.kind == "move" and entry.audience != EVERYONE)


def _position(turn: Turn, snapshot: Table, script: Sequence[int] = ()) -> Position:
    configuration, seed = turn.walk.configuration, turn.walk.seed
    halt, _ = advance(configuration.clone, snapshot, script, seed, -1)
    return Position(configuration, seed, halt, (None,) * len(halt.prompts), Log())


def _imagined(turn: Turn, snapshot: Table, seat: int, key: int) -> Position:
    table = turn.walk.configuration.clone(snapshot)
    table.rekey(key, key)
    with running(table, turn.walk.seed):
        guess(table, table.eyes_of(table.seat_of(seat)))
    return _position(turn, table)


def _finding(turn: Turn, kind: str, text: str, seat: int, **words: str) -> Finding:
    table = turn.snapshot
    who = " / ".join(str(player) for player in table.players if player.seat == table.seat_of(seat))
    code = type(table.game).imagine.__code__
    return turn.finding(kind, text.format(who=who, **words), Site(code.co_filename, code.co_firstlineno))


def _forgetting(turn: Turn, luck: Luck) -> Finding | None:
    seat = turn.walk.moves[turn.earlier].seat
    true, imagined = _position(turn, turn.snapshot), _imagined(turn, turn.snapshot, seat, luck.word())
    (ours, look), (theirs, other_look) = view_and_look(true, seat), view_and_look(imagined, seat)
    if ours == theirs and look != other_look:
        return _drawn_apart(turn)
    part = next((part for part in ours if ours[part] != theirs[part]), None)
    return None if part is None else _finding(turn, "imagining", _FORGETS, seat, part=part)


def _drawn_apart(turn: Turn) -> Finding:
    code = type(turn.snapshot.game).dress.__code__
    return turn.finding("leak: look", _DRAWN + LEAK_REMEDY, Site(code.co_filename, code.co_firstlineno))


def _cheating(turn: Turn, luck: Luck) -> tuple[bool, Finding | None]:
    """Whether a twin was found that differs in more than a failed try, and what it shows."""
    start, made = _position(turn, turn.snapshot), luck.below(len(turn.script))
    moves = turn.walk.moves[turn.earlier : turn.earlier + len(turn.script) + luck.below(_FOLLOWED)]
    true = _history(start, moves)
    mover = moves[made].seat
    others = [text for text in true[made].legal_moves(mover) if text != moves[made].text]
    team = turn.snapshot.seat_of
    seats = [seat for seat in range(start.num_players) if team(seat) != team(mover)]
    if not others or not seats or true[-1].result is not None:
        return False, None
    seat = seats[luck.below(len(seats))]
    try:
        twin = _history(
            start, [*moves[:made], Move(mover, others[luck.below(len(others))]), *moves[made + 1 :]]
        )
    except IllegalMove:
        return False, None
    if not _look_alike(true, twin, seat):
        return False, None
    return turn.table.refusals == turn.snapshot.refusals, _compare(turn, true[-1], twin[-1], seat, luck)


def _knowing_chance(turn: Turn, luck: Luck) -> Finding | None:
    """The twin has the same first moves, and another seed."""
    walk, seat = turn.walk, luck.below(turn.snapshot.seats)
    moves = walk.moves[: luck.below(_FOLLOWED)]
    try:
        true, twin = (
            _history(Position._opening(walk.configuration, seed), moves)
            for seed in (walk.seed, abs(luck.word()))
        )
    except IllegalMove:
        return None
    return _compare(turn, true[-1], twin[-1], seat, luck) if _look_alike(true, twin, seat) else None


def _look_alike(true: Sequence[Position], twin: Sequence[Position], seat: int) -> bool:
    goes_on = true[-1]._halt.snapshot.begun and true[-1].result is None
    return goes_on and _seen(true, seat) == _seen(twin, seat)


def _compare(turn: Turn, true: Position, twin: Position, seat: int, luck: Luck) -> Finding | None:
    if look_of(true, seat) != look_of(twin, seat):
        return _drawn_apart(turn)
    key = luck.word()
    ours, theirs = (_imagined(turn, position._halt.snapshot, seat, key) for position in (true, twin))
    # Cards and secrets are redealt by the engine, so where there are any, only the boards need agree.
    has_more = turn.snapshot.cards or turn.snapshot.secrets
    agree = _boards(ours) == _boards(theirs) if has_more else ours == theirs
    return None if agree else _finding(turn, "leak: imagining", _CHEATS, seat)


def _boards(position: Position) -> str:
    boards = position._halt.snapshot.game.find_all(Board)
    return repr([(board.cells, [vars(sight) for sight in board._sights]) for board in boards])


def _history(start: Position, moves: Sequence[Move]) -> list[Position]:
    positions = [start]
    for seat, text in moves:
        positions.append(positions[-1].after(seat, text))
    return positions


def _seen(positions: Sequence[Position], seat: int) -> list[dict[str, Any]]:
    return [view for view, _ in groupby(position.view(seat) for position in positions)]
