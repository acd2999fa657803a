"""Which game a studio is open on."""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

from feltwork.engine.loading import LoadingError, _file_in, is_named
from feltwork.errors import FeltworkError

TABLE_FILE = "table.toml"


class Subject(NamedTuple):
    folder: Path
    """Where everything is saved."""
    named: str | None = None
    """The game's name or its rules file, if the designer gave that and not a folder."""

    @classmethod
    def of(cls, text: str) -> Subject:
        """A folder, which need not be there yet; a file in one; or a built-in or installed game."""
        file, colon, kind = text.rpartition(":")
        file, kind = (file, f":{kind}") if colon and kind.isidentifier() else (text, "")
        path = Path(os.path.expanduser(file)).resolve()
        if is_named(file) and not (path / TABLE_FILE).exists():
            return cls(Path(f"{file}-studio").resolve(), text)
        if path.name == TABLE_FILE:
            return cls(path.parent)
        if path.suffix == ".py" and path.is_file():
            return cls(path.parent, f"{path}{kind}")
        if path.is_file() or path.suffix == ".py":
            raise FeltworkError(f"{text} is neither a folder, a rules file nor a {TABLE_FILE}.")
        return cls(path, f"{path}{kind}" if kind else None)

    @property
    def rules(self) -> str | None:
        """What `find_rules` finds the game by, or None while the folder has no rules."""
        try:
            return self.named or str(_file_in(self.folder))
        except LoadingError:
            return None

    @property
    def table_file(self) -> Path | None:
        return self.folder / TABLE_FILE if (self.folder / TABLE_FILE).is_file() else None

    @property
    def title(self) -> str:
        return Path(self.named).stem if self.named else self.folder.name
