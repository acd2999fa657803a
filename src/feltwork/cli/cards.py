"""`feltwork cards`: shows how a card sheet is read."""

from pathlib import Path
from typing import Annotated

import typer


def cards(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A CSV, TSV, XLSX or ODS file.", readable=False)
    ],
    sheet: Annotated[
        str | None,
        typer.Option(
            "--sheet",
            "--worksheet",
            metavar="NAME",
            help="The workbook's sheet. By default, the first with cards.",
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show how a card sheet is read."""
    from feltwork.formats.sheets.display import show_sheet
    from feltwork.formats.sheets.files import read_named_sheet

    show_sheet(read_named_sheet(file, sheet), as_json=as_json)
