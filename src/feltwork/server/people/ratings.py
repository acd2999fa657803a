"""Each person's rating in each game, by OpenSkill's Plackett-Luce model."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from openskill.models import PlackettLuce
from sqlalchemy import Connection, Row, func, insert, select, update

from feltwork.server.dealers.lines import Standing
from feltwork.server.storage.schema import rating_changes, ratings, upsert, users
from feltwork.server.tables.state import Table

START = 1500
SETTLED = 10
"""A rating from fewer games is provisional."""

# A team's skill is the sum of its members', so skill starts at 0: a larger team is not taken to be better.
# Beta makes 400 points between settled players about ten to one. Tau lets old ratings go on moving.
_MODEL = PlackettLuce(mu=0.0, sigma=250.0, beta=105.0, tau=6.0)
_WON, _LOST, _LEFT = range(3)
_TRAIL = 60


def placings(standing: Standing, sides: Sequence[int]) -> list[tuple[int, list[int]]]:
    """Each team's rank and seats, or nothing if the result says nothing of who is better.

    The rules name only the winners, so the others share a place, above those who resigned or ran out of time.
    """
    result = standing.result
    if result is None or result.stalled or len(set(sides)) < 2:
        return []
    if not result.tied and len(result.winners) in (0, len(sides)):
        return []
    teams: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for seat, side in enumerate(sides):
        rank = _WON if seat in result.winners else _LEFT if seat in standing.departed else _LOST
        teams[rank, side].append(seat)
    return [(rank, seats) for (rank, _), seats in sorted(teams.items())]


def rate(connection: Connection, before: Table | None, table: Table) -> None:
    """A consequence of every change, which acts on the one that ends a rated game."""
    if not (table.rated and table.status == "over" and before is not None and before.status == "playing"):
        return
    if not (placed := placings(table.standing, table.setup.sides or range(len(table.seats)))):
        return
    game, holders = table.setup.game, {seat.user or 0: number for number, seat in enumerate(table.seats)}
    # Each row is locked as it is read, and all processes lock in one order.
    old = {holders[user]: _claimed(connection, user, game) for user in sorted(holders)}
    teams = [[_MODEL.rating(old[seat].mu, old[seat].sigma) for seat in seats] for _, seats in placed]
    for (_, seats), team in zip(placed, _MODEL.rate(teams, [rank for rank, _ in placed]), strict=True):
        for seat, new in zip(seats, team, strict=True):
            row = old[seat]
            own = update(ratings).where(ratings.c.user_id == row.user_id, ratings.c.game == game)
            connection.execute(own.values(mu=new.mu, sigma=new.sigma))
            change = {"table_id": table.id, "seat": seat, "user_id": row.user_id, "game": game}
            change |= {"games": row.games, "old_mu": row.mu, "mu": new.mu}
            connection.execute(insert(rating_changes), change)


def ratings_of(connection: Connection, user: int) -> list[dict[str, Any]]:
    """In each game, the most played first, with the way there over the last games."""
    changes = rating_changes.c
    trails: defaultdict[str, list[int]] = defaultdict(list)
    same = (ratings.c.user_id == changes.user_id) & (ratings.c.game == changes.game)
    recent = select(rating_changes).join(ratings, same).where(changes.games > ratings.c.games - _TRAIL)
    for row in connection.execute(recent.where(changes.user_id == user).order_by(changes.games)):
        trails[row.game] += [_points(row.mu)] if trails[row.game] else [_points(row.old_mu), _points(row.mu)]
    own = select(ratings).where(ratings.c.user_id == user).order_by(ratings.c.games.desc(), ratings.c.game)
    return [{"game": row.game, **_shown(row), "trail": trails[row.game]} for row in connection.execute(own)]


def leaders(connection: Connection, game: str, limit: int) -> list[dict[str, Any]]:
    """The best first, and provisional ratings after all others."""
    query = select(ratings, users.c.name).join(users, users.c.id == ratings.c.user_id)
    query = query.where(ratings.c.game == game).order_by(ratings.c.games < SETTLED, ratings.c.mu.desc())
    return [{"name": row.name, **_shown(row)} for row in connection.execute(query.limit(limit))]


def rated_games(connection: Connection) -> list[dict[str, Any]]:
    """Those in which anyone has a rating, the most popular first."""
    query = select(ratings.c.game, func.count().label("people")).group_by(ratings.c.game)
    return [row._asdict() for row in connection.execute(query.order_by(func.count().desc(), ratings.c.game))]


def changes_at(connection: Connection, tables: Sequence[str]) -> dict[str, list[dict[str, Any]]]:
    """For each of these tables that was rated, what it did to each seat's rating."""
    found: dict[str, list[dict[str, Any]]] = {}
    query = (
        select(rating_changes).where(rating_changes.c.table_id.in_(tables)).order_by(rating_changes.c.seat)
    )
    for row in connection.execute(query):
        change = _points(row.mu) - _points(row.old_mu)
        found.setdefault(row.table_id, []).append({"seat": row.seat, **_shown(row), "change": change})
    return found


def _claimed(connection: Connection, user: int, game: str) -> Row[Any]:
    """A rating, locked, with this game counted."""
    first = upsert(connection, ratings).values(user_id=user, game=game, mu=0.0, sigma=_MODEL.sigma, games=1)
    counted = first.on_conflict_do_update(
        index_elements=["user_id", "game"], set_={"games": ratings.c.games + 1}
    )
    return connection.execute(counted.returning(ratings)).one()


def _points(mu: float) -> int:
    return round(START + mu)


def _shown(row: Row[Any]) -> dict[str, Any]:
    return {"rating": _points(row.mu), "games": row.games, "provisional": row.games < SETTLED}
