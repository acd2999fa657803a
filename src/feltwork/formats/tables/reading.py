"""From a table file's bytes to its models, or to a message that names the place of each fault."""

from __future__ import annotations

import codecs
import os
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from feltwork.errors import suggestion
from feltwork.formats.tables.checks import problems_in
from feltwork.formats.tables.limits import MOST_BYTES, MOST_NESTING, MOST_THINGS
from feltwork.formats.tables.problems import Problem, TableError, error_for, refuse
from feltwork.formats.tables.statements import KEY_PART, Keys
from feltwork.formats.tables.things import FILE_NAME, FORMAT, KINDS, VERSION, TableFile, ZoneThing
from feltwork.formats.tables.values import shown

_TOO_DEEP = f"is nested more than {MOST_NESTING} deep."
# tomllib takes time that is the square of a key's length, so a long one is refused before it is parsed.
_LONG_KEY = re.compile(rf"(?m)(?:^|[{{,])[ \t\[]{{0,80}}+(?:{KEY_PART}[ \t]*+\.[ \t]*+){{200}}")


def read_table_file(path: str | os.PathLike[str]) -> TableFile:
    """Reads a table file, or the one in a folder, and checks that the sheets that it names are there."""
    file = file_at(path)
    text = read_text(file)
    table = parse_table_file(text, file.name)
    refuse(missing_sheets(table, file.parent), text, file.name)
    return table


def file_at(path: str | os.PathLike[str]) -> Path:
    return Path(path) / FILE_NAME if Path(path).is_dir() else Path(path)


def read_text(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            return decoded(stream.read(MOST_BYTES + 1), file.name)
    except OSError as error:
        raise TableError(f"{file} cannot be read: {error.strerror}.") from None


def decoded(data: bytes, source: str = FILE_NAME) -> str:
    """A file's text, with its own line endings and without a byte order mark."""
    _check_size(len(data), source)
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise TableError(f"{source}, line {line}: this is not UTF-8. Save the file as UTF-8.", line) from None


def parse_table_file(content: str | bytes, source: str = FILE_NAME) -> TableFile:
    """Reads a table file's content. It opens no other file. `source` is its name in messages."""
    text = (content if isinstance(content, str) else decoded(content, source)).removeprefix("\ufeff")
    return validated(plain_data(text, source), text, source)


def plain_data(text: str, source: str) -> dict[str, Any]:
    _check_size(len(text.encode(errors="replace")), source)
    if long := _LONG_KEY.search(text):
        line = text.count("\n", 0, long.start()) + 1
        raise TableError(f"{source}, line {line}: the key {_TOO_DEEP}", line)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise TableError(f"{source}: a value {_TOO_DEEP}") from None
    except ValueError as error:
        raise _syntax_error(str(error), text, source) from None


def validated(data: dict[str, Any], text: str, source: str) -> TableFile:
    """`text` is what `data` was parsed from, in which the lines of faults are looked up."""
    refuse(_problems_of_outline(data), text, source)
    try:
        table = TableFile.model_validate(data)
    except ValidationError as error:
        details = error.errors(include_url=False)[:9]
        raise error_for([_problem(detail) for detail in details], text, source) from None
    refuse(problems_in(table), text, source)
    return table


def missing_sheets(table: TableFile, folder: Path) -> Iterator[Problem]:
    for key, thing in table.things.items():
        if isinstance(thing, ZoneThing) and thing.sheet:
            path = folder / thing.sheet
            if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
                yield Problem(("things", key, "sheet"), "is a link that leads out of the game's folder.")
            elif not os.path.isfile(path):
                beside = os.listdir(path.parent) if os.path.isdir(path.parent) else []
                hint = suggestion(path.name, [name for name in beside if not name.endswith((".toml", ".py"))])
                yield Problem(("things", key, "sheet"), f"there is no file {thing.sheet!r}.{hint}")


def _check_size(size: int, source: str) -> None:
    if size > MOST_BYTES:
        raise TableError(f"{source} is larger than {MOST_BYTES >> 20} MB, the most for a table file.")


def _syntax_error(message: str, text: str, source: str) -> TableError:
    lines = text.split("\n")
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", message)
    if place is None:
        return TableError(f"{source}: a number has too many digits.")
    line, cause = int(place[1] or len(lines)), message[: place.start()]
    written, hint = lines[line - 1].strip(), ""
    if "\0" in text:
        hint = " Save the file as UTF-8."
    elif written.startswith(("<<<<<<<", "=======", ">>>>>>>")):
        hint = " Finish the merge that left this mark."
    elif re.search("[\u2018\u2019\u201c\u201d]", written):
        hint = " Use straight quotes."
    elif re.search("\r(?!\n)", text):
        hint = " Save the file with LF or CRLF line endings."
    elif "\xa0" in written:
        hint = " Replace the no-break space with a plain one."
    elif cause.lower().endswith("character '\\n'"):
        cause = "A closing quote is missing"
    elif cause == "Invalid value":
        hint = " Text goes in quotes."
    elif cause.startswith(("Cannot declare", "Cannot overwrite")):
        cause = "this key is given twice"
    quoted = f" The line is {written[:80]!r}." if written else ""
    return TableError(f"{source}, line {line}: {cause[0].lower()}{cause[1:200]}.{quoted}{hint}", line)


def _problems_of_outline(data: dict[str, Any]) -> Iterator[Problem]:
    version, things = data.get("version"), data.get("things")
    if data.get("format") != FORMAT:
        yield Problem(("format",), f'a table file starts with the line format = "{FORMAT}".')
    elif type(version) is int and version > VERSION:
        words = f"is {shown(version)}, but this Feltwork reads up to {VERSION}. Upgrade Feltwork."
        yield Problem(("version",), words)
    elif type(version) is not int or version != VERSION:
        yield Problem(("version",), f"must be there, as version = {VERSION}.")
    elif isinstance(things, dict) and len(things) > MOST_THINGS:
        yield Problem(("things",), f"there are {len(things):,}, and the most is {MOST_THINGS:,}.")
    else:
        yield from _too_deep(data.get("faces"), ("faces",))


def _too_deep(value: Any, keys: Keys) -> Iterator[Problem]:
    if len(keys) > MOST_NESTING:
        yield Problem(keys, _TOO_DEEP)
    elif isinstance(value, dict | list):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _too_deep(part, (*keys, key))


def _problem(detail: Any) -> Problem:
    keys, value = tuple(detail["loc"]), detail["input"]
    model: type[BaseModel] = TableFile
    what = "a table file"
    if keys[0] == "things" and len(keys) > 2:
        model, what, keys = KINDS[keys[2]], f"a {keys[2]}", keys[:2] + keys[3:]
    kinds = f"The kinds are {', '.join(KINDS)}."
    match detail["type"]:
        case "value_error":
            return Problem(keys, str(detail["ctx"]["error"]))
        case "extra_forbidden":
            known = [field.alias or name for name, field in model.model_fields.items()]
            hint = suggestion(keys[-1][:80], known) or f" Its keys are {', '.join(known)}."
            return Problem(keys, f"{what} has no such key.{hint}")
        case "union_tag_not_found":
            return Problem(keys, f'needs a kind, such as kind = "deck". {kinds}')
        case "union_tag_invalid":
            hint = suggestion(str(value["kind"])[:80], KINDS) or f" {kinds}"
            return Problem((*keys, "kind"), f"there is no kind {shown(value['kind'])}.{hint}")
        case "tuple_type":
            return Problem(keys, f"must be a list, not {shown(value)}.")
        case "dict_type" | "model_attributes_type":
            return Problem(keys, f"must be a table of keys and values, not {shown(value)}.")
    return Problem(keys, f"{detail['msg']}.")
