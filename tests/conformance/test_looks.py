"""The check draws the table too: a look that raises or tells a secret is a fault."""

import pytest

from feltwork.conformance import examine
from feltwork.games import KuhnPoker, PhantomGo, TicTacToe

pytestmark = pytest.mark.usefixtures("uncompiled")


def faults(game, **options):
    return "\n".join(finding.text for finding in examine(game, options, games=8).faults)


def test_a_look_that_raises_at_the_end_is_reported():
    class Clumsy(TicTacToe):
        def dress(self, look):
            look.board(self.board, blocks=3 // (not self.has_ended()))

    assert "ZeroDivisionError" in faults(Clumsy)


def test_a_look_that_follows_a_hidden_card_is_a_leak():
    class Telling(KuhnPoker):
        def dress(self, look):
            look.piece("tell", "text", text=" ".join(str(card) for card in self.deck))

    assert "the look's pieces.tell.text" in faults(Telling)


def test_a_mark_that_is_wrongly_called_known_is_a_leak():
    class Telling(PhantomGo):
        def dress(self, look):
            look.mark(self.board, [at for at in self.board.points if self.board[at]], "star", known=True)

    assert "drawn differently" in faults(Telling, size=3)
