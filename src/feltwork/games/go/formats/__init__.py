"""The files in which other programs keep games of Go. The code for each is imported on first use."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from feltwork import Game, RecordFormat, Transcript
from feltwork.games.go.rules import Go

if TYPE_CHECKING:
    from feltwork import Match


class Sgf(RecordFormat):
    suffix = ".sgf"
    game = Go

    def read(self, data: bytes, number: int, variation: int) -> Transcript:
        from feltwork.games.go.formats.sgf_reading import read_sgf

        return read_sgf(data, number, variation)

    def write(self, match: Match) -> str:
        from feltwork.games.go.formats.sgf_writing import write_sgf

        return write_sgf(match, self.facts)

    def check(self, rules: type[Game], options: Mapping[str, Any]) -> None:
        from feltwork import start
        from feltwork.games.go.formats.sgf_writing import check_expressible

        start(rules, **options).position.inspect(check_expressible)

    def moves_kept(self, match: Match) -> int:
        from feltwork.games.go.formats.sgf_writing import kept_moves

        return len(kept_moves(match))


class Govariants(RecordFormat):
    suffix = ".json"
    game = Go

    def read(self, data: bytes, number: int, variation: int) -> Transcript:
        from feltwork.games.go.formats.govariants import read_govariants

        return read_govariants(data)
