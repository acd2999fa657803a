"""Card sheets: CSV, TSV, XLSX and ODS files, as designers keep them, read into cards."""

from feltwork.formats.sheets.cards import read_cards
from feltwork.formats.sheets.files import read_sheet
from feltwork.formats.sheets.problems import SheetError
from feltwork.formats.sheets.sheet import Design, Sheet

__all__ = ["Design", "Sheet", "SheetError", "read_cards", "read_sheet"]
