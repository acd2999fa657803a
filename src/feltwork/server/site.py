"""One server process's share of a site: its parts, joined, started and stopped."""

from __future__ import annotations

import functools

from feltwork.server.bots.chances import Chances
from feltwork.server.bots.hints import Hints
from feltwork.server.bots.seated import RENEWAL, SeatedBots
from feltwork.server.bots.thinking import Thinking
from feltwork.server.catalogue import Catalogue
from feltwork.server.chores import Chores
from feltwork.server.dealers.pool import Dealers
from feltwork.server.live.hub import Hub
from feltwork.server.people import notices, ratings
from feltwork.server.people.caretaker import LISTEN_EVERY, TIDY_EVERY, Caretaker
from feltwork.server.people.doorkeeper import Doorkeeper
from feltwork.server.people.names import Names
from feltwork.server.people.passwords import Passwords
from feltwork.server.rates import Rates
from feltwork.server.settings import Settings
from feltwork.server.storage.database import Database
from feltwork.server.tables import rows
from feltwork.server.tables.keeper import Keeper
from feltwork.server.tables.offers import Offers
from feltwork.server.tables.playing import Playing
from feltwork.server.tables.seating import Seating
from feltwork.server.uptime import BEAT, Uptime

_SWEEP = 0.2
"""The seconds between two looks for clocks that have run out."""


class Site:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.chores, self.rates = settings, Chores(), Rates(settings.limits)
        self.database = database = Database(settings.database)
        self.uptime = uptime = Uptime(database)
        self.dealers = dealers = Dealers(settings)
        self.catalogue = Catalogue(settings, dealers)
        self.doorkeeper, self.names = Doorkeeper(database, uptime, settings.url), Names(database)
        self.keeper = keeper = Keeper(database, dealers, uptime)
        self.playing = Playing(keeper, uptime)
        self.seating = Seating(keeper, database, dealers, uptime, settings.limits)
        self.offers = Offers(keeper, self.playing, self.seating, dealers, uptime)
        thinking = Thinking(keeper, dealers, settings)
        self.bots = SeatedBots(keeper, self.playing, thinking, database, uptime, self.chores, settings.limits)
        self.hints, self.chances = Hints(thinking, settings.limits), Chances(thinking, self.chores)
        self.hub = Hub(keeper, database, self.names, uptime, self.chores)
        self.passwords, self.caretaker = Passwords(), Caretaker(database, keeper, uptime)
        keeper.consequences += [ratings.rate, functools.partial(notices.herald, uptime)]
        database.news.listen(notices.NOTICE, functools.partial(notices.push, self.hub))

    async def start(self) -> None:
        await self.database.news.start()
        await self.dealers.start()
        await self.uptime.beat()
        self.chores.repeat("beat", self.uptime.beat, BEAT)
        self.chores.repeat("leases", self.bots.renew, RENEWAL)
        self.chores.repeat("sweep", self._sweep, _SWEEP)
        self.chores.repeat("pass on", self.caretaker.pass_on, LISTEN_EVERY)
        self.chores.start("first tidy", self.caretaker.tidy)
        self.chores.repeat("tidy", self.caretaker.tidy, TIDY_EVERY)

    async def close(self) -> None:
        await self.chores.close()
        await self.dealers.close()
        self.passwords.close()
        self.database.close()

    def attend(self, table_id: str) -> None:
        """See to whatever is due at a table. Several processes may do so at once."""
        self.chores.start(("attend", table_id), functools.partial(self._attend, table_id))

    async def _attend(self, table_id: str) -> None:
        await self.bots.attend(await self.playing.expire(table_id))

    async def _sweep(self) -> None:
        for table_id in await self.database.read(functools.partial(rows.due, now=self.uptime.now())):
            self.attend(table_id)
