"""The processes that run the designer's own code, so that it can neither hang nor crash the studio."""

from __future__ import annotations

import asyncio
import contextlib
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

from feltwork.server.dealers.dealer import Dealer
from feltwork.server.dealers.wire import Brief, Failure
from feltwork.server.refusals import Refusal

T = TypeVar("T")


class Overtaken(Refusal):
    """A job's process was ended because the rules had changed, through no fault of the job's."""

    def __init__(self) -> None:
        super().__init__("stale", "The rules were changed meanwhile.")


class Workers:
    """Each has a name, and starts with its first job. Jobs that must not wait for others get their own."""

    def __init__(self) -> None:
        self._dealers: dict[str, Dealer] = {}
        self._restarts = Counter[str]()
        self.spared: set[str] = set()
        """Those that are busy for long on purpose, which saving the rules must not stop."""

    async def run(self, name: str, function: Callable[..., T], *arguments: Any) -> T:
        """Call a module's function there. The designer is told whatever goes wrong in it.

        If an edit overtakes it, it starts again, but only once, or jobs that never end would pile up.
        """
        with contextlib.suppress(Overtaken):
            return await self.attempt(name, function, *arguments)
        return await self.attempt(name, function, *arguments)

    async def attempt(self, name: str, function: Callable[..., T], *arguments: Any) -> T:
        dealer = self._dealers.setdefault(name, Dealer(Brief({}, 0, is_quick=False)))
        restarts = self._restarts[name]
        reply = await dealer.ask(function, arguments)
        if isinstance(reply.error, Failure) and restarts != self._restarts[name]:
            raise Overtaken
        if reply.error is not None:
            raise Refusal("fault", str(reply.error)) if isinstance(reply.error, Failure) else reply.error
        value: T = reply.value
        return value

    async def stop(self, name: str) -> None:
        """Its jobs fail, and its next one starts it afresh."""
        if dealer := self._dealers.get(name):
            await dealer.close()

    async def restart(self, name: str) -> None:
        """Stop it because the rules have changed."""
        self._restarts[name] += 1
        await self.stop(name)

    async def end_by_signal(self, name: str, number: int, seconds: float) -> None:
        """Send it a signal that ends it, and wait so long for that."""
        if (dealer := self._dealers.get(name)) and (process := dealer._process):
            with contextlib.suppress(ProcessLookupError, TimeoutError):
                process.send_signal(number)
                await asyncio.wait_for(process.wait(), seconds)

    async def stop_busy(self) -> None:
        busy = [name for name, dealer in self._dealers.items() if dealer.load and name not in self.spared]
        await asyncio.gather(*map(self.restart, busy))

    async def close(self) -> None:
        await asyncio.gather(*(dealer.close() for dealer in self._dealers.values()))
