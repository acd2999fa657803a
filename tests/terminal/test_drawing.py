"""Any game's view can be drawn."""

import io

from rich.console import Console

import feltwork
from feltwork import Card, Game, Grid, Pile, Player
from feltwork.terminal.drawing import draw_log, draw_table


def drawn(view, width=80):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    console.print(draw_table(view, console), *draw_log(view["log"]))
    return [line.rstrip() for line in console.file.getvalue().splitlines()]


def test_a_board_is_drawn_from_the_top_with_its_points_named():
    view = feltwork.start("tic-tac-toe").position.after(0, "a3").after(1, "c1").view(None)
    assert drawn(view, width=20)[:4] == ["3 X · ·", "2 · · ·", "1 · · O", "  a b c"]


def test_an_authors_text_is_neither_markup_nor_an_escape():
    class Noisy(Game):
        def setup(self):
            self.me = Player("[red]Me\x1b[2J", colour="no such colour")
            self.pile = Pile([Card("[/bold]\x07")])
            self.heights = Grid(2, 1, 100)

        def turn(self):
            self.log("\x1b]0;title")
            self.confirm(self.me)

    text = "\n".join(drawn(feltwork.start(Noisy).view(0)))
    assert "[red]Me\\x1b[2J" in text
    assert "[/bold]\\x07" in text
    assert "1 100 100" in text
    assert "\x1b" not in text


def test_what_a_seat_knows_of_hidden_things_is_drawn():
    class Hinted(Game):
        def setup(self):
            self.me = Player("Me", die=feltwork.Secret(range(1, 5)))
            self.row, self.stock = feltwork.Deck(map(Card, "AB")), feltwork.Deck(map(Card, "CCD"))
            self.spot = feltwork.Secret(["left", "right", "up"])
            self.rules.push(feltwork.Rule("Curfew", lasting=True))

        def turn(self):
            self.row.shuffle()
            self.stock.shuffle()
            self.hint(self.row.top, lambda card: card.name)
            self.me.die.value, self.spot.value = 3, "up"
            self.hint(self.spot, lambda way: way == "left")
            self.confirm(self.me)

    lines = drawn(feltwork.start(Hinted, seed=1).view(0))
    assert {
        "    die: [3]",
        "spot: [right or up]",
        "stock: 3 face down (2 C, D)",
        "rules in force: Curfew",
    } <= {*lines}
    assert sorted(line[7:] for line in lines if line.startswith("    #")) == ["? (A)", "? (B)"]
