"""One open studio: its folder, history and workers, and the tabs that follow them."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from feltwork.server.chores import Chores
from feltwork.server.refusals import Refusal
from feltwork.studio.folder import OWN, Folder, changed, tag_of
from feltwork.studio.history import History, Step
from feltwork.studio.subject import Subject
from feltwork.studio.workers import Workers

SANDBOX = f"{OWN}/sandbox.json"
Contents = dict[str, bytes | None]
"""By each file's path in the folder. None is one that is not there."""

_LOOK = 0.3
"""The seconds between two looks for edits on disk."""
_TAGGED = (".toml", ".py", ".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")
"""The kinds of file that are edited. Others, such as images, are tagged by date and size."""


class Bench:
    def __init__(self, subject: Subject) -> None:
        self.subject, self.folder = subject, Folder(subject.folder)
        self.history, self.workers, self.chores = History(self.folder), Workers(), Chores()
        self.tabs: set[Callable[[Mapping[str, Any]], None]] = set()
        self._tags: dict[str, tuple[object, str]] = {}
        self._state: dict[str, Any] = {"revision": 0}
        self._changing, self._looking = asyncio.Lock(), asyncio.Lock()

    async def start(self) -> None:
        await self.look()
        self.chores.repeat("look", self.look, _LOOK)

    async def close(self) -> None:
        await self.chores.close()
        await self.workers.close()

    @property
    def state(self) -> dict[str, Any]:
        """What every tab follows. It fetches the rest when the tags that it cares for change."""
        return self._state

    def tell(self, message: Mapping[str, Any]) -> None:
        for tab in self.tabs:
            tab(message)

    async def change(
        self, label: str, seen: Mapping[str, str], edit: Callable[[Contents], Awaitable[Contents]]
    ) -> dict[str, Any]:
        """Save what a function makes of some files, as one step to undo, and give the new state.

        Each file must still have the tag that the tab has `seen`. Any other that it makes must be new.
        """
        async with self._changing:
            old = await asyncio.to_thread(lambda: {name: self.folder.read(name) for name in seen})
            for name, data in old.items():
                if tag_of(data) != seen[name]:
                    await self._refresh()
                    raise changed(name)
            new = await edit(dict(old))
            for name in new.keys() - old.keys():
                if self.folder.path(name, own=True).exists():
                    raise Refusal("conflict", f"There is a file {name} already. Choose another name.")
            return await self._apply(lambda: self.history.do(label, dict.fromkeys(new) | old, new))

    async def undo(self, step: str) -> dict[str, Any]:
        async with self._changing:
            return await self._apply(lambda: self.history.undo(step))

    async def redo(self, step: str) -> dict[str, Any]:
        async with self._changing:
            return await self._apply(lambda: self.history.redo(step))

    async def look(self) -> None:
        """It takes no turn with changes, since one of those may be waiting for rules that hang."""
        before = self._state.get("files", {})
        await self._refresh()
        after = self._state["files"]
        if any(name.endswith(".py") and before.get(name, tag) != tag for name, tag in after.items()):
            await self.workers.stop_busy()

    async def _apply(self, work: Callable[[], None]) -> dict[str, Any]:
        try:
            await asyncio.shield(asyncio.to_thread(work))
        finally:
            await self._refresh()
        return self._state

    async def _refresh(self) -> None:
        async with self._looking:
            state = {
                "type": "state",
                "title": self.subject.title,
                "folder": self.folder.root.name,
                **await asyncio.to_thread(self._survey),
                "undo": _offered(self.history.next_undo),
                "redo": _offered(self.history.next_redo),
                "revision": self._state["revision"],
            }
            if state != self._state:
                self._state = state | {"revision": self._state["revision"] + 1}
                self.tell(self._state)

    def _survey(self) -> dict[str, Any]:
        stamps: dict[str, object] = dict(self.folder.stamps())
        with contextlib.suppress(OSError):
            status = (self.folder.root / SANDBOX).stat()
            stamps[SANDBOX] = (status.st_mtime_ns, status.st_size, status.st_ino)
        known, self._tags = self._tags, {}
        for name, stamp in stamps.items():
            with contextlib.suppress(Refusal):
                self._tags[name] = (
                    known[name] if known.get(name, [None])[0] == stamp else self._tagged(name, stamp)
                )
        files = {name: tag for name, (_, tag) in self._tags.items()}
        return {"files": files, "has_rules": self.subject.rules is not None}

    def _tagged(self, name: str, stamp: object) -> tuple[object, str]:
        is_edited = name == SANDBOX or name.lower().endswith(_TAGGED)
        return stamp, tag_of(self.folder.read(name) if is_edited else repr(stamp).encode())


def _offered(step: Step | None) -> dict[str, str] | None:
    return None if step is None else {"step": step.id, "label": step.label}
