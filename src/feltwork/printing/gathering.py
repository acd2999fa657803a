"""Finding what there is to print: in a game's set-up, a table file, or a bare card sheet."""

from __future__ import annotations

import copy
import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from feltwork.engine.configuration import Configuration
from feltwork.engine.loading import LoadingError, _file_in, find_rules, is_named
from feltwork.engine.position import Position
from feltwork.engine.prompts import running
from feltwork.errors import FeltworkError, suggestion
from feltwork.formats.faces import CardText, Face, FaceError, Problem, cards_of_sheet, read_faces
from feltwork.formats.sheets.files import read_named_sheet
from feltwork.formats.sheets.sheet import untyped_sheet
from feltwork.formats.sheets.varying import varied_table
from feltwork.formats.tables import FILE_NAME, CardThing, Layout, Thing, ZoneThing, layout_of, prototype
from feltwork.formats.tables.reading import read_text
from feltwork.formats.tables.statements import first_lines
from feltwork.model import Board, Card, Entity, Game, Grid, Look
from feltwork.model.setup import _entities
from feltwork.model.table import Table
from feltwork.printing.cards import Dresser, Rows, Run, Stock, stock_of
from feltwork.printing.components import Components, Tiles, tiles_laid
from feltwork.printing.kit import Design, Kit, PrintError

_SHEETS = (".csv", ".tsv", ".txt", ".xlsx", ".ods", ".xls")


def kit_of(
    game: str | os.PathLike[str] | type[Game] | Configuration,
    *,
    options: Mapping[str, Any] | None = None,
    worksheet: str | None = None,
) -> Kit:
    """Given a game as `feltwork.start` takes it or already set up, a table file or its folder, or a sheet."""
    if (
        isinstance(game, str | os.PathLike)
        and Path(game).suffix.lower() in _SHEETS
        and not os.path.isdir(game)
    ):
        if options:
            raise PrintError(f"{os.fspath(game)} is a card sheet, which has no options to set.")
        return _of_sheet(Path(game).expanduser(), worksheet)
    if worksheet is not None:
        raise PrintError("A worksheet can be picked only when a workbook is printed by itself.")
    return _of_game(game if isinstance(game, Configuration) else Configuration(_rules(game), options))[0]


def designs_of(configuration: Configuration) -> list[tuple[Card, Design]]:
    """Each design of a game's cards, with one of its copies. Nothing is drawn."""
    return _of_game(configuration, has_components=False)[1]


def _rules(game: str | os.PathLike[str] | type[Game]) -> type[Game]:
    if not isinstance(game, type) and not (isinstance(game, str) and is_named(game)):
        path = Path(game).expanduser()
        if path.suffix == ".toml":
            return prototype(path)
        if os.path.isfile(path / FILE_NAME):
            try:
                _file_in(path)
            except LoadingError:
                return prototype(path)
    return find_rules(game)


def _of_sheet(path: Path, worksheet: str | None) -> Kit:
    sheet, title = read_named_sheet(path, worksheet), path.stem.replace("_", " ")
    cards = zip(cards_of_sheet(sheet), sheet.designs, strict=True)
    stock = [Stock(text, "", design.copies) for text, design in cards if design.copies]
    return Kit(title, Dresser(title, {}).designs(Run(title, path.parent), stock))


def _of_game(
    configuration: Configuration, *, has_components: bool = True
) -> tuple[Kit, list[tuple[Card, Design]]]:
    # A card has the face of the zone that set-up put it in, wherever a scenario has moved it since.
    table, layout = configuration.clone(configuration.bare), layout_of(configuration)
    name = layout and layout.table.name
    kit = Kit(name or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", configuration.rules.__name__))
    folder = layout.path.parent if layout else _folder_of(configuration.rules)
    look = _dressed(table)
    omitted = look._cards["omit"]
    tiles: Tiles = {}
    # A map may be laid only by `begin`, and a look may count on that.
    with suppress(FeltworkError):
        if has_components and configuration.rules.dress is not Game.dress:
            begun = Position._opening(configuration, 0)._halt.table
            later = _dressed(begun)
            omitted, tiles = omitted + later._cards["omit"], tiles_laid(begun.game, later)
    with running(copy.copy(table), None):
        found: list[tuple[Entity, str]] = [(entity, path) for entity, path, _ in _entities(table.game)]
        found += _apparent_boards(table.game, look)
        made = layout.entities(table.game) if layout else {}
        things = {id(each): layout.table.things[key] for key in made for each in made[key]} if layout else {}
        faces = _faces(layout) if layout else {}
        runs: dict[tuple[Run, bool], list[Card]] = {}
        keys = {id(each): key for key in made for each in made[key]}
        for card in (entity for entity, _ in found if isinstance(entity, Card)):
            is_written = id(card) in keys
            thing = (
                layout.table.printed(keys[id(card)]) if layout and is_written else things.get(id(card.zone))
            )
            runs.setdefault((_run(card, thing, kit, folder, faces), is_written), []).append(card)
        rows, dresser = Rows(_rows(configuration)), Dresser(kit.title, faces, omitted)
        samples: list[Card] = []
        for (run, is_written), cards in runs.items():
            stock = stock_of(cards, None if is_written else rows)
            kit._designs += dresser.designs(run, stock)
            samples += [each.card for each in stock if each.card is not None]
        if has_components:
            Components(kit, look, things, folder, tiles).gather(found, table.players)
    return kit, list(zip(samples, kit._designs, strict=True))


def _dressed(table: Table) -> Look:
    """What a look says before it fails is still of use."""
    look = Look(None)
    with suppress(FeltworkError), running(copy.copy(table), None):
        table.game.dress(look)
    return look


def _run(card: Card, thing: Thing | None, kit: Kit, folder: Path | None, faces: Mapping[str, Face]) -> Run:
    """Without a table file, cards of all zones go together, so that they look alike."""
    if not isinstance(thing, CardThing | ZoneThing):
        return Run(kit.title, folder)
    deck = kit.title if card.zone is None else str(card.zone)
    if thing.face and thing.face not in faces:
        reason = f"there is no face {thing.face!r}.{suggestion(thing.face, faces)}"
        kit.problems.append(Problem("face", reason, deck))
    return Run(deck, folder, thing.face if thing.face in faces else "", thing.size)


def _apparent_boards(game: Game, look: Look) -> list[tuple[Entity, str]]:
    """Boards that a game keeps in a form of its own, and makes only to be shown. The look is told of them."""
    boards: list[tuple[Entity, str]] = []
    for name, value in vars(game).items():
        appearance = None if isinstance(value, type) else getattr(value, "appearance", None)
        if callable(appearance) and isinstance(board := appearance(), Board | Grid) and board is not value:
            boards.append((board, name))
            look._boards += [(board, settings) for each, settings in look._boards if each is value]
            look._marks += [mark._replace(board=board) for mark in look._marks if mark.board is value]
            look._trays += [(player, board, tiles) for player, each, tiles in look._trays if each is value]
    return boards


def _rows(configuration: Configuration) -> list[CardText]:
    rows = []
    for reading in configuration.readings:
        rows += cards_of_sheet(untyped_sheet(varied_table(reading, configuration.variation)))
    return list({(row.sheet, row.row, row.name): row for row in rows}.values())


def _faces(layout: Layout) -> dict[str, Face]:
    try:
        return read_faces(layout.table.faces)
    except FaceError as error:
        lines, keys = first_lines(read_text(layout.path)), ("faces", *error.key)
        line = next((lines[keys[:end]] for end in range(len(keys), 0, -1) if keys[:end] in lines), 1)
        return read_faces(layout.table.faces, lambda _: f"{layout.path.name}, line {line}")


def _folder_of(rules: type[Game]) -> Path | None:
    file = getattr(sys.modules.get((rules._parts[0] if rules._parts else rules).__module__), "__file__", None)
    return Path(file).parent if file else None
