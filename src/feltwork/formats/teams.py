"""A game between teams as one between their seats, since other programs' formats know no teams."""

from __future__ import annotations

from inspect import isfunction

from feltwork.engine.configuration import Configuration
from feltwork.engine.match import Match
from feltwork.model.game import Game


def without_teams(configuration: Configuration) -> Configuration:
    """That of the wrapped game, if its wrapper adds teams and nothing else. Otherwise, the same one."""
    if configuration.template.teams is None or not configuration.rules._parts:
        return configuration
    wrapper, inner = configuration.rules._parts
    own = [vars(base) for base in wrapper.__mro__ if base not in Game.__mro__]
    if any(isfunction(members[name]) and name != "team_sizes" for members in own for name in members):
        return configuration
    options = {name: value for name, value in configuration.options.items() if name in inner._options}
    return Configuration(inner, options)


def by_seats(match: Match) -> Match:
    """The same moves in the configuration that `without_teams` gives."""
    configuration = without_teams(match._configuration)
    if configuration is match._configuration:
        return match
    plain = Match(configuration, match.seed)
    for member, text in match.moves:
        plain.play_move(match._configuration.template.seat_of(member), text)
    return plain
