"""From an SGF file's bytes to its text, whether or not it says truly how it is encoded."""

from __future__ import annotations

import codecs
import re

from feltwork import RecordError
from feltwork.games._sgf.grammar import Line, parse

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    b"(\0": "utf-16-le",
    b"\0(": "utf-16-be",
}
_DECLARED = re.compile(rb"(?<![A-Z])C(?:har)?A(?:cter)?\s*+\[\s*+([\w-]{1,30})\s*+\]")
_WIDER = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "cp950",
    "iso8859-1": "cp1252",
}
"""Programs name a standard, and write their system's extension of it."""
_USUAL = ["cp1252", "gb18030", "cp932", "cp949", "cp950", "euc_jp", "cp1251"]
_APART = re.compile(rb"(?<![A-Za-z\x80-\xff])(?:[\xa1-\xfe]{2})++(?![A-Za-z\x80-\xff])")
"""A whole word of two-byte characters. Western words have some plain letters."""


def read_line(data: bytes, number: int = 1, variation: int = 1) -> Line:
    """One variation of one game of a file."""
    lines, errors = [], []
    # Readings with the same brackets differ only in their words, so the likeliest stands for them all.
    distinct: dict[tuple[int, ...], str] = {}
    for text in _readings(data):
        distinct.setdefault(tuple(map(text.count, "[]\\")), text)
    for text in distinct.values():
        try:
            lines.append(parse(text, number, variation))
        except RecordError as error:
            errors.append(error)
    if not lines:
        raise errors[0]
    # Half of a two-byte character may look like \ or ], so a wrong encoding runs two values together.
    return max(lines, key=lambda line: line.values)


def _readings(data: bytes) -> list[str]:
    """The texts that the bytes may stand for, the likeliest first."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return [data.decode(encoding, "replace")]
    declared = _declared(data)
    # Editors save as UTF-8 and leave CA as it was, and little else is valid UTF-8 by chance.
    for encoding in (declared, "utf-8") if data.isascii() else ("utf-8", declared):
        if (text := _decoded(data, encoding)) is not None:
            # Latin-1 is SGF's default, which programs declare whatever they write.
            if encoding != "cp1252" or data.isascii():
                return [text]
            return [text, *_guesses(data)]
    damaged = data.decode(declared or "latin-1", "replace")
    is_mostly_sound = declared and damaged.count("\ufffd") * 10 < len(data) - len(damaged)
    return [damaged, *_guesses(data)] if is_mostly_sound else [*_guesses(data), damaged]


def _guesses(data: bytes) -> list[str]:
    import charset_normalizer

    ranked = [guess.encoding for guess in charset_normalizer.from_bytes(data, cp_isolation=_USUAL)]
    order = list(dict.fromkeys([*ranked, *_USUAL]))
    # A short name is too little for the ranking, which then takes anything for Western.
    if order[0] == "cp1252" and _APART.sub(b"", data).isascii():
        order = [*_USUAL[1:], "cp1252"]
    texts = (_decoded(data, encoding) for encoding in order)
    return [text for text in texts if text is not None]


def _declared(data: bytes) -> str:
    """The encoding that CA names, or "" if there is none, or it cannot be that of the bytes."""
    found = _DECLARED.search(data)
    try:
        name = codecs.lookup(found[1].decode()).name if found else ""
    except LookupError:
        return ""
    is_for_files = name not in ("idna", "unicode-escape", "raw-unicode-escape")
    return _WIDER.get(name, name) if is_for_files and _decoded(b"(;B[a-a])", name) == "(;B[a-a])" else ""


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except (UnicodeError, LookupError):
        return None
