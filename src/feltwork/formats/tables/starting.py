"""A first `rules.py` for a table: typed, runnable, and meant to be edited."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from pathlib import Path

from feltwork.formats.tables.outlining import IMPORTED, Outline
from feltwork.formats.tables.reading import read_table_file
from feltwork.formats.tables.steps import Steps
from feltwork.formats.tables.things import FILE_NAME

_WIDEST_IMPORT = 88


def starting_rules(folder: str | os.PathLike[str]) -> str:
    """The text of a rules file that loads the folder's table file, and plays a small game with its things."""
    outline = Outline(read_table_file(Path(folder) / FILE_NAME), Path(folder))
    steps = Steps(outline)
    own = [f"{slot.name}: {outline.annotation(slot)}" for slot in outline.slots if slot.of_player]
    classes = [
        *(
            _block(
                f"class {name}(Card):", ['"""Each field is a column of its sheet, or a property."""'], fields
            )
            for name, fields in outline.card_classes.items()
        ),
        _block(
            f"class {outline.player_class}(Player):", ['"""What each player has, besides a score."""'], own
        ),
        _game(outline, steps),
    ]
    body = "\n\n\n".join("\n".join(lines) for lines in classes)
    code = re.sub(r'(?m)"[^"\n]*"|#.*', "", body)
    used = [name for name in IMPORTED if re.search(rf"(?<![\w.]){name}(?![\w:])", code)]
    imports = f"from feltwork import {', '.join(used)}"
    if len(imports) > _WIDEST_IMPORT:
        imports = "from feltwork import (\n" + "".join(f"    {name},\n" for name in used) + ")"
    return f'"""The rules. What lies on the table is in {FILE_NAME}."""\n\n{imports}\n\n\n{body}\n'


def _game(outline: Outline, steps: Steps) -> list[str]:
    rounds, taken = outline.fresh("rounds"), outline.fresh("turns_taken")
    options = [f'{rounds}: int = option(8, minimum=1, help="Turns that each player takes.")', *steps.options]
    setup = [f'read_table(self, "{FILE_NAME}")']
    if not outline.players:
        players = outline.fresh("players")
        options.insert(0, f'{players}: int = option(2, minimum=1, maximum=8, help="How many play.")')
        setup += [
            f"players = [{outline.player_class}() for _ in range(self.{players})]",
            "self.order = TurnOrder(players)",
        ]
    fields = [
        f"order: TurnOrder[{outline.player_class}]",
        *(f"{slot.name}: {outline.annotation(slot)}" for slot in outline.slots if not slot.of_player),
        f"{taken}: int = 0",
    ]
    turn = [
        '"""Play one turn. This is called again and again until the game ends."""',
        "player = self.order.current",
        *(f"self.{name}(player)" for name in steps.methods),
        f"self.{taken} += 1",
        f"if self.{taken} == self.{rounds} * len(self.order):",
        '    self.end_by_score("the last round is over")',
        "self.order.advance()",
    ]
    return _block(
        f"class {outline.game_class}(Game):",
        ['"""The highest score after the last round wins."""'],
        [f"# Change one for a run with --set {rounds}=12.", *options],
        fields,
        _block("def setup(self) -> None:", ['"""Put each thing in the field of its key."""', *setup]),
        _block(
            "def begin(self) -> None:",
            ['"""Start one game. Chance belongs here, not in setup."""', *steps.beginning],
        ),
        _block("def turn(self) -> None:", turn),
        *(
            _block(f"def {name}(self, player: {outline.player_class}) -> None:", body)
            for name, body in steps.methods.items()
        ),
    )


def _block(head: str, *paragraphs: Iterable[object]) -> list[str]:
    """A line, and indented under it each paragraph that is not empty."""
    lines: list[str] = []
    for paragraph in paragraphs:
        if indented := [f"    {line}".rstrip() for line in paragraph]:
            lines += ["", *indented]
    return [head, *lines[1:]]
