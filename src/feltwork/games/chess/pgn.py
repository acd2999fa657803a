"""Reading and writing games as PGN."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from feltwork import RecordError, RecordFormat, Transcript
from feltwork.games.chess.fen import STANDARD, FenError, fen_of
from feltwork.games.chess.moves import NULL
from feltwork.games.chess.movetext import Score, decoded, scores_in
from feltwork.games.chess.notation import MoveError, is_null, read_move
from feltwork.games.chess.rules import Chess, Draws

if TYPE_CHECKING:
    from feltwork import Game, Match

_VARIANTS = {
    **dict.fromkeys(["", "chess", "standard", "normal", "classical", "fromposition"], "chess"),
    **dict.fromkeys(["chess960", "960", "fischerandom", "fischerrandom", "fischerrandomchess"], "chess960"),
    **dict.fromkeys(["kingofthehill", "koth"], "king-of-the-hill"),
}
_TITLES = {"Chess": "", "KingOfTheHill": "King of the Hill"}
"""Variant tags that are not the name of the class."""
_RESULTS = {"½-½": "1/2-1/2", "1/2": "1/2-1/2"}
_LEAVING = ("resign", "timeout", "draw agreed")
_LINE_LENGTH = 79


class Pgn(RecordFormat):
    suffix = ".pgn"
    game = Chess

    def read(self, data: bytes, number: int, variation: int) -> Transcript:
        text, score, games = decoded(data), Score(), 0
        for games, found in enumerate(scores_in(text), start=1):
            score = found if games == number else score
        if not games:
            raise RecordError("it holds no game of chess.")
        if score.problem:
            line = text.count("\n", 0, score.problem_at) + 1
            raise RecordError(f"on line {line}, {score.problem}.")
        moves = score.lines[min(variation, len(score.lines)) - 1].from_the_opening()
        if len(moves) > Chess.max_turns:
            raise RecordError(f"its game is longer than the limit of {Chess.max_turns:,} moves.")
        transcript = _transcript(score, moves, is_main_line=variation == 1)
        transcript.games, transcript.variations = games, len(score.lines)
        return transcript

    def check(self, rules: type[Game], options: Mapping[str, Any]) -> None:
        for name, value in options.items():
            # A reader can tell these from the opening position and the moves.
            if name not in ("fen", "number", "draws", "null_moves") and value != getattr(rules, name):
                raise RecordError(f"PGN has no place for the option {name}. Save the game as .json.")

    def write(self, match: Match) -> str:
        rules, fen, result = match.rules, fen_of(match.history[0]), _result(match)
        tags = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?"}
        tags |= zip(("White", "Black"), map(_escaped, self.facts.get("players", ())), strict=False)
        tags["Date"] = _escaped(self.facts.get("date", tags["Date"]).replace("-", "."))
        tags["Result"] = result
        if variant := _TITLES.get(rules.__name__, rules.__name__):
            tags["Variant"] = variant
        if fen != STANDARD or getattr(rules, "castles_anywhere", False):
            tags |= {"SetUp": "1", "FEN": fen}
        if match.result and match.result.reason.startswith("timeout"):
            tags["Termination"] = "time forfeit"
        words: list[str] = []
        moves = [
            "--" if move.text == "pass" else move.text for move in match.moves if move.text not in _LEAVING
        ]
        for ply, move in enumerate(moves, start=_first_ply(fen)):
            words += [_numbered(ply), move] if ply % 2 == 0 or not words else [move]
        lines = textwrap.wrap(" ".join([*words, result]), _LINE_LENGTH, break_on_hyphens=False)
        return "\n".join([*(f'[{name} "{value}"]' for name, value in tags.items()), "", *lines, "", ""])


def _escaped(text: str) -> str:
    return re.sub(r'[\\"]', r"\\\g<0>", " ".join(text.split())) or "?"


def _result(match: Match) -> str:
    if match.result is None or match.result.stalled:
        return "*"
    winners = match.result.winners
    return "1-0" if winners == [0] else "0-1" if winners == [1] else "1/2-1/2"


def _first_ply(fen: str) -> int:
    """How many moves by either side came before a position."""
    fields = fen.split()
    number = max(1, int(fields[5])) if fields[5:] and re.fullmatch(r"[0-9]{1,6}", fields[5]) else 1
    return 2 * (number - 1) + (fields[1:2] == ["b"])


def _numbered(ply: int) -> str:
    return f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"


def _transcript(score: Score, moves: list[str], is_main_line: bool) -> Transcript:
    tags = {name: value for name, value in score.tags.items() if value.strip("?.-")}
    variant, fen = tags.get("variant", ""), tags.get("fen", "")
    rules = _VARIANTS.get(re.sub(r"[\W_]", "", variant.lower()), variant)
    if rules == "chess" and not variant and _is_shuffled(fen):
        rules = "chess960"
    results = [_RESULTS.get(result, result) for result in (tags.get("result"), score.result) if result]
    result = next((result for result in results if result != "*"), "*" if results else "")

    options: dict[str, Any] = {"fen": fen or STANDARD} if fen or rules == "chess960" else {}
    if (draws := _draws(rules, fen, moves, is_main_line and result in ("1-0", "0-1", "*"))) != "claimed":
        options["draws"] = draws
    if any(map(is_null, moves)):
        options["null_moves"] = True

    facts: dict[str, Any] = {name: tags[name] for name in ("event", "site", "date") if name in tags}
    if "white" in tags or "black" in tags:
        facts["players"] = [tags.get("white", ""), tags.get("black", "")]
    if result.strip("*"):
        facts["result"] = result
    transcript = Transcript(rules, options, facts)
    for ply, move in enumerate(moves, start=_first_ply(fen)):
        label = f"move {_numbered(ply)} {move[:40]}"
        if move.casefold() in _LEAVING:
            raise RecordError(f"{label} is no move of chess: a game ends with its result, such as 1-0.")
        transcript.add(move, label=label)
    return transcript


def _is_shuffled(fen: str) -> bool:
    """Whether only Chess960 could have this position. Some programs leave out the Variant tag."""
    try:
        Chess._outside_a_match(fen)
    except FenError:
        Chess._outside_a_match(fen, castles_anywhere=True)
        return True
    return False


def _draws(rules: str, fen: str, moves: list[str], is_undrawn: bool) -> Draws:
    """The strictest setting that would not have ended the game before its players did.

    Variants are judged as if they were chess, for as long as their moves are those of chess.
    """
    try:
        game = Chess._outside_a_match(fen, castles_anywhere=rules != "chess")
    except FenError:
        if rules in _VARIANTS.values():
            raise
        return "claimed"

    def relax() -> None:
        while (reason := game._drawing_rule()) and (rules.startswith("chess") or "material" not in reason):
            game.draws = "automatic" if game.draws == "claimed" else "none"

    for move in moves:
        relax()
        try:
            game.play(NULL if is_null(move) else read_move(game, move))
        except MoveError:
            # The replay will name it.
            return game.draws
    if is_undrawn and game._can_move():
        relax()
    return game.draws
