"""The steps of a starting rules file's turn, made from whatever is on the table."""

from __future__ import annotations

from dataclasses import dataclass, field

from feltwork.formats.tables.outlining import Outline, Slot
from feltwork.formats.tables.things import DieThing

_PRIZES = ("points", "victory_points", "vp", "score", "value", "worth", "reward", "power", "strength")
_HURDLES = ("difficulty", "target", "cost", "level")


@dataclass
class Steps:
    """Lines of source. None holds any of the user's text but names that were made into identifiers."""

    outline: Outline
    options: list[str] = field(default_factory=list)
    beginning: list[str] = field(default_factory=list)
    methods: dict[str, list[str]] = field(default_factory=dict)
    """The body of each step, which takes the player."""

    def __post_init__(self) -> None:
        usable = [slot for slot in self.outline.slots if slot.is_always_there]
        self._die = next((slot for slot in usable if slot.thing.kind in ("die", "coin")), None)
        self._play_cards()
        if self._die:
            self._roll(self._die)
        if board := next((slot for slot in usable if slot.thing.kind == "board"), None):
            self._place(board)
        if not self.methods:
            self._add(
                "take_points",
                '"""There is nothing on the table to play with yet."""',
                'player.score += self.choose(player, (1, 2, 3), "Take some points")',
            )

    def _add(self, name: str, *lines: str) -> None:
        self.methods[self.outline.fresh(name)] = list(lines)

    def _play_cards(self) -> None:
        outline = self.outline
        filled = [slot for slot in outline.zones("deck", "pile", "tableau", "hand") if slot.has_cards]
        if not filled:
            return
        deck, kind = filled[0], filled[0].card_class
        hands = [slot for slot in outline.zones("hand") if slot.of_player and slot.card_class == kind]
        hand = deck if any(slot is deck for slot in hands) else next(iter(hands), None)
        hand = hand or outline.add_zone("hand", "hand", kind, of_player=True)
        # Scoring a card tells what it is, so it goes where all can see it.
        piles = [
            slot
            for slot in outline.zones("tableau", "pile")
            if slot is not deck
            and slot.card_class == kind
            and all(getattr(zone, "audience", "") == "everyone" for zone in slot.things.values())
        ]
        pile = next(iter(piles), None) or outline.add_zone("discards", "pile", kind, of_player=False)
        self._begin([slot for slot in filled if slot is deck or slot.thing.kind == "deck"], deck, hand)
        if hand is not deck:
            self._add("draw_card", f"if {deck}:", f"    {hand}.add({deck}.draw())")
        self._add(
            "play_card",
            f"if not {hand}:",
            '    self.end_by_score("the cards ran out")',
            "# What `choose` is offered is what is legal.",
            f'card = self.choose(player, {hand}, "Play a card")',
            f"{pile}.add(card)",
            *self._scoring(kind),
        )

    def _begin(self, shuffled: list[Slot], deck: Slot, hand: Slot) -> None:
        self.beginning = [f"{slot}.shuffle()" for slot in shuffled if not slot.of_player]
        each = [f"{slot}.shuffle()" for slot in shuffled if slot.of_player and slot is not hand]
        if hand is not deck:
            size = self.outline.fresh("hand_size")
            self.options.append(f'{size}: int = option(3, minimum=0, help="Cards dealt to each player.")')
            if deck.of_player:
                each += [f"count = min(self.{size}, len({deck}))", f"{hand}.take_all({deck}.draw(count))"]
            else:
                self.beginning += [
                    f"count = min(self.{size}, len({deck}) // len(self.order))",
                    f"{deck}.deal([{hand} for player in self.order], count)",
                ]
        if each:
            self.beginning += ["for player in self.order:", *(f"    {line}" for line in each)]

    def _scoring(self, kind: str) -> list[str]:
        numbers = [each.name for each in self.outline.card_classes.get(kind, ()) if each.kind is int]
        hurdle = next((name for name in _HURDLES if name in numbers), None)
        likely = [name for name in _PRIZES if name in numbers] + [name for name in numbers if name != hurdle]
        prize = next(iter(likely), hurdle)
        line = f"player.score += card.{prize}" if prize else "player.score += 1"
        if hurdle and self._die and _has_numbers(self._die):
            die, self._die = self._die, None
            return [f"if {die}.roll() >= card.{hurdle}:", f"    {line}"]
        return [line]

    def _roll(self, die: Slot) -> None:
        verb = "toss" if die.thing.kind == "coin" else "roll"
        scoring = [f"if {die}.value == {die}.sides[0]:", "    player.score += 1"]
        self._add(
            f"{verb}_{die.thing.kind}",
            f"{die}.{verb}()",
            f'if self.confirm(player, "{verb.capitalize()} again?"):',
            f"    {die}.{verb}()",
            *([f"player.score += {die}.value"] if _has_numbers(die) else scoring),
        )

    def _place(self, board: Slot) -> None:
        self._add(
            "place_piece",
            '"""A piece scores the length of the longest line that it is in."""',
            f"board = {board}",
            "free = [point for point in board.points if board[point] is None]",
            "if not free:",
            '    self.end_by_score("the board is full")',
            'point = self.choose(player, free, "Place a piece")',
            "board[point] = player",
            "player.score += board.longest_line(point)",
        )


def _has_numbers(die: Slot) -> bool:
    return isinstance(die.thing, DieThing) and isinstance(die.thing.labels[0], int)
