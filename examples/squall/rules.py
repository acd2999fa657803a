"""Squall, a duel of weather-callers. Its cards are in cards.csv, and what they do is in cards.py."""

from __future__ import annotations

from feltwork import Game, Look, Pile, TurnOrder, option, read_cards, rule

from .cards import ABILITIES, Caller, Creature, Effect, Spell, Target, Weather

OPENING_HAND = 5
FULL_HAND = 7


class Squall(Game):
    """Call up creatures and storms, answer your rival's, and bring their life to 0."""

    life: int = option(15, minimum=1, maximum=100, help="What each caller starts with.")

    callers: TurnOrder[Caller]
    casting: Pile[Weather]
    banished: Pile[Weather]

    def setup(self) -> None:
        self.callers = TurnOrder(Caller(name, life=self.life) for name in ("North", "South"))
        for caller in self.callers:
            for card in read_cards("cards.csv", ABILITIES, by="Ability"):
                card.caller = caller
                caller.deck.add(card)

    def begin(self) -> None:
        for caller in self.callers:
            caller.deck.shuffle()
            caller.hand.take_all(caller.deck.draw(OPENING_HAND))

    def turn(self) -> None:
        caller = self.callers.current
        for card in [*caller.winds, *caller.creatures]:
            card.untap()
        for creature in caller.creatures:
            creature.fresh = False
        self.draw(caller)
        if wind := self.choose_or_pass(caller, caller.hand, "Lay a card face down as a wind"):
            caller.winds.add(wind, face_down=True)
        self.exchange(main=True)
        self.combat(caller, self.rival(caller))
        self.end_turn(caller)
        self.callers.advance()

    def rival(self, caller: Caller) -> Caller:
        return self.callers.after(caller)

    @property
    def creatures(self) -> list[Creature]:
        return [creature for caller in self.callers for creature in caller.creatures]

    def draw(self, caller: Caller, count: int = 1) -> None:
        if len(caller.deck) < count:
            self.win(self.rival(caller), "the rival's deck ran out")
        caller.hand.take_all(caller.deck.draw(count))

    def end_turn(self, caller: Caller) -> None:
        while len(caller.hand) > FULL_HAND:
            caller.discards.add(self.choose(caller, caller.hand, f"Discard down to {FULL_HAND}"))
        for creature in self.creatures:
            creature.damage = 0

    # The stack

    @property
    def stack(self) -> list[Effect]:
        return [entry for entry in self.rules if isinstance(entry, Effect)]

    def exchange(self, main: bool = False) -> None:
        """Pass priority to and fro. Two passes resolve the top of the stack, or move on if it is empty."""
        active = self.callers.current
        caller, passes = active, 0
        while passes < 2 or self.stack:
            if passes == 2:
                self.rules.resolve(once=True)
                self.settle()
                caller, passes = active, 0
            elif self.cast(caller, at_leisure=main and caller is active and not self.stack):
                passes = 0
            else:
                caller, passes = self.rival(caller), passes + 1

    def cast(self, caller: Caller, at_leisure: bool) -> bool:
        winds = [wind for wind in caller.winds if not wind.tapped]
        playable = [
            card
            for card in caller.hand
            if card.cost <= len(winds) and (at_leisure or isinstance(card, Spell)) and card.can_be_cast()
        ]
        prompt = f"Answer {self.stack[-1]}, or pass" if self.stack else "Cast a card, or pass"
        card = self.choose_or_pass(caller, playable, prompt)
        if card is None:
            return False
        for wind in winds[: card.cost]:
            wind.tap()
        self.casting.add(card)
        target = self.choose_if_able(caller, card.targets(), f"Aim {card}")
        self.put_on_stack(Effect(card=card, target=target))
        return True

    def trigger(self, creature: Creature, target: Target | None = None) -> None:
        self.put_on_stack(Effect(card=creature, target=target, triggered=True))

    def put_on_stack(self, effect: Effect) -> None:
        self.rules.push(effect)
        self.log(f"On the stack: {effect}")

    # What cards can answer or replace

    @rule
    def arrive(self, creature: Creature) -> None:
        creature.damage, creature.fresh = 0, not creature.has_tag("swift")
        creature.caller.creatures.add(creature)

    def victim(self, source: Weather, target: Caller | Creature, amount: int) -> Caller:
        return target if isinstance(target, Caller) else target.caller

    @rule(when=lambda self, source, target, amount: amount > 0, ordered_by=victim)
    def damage(self, source: Weather, target: Caller | Creature, amount: int) -> None:
        self.log(f"{source} deals {amount} to {target}")
        if isinstance(target, Caller):
            target.life -= amount
        else:
            target.damage += amount

    @rule(ordered_by=lambda self, creature: creature.caller)
    def die(self, creature: Creature) -> None:
        self.log(f"{creature} dies")
        creature.leave_for(creature.caller.discards)

    def settle(self) -> None:
        """Deal with whoever has taken too much. One death can bring on another, as a Bosun's does."""
        standing = [caller for caller in self.callers if caller.life > 0]
        if not standing:
            self.tie("both sank")
        if len(standing) == 1:
            self.win(standing[0], "the rival sank")
        while doomed := next((c for c in self.creatures if c.damage >= c.health()), None):
            self.die(doomed)

    # Combat

    def combat(self, caller: Caller, rival: Caller) -> None:
        ready = [creature for creature in caller.creatures if not creature.fresh and creature.attack() > 0]
        attackers = self.choose_several(caller, ready, "Choose attackers") if ready else []
        if not attackers:
            return
        for attacker in attackers:
            attacker.tap()
            self.log(f"{attacker} attacks")
        blocks: dict[Creature, Creature] = {}
        for attacker in attackers:
            able = [c for c in rival.creatures if c.can_block(attacker) and c not in blocks.values()]
            if able and (blocker := self.choose_or_pass(rival, able, f"Block {attacker}, or pass")):
                blocks[attacker] = blocker
                self.log(f"{blocker} blocks {attacker}")
        self.exchange()
        blows: list[tuple[Creature, Caller | Creature, int]] = []
        for attacker in attackers:
            blocker = blocks.get(attacker)
            if attacker not in caller.creatures:
                continue
            if blocker is None:
                blows.append((attacker, rival, attacker.attack()))
            elif blocker in rival.creatures:
                blows += [(attacker, blocker, attacker.attack()), (blocker, attacker, blocker.attack())]
        for blow in blows:
            self.damage(*blow)
        self.settle()
        if self.stack:
            self.exchange()

    def evaluate(self, seat: int) -> float:
        caller = self.callers[seat]
        return caller.life - self.rival(caller).life

    def dress(self, look: Look) -> None:
        look.hide("score")
        look.cards(stack=["banished"], omit=["ability"])
