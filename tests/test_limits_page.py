"""The figures in the manual's page of limits are those in the code. A site's have a test of their own."""

import importlib
import operator
import re
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "limits.md"
UNITS = {"": 1, "KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "MB": 10**6}

# In the page's order: a module, and the names of its figures.
SOURCES = """
model.table MOST_PLAYERS
model.game Game.max_turns
model.decisions MOST_ROUNDS_IN_A_TURN
engine.prompts LONGEST_MOVE
model.concealed LARGEST_DOMAIN
model.chance MOST_SIDES
model.rules.resolving DEEPEST_CHAIN
model.rules.stack LONGEST_RUN
model.shapes.shape MOST_POINTS
model.shapes.grids MOST_SIDE
model.shapes.shape MOST_NEIGHBOURS
model.shapes.custom MOST_COORDINATE
model.shapes.parsing MOST_CHARACTERS MOST_NESTING
native.context TURN_FUEL TURN_SECONDS
native.context DEEPEST_CALLS MOST_STACK
native.machine LARGEST_SIZE
engine.faults PATIENCE
engine.loading _IMPORT_PATIENCE
engine.watchdog FORBEARANCE
engine.watchdog MOST_GROWTH
formats.sheets.limits TEXT_BYTES
formats.sheets.limits WORKBOOK_BYTES UNPACKED_BYTES
formats.sheets.limits ROWS COLUMNS
formats.sheets.limits CELLS
formats.sheets.limits CELL_CHARACTERS
formats.sheets.limits COPIES
formats.tables.limits MOST_BYTES
formats.tables.limits MOST_THINGS
formats.tables.limits MOST_NESTING
formats.tables.limits MOST_CARDS MOST_TOKENS
formats.tables.limits MOST_POINTS
formats.tables.limits MOST_SIDES
formats.tables.limits LONGEST_KEY LONGEST_TEXT
formats.tables.limits FARTHEST LARGEST
formats.faces files.MOST_BYTES images.MOST_PIXELS
formats.records LARGEST
games.go.formats.sgf_reading MOST_MOVES MOST_SET_UP
games._sgf.grammar MOST_NODES DEEPEST
games.chess Chess.max_turns movetext.DEEPEST
games.chess.fen _LONGEST
games.go.formats.govariants MOST_MOVES
engine.scenarios.document LARGEST DEEPEST
engine.scenarios.describing MOST_CHANGES
bots.priority_files MOST_BYTES LONGEST_LINE
engine.pages MOST_BYTES
conformance.playthroughs LARGEST
gtp.protocol LONGEST_LINE
bots.gtp.process LONGEST_REPLY
playtest.results.files _LARGEST_JSON
studio.folder LARGEST
playtest.bundles MOST_BYTES
playtest.arguments MOST_GAMES
playtest.results.keeping MOST_ROWS_IN_MEMORY
tournaments.running MOST_BOTS MOST_GAMES
balancing.axes MOST_AXES MOST_VALUES
bots.specs _MOST _MOST_THREADS
bots.alphabeta DEEPEST
cli.perft _DEEPEST
learning.batches MOST_GAMES
odds.notation MOST_DICE MOST_SIDES
"""


def test_each_figure_is_the_codes():
    rows = re.findall(
        r"^\| .* \| (\d.*) \|$", PAGE.read_text(encoding="utf-8").partition("## A site")[0], re.M
    )
    figures = re.findall(r"(\d+(?:,\d{3})*) ?([KMG]i?B|)", "\n".join(rows))
    limits = [
        (f"{module}.{name}", operator.attrgetter(name)(importlib.import_module(f"feltwork.{module}")))
        for module, *names in map(str.split, SOURCES.strip().splitlines())
        for name in names
    ]
    stated = [int(digits.replace(",", "")) * UNITS[unit] for digits, unit in figures]
    assert list(zip([name for name, _ in limits], stated, strict=True)) == limits
