"""The first thing that tells a twin from the true turn, in words, with what to do about it."""

from __future__ import annotations

import json
from itertools import zip_longest
from typing import Any, NamedTuple

from feltwork.conformance.looks import LEAK_REMEDY
from feltwork.conformance.observing import Moment
from feltwork.conformance.sites import Site, assignment_to
from feltwork.conformance.twins import Twin

_IF_PUBLIC = (
    "If it is meant to be known, say so first with reveal(), peek() or hint(), so that bots learn it."
)
_LONGEST = 120
_WRAPPING = ("state", "fields", "entries")
_DEDUCED = ("could_be", "cannot_be", "holds")


class Difference(NamedTuple):
    subject: str
    text: str
    remedy: str
    site: Site | None


def difference(twin: Twin) -> Difference:
    """For a twin that `differs`."""
    true, other = twin.truth.moments[twin.agreed], twin.moments[-1]
    found = _in_asking(true, other, twin) or _in_log(true, other) or _in_prompt(true, other)
    return found or _on_table(true, other, twin)


def _first(sites: tuple[Site, ...]) -> Site | None:
    return sites[0] if sites else None


def _in_asking(true: Moment, other: Moment, twin: Twin) -> Difference | None:
    if true.asked == other.asked and not twin._ahead:
        return None
    # The extra question is the one that comes while the other game has gone further.
    extra, rest = (
        (true, other) if true.asked and (twin._ahead or not _is_later(true, other)) else (other, true)
    )
    names = [name for name in extra.asked if name not in rest.asked] or extra.asked
    text = f"{' and '.join(names)} {'is' if len(names) == 1 else 'are'} asked in one and not in the other"
    remedy = "Ask whether or not there is anything to choose, with choose_or_pass() or react()."
    return Difference("who is asked", text, f"{remedy} {_IF_PUBLIC}", _first(extra.sites))


def _is_later(one: Moment, other: Moment) -> bool:
    return bool(other.asked) and one.sites[::-1] > other.sites[::-1]


def _in_log(true: Moment, other: Moment) -> Difference | None:
    assert true.view is not None
    assert other.view is not None
    lines = [[line["text"] for line in view["log"]] for view in (true.view, other.view)]
    for one, another in zip_longest(*lines):
        if one != another:
            if another is not None and another in lines[0] and one not in lines[1]:
                another = None
            elif one is not None and one in lines[1] and another not in lines[0]:
                one = None
            site = true.notes.get(one or "") or other.notes.get(another or "")
            text = f"the log says {_shown(one)} in one and {_shown(another)} in the other"
            remedy = "Write it only for those who may know, with log(..., to=player)."
            return Difference("log", text, f"{remedy} {_IF_PUBLIC}", site)
    return None


def _in_prompt(true: Moment, other: Moment) -> Difference | None:
    assert true.view is not None
    assert other.view is not None
    for (words, moves), (other_words, other_moves) in zip(
        true.view["prompt"], other.view["prompt"], strict=False
    ):
        odd = [move for move in (*moves, *other_moves) if (move in moves) != (move in other_moves)]
        if words != other_words:
            text = f"the prompt is {_shown(words)} in one and {_shown(other_words)} in the other"
        elif odd:
            text = f"the move {_shown(odd[0])} is legal in one and not in the other"
        elif moves != other_moves:
            text = "the legal moves come in different orders"
        else:
            continue
        remedy = "Build a prompt and its options only from what the player knows."
        return Difference(
            "prompt" if words != other_words else "moves", text, f"{remedy} {_IF_PUBLIC}", _first(true.sites)
        )
    return None


def _on_table(true: Moment, other: Moment, twin: Twin) -> Difference:
    assert true.view is not None
    path, one, another = _parting(true.view, other.view)
    if path[0] == "look":
        where = ".".join(map(str, path[1:]))
        text = f"the look's {where} is {_shown(one)} in one and {_shown(another)} in the other"
        return Difference("look", text, LEAK_REMEDY, None)
    full = path
    if path[0] == "players":
        path = [true.view["players"][path[1]]["name"], *path[2:]]
    steps = [step for step in path if step not in _WRAPPING]
    name = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).removeprefix(".")
    text = f"the view's {name} is {_shown(one)} in one and {_shown(another)} in the other"
    if any(step in _DEDUCED for step in steps):
        for ours, theirs in zip(twin.truth.declarations, twin.declarations, strict=False):
            given = dict(theirs.outcomes)
            if any(given.get(face, outcome) != outcome for face, outcome in ours.outcomes):
                remedy = (
                    "This line's function gives different answers for the same card or value in the two. "
                    "It may look only at its argument and at what is public."
                )
                return Difference("hint", text, remedy, _first(ours.sites))
    if _is_in_zone(true.view, full):
        remedy = "Everyone can count a zone's cards, and see which are turned."
        return Difference("zone", text, f"{remedy} {_IF_PUBLIC}", None)
    field = next((step for step in reversed(steps) if isinstance(step, str)), "")
    remedy = (
        "Everyone sees a plain field, any card that it points at, and all that an appearance() returns. "
        "Keep hidden things in a zone or a Secret, and work out the rest where it is needed."
    )
    if full[0] == "players" and full[2] == "team":
        remedy = (
            "A team that is assigned is public. For a secret one, make `team` a property of your "
            "player class, which reads it from a card or a Secret."
        )
    site = assignment_to(field, twin.configuration.rules)
    return Difference(f"field {field}", text, f"{remedy} {_IF_PUBLIC}", site)


def _is_in_zone(node: Any, path: list[Any]) -> bool:
    """Whether a path in a view leads to how many cards a zone has or how they lie, and not to a field."""
    for place, step in enumerate(path):
        if isinstance(node, dict) and node.get("kind") == "zone" and "fields" not in path[place:]:
            return True
        node = node.get(step) if isinstance(node, dict) else node[step]
    return False


def _parting(one: Any, other: Any) -> tuple[list[Any], Any, Any]:
    """The path to the first parts of two views that differ, and those parts."""
    path: list[Any] = []
    while True:
        if isinstance(one, dict) and isinstance(other, dict):
            if one.get("kind") != other.get("kind") or one.get("name") != other.get("name"):
                return path, one, other
            if one.get("kind") in ("player", "reference"):
                return path, one, other
            absent = object()
            step: Any = next(key for key in (*one, *other) if one.get(key, absent) != other.get(key, absent))
            one, other = one.get(step), other.get(step)
        elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
            step = next(place for place in range(len(one)) if one[place] != other[place])
            one, other = one[step], other[step]
        else:
            return path, one, other
        path.append(step)


def _shown(value: Any) -> str:
    if value is None:
        return "nothing"
    text = json.dumps(_plain(value), ensure_ascii=False)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}..."


def _plain(node: Any) -> Any:
    if isinstance(node, list):
        return [_plain(part) for part in node]
    if isinstance(node, dict) and "kind" in node:
        return "an unseen card" if node["kind"] == "back" else node.get("name") or node
    return node
