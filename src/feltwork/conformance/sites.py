"""Places in an author's source, for findings to point at."""

from __future__ import annotations

import ast
import linecache
import sys
from types import FrameType
from typing import NamedTuple

from feltwork.engine.faults import is_authors, shorten, syntax_of
from feltwork.engine.turns import step
from feltwork.model.game import Game


class Site(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{shorten(self.file)}:{self.line}: {linecache.getline(self.file, self.line).strip()}"


def calls(frame: FrameType | None = None) -> tuple[Site, ...]:
    """The lines of the rules that have led to this call in the running turn, innermost first."""
    sites = []
    frame = frame or sys._getframe(1)
    while frame is not None and frame.f_code is not step.__code__:
        if is_authors(frame.f_code.co_filename):
            sites.append(Site(frame.f_code.co_filename, frame.f_lineno))
        frame = frame.f_back
    return tuple(sites)


def assignment_to(field: str, rules: type[Game]) -> Site | None:
    """The line that assigns to a field during play, if the game's classes have just one."""
    found: set[Site] = set()
    for base in rules.__mro__:
        file = getattr(sys.modules.get(base.__module__), "__file__", None)
        if not file or not is_authors(file):
            continue
        for node in ast.walk(syntax_of(file)):
            if isinstance(node, ast.ClassDef) and node.name == base.__name__:
                methods = [method for method in node.body if getattr(method, "name", "setup") != "setup"]
                found |= {
                    Site(file, part.lineno)
                    for method in methods
                    for part in ast.walk(method)
                    if isinstance(part, ast.Attribute) and part.attr == field
                    if isinstance(part.ctx, ast.Store)
                }
    return found.pop() if len(found) == 1 else None
