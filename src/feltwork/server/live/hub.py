"""Keeping every watcher of a table up to date."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping
from typing import Any

from feltwork.server.chores import Chores
from feltwork.server.dealers import jobs
from feltwork.server.live.visitors import CHANGED, Visitor, Watch
from feltwork.server.people.identity import USER
from feltwork.server.people.names import Names
from feltwork.server.refusals import Refusal
from feltwork.server.storage.database import Database
from feltwork.server.storage.news import MISSED
from feltwork.server.tables import chat
from feltwork.server.tables.keeper import TABLE, Keeper
from feltwork.server.tables.showing import Eyes, for_everyone, heading, seat_shown, with_picture
from feltwork.server.tables.state import Table
from feltwork.server.uptime import Uptime


class Hub:
    def __init__(
        self, keeper: Keeper, database: Database, names: Names, uptime: Uptime, chores: Chores
    ) -> None:
        self._keeper, self._database, self._names = keeper, database, names
        self._uptime, self._chores = uptime, chores
        self._watches: dict[str, set[Watch]] = {}
        self._visitors: dict[int | str, set[Visitor]] = {}
        self._drawn: dict[str, tuple[int, Mapping[jobs.Viewer, jobs.Picture]]] = {}
        """For a table that is about to be shown: its version, and the pictures that came with its move."""
        keeper.audience = self
        database.news.listen(TABLE, self._refresh)
        database.news.listen(chat.CHAT, self._relay_chat)
        database.news.listen(USER, self._dismiss)
        database.news.listen(MISSED, self._catch_up)

    def visitors(self, who: int | str) -> set[Visitor]:
        """The open sockets of one person, by id, or of those at one address who are nobody."""
        return self._visitors.get(who, set())

    def enter(self, visitor: Visitor) -> None:
        self._visitors.setdefault(visitor.who, set()).add(visitor)

    def leave(self, visitor: Visitor) -> None:
        for table_id in list(visitor.watches):
            self.unwatch(visitor, table_id)
        self._visitors[visitor.who].discard(visitor)
        if not self._visitors[visitor.who]:
            del self._visitors[visitor.who]

    def watch(self, visitor: Visitor, table_id: str, eyes: Eyes) -> None:
        """It is sent the whole table at once, and from then on whatever changes."""
        self.unwatch(visitor, table_id)
        visitor.watches[table_id] = watch = Watch(visitor, eyes)
        self._watches.setdefault(table_id, set()).add(watch)
        self._refresh(table_id)

    def unwatch(self, visitor: Visitor, table_id: str) -> None:
        if watch := visitor.watches.pop(table_id, None):
            self._watches[table_id].discard(watch)
            if not self._watches[table_id]:
                del self._watches[table_id]
                self._drawn.pop(table_id, None)

    def viewers(self, table: Table) -> list[jobs.Viewer]:
        # Which of several seats someone will see depends on the move.
        settled = {
            viewer
            for watch, viewer in self._wanted(table)
            if watch.eyes != "own" or len(table.seats_of(watch.visitor.user_id)) < 2
        }
        return list(settled)

    def offer(self, table: Table, pictures: Mapping[jobs.Viewer, jobs.Picture]) -> None:
        if table.id in self._watches:
            self._drawn[table.id] = table.version, pictures

    def _refresh(self, table_id: str) -> None:
        if table_id in self._watches:
            self._chores.start(("show", table_id), functools.partial(self._show, table_id), again=True)

    def _relay_chat(self, table_id: str) -> None:
        if table_id in self._watches:
            self._chores.start(("chat", table_id), functools.partial(self._tell, table_id), again=True)

    def _dismiss(self, user: str) -> None:
        for visitor in self.visitors(int(user)):
            visitor.close(CHANGED)

    def _catch_up(self, _: str) -> None:
        # Someone may have logged out unheard. A client that comes back is sent everything.
        for visitors in self._visitors.values():
            for visitor in visitors:
                visitor.close(CHANGED)

    async def _show(self, table_id: str) -> None:
        try:
            table = await self._keeper.get(table_id)
        except Refusal:
            for watch in list(self._watches.get(table_id, ())):
                watch.visitor.send({"type": "gone", "table": table_id})
                self.unwatch(watch.visitor, table_id)
            return
        names = await self._names.of([table.owner, *table.people])
        wanted = dict(self._wanted(table))
        version, drawn = self._drawn.pop(table_id, (None, {}))
        pictures = dict(drawn) if version == table.version else {}
        try:
            if viewers := list(set(wanted.values()) - pictures.keys()):
                pictures.update(
                    zip(viewers, await self._keeper.look(table, jobs.pictures, viewers), strict=True)
                )
        except Refusal as refusal:
            if refusal.cause == "stale":
                return
            table, pictures = table.changed(problem=refusal.message), {}
        common = for_everyone(table, names)
        for watch, (seat, since) in wanted.items():
            if watch.visitor.watches.get(table_id) is watch:
                self._send(watch, table, common, seat, since, pictures.get((seat, since)))
                if watch.hears_spectators != chat.hears_spectators(table, watch.visitor.user_id):
                    self._relay_chat(table_id)

    def _wanted(self, table: Table) -> Iterator[tuple[Watch, jobs.Viewer]]:
        """For each watch, whose view it is now due, and how much of that seat's log it has."""
        for watch in self._watches.get(table.id, ()):
            try:
                seat = seat_shown(table, watch.visitor.user, watch.eyes, watch.seat)
            except Refusal:
                seat = None
            follows = (seat, table.progress.undos) == (watch.seat, watch.undos)
            yield watch, (seat, watch.log_size if follows else 0)

    def _send(
        self,
        watch: Watch,
        table: Table,
        common: dict[str, Any],
        seat: int | None,
        since: int,
        picture: jobs.Picture | None,
    ) -> None:
        head = heading(table, watch.visitor.user, common, seat)
        digest = hash((jobs.encoded(head), picture and picture[:2]))
        log_from, log = watch.log_lines if since else 0, picture.log if picture else []
        lines = log_from + len(log)
        # That a message came at all would give away a secret try, so one that tells nothing new is not sent.
        if (digest, lines) != (watch.digest, watch.log_lines):
            watch.visitor.send(
                with_picture(head | {"log_from": log_from, "now": self._uptime.now()}, picture)
            )
        watch.seat, watch.undos, watch.digest = seat, table.progress.undos, digest
        watch.log_size, watch.log_lines = picture.log_size if picture else 0, lines

    async def _tell(self, table_id: str) -> None:
        table, found = await self._keeper.get(table_id), {}
        for watch in list(self._watches.get(table_id, ())):
            hears = chat.hears_spectators(table, watch.visitor.user_id)
            is_whole = hears != watch.hears_spectators
            after = 0 if is_whole else watch.chat_after
            if (after, hears) not in found:
                read = functools.partial(chat.lines, table_id=table_id, after=after, with_spectators=hears)
                found[after, hears] = await self._database.read(read)
            if lines := found[after, hears]:
                watch.visitor.send({"type": "chat", "table": table_id, "lines": lines, "whole": is_whole})
            watch.chat_after, watch.hears_spectators = lines[-1]["number"] if lines else after, hears
