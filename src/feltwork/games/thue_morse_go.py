"""Thue-Morse Go."""

from feltwork import Look, Node
from feltwork.games.go import Go, Side


class ThueMorseGo(Go):
    """Go with turns in the order Black, White, White, Black, White, Black, Black, White, and so on."""

    ko = "none"
    slot: int = 0

    def owner_of_slot(self) -> Side:
        return self.order[self.slot.bit_count() % len(self.order)]

    def hand_on(self, player: Side, point: Node | None) -> None:
        self.slot += 1
        while point is None and self.owner_of_slot() is player:
            self.slot += 1
        self.order.current = self.owner_of_slot()

    def dress(self, look: Look) -> None:
        super().dress(look)
        look.hide("slot")
