"""What Squall's cards do. Each class is a value of the Ability column in cards.csv."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from feltwork import (
    Card,
    Deck,
    Hand,
    Pile,
    Player,
    Rule,
    Tableau,
    Zone,
    after,
    instead,
    modifies,
    query,
)


class Caller(Player):
    life: int
    deck: Deck[Weather]
    hand: Hand[Weather]
    winds: Pile[Weather]
    creatures: Tableau[Creature]
    discards: Pile[Weather]


class Weather(Card):
    cost: int
    amount: int = 0
    caller: Caller

    def can_be_cast(self) -> bool:
        return True

    def targets(self) -> Sequence[Target]:
        return []

    def act(self, target: Any) -> None:
        """What happens when the spell, or the creature's trigger, resolves. It gets one of its targets."""

    def appearance(self) -> dict[str, Any]:
        return {"cost": self.cost}


class Effect(Rule[Any]):
    """A card or a trigger that waits on the stack."""

    card: Weather
    target: Target | None = None
    triggered: bool = False

    def effect(self) -> None:
        game, card, target = self.game, self.card, self.target
        if target is not None and target not in (*game.creatures, *game.callers, *game.stack):
            game.log(f"{self} fizzles")
        elif isinstance(card, Creature) and not self.triggered:
            game.arrive(card)
        else:
            game.log(f"{self} resolves")
            card.act(target)
        if isinstance(card, Spell):
            card.caller.discards.add(card)

    @property
    def title(self) -> str:
        return f"{self.card.caller}'s {self.card}{' trigger' if self.triggered else ''}"

    def __str__(self) -> str:
        target = self.target.title if isinstance(self.target, Effect) else self.target
        return f"{self.title} at {target}" if target else self.title

    def appearance(self) -> str:
        return str(self)


Target = Weather | Caller | Effect


# Creatures


class Creature(Weather):
    power: int
    toughness: int
    damage: int = 0
    fresh: bool = False
    """Whether it arrived this turn, and so cannot attack."""

    @query
    def attack(self) -> int:
        return self.power

    @query
    def health(self) -> int:
        return self.toughness

    def can_block(self, attacker: Creature) -> bool:
        return not self.tapped and (self.has_tag("flying") or not attacker.has_tag("flying"))

    def leave_for(self, zone: Zone[Weather]) -> None:
        self.damage, self.fresh = 0, False
        for charm in list(self.game.rules):
            if isinstance(charm, Charm) and charm.target is self:
                self.game.rules.remove(charm)
        if self.has_tag("token"):
            self.caller.creatures.remove(self)
        else:
            zone.add(self)

    def appearance(self) -> dict[str, Any]:
        if self not in self.caller.creatures:
            return {"cost": self.cost, "might": f"{self.power}/{self.toughness}"}
        return {"might": f"{self.attack()}/{self.health() - self.damage}", "fresh": self.fresh}


class Herald(Creature):
    @after("arrive", when=lambda self, creature: creature is self)
    def announce(self, creature: Creature) -> None:
        self.game.trigger(self)


class Scout(Herald):
    def act(self, target: None) -> None:
        self.game.draw(self.caller, self.amount)


class Flock(Herald):
    def act(self, target: None) -> None:
        for _ in range(self.amount):
            gull = Creature(
                "Gull", cost=0, power=1, toughness=1, caller=self.caller, tags=["flying", "token"]
            )
            self.game.arrive(gull)


class Stinger(Creature):
    def act(self, target: Target) -> None:
        self.game.damage(self, target, self.amount)


class PartingShot(Stinger):
    @after("die", when=lambda self, creature: creature is self)
    def discharge(self, creature: Creature) -> None:
        game = self.game
        game.trigger(self, game.choose(self.caller, [*game.creatures, *game.callers], f"Aim {self}"))


class Scavenger(Stinger):
    @after("die", when=lambda self, creature: creature is not self)
    def plunder(self, creature: Creature) -> None:
        self.game.trigger(self, self.game.rival(self.caller))


class Captain(Creature):
    def leads(self, value: int, creature: Creature) -> bool:
        return creature is not self and creature.caller is self.caller

    @modifies(Creature.attack, when=leads)
    @modifies(Creature.health, when=leads)
    def inspire(self, value: int, creature: Creature) -> int:
        return value + self.amount


class Decoy(Creature):
    @instead("damage", when=lambda self, source, target, amount: target is self.caller)
    def attract(self, source: Weather, target: Target, amount: int) -> None:
        self.game.damage(source, self, amount)


class Bulwark(Creature):
    @instead("damage", when=lambda self, source, target, amount: target is self.caller)
    def soften(self, source: Weather, target: Target, amount: int) -> None:
        self.game.damage(source, target, amount - self.amount)


class Amplifier(Creature):
    @instead(
        "damage", when=lambda self, source, *_: isinstance(source, Spell) and source.caller is self.caller
    )
    def double(self, source: Weather, target: Target, amount: int) -> None:
        self.game.damage(source, target, 2 * amount)


class Undying(Creature):
    @instead("die", when=lambda self, creature: creature is self)
    def ebb(self, creature: Creature) -> None:
        self.leave_for(self.caller.hand)


class Devourer(Creature):
    @instead("die", when=lambda self, creature: creature.caller is not self.caller)
    def devour(self, creature: Creature) -> None:
        creature.leave_for(self.game.banished)


# Spells


class Spell(Weather):
    def can_be_cast(self) -> bool:
        return bool(self.targets())

    def targets(self) -> Sequence[Target]:
        return list(self.game.creatures)


class Strike(Spell):
    def targets(self) -> Sequence[Target]:
        return [*self.game.creatures, *self.game.callers]

    def act(self, target: Target) -> None:
        self.game.damage(self, target, self.amount)


class Sweep(Spell):
    def can_be_cast(self) -> bool:
        return True

    def targets(self) -> Sequence[Target]:
        return []

    def act(self, target: None) -> None:
        for creature in self.game.creatures:
            self.game.damage(self, creature, self.amount)


class Counter(Spell):
    def targets(self) -> Sequence[Target]:
        return list(self.game.stack)

    def act(self, target: Effect) -> None:
        self.game.rules.remove(target)
        if not target.triggered:
            target.card.caller.discards.add(target.card)


class Charm(Rule[Any]):
    """It lasts until the turn ends, or its target leaves."""

    lasting = True
    target: Target
    amount: int


class Boosted(Charm):
    @modifies(Creature.attack)
    @modifies(Creature.health)
    def swell(self, value: int, creature: Creature) -> int:
        return value + self.amount if creature is self.target else value


class Boost(Spell):
    def act(self, target: Creature) -> None:
        self.game.rules.push(Boosted(target=target, amount=self.amount), until=self.game.turn)


class Shielded(Charm):
    @instead("damage", when=lambda self, source, target, amount: target is self.target)
    def absorb(self, source: Weather, target: Target, amount: int) -> None:
        prevented = min(amount, self.amount)
        self.amount -= prevented
        self.game.damage(source, target, amount - prevented)


class Shield(Strike):
    def act(self, target: Target) -> None:
        self.game.rules.push(Shielded(target=target, amount=self.amount), until=self.game.turn)


class Bounce(Spell):
    def act(self, target: Creature) -> None:
        target.leave_for(target.caller.hand)


class Destroy(Spell):
    def act(self, target: Creature) -> None:
        self.game.die(target)


ABILITIES = {
    "plain": Creature,
    "scout": Scout,
    "flock": Flock,
    "parting shot": PartingShot,
    "scavenger": Scavenger,
    "captain": Captain,
    "decoy": Decoy,
    "bulwark": Bulwark,
    "amplifier": Amplifier,
    "undying": Undying,
    "devourer": Devourer,
    "strike": Strike,
    "sweep": Sweep,
    "counter": Counter,
    "boost": Boost,
    "shield": Shield,
    "bounce": Bounce,
    "destroy": Destroy,
}
