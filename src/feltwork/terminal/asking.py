"""Asking a person for a move, among two or among hundreds."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from feltwork.terminal.drawing import card_texts, draw_log
from feltwork.terminal.styles import seat_name, words

UNDO, QUIT = "/undo", "/quit"

_FEW = 16
"""Up to this many moves are listed unasked."""
_PAGE = 40
_HELP = """\
Type a move, or #N for the Nth in the list. Among a few moves, the first letters will do.
If you can only pass, Enter does.
  moves          list the legal moves; again for the next page
  moves WORDS    list only those that hold all these words, as in: moves c3 d4
  cards          read the cards in sight; cards WORD reads those with it in their name
  log            everything that you have seen happen
  undo           take back the last move that a person made
  resign         give up
  quit           stop without a result
If a move is spelt like a command, start the command with a slash."""


class Asker:
    """One person's decision. It answers their questions itself, until they type something for the game."""

    def __init__(self, console: Console, view: dict[str, Any]) -> None:
        self._console, self._view = console, view
        self._moves: list[str] = view["prompt"]["moves"]
        self._listed: tuple[str, int] = ("", 0)
        """The last search, and how many of its moves have been shown."""

    def introduce(self) -> None:
        """Say what is asked, and what the answers can be."""
        view, prompt = self._view, self._view["prompt"]
        asked = words(view["players"][prompt["player"]]["name"], "bold")
        self._console.print(Text.assemble(asked, words(f": {prompt['text'] or 'Your move'}")))
        if self._moves == ["pass"]:
            self._console.print(words("You can only pass: press Enter.", "dim"))
        elif len(self._moves) <= _FEW:
            self._list(list(enumerate(self._moves, start=1)))
            self._read_out(lambda name: name in self._moves)
        else:
            hint = f"{len(self._moves)} moves, such as {self._moves[0]}. Type moves to list them, or help."
            self._console.print(words(hint, "dim"))

    def answer(self) -> str:
        """A move, which may be illegal, or `UNDO` or `QUIT`."""
        while True:
            try:
                line = input(f"{seat_name(self._view, self._view['seat']).plain}> ").strip()
            except EOFError:
                self._console.print()
                return QUIT
            except UnicodeDecodeError:
                self._console.print("That is not text in this terminal's encoding.")
                continue
            if not line and self._moves == ["pass"]:
                return "pass"
            if line and (answer := self._understood(line)) is not None:
                return answer

    def _understood(self, line: str) -> str | None:
        if any(move.casefold() == line.casefold() for move in self._moves):
            return line
        command, _, rest = line.casefold().removeprefix("/").partition(" ")
        if command in ("help", "?"):
            self._console.print(_HELP)
        elif command == "moves":
            self._search(rest)
        elif command == "cards":
            if not self._read_out(lambda name: rest in name.casefold()):
                self._console.print("No such card in sight has any text.")
        elif command == "log":
            self._console.print(Text("\n").join(draw_log(self._view["log"])))
        elif command in ("undo", "quit", "exit", "resign") and not rest:
            return {"undo": UNDO, "resign": "resign"}.get(command, QUIT)
        else:
            return self._completed(line)
        return None

    def _completed(self, line: str) -> str:
        # A bare number is a place in the list only where it cannot be mistaken for a move.
        mark = "#" if any(move[:1].isdigit() for move in self._moves) else "#?"
        if re.fullmatch(mark + "[0-9]{1,9}", line) and 0 < int(line.lstrip("#")) <= len(self._moves):
            return self._moves[int(line.lstrip("#")) - 1]
        begun = [move for move in self._moves if move.casefold().startswith(line.casefold())]
        # With digits, a beginning may be another move: b1 is not short for b12.
        if len(self._moves) <= _FEW and len(begun) == 1 and not re.search(r"\d", line):
            return begun[0]
        return line

    def _read_out(self, wanted: Callable[[str], bool]) -> bool:
        """Print the texts of some of the cards in sight. Gives whether there were any."""
        texts = card_texts([self._view["players"], self._view["state"]])
        names = sorted(filter(wanted, texts))
        for name in names:
            self._console.print(Text.assemble(words(f"  {name}: "), words(texts[name]), style="dim"))
        return bool(names)

    def _search(self, search: str) -> None:
        wanted = set(re.findall(r"\w+", search))
        found = [
            (number, move)
            for number, move in enumerate(self._moves, start=1)
            if wanted <= set(re.findall(r"\w+", move.casefold()))
        ]
        last, shown = self._listed
        first = shown if search == last and shown < len(found) else 0
        self._list(found[first : first + _PAGE])
        self._listed = (search, first + _PAGE)
        if not found:
            self._console.print("No legal move holds those words.")
        elif len(found) > first + _PAGE:
            self._console.print(
                f"{len(found) - first - _PAGE} more: repeat the command, or add a word.", style="dim"
            )

    def _list(self, moves: list[tuple[int, str]]) -> None:
        if moves:
            labels = [Text.assemble((f"#{number} ", "dim"), words(move)) for number, move in moves]
            self._console.print(Columns(labels, padding=(0, 3)))
