"""Showing a sheet in the terminal, with its text kept as text."""

from __future__ import annotations

import json
import re
import sys

from feltwork.formats.sheets.sheet import Sheet

_MOST_NOTES = 12
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_WRAPPED_WIDTH = 32
_BORDER = 3


def show_sheet(sheet: Sheet, *, as_json: bool) -> None:
    """Prints the cards on standard output, and the notes on standard error."""
    if as_json:
        print(json.dumps(sheet.as_json()))
    else:
        _print_table(sheet)
    for note in sheet.notes[:_MOST_NOTES]:
        print(f"Note: {note}", file=sys.stderr)
    if len(sheet.notes) > _MOST_NOTES:
        print(f"... and {len(sheet.notes) - _MOST_NOTES:,} more notes.", file=sys.stderr)


def _print_table(sheet: Sheet) -> None:
    from rich import box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console(highlight=False)

    def shown(text: str) -> str:
        escaped = _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text.replace("\t", " "))
        return escaped.encode(console.encoding, "backslashreplace").decode(console.encoding)

    designs = sheet.designs
    names = ["Name", *(shown(design.name) for design in designs)]
    columns = [["Copies", *(str(design.copies) for design in designs)]]
    for heading in designs[0].values:
        columns.append([shown(heading), *(shown(design.values[heading]) for design in designs)])

    def room_for(column: list[str]) -> int:
        longest = max(cell_len(line) for text in column for line in text.split("\n"))
        return min(longest, _WRAPPED_WIDTH) + _BORDER

    # Columns that do not fit go to a further table, as squeezing them leaves a letter on each line.
    panels: list[list[list[str]]] = []
    room = 0
    for column in columns:
        if not panels or room_for(column) > room:
            panels.append([names])
            room = console.width - room_for(names) - 1
        panels[-1].append(column)
        room -= room_for(column)
    for panel in panels:
        table = Table(box=box.SIMPLE_HEAD)
        for column in panel:
            table.add_column(Text(column[0]), overflow="fold")
        for row in zip(*(column[1:] for column in panel), strict=True):
            table.add_row(*map(Text, row))
        console.print(table)
    console.print(
        f"{_counted(len(designs), 'design', 'designs')}, {_counted(sheet.copies, 'copy', 'copies')}"
    )


def _counted(count: int, one: str, several: str) -> str:
    return f"{count:,} {one if count == 1 else several}"
