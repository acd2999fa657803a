"""The cards that do more than their numbers say. `amount` and `target` are columns of the sheet."""

from __future__ import annotations

from typing import TYPE_CHECKING

from feltwork import Rule, after
from feltwork.games.kingdom.cards import Action, Attack, Holding, Land, Ruler, is_action, is_treasure

if TYPE_CHECKING:
    from feltwork.games.kingdom.rules import Kingdom

# Gaining and trashing


class Midden(Action):
    amount: int

    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        for card in game.choose_several(ruler, ruler.hand, "Trash a card, or pass", most=self.amount):
            game.trash(ruler, card)


class Joiner(Action):
    amount: int

    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        game.gain_one_of(ruler, game.on_sale(self.amount), ruler.discards)


class Smelter(Action):
    amount: int
    target: str

    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        prompt = f"Trash a {self.target} for {self.amount} coins, or pass"
        if card := game.choose_or_pass(
            ruler, ruler.hand, prompt, legal=lambda card: card.name == self.target
        ):
            game.trash(ruler, card)
            game.coins += self.amount


class Thatcher(Action):
    amount: int

    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        if card := game.choose_if_able(ruler, ruler.hand, "Trash a card to gain another"):
            game.trash(ruler, card)
            game.gain_one_of(ruler, game.on_sale(card.cost + self.amount), ruler.discards)


class Assayer(Action):
    amount: int

    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        prompt = "Trash a treasure to gain another, or pass"
        if card := game.choose_or_pass(ruler, ruler.hand, prompt, legal=is_treasure):
            game.trash(ruler, card)
            treasures = [pile for pile in game.on_sale(card.cost + self.amount) if is_treasure(pile.top)]
            game.gain_one_of(ruler, treasures, ruler.hand)


class Clockmaker(Action):
    amount: int

    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        game.gain_one_of(ruler, game.on_sale(self.amount), ruler.hand)
        if card := game.choose_if_able(ruler, ruler.hand, "Return a card to your deck"):
            ruler.deck.add(card)


# Drawing and discarding


class Winnower(Action):
    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        unwanted = game.choose_several(ruler, ruler.hand, "Discard a card to draw another, or pass")
        game.discard(ruler, unwanted)
        game.draw_cards(ruler, len(unwanted), ruler.hand)


class Gleaner(Action):
    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        if card := game.choose_or_pass(ruler, ruler.discards, "Retrieve a discard for your deck, or pass"):
            ruler.deck.add(card)
            game.reveal(ruler.discards.peek())


class Tinker(Action):
    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        game.force_discards(ruler, game.empty_piles())


class MootHall(Action):
    amount: int

    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        for rival in game.rulers.others(ruler):
            game.draw_cards(rival, self.amount, rival.hand)


class Lamplighter(Action):
    amount: int

    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        game.draw_cards(ruler, self.amount, ruler.aside)
        for card in game.choose_several(ruler, ruler.aside, "Trash a card from your deck, or pass"):
            game.trash(ruler, card)
        game.discard(ruler, game.choose_several(ruler, ruler.aside, "Discard a card from your deck, or pass"))
        while len(ruler.aside) > 1:
            ruler.deck.add(game.choose(ruler, ruler.aside, "Return a card to your deck, under the rest"))
        ruler.deck.take_all(ruler.aside)


class Scriptorium(Action):
    amount: int

    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        while len(ruler.hand) < self.amount and game.draw(ruler, ruler.hand):
            # Asking only about actions would tell the rivals what was drawn.
            if card := game.choose_or_pass(
                ruler, [ruler.hand.top], "Skip an action, or pass", legal=is_action
            ):
                ruler.aside.add(card)
                game.reveal(card)
        game.discard(ruler, ruler.aside)


# Playing other cards


class Footman(Action):
    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        if game.draw(ruler, ruler.aside):
            card = ruler.aside.top
            game.reveal(card)
            if game.choose_or_pass(ruler, ruler.aside, "Play it, or pass to discard it", legal=is_action):
                game.play(ruler, card)
            else:
                game.discard(ruler, [card])


class Encore(Action):
    amount: int

    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        prompt = f"Play an action {self.amount} times, or pass"
        if card := game.choose_or_pass(ruler, ruler.hand, prompt, legal=is_action):
            for _ in range(self.amount):
                game.play(ruler, card)


class Premium(Rule["Kingdom"]):
    """The next time that a certain card is played, it pays more."""

    on: str
    coins: int

    @after("play", when=lambda self, ruler, card: card.name == self.on)
    def pay(self, ruler: Ruler, card: Holding) -> None:
        self.game.coins += self.coins


class Chandler(Action):
    amount: int
    target: str

    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        game.rules.push(Premium(on=self.target, coins=self.amount), until=game.clean_up)


# Attacks


class PressGang(Attack):
    amount: int

    def strike(self, game: Kingdom, victim: Ruler) -> None:
        game.force_discards(victim, max(0, len(victim.hand) - self.amount))


class Doomsayer(Attack):
    target: str

    def strike(self, game: Kingdom, victim: Ruler) -> None:
        game.gain(victim, game.supply[self.target], victim.discards)


class Reeve(Attack):
    target: str

    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        game.gain(ruler, game.supply[self.target], ruler.deck)

    def strike(self, game: Kingdom, victim: Ruler) -> None:
        prompt = "Return a land to your deck"
        if land := game.choose_if_able(
            victim, victim.hand, prompt, legal=lambda card: isinstance(card, Land)
        ):
            victim.deck.add(land)
            game.reveal(land)
        else:
            game.reveal(victim.hand)


class Rustler(Attack):
    amount: int
    target: str
    spares: str

    def effect(self, game: Kingdom, ruler: Ruler) -> None:
        game.gain(ruler, game.supply[self.target], ruler.discards)

    def strike(self, game: Kingdom, victim: Ruler) -> None:
        game.draw_cards(victim, self.amount, victim.aside)
        game.reveal(victim.aside)
        loot = [card for card in victim.aside if is_treasure(card) and card.name != self.spares]
        if card := game.choose_if_able(victim, loot, "Trash one of these treasures"):
            game.trash(victim, card)
        game.discard(victim, victim.aside)


# Lands


class Hedgerow(Land):
    amount: int

    def worth(self, cards_owned: int) -> int:
        return self.points * (cards_owned // self.amount)
