"""A table as one person may know it. With `jobs.picture`, this is all that the site tells of a game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, get_args

from feltwork.server.bots.hints import may_hint
from feltwork.server.dealers.jobs import Picture, encoded
from feltwork.server.people.identity import User
from feltwork.server.refusals import Refusal
from feltwork.server.tables.offers import objection
from feltwork.server.tables.seating import may_abort
from feltwork.server.tables.state import OfferKind, Table

Eyes = int | Literal["own", "none"]
"""Whose view is asked for: a seat's, that of whichever of one's own seats is to move, or a spectator's."""

_OFFERS = get_args(OfferKind)


def seat_shown(table: Table, user: User | None, eyes: Eyes, last: int | None = None) -> int | None:
    """Whose view to give; None is a spectator's. One's own stays the `last` until another is up."""
    user_id = user.id if user else None
    if eyes == "none":
        return None
    if eyes != "own":
        table.check_seat(eyes)
        if not table.may_see(user_id, eyes):
            raise Refusal("forbidden", f"Until the game is over, only its player sees seat {eyes}'s view.")
        return eyes
    own = [seat for seat in table.seats_of(user_id) if table.may_see(user_id, seat)]
    return min(own, key=lambda seat: (seat not in table.standing.to_play, seat != last), default=None)


def summary(table: Table, user: User | None, names: Mapping[int, str]) -> dict[str, Any]:
    return for_everyone(table, names) | _personal(table, user)


def for_everyone(table: Table, names: Mapping[int, str]) -> dict[str, Any]:
    """The part of a summary that is the same whoever asks."""
    standing = table.standing
    return {
        "id": table.id,
        "game": table.setup.game,
        "options": table.setup.options,
        "status": table.status,
        "private": table.private,
        "rated": table.rated,
        "owner": None if table.owner is None else names.get(table.owner),
        "created_at": table.created_at,
        "finished_at": table.finished_at,
        "seats": [
            {
                "name": name,
                "user": None if seat.user is None else names.get(seat.user, "(removed)"),
                "bot": seat.bot,
            }
            for name, seat in zip(table.setup.seat_names, table.seats, strict=True)
        ],
        "hides_things": table.setup.hides_things,
        "round": standing.round,
        "to_play": standing.to_play if table.status == "playing" else [],
        "departed": standing.departed,
        "result": standing.result and standing.result.model_dump(),
        "clocks": table.clocks and table.clocks.as_data(),
        "offer": table.offer and table.offer._asdict(),
        "problem": table.problem,
        "facts": table.facts,
        "seed": table.setup.seed if table.is_finished else None,
    }


def _personal(table: Table, user: User | None) -> dict[str, Any]:
    own = table.seats_of(user.id if user else None)
    return {
        "yours": own,
        "may_offer": {kind: [seat for seat in own if not objection(table, kind, seat)] for kind in _OFFERS},
        "may_abort": user is not None and may_abort(table, user),
        "may_hint": may_hint(table, user.id if user else None),
        "rematch": table.rematch if own or not table.private else None,
    }


def heading(table: Table, user: User | None, common: dict[str, Any], seat: int | None) -> dict[str, Any]:
    """`common` is what `for_everyone` gave."""
    position = table.position_for(seat) if seat is not None and table.status == "playing" else None
    return {"type": "table", "table": common | _personal(table, user), "seat": seat, "position": position}


def with_picture(head: Mapping[str, Any], picture: Picture | None) -> bytes:
    """JSON: the head's keys, then `view` and `look`. The dealer's bytes are not read again."""
    if picture is None:
        return encoded({**head, "view": None, "look": None})
    view = b'%b,"log":%b}' % (picture.view[:-1], encoded(picture.log))
    return b'%b,"view":%b,"look":%b}' % (encoded(head)[:-1], view, picture.look)
