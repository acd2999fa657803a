"""Keys and values as TOML writes them, and changes inside one value that keep its comments."""

from __future__ import annotations

import datetime
import json
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from feltwork.formats.tables.statements import Keys

_WIDEST = 90


def key_text(keys: Keys) -> str:
    """A dotted key. Indices are left out, as in the header of an array of tables."""
    names = (key for key in keys if isinstance(key, str))
    return ".".join(name if re.fullmatch("[A-Za-z0-9_-]+", name) else value_text(name) for name in names)


def value_text(value: Any) -> str:
    if isinstance(value, str | bool):
        # JSON's escapes are all TOML 1.0's too, unlike those that tomlkit writes.
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    if isinstance(value, list):
        return f"[{', '.join(map(value_text, value))}]"
    if isinstance(value, dict):
        pairs = ", ".join(f"{key_text((key,))} = {value_text(part)}" for key, part in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else repr(value)


def spread_text(value: Any) -> str:
    """As `value_text`, but a long list, or one of lists, has an item to a line."""
    text = value_text(value)
    if isinstance(value, list) and (len(text) > _WIDEST or any(isinstance(item, list) for item in value)):
        return "[\n" + "".join(f"    {value_text(item)},\n" for item in value) + "]"
    return text


def is_array_of_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def pairs_text(keys: Keys, value: Any) -> Iterator[str]:
    """A line for each fact in a value, with dotted keys."""
    if isinstance(value, dict) and value:
        for key, part in value.items():
            yield from pairs_text((*keys, key), part)
    else:
        yield f"{key_text(keys)} = {spread_text(value)}\n"


def section_text(path: Keys, table: dict[str, Any]) -> str:
    """A blank line, a header and all that belongs under it."""
    lines = [f"\n[[{key_text(path)}]]\n" if isinstance(path[-1], int) else f"\n[{key_text(path)}]\n"]
    arrays = {key: value for key, value in table.items() if is_array_of_tables(value)}
    lines += [line for key in table if key not in arrays for line in pairs_text((key,), table[key])]
    lines += [section_text((*path, key, 0), item) for key, items in arrays.items() for item in items]
    return "".join(lines)


def same(one: Any, other: Any) -> bool:
    """Equality that tells 1 from true, and ignores the order of keys."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return type(one) is type(other) and (one == other or repr(one) == repr(other))


def differing(old: list[Any], new: list[Any]) -> tuple[int, int, int]:
    """Where two lists start to differ, and where in each they stop."""
    start, old_end, new_end = 0, len(old), len(new)
    while start < min(old_end, new_end) and same(old[start], new[start]):
        start += 1
    while start < min(old_end, new_end) and same(old[old_end - 1], new[new_end - 1]):
        old_end, new_end = old_end - 1, new_end - 1
    return start, old_end, new_end


def respelt(text: str, new: Any) -> str:
    """A value's text, changed to mean `new`. tomlkit is slow, so it gets only what has comments to keep."""
    if "\n" not in text or text[0] not in "[{":
        return spread_text(new)
    if "#" not in text and text.startswith("[\n    ") and text.count("\n") > len(new) > 8:
        return spread_text(new)
    import tomlkit

    try:
        document = tomlkit.parse(f"value = {text}")
        _patch(document, "value", tomllib.loads(f"value = {text}")["value"], new)
        if same(tomllib.loads(patched := document.as_string())["value"], new):
            return patched.removeprefix("value = ").rstrip("\n")
    except (tomllib.TOMLDecodeError, tomlkit.exceptions.TOMLKitError):
        pass  # It can misplace a comma. The value matters more than its layout.
    return spread_text(new)


def _patch(holder: Any, key: str | int, old: Any, new: Any) -> None:
    import tomlkit

    if isinstance(old, dict) and isinstance(new, dict):
        for name in old.keys() - new.keys():
            del holder[key][name]
        for name, part in new.items():
            _patch(holder[key], name, old.get(name), part)
    elif isinstance(old, list) and isinstance(new, list):
        start, old_end, new_end = differing(old, new)
        for index in range(start, min(old_end, new_end)):
            _patch(holder[key], index, old[index], new[index])
        for index in reversed(range(new_end, old_end)):
            del holder[key][index]
        for index in range(old_end, new_end):
            holder[key].insert(index, tomlkit.value(value_text(new[index])))
    elif not same(old, new):
        holder[key] = tomlkit.value(value_text(new))
