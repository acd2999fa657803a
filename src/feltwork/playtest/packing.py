"""Plans and tallies as JSON-ready data and back, for the same release on this machine or another.

The data has our classes' and fields' own names, so it is no part of any stored format.
Unlike a pickle, such data can run no code: it builds only containers and our own plain records.
"""

from __future__ import annotations

import base64
import dataclasses
import enum
import hashlib
import json
import sys
from array import array
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import Any

Reword = Callable[[str], str]
"""Is applied to each text, so that paths can be moved from one machine's folders to another's."""

_FEW = 32
_COLLECTIONS: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset}
_MAPPINGS: dict[str, Any] = {"dict": dict, "Counter": Counter}


def pack(value: Any) -> Any:
    """Lists and single values stay as they are. Anything else becomes `{kind: contents}`.

    >>> pack([1, (2, Fraction(1, 3))])
    [1, {'tuple': [2, {'Fraction': [1, 3]}]}]
    """
    kind = type(value)
    if value is None or kind in (int, str, float, bool):
        return value
    if kind is list:
        return [pack(part) for part in value]
    if kind is tuple and len(value) > _FEW and set(map(type, value)) == {str}:
        # A column of a few texts, repeated.
        places = {text: place for place, text in enumerate(dict.fromkeys(value))}
        return {"column": pack([list(places), array("i", map(places.__getitem__, value))])}
    if kind is tuple:
        return {"tuple": [pack(part) for part in value]}
    if kind in (set, frozenset):
        return {kind.__name__: sorted(map(pack, value), key=repr)}
    if kind in (dict, Counter):
        return {kind.__name__: [[pack(key), pack(part)] for key, part in value.items()]}
    if kind is Fraction:
        return {"Fraction": [value.numerator, value.denominator]}
    if kind is bytes:
        return {"bytes": base64.b64encode(value).decode()}
    if kind is array:
        return {"array": [value.typecode, base64.b64encode(_little_endian(value)).decode()]}
    name = f"{kind.__module__}:{kind.__name__}"
    if not _is_record(kind):
        raise TypeError(f"a {kind.__name__} cannot be stored")
    if isinstance(value, enum.Enum):
        return {name: [pack(value.value)]}
    fields = value._fields if isinstance(value, tuple) else [f.name for f in dataclasses.fields(value)]  # type: ignore[attr-defined]
    return {name: {field: pack(getattr(value, field)) for field in fields}}


def unpack(data: Any, reword: Reword = str) -> Any:
    """What `pack` was given. Raises `ValueError` for data that it did not write."""
    try:
        return _unpack(data, reword)
    except (TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
        raise ValueError(str(error)) from error


def digest(data: Any) -> str:
    """A short name for bytes or for packed data."""
    content = data if isinstance(data, bytes) else json.dumps(data, sort_keys=True).encode()
    return hashlib.sha256(content).hexdigest()[:24]


def _unpack(data: Any, reword: Reword) -> Any:
    if isinstance(data, list):
        return [part if type(part) is int else _unpack(part, reword) for part in data]
    if not isinstance(data, dict):
        return reword(data) if isinstance(data, str) else data
    ((name, contents),) = data.items()
    if name in _COLLECTIONS:
        return _COLLECTIONS[name](_unpack(contents, reword))
    if name in _MAPPINGS:
        return _MAPPINGS[name](dict(_unpack(contents, reword)))
    if name == "column":
        texts, places = _unpack(contents, reword)
        return tuple(map(texts.__getitem__, places))
    if name == "Fraction":
        return Fraction(int(contents[0]), int(contents[1]))
    if name == "bytes":
        return base64.b64decode(contents)
    if name == "array":
        return _little_endian(array(contents[0], base64.b64decode(contents[1])))
    module, _, class_name = name.partition(":")
    kind = getattr(sys.modules.get(module), class_name, None)
    if not isinstance(kind, type) or not _is_record(kind):
        raise ValueError(f"there is no record {name!r}")
    if isinstance(contents, list):
        return kind(*_unpack(contents, reword))
    return kind(**{field: _unpack(part, reword) for field, part in contents.items()})


def _is_record(kind: type) -> bool:
    plain = dataclasses.is_dataclass(kind) or issubclass(kind, tuple | enum.Enum)
    return plain and kind.__module__.startswith("feltwork.")


def _little_endian(numbers: array[Any]) -> array[Any]:
    if sys.byteorder == "big":
        numbers = numbers[:]
        numbers.byteswap()
    return numbers
