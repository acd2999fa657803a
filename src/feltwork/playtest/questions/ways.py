"""The ways in which players come by cards and use them, and which says most about a card's worth."""

from __future__ import annotations

from typing import NamedTuple

from feltwork.engine.examining.census import Census
from feltwork.engine.examining.counts import Channel, Fate, Topic
from feltwork.engine.reasons import prompts_of
from feltwork.playtest.inquiry import Inquiry

_DEEDS = {
    Channel.DRAWN: "Drawing {card} rather than another card",
    Channel.PICKED: "Taking {card} rather than another move on offer",
    Channel.OWN: "Choosing {card} from one's own cards{asked}, rather than another move,",
}


class Way(NamedTuple):
    number: int
    """As it is counted. It differs between versions of the rules."""
    channel: Channel
    prompt: str = ""

    def deed(self, card: str) -> str:
        return _DEEDS[self.channel].format(card=card, asked=f" at “{self.prompt}”" if self.prompt else "")


class Ways:
    def __init__(self, inquiry: Inquiry) -> None:
        self.census = sum((study.census for study in inquiry.studies), Census())
        prompts = prompts_of(inquiry.main.plan.configuration.rules).texts
        self.drawn, self.picked = (Way(each, each) for each in (Channel.DRAWN, Channel.PICKED))
        self.own = [Way(Channel.OWN + place, Channel.OWN, prompt) for place, prompt in enumerate(prompts)]
        self.all = [self.drawn, self.picked, *self.own]

    def _events(self, way: Way) -> int:
        return self.census.total(Topic.FATE, way.number, Fate.ANY)

    def _mostly(self, way: Way, *fates: Fate) -> bool:
        return any(2 * self.census.total(Topic.FATE, way.number, fate) > self._events(way) for fate in fates)

    def asides(self) -> list[Way]:
        """Where cards are also played openly, the uses that show no face, such as being a resource."""
        if all(self._mostly(way, Fate.HIDDEN, Fate.IN_PLAY) for way in self.own if self._events(way)):
            return []
        return [
            way for way in self.own if self._mostly(way, Fate.HIDDEN) and not self._mostly(way, Fate.DRAFTED)
        ]

    def preferred(self) -> list[Way]:
        """Those by which a card may be judged, the most telling first."""
        asides = self.asides()
        own = sorted((way for way in self.own if way not in asides), key=lambda way: -self._events(way))
        # A card that is chosen from one's own may be played or thrown away, unless the rest pass to a rival.
        ways = [way for way in own if self._mostly(way, Fate.DRAFTED)]
        taken = [self.picked] * (not self._mostly(self.picked, Fate.GIVEN))
        ways += [self.drawn, *taken] if self._mostly(self.drawn, Fate.KEPT) else [*taken, self.drawn]
        ways += [way for way in own if not self._mostly(way, Fate.GIVEN, Fate.DRAFTED)]
        # To aim at a card, or to attack with it, is not to get it.
        return sorted(ways, key=lambda way: self._mostly(way, Fate.IN_PLAY))
