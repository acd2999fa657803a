"""An arrangement as a scenario for the game's rules, and what that cannot hold."""

from __future__ import annotations

import random
import tomllib

from feltwork.engine.configuration import Configuration
from feltwork.engine.position import Position
from feltwork.engine.presenter import Halt
from feltwork.engine.prompts import running
from feltwork.engine.scenarios.catalogue import Catalogue
from feltwork.engine.scenarios.document import LARGEST, from_data
from feltwork.engine.scenarios.saving import saved_data
from feltwork.engine.scenarios.writing import _text_of
from feltwork.errors import FeltworkError
from feltwork.formats.tables import layout_of
from feltwork.model import Card, Token, Zone
from feltwork.studio.sandbox.arrangement import Arrangement, SandboxError, Start
from feltwork.studio.sandbox.differences import laid_out, listed
from feltwork.studio.sandbox.ground import Source, ground_of
from feltwork.studio.sandbox.tabletop import Tabletop

_TRIAL_MOVES = 20


def caveats(top: Tabletop) -> list[str]:
    """What a scenario of it would lose, apart from where things lie."""
    old = top.ground.entities
    loose = [label for label, card in top.every(Card).items() if card._zone is None]
    moved = [label for label in loose if getattr(old[label], "_zone", None) is not None]
    adrift = [
        label
        for label, token in top.every(Token).items()
        if getattr(top.ground.things.get(label), "point", None) is not None
        and label not in top.standing
        and token._holder is None
    ]
    lying = [
        label
        for label, place in top.places.items()
        if place.on
        and place.on != top.ground.parents.get(label, place.on)
        and not isinstance(top.entities.get(label), Token)
    ]
    sorts = {
        "Cards that lie loose on the table are set aside, out of the game": moved,
        "Tokens that have left their board for the open table leave the game": adrift,
        "Only a token is saved as lying on something, so these are not": lying,
    }
    said = [f"{why}: {listed(list(map(top.name, labels)))}." for why, labels in sorts.items() if labels]
    if top.ground.start.kind in ("table", "setup"):
        said.append("The rules' begin() will not run, so shuffle and deal here all that it would.")
    return said


def scenario_of(
    source: Source, arrangement: Arrangement, name: str, shuffles: bool
) -> tuple[bytes, list[str]]:
    """The file, and warnings. With `shuffles`, cards that nobody has seen lie in a new order in each game."""
    start = arrangement.start
    if start.kind == "table" and source.rules is not None:
        start = Start(kind="setup")
        if layout_of(ground_of(source, start).configuration) is None:
            raise SandboxError(
                "The rules do not read table.toml. Start over from their opening, and save that."
            )
    top = laid_out(ground_of(source, start), arrangement)
    table, configuration = top.table, top.ground.configuration
    with running(table, 0):
        for card in table.cards:
            if card._zone is not None and card._face in card._zone._foreign:
                zone = top.name(top.label(card._zone))
                raise SandboxError(f"The rules do not let a {type(card).__name__}, {card}, lie in {zone}.")
        table.begun = True
        table.game.on_arranged()
    data = saved_data(configuration, Halt(table, (), table), ())
    if shuffles and (decks := _decks(top)):
        data["saved"]["shuffle"] = decks
    if len(text := _text_of(data).encode()) > LARGEST:
        raise SandboxError(f"A scenario has at most {LARGEST >> 20} MiB, and this would be larger.")
    try:
        resumed = Configuration(configuration.rules, None, from_data(tomllib.loads(text.decode()), name))
    except FeltworkError as error:
        raise SandboxError(
            f"The rules cannot start a turn from here, so nothing is saved. {error}"
        ) from error
    return text, top.notes + _trial(resumed)


def _decks(top: Tabletop) -> list[str]:
    """By the labels that scenarios use."""
    configuration = top.ground.configuration
    things = Catalogue(configuration.bare, configuration.clone.constants).things
    unseen = {zone._serial for zone in top.every(Zone).values() if sum(not card._seen for card in zone) > 1}
    return [label for label, zone in things.items() if isinstance(zone, Zone) and zone._serial in unseen]


def _trial(configuration: Configuration) -> list[str]:
    """The rules never made this position, so they may not cope with it."""
    chance = random.Random(0)
    try:
        position = Position._opening(configuration, 0)
        for _ in range(_TRIAL_MOVES):
            if position.result is None:
                seat = position.next_to_play()[0]
                position = position.after(seat, chance.choice(position.legal_moves(seat)))
    except FeltworkError as error:
        return [f"The rules fail when they play on from here. {error}"]
    return []
