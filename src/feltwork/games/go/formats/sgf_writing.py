"""Writing a game of Go as SGF."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from feltwork import Match, RecordError, Result
from feltwork.games._sgf import written
from feltwork.games.go.formats.sgf_header import OUR_GAME, OUR_OPTIONS, RULE_SETS, SAID_IN_SGF
from feltwork.games.go.openings import Edit, handicap_points
from feltwork.games.go.rules import Go
from feltwork.games.go.simultaneous import SimultaneousGo

_COLOURS = "BW"
_DEPARTURES = {"resign": "R", "timeout": "T"}
_MOVES_A_LINE = 12


def check_expressible(game: Go) -> None:
    if isinstance(game, SimultaneousGo) or len(game.order) != len(_COLOURS):
        raise RecordError("SGF is for two players who take turns. Save this game as .json.")
    if game.board.shape.pattern != "grid":
        raise RecordError("SGF is for games on one plain grid. Save this game as .json.")


def kept_moves(match: Match) -> list[tuple[int, str]]:
    """All but the tries that failed, and the talk of dead stones."""
    may_talk, history = match.options["agree_dead"], match.history

    def is_kept(place: int) -> bool:
        is_talk = may_talk and history[place].inspect(lambda game: game.passes >= len(game.order))
        return history[place + 1].round > history[place].round and not is_talk

    return [move for place, move in enumerate(match.moves) if move.text in _DEPARTURES or is_kept(place)]


def write_sgf(match: Match, facts: Mapping[str, Any]) -> str:
    game: Go = match.position.inspect(lambda game: game)
    check_expressible(game)
    if match.result is None and (game.secret_moves or game.board.hidden):
        raise RecordError("the board is hidden, and SGF would show it before the game is over.")
    stars, moves = handicap_points(game.board.shape, game.handicap), kept_moves(match)
    edits: defaultdict[int, list[Edit]] = defaultdict(list)
    for edit in [Edit(black=stars, to_play=1), *game.edits] if stars else game.edits:
        edits[Edit(*edit).move].append(Edit(*edit))
    header = _header(game, match.options, len(stars), facts)
    if match.result is not None:
        header += written("RE", _outcome(match.result, moves[-1][1] if moves else ""))
    pieces = [f"(;{header}{_set_up(edits[0])}\n"]
    for count, (seat, text) in enumerate((move for move in moves if move[1] not in _DEPARTURES), start=1):
        pieces.append(";" + written(_COLOURS[seat], "" if text == "pass" else text))
        if set_up := _set_up(edits[count]):
            pieces.append(f";{set_up}")
        if count % _MOVES_A_LINE == 0:
            pieces.append("\n")
    return "".join(pieces) + ")\n"


def _header(game: Go, options: dict[str, Any], stars: int, facts: Mapping[str, Any]) -> str:
    black, white = facts.get("players") or (player.name for player in game.order)
    shape, name = game.board.shape, _variant(type(game))
    left_out = (*SAID_IN_SGF, "handicap") if stars or not game.handicap else SAID_IN_SGF
    own = {option: value for option, value in options.items() if option not in left_out}
    # The nearest of the named rule sets. How points are counted matters most.
    nearest = max(
        RULE_SETS,
        key=lambda title: [RULE_SETS[title][each] == own[each] for each in ("scoring", "suicide", "ko")],
    )
    properties = [
        "GM[1]FF[4]CA[UTF-8]AP[Feltwork]",
        written("SZ", shape.columns if shape.columns == shape.rows else f"{shape.columns}:{shape.rows}"),
        written("KM", _real(game.komi)),
        written("RU", nearest),
        written("HA", stars) if stars else "",
        written("PB", black),
        written("PW", white),
        written("DT", facts["date"]) if "date" in facts else "",
        "\n",
        written(OUR_OPTIONS, json.dumps(own, default=lambda value: getattr(value, "name", str(value)))),
    ]
    if name:
        properties += [written(OUR_GAME, name), written("GC", f"Played by the rules of {name}.")]
    return "".join(properties) + "\n"


def _variant(rules: type[Go]) -> str:
    """A built-in variant's name, or another's class. It is never a path."""
    package, _, module = rules.__module__.rpartition(".")
    return "" if rules is Go else module.replace("_", "-") if package == "feltwork.games" else rules.__name__


def _set_up(edits: list[Edit]) -> str:
    """Edits as one node's properties, in which a point may be named only once."""
    placed: dict[str, str] = {}
    to_play = ""
    for edit in edits:
        for name, points in (("AE", edit.empty), ("AB", edit.black), ("AW", edit.white)):
            placed |= dict.fromkeys(points, name)
        to_play = to_play if edit.to_play is None else written("PL", _COLOURS[edit.to_play])
    lists = (written(name, *(at for at, by in placed.items() if by == name)) for name in ("AB", "AW", "AE"))
    return "".join(lists) + to_play


def _outcome(result: Result, last_move: str) -> str:
    if len(result.winners) != 1:
        return "0" if result.tied else "Void"
    winner = result.winners[0]
    margin = result.scores[winner] - result.scores[1 - winner]
    is_counted = result.reason.startswith("by the count")
    return f"{_COLOURS[winner]}+{_DEPARTURES.get(last_move) or (_real(margin) if is_counted else '')}"


def _real(value: float) -> str:
    """SGF's numbers have no exponent."""
    return f"{value:.9f}".rstrip("0").rstrip(".")
