"""The protocol's syntax: lines in, replies out. It knows no command but `quit`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import BinaryIO

from feltwork.errors import FeltworkError

LONGEST_LINE = 2**16
"""In bytes."""

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def serve(run: Callable[[str, list[str]], str], commands: BinaryIO, replies: BinaryIO) -> None:
    """Answer commands until `quit`, or the end of the input."""
    for line, is_whole in _lines(commands):
        words = _CONTROLS.sub("", line).partition("#")[0].split()
        if not words:
            continue
        number = words.pop(0) if re.fullmatch(r"[0-9]+", words[0]) else ""
        name, *arguments = words or [""]
        try:
            if not is_whole and "#" not in line:
                raise FeltworkError(f"a line has at most {LONGEST_LINE >> 10} KiB")
            status, text = "=", run(name, arguments)
        except (FeltworkError, ValueError) as error:
            status, text = "?", str(error)
        except Exception as error:
            # A controller in the middle of a tournament is better served by a failure than by our end.
            status, text = "?", f"internal error: {type(error).__name__}: {error}"
        replies.write(f"{status}{number} {_as_reply(text)}\n\n".encode(errors="backslashreplace"))
        replies.flush()
        if (status, name) == ("=", "quit"):
            return


def _lines(pipe: BinaryIO) -> Iterator[tuple[str, bool]]:
    """Each line, and whether that is all of it."""
    while line := pipe.readline(LONGEST_LINE):
        rest, is_whole = line, len(line) < LONGEST_LINE or line.endswith(b"\n")
        while len(rest) == LONGEST_LINE and not rest.endswith(b"\n"):
            rest = pipe.readline(LONGEST_LINE)
        yield line.decode(errors="surrogateescape"), is_whole


def _as_reply(text: str) -> str:
    """An empty line would end it."""
    first, *rest = _CONTROLS.sub("", text).split("\n")
    return "\n".join([first, *filter(str.strip, rest)])
