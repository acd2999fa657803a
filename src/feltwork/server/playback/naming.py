"""Inside a dealer: what a record calls a served game, and which served game a record means."""

from __future__ import annotations

import contextlib
from pathlib import PurePosixPath

from feltwork.engine.loading import find_named, is_named, name_of
from feltwork.errors import FeltworkError, suggestion
from feltwork.model.game import Game
from feltwork.server.dealers.rulebooks import SERVED, rules_named
from feltwork.server.refusals import Refusal


def hosts_games() -> dict[str, type[Game]]:
    """Those that the host added, by their names on the site."""
    return {name: rules_named(name) for name in SERVED if not is_named(name)}


def name_in_records(game: str) -> str:
    """Where a record would give a path, it gives the game's name on the site."""
    with contextlib.suppress(FeltworkError):
        rules = rules_named(game)
        name = name_of(rules)
        return name if is_named(name.partition(":")[0]) else f"{game}:{rules.__name__}"
    return game


def served_name(asked: type[Game] | str) -> str:
    """A path is only ever compared with the served ones, and never opened."""
    if isinstance(asked, str) and asked in SERVED:
        return asked
    own, rules = hosts_games(), find_named(asked) if isinstance(asked, str) else asked
    text = str(asked) if rules is None else name_of(rules)
    place, _, kind = text.rpartition(":")
    if rules is not None:
        found = [text] if text in SERVED else [name for name in own if own[name] is rules]
    else:
        found = [name for name in own if own[name].__name__ == kind]
    if len(found) > 1:
        found = [name for name in found if name == place or _is_alike(own[name], place)] or found
    if len(found) > 1:
        raise Refusal("invalid", f"This site has several such games. Choose one of: {', '.join(found)}.")
    if not found:
        shown = (kind if rules is None else rules.__name__)[:100]
        raise Refusal(
            "missing",
            f"This site has no game {shown!r}.{suggestion(shown, SERVED)} A record never runs a file: "
            "if the rules are yours, start the site with `feltwork serve PATH`.",
        )
    return found[0]


def _is_alike(rules: type[Game], place: str) -> bool:
    """Whether the rules' file has this name, in a folder of this name."""
    ours, theirs = (
        PurePosixPath(path.replace("\\", "/")).parts[-2:]
        for path in (name_of(rules).rpartition(":")[0], place)
    )
    return ours == theirs
