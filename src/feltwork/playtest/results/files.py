"""Writing a file so that it is whole or absent, whenever the process or the machine stops."""

from __future__ import annotations

import contextlib
import errno
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from feltwork.engine.drafts import drafted
from feltwork.errors import FeltworkError

VERSION = 1
_LARGEST_JSON = 256 * 2**20


class ResultsError(FeltworkError):
    """A folder of results cannot be written, read or resumed."""


@contextlib.contextmanager
def writing(path: Path) -> Iterator[None]:
    """Tell a failure to write in plain words."""
    try:
        yield
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else str(error)
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        advice = " Make room, and run the same command to go on." if is_full else ""
        raise ResultsError(f"{path} cannot be written: {reason}.{advice}") from None


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write, which then takes the path's place. Readers of Parquet skip its name."""
    with writing(path):
        path.parent.mkdir(exist_ok=True)
        with drafted(path, path.name) as draft:
            yield draft
    # Parts must reach the disk in order. Not every system can do this for a folder.
    with contextlib.suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write_json(path: Path, data: Any, indent: int | None = None) -> None:
    with replacing(path) as draft:
        draft.write_text(json.dumps(data, indent=indent) + "\n", encoding="utf-8")


def read_json(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > _LARGEST_JSON:
            raise ValueError(f"it is larger than {_LARGEST_JSON >> 20} MiB")
        data = json.loads(path.read_bytes())
        if not isinstance(data, dict):
            raise ValueError("it holds no JSON object")
    except OSError as error:
        raise ResultsError(f"{path} cannot be read: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise ResultsError(f"{path} is damaged, or not Feltwork's: {error}.") from None
    return data
