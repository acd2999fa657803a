"""Playing a transcript's moves, and saying which one fails."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from feltwork.engine.arranging import ScenarioError
from feltwork.engine.configuration import Configuration
from feltwork.engine.faults import RuleFault
from feltwork.engine.loading import LoadingError, builtin_names, find_named, is_named, name_of
from feltwork.engine.match import Match
from feltwork.engine.prompts import IllegalMove
from feltwork.engine.wrapping import chosen_rules, wrapped
from feltwork.errors import FeltworkError, suggestion
from feltwork.formats.transcripts import RecordError, Transcript
from feltwork.model.game import Game
from feltwork.model.options import OptionError

if TYPE_CHECKING:
    from feltwork.engine.scenarios.document import Scenario

_NAMING = "name them with feltwork replay FILE --game PATH, or feltwork play PATH --resume FILE"


def rules_for(asked: type[Game] | str, given: type[Game] | None, name: str) -> type[Game]:
    """The rules that a file asks for, or those that the user gave if they are a variant of them."""
    rules = find_named(asked) if isinstance(asked, str) else asked
    if rules is None:
        if given is not None and name_of(given) not in builtin_names():
            return given
        raise not_built_in(str(asked), name)
    if given is None or issubclass(rules, given):
        return rules
    if issubclass(given, rules):
        return given
    raise RecordError(f"{name} is of the game {name_of(rules)!r}, not {name_of(given)!r}.")


def not_built_in(game: str, name: str) -> RecordError:
    return RecordError(
        f"{name} is of the game {game[:200]!r}, which is not built in."
        f"{suggestion(game[:100], builtin_names())} "
        f"A record never runs a file by itself: if you trust the rules, {_NAMING}."
    )


def rules_in_record(rules: type[Game], game: str, options: Mapping[str, Any], name: str) -> type[Game]:
    """The class that plays a record of `game`. If that is a wrapper, rules from a file are what it wraps."""
    try:
        wrapper = None if rules.wraps or is_named(name_of(rules)) else find_named(game)
        if wrapper is not None and wrapper.wraps and not issubclass(rules, wrapper):
            return wrapped(wrapper, rules)
        is_given = rules._parts and not is_named(name_of(rules._parts[1]))
        return rules if is_given else chosen_rules(rules, {}, options, _NAMING)
    except (LoadingError, OptionError) as error:
        raise RecordError(f"{name}: {error}") from error


def replayed(
    rules: type[Game], transcript: Transcript, name: str, seed: int = 0, scenario: Scenario | None = None
) -> Match:
    rules, options = rules_in_record(rules, "", transcript.options, name), dict(transcript.options)
    if rules.wraps:
        # The class has settled it, and neither the record nor its scenario may name a file instead.
        options[rules.wraps] = rules._options[rules.wraps].default
    try:
        match = Match(Configuration(rules, options, scenario), seed)
    except (RuleFault, ScenarioError):
        raise
    except FeltworkError as error:
        raise RecordError(f"{name}: {error}") from error
    for text, seat, label in transcript.moves:
        try:
            match.play_move(next(iter(match.next_to_play()), 0) if seat is None else seat, text)
        except IllegalMove as error:
            raise RecordError(f"{name}, {label}: {error}") from error
    return match
