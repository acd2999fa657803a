"""The cards that stay on the table: things, goals and house rules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from feltwork import Card, Hand, Pile, Player, after, before, instead, modifies

if TYPE_CHECKING:
    from . import HouseRules


class HouseCard(Card):
    def take_effect(self, game: HouseRules, lodger: Lodger) -> None:
        """What happens when it is played and not vetoed. Unless that moves it, it is then discarded."""


class Thing(HouseCard):
    def take_effect(self, game: HouseRules, lodger: Lodger) -> None:
        game.collect(lodger, self)


class Lodger(Player):
    hand: Hand[HouseCard]
    room: Pile[Thing]


class Goal(HouseCard):
    """Says who wins, until the next goal is played."""

    def take_effect(self, game: HouseRules, lodger: Lodger) -> None:
        game.set_goal(self)


class Wish(Goal):
    needs: tuple[str, ...]

    @modifies("meets_goal")
    def has_them_all(self, met: bool, lodger: Lodger) -> bool:
        return all(any(thing.name == need for thing in lodger.room) for need in self.needs)


class Hoard(Goal):
    things: int

    @modifies("meets_goal")
    def has_enough(self, met: bool, lodger: Lodger) -> bool:
        return len(lodger.room) >= self.things


class HouseRule(HouseCard):
    """Holds for everyone, until it is repealed or another of its kind is played."""

    def take_effect(self, game: HouseRules, lodger: Lodger) -> None:
        game.discards.take_all([old for old in game.house if type(old) is type(self)])
        game.house.add(self)


class ExtraDraws(HouseRule):
    draws: int

    @modifies("draw_limit")
    def draw_more(self, limit: int) -> int:
        return limit + self.draws


class ExtraPlays(HouseRule):
    plays: int

    @modifies("play_limit")
    def play_more(self, limit: int) -> int:
        return limit + self.plays


class HandLimit(HouseRule):
    limit: int

    @modifies("hand_limit")
    def hold_fewer(self, limit: int) -> int:
        return min(limit, self.limit)


class Allowance(HouseRule):
    draws: int

    @before("start_turn")
    def fill_an_empty_hand(self, game: HouseRules, lodger: Lodger) -> None:
        if not lodger.hand:
            game.draw_several(lodger, self.draws)


class Reward(HouseRule):
    draws: int

    @after("collect")
    def reward(self, game: HouseRules, lodger: Lodger, thing: Thing) -> None:
        game.draw_several(lodger, self.draws)


class Presents(HouseRule):
    @instead("collect")
    def give_it_away(self, game: HouseRules, lodger: Lodger, thing: Thing) -> bool:
        return game.collect(game.lodgers.after(lodger), thing)
