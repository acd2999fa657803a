"""What has gone wrong in a game's files, as data with its file and line."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any

from feltwork import games
from feltwork.engine.faults import Insatiable, RuleFault, is_authors

Problem = dict[str, Any]

_PLACE = re.compile(r"(?P<file>[^\n]+?\.(?:py|toml|csv|tsv|txt))(?::|, line )(?P<line>\d+)(?::|,) ?")


def name_of_file(file: str) -> str:
    """Its path in the game's folder, which is a worker's working directory, or else its whole path."""
    path, folder = Path(os.path.abspath(file)), Path.cwd()
    return path.relative_to(folder).as_posix() if path.is_relative_to(folder) else str(path)


def is_the_games(file: str) -> bool:
    """Whether slow work there is worth pointing at. That in an installed library is not."""
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(Path(file).parts)
    return is_authors(file) and (not is_installed or Path(file).is_relative_to(games.__path__[0]))


def problem_of(error: BaseException, stage: str) -> Problem:
    """`stage` is loading, set-up, play, drawing or bot."""
    if not isinstance(error, RuleFault):
        return placed(str(error), stage)
    callers = [line.strip() for line in error.story.splitlines()[1:]]
    file = name_of_file(error.file) if error.file else ""
    problem = {"stage": stage, "file": file, "line": error.line, "text": "\n".join([error.problem, *callers])}
    return problem | {"is_bloated": isinstance(error, Insatiable)}


def placed(message: str, stage: str) -> Problem:
    """A message that may start with a place. The source is on show, so it need not be quoted."""
    place = _PLACE.match(message)
    if place is None or not os.path.isfile(place["file"]):
        return {"stage": stage, "file": "", "line": 0, "text": message}
    lines = message[place.end() :].split("\n")
    text = "\n".join([lines[0], *(line for line in lines[1:] if not line.startswith("    "))])
    return {"stage": stage, "file": name_of_file(place["file"]), "line": int(place["line"]), "text": text}
