"""Changes to the folder's files, each of which can be undone and done again, after a crash too."""

from __future__ import annotations

import contextlib
import secrets
from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, ValidationError

from feltwork.formats.versions import refuse_newer
from feltwork.server.refusals import Refusal
from feltwork.studio.folder import OWN, Folder, changed, tag_of

MOST_STEPS = 500
_JOURNAL, _VERSIONS = f"{OWN}/history.json", f"{OWN}/versions"


class Step(BaseModel):
    id: str
    label: str
    files: dict[str, tuple[str, str]]
    """Each file's tag before and after."""


class Journal(BaseModel):
    version: Literal[1] = 1
    done: list[Step] = []
    undone: list[Step] = []


class History:
    """Every version that a step replaces is first kept in a file named by its tag."""

    def __init__(self, folder: Folder) -> None:
        self._folder, self._journal = folder, Journal()
        stored = folder.read(_JOURNAL) or b"{}"
        refuse_newer(_JOURNAL, stored, self._journal.version)
        try:
            self._journal = Journal.model_validate_json(stored)
        except ValidationError:
            return
        self._forget_old_versions()

    @property
    def next_undo(self) -> Step | None:
        return next(reversed(self._journal.done), None)

    @property
    def next_redo(self) -> Step | None:
        return next(reversed(self._journal.undone), None)

    def do(self, label: str, old: Mapping[str, bytes | None], new: Mapping[str, bytes | None]) -> None:
        """Replace these old contents by new ones. None is a file that is not there."""
        files = {
            name: (self._keep(old[name]), self._keep(data)) for name, data in new.items() if data != old[name]
        }
        if files:
            self._swap(files)
            step = Step(id=secrets.token_hex(8), label=label, files=files)
            self._record([*self._journal.done, step][-MOST_STEPS:], [])

    def undo(self, step_id: str) -> None:
        done, undone = self._journal.done, self._journal.undone
        step = _expected(self.next_undo, step_id)
        try:
            self._swap({name: (after, before) for name, (before, after) in step.files.items()})
        except Refusal as refusal:
            if refusal.cause != "stale":
                raise
            self._record(done[:-1], undone)
            raise _overtaken(step, "undone") from None
        self._record(done[:-1], [*undone, step])

    def redo(self, step_id: str) -> None:
        done, undone = self._journal.done, self._journal.undone
        step = _expected(self.next_redo, step_id)
        try:
            self._swap(step.files)
        except Refusal as refusal:
            if refusal.cause != "stale":
                raise
            self._record(done, undone[:-1])
            raise _overtaken(step, "done again") from None
        self._record([*done, step], undone[:-1])

    def _swap(self, files: Mapping[str, tuple[str, str]]) -> None:
        """All of them or, if one cannot be written, none."""
        written: list[tuple[str, str, str]] = []
        try:
            for name, (old, new) in files.items():
                self._folder.write(name, self._version(name, new), expected=old)
                written.append((name, old, new))
        except Refusal:
            for name, old, new in written:
                with contextlib.suppress(Refusal):
                    self._folder.write(name, self._version(name, old), expected=new)
            raise

    def _keep(self, data: bytes | None) -> str:
        tag = tag_of(data)
        if tag and not self._folder.path(f"{_VERSIONS}/{tag}", own=True).exists():
            self._folder.write(f"{_VERSIONS}/{tag}", data)
        return tag

    def _version(self, name: str, tag: str) -> bytes | None:
        data = self._folder.read(f"{_VERSIONS}/{tag}") if tag else None
        if tag_of(data) != tag:
            raise changed(name)
        return data

    def _record(self, done: list[Step], undone: list[Step]) -> None:
        self._journal = Journal(done=done, undone=undone)
        self._folder.write(_JOURNAL, self._journal.model_dump_json().encode())

    def _forget_old_versions(self) -> None:
        steps = [*self._journal.done, *self._journal.undone]
        wanted = {tag for step in steps for tags in step.files.values() for tag in tags}
        for path in self._folder.path(_VERSIONS, own=True).glob("*"):
            if path.name not in wanted:
                with contextlib.suppress(OSError):
                    path.unlink()


def _expected(step: Step | None, step_id: str) -> Step:
    if step is None or step.id != step_id:
        raise Refusal("stale", "Another tab has changed something since. Look again, and repeat it.")
    return step


def _overtaken(step: Step, how: str) -> Refusal:
    names = " or ".join(step.files)
    return Refusal(
        "conflict", f"“{step.label}” cannot be {how}, since {names} was edited outside the studio."
    )
