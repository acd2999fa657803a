"""The cards that act once and are discarded, and the rules that they leave on the stack."""

from __future__ import annotations

from typing import TYPE_CHECKING

from feltwork import Rule, before, instead, modifies

from .cards import Goal, HouseCard, Lodger, Thing

if TYPE_CHECKING:
    from . import HouseRules


class Playing(Rule["HouseRules"]):
    """A card that waits on the stack while others may veto it."""

    lodger: Lodger
    card: HouseCard

    def effect(self) -> None:
        self.card.take_effect(self.game, self.lodger)


class Vetoing(Playing):
    """It lies above its target, so it fires first, unless a later veto has removed it."""

    target: Playing

    def effect(self) -> None:
        self.game.log(f"{self.target.lodger}'s {self.target.card} is vetoed")
        self.rules.remove(self.target)


class Veto(HouseCard):
    pass


class Windfall(HouseCard):
    draws: int

    def take_effect(self, game: HouseRules, lodger: Lodger) -> None:
        game.draw_several(lodger, self.draws)


class Borrow(HouseCard):
    def take_effect(self, game: HouseRules, lodger: Lodger) -> None:
        things = [thing for rival in game.lodgers.others(lodger) for thing in rival.room]
        if things:
            game.collect(lodger, game.choose(lodger, things, "Take a thing"))


class Swap(HouseCard):
    def take_effect(self, game: HouseRules, lodger: Lodger) -> None:
        rival = game.choose(lodger, game.lodgers.others(lodger), "Swap hands with whom?")
        lodger.hand, rival.hand = rival.hand, lodger.hand


class Repeal(HouseCard):
    def take_effect(self, game: HouseRules, lodger: Lodger) -> None:
        if game.house:
            game.discards.add(game.choose(lodger, game.house, "Repeal a house rule"))


class Skip(HouseCard):
    def take_effect(self, game: HouseRules, lodger: Lodger) -> None:
        game.log(f"{game.lodgers.next} will miss a turn")
        game.lodgers.skip()


class Reverse(HouseCard):
    def take_effect(self, game: HouseRules, lodger: Lodger) -> None:
        game.lodgers.reverse()


class Hurry(HouseCard):
    plays: int

    def take_effect(self, game: HouseRules, lodger: Lodger) -> None:
        game.rules.push(Hurrying(self.name, plays=self.plays), until=game.end_turn)


class Hurrying(Rule["HouseRules"]):
    plays: int

    @modifies("play_limit")
    def play_more(self, limit: int) -> int:
        return limit + self.plays


class Claim(HouseCard):
    def take_effect(self, game: HouseRules, lodger: Lodger) -> None:
        game.rules.push(Claiming(self.name, claimant=lodger))


class Claiming(Rule["HouseRules"]):
    """It is not lasting, so it leaves the stack when it first applies."""

    claimant: Lodger

    @instead("collect", when=lambda self, lodger, thing: lodger is not self.claimant)
    def take_it(self, lodger: Lodger, thing: Thing) -> bool:
        return self.game.collect(self.claimant, thing)


class Freeze(HouseCard):
    def take_effect(self, game: HouseRules, lodger: Lodger) -> None:
        game.rules.push(Frozen(self.name, until_turn_of=lodger))


class Holiday(HouseCard):
    def take_effect(self, game: HouseRules, lodger: Lodger) -> None:
        for card in game.house:
            game.rules.suspend(card)
            card.tap()
        game.rules.remove(OnHoliday)
        game.rules.push(OnHoliday(self.name, until_turn_of=lodger))


class ForOneRound(Rule["HouseRules"]):
    """A rule that stays until a player's next turn."""

    lasting = True
    until_turn_of: Lodger

    @before("start_turn", when=lambda self, lodger: lodger is self.until_turn_of)
    def expire(self, lodger: Lodger) -> None:
        self.rules.remove(self)


class Frozen(ForOneRound):
    @before("set_goal")
    def keep_the_goal(self, goal: Goal) -> None:
        self.game.log(f"{self} keeps the goal as it is")
        self.rules.cancel()


class OnHoliday(ForOneRound):
    def expire(self, lodger: Lodger) -> None:
        super().expire(lodger)
        for card in self.game.house:
            self.rules.resume(card)
            card.untap()
