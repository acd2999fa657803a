"""Playing Go by a list of moves, and reading the board as a diagram."""

import pytest

import feltwork


@pytest.fixture
def play():
    """Starts a game, and makes moves for whoever is to play. `rows` sets stones up first."""

    def played(game, moves="", rows=None, to_play=0, **options):
        if rows is not None:
            rows = rows.split()
            stones = {
                mark: tuple(
                    chr(97 + x) + chr(97 + y)
                    for y, row in enumerate(rows)
                    for x, cell in enumerate(row)
                    if cell == mark
                )
                for mark in "XO"
            }
            edit = {"black": stones["X"], "white": stones["O"], "to_play": to_play}
            options = {"shape": f"grid:{len(rows[0])}x{len(rows)}", "edits": [edit], **options}
        match = feltwork.start(game, seed=1, **options)
        for move in moves.split():
            match.play_move(match.next_to_play()[0], move)
        return match

    return played


@pytest.fixture
def seen():
    """The board in a seat's view, as rows with a space between."""

    def rows(match, seat=None):
        board = match.view(seat)["state"]["board"]
        marks = [
            {"": ".", "black": "X", "white": "O", "neutral": "#"}.get(cell, "+") for cell in board["cells"]
        ]
        columns = board["shape"]["columns"]
        return " ".join("".join(marks[start : start + columns]) for start in range(0, len(marks), columns))

    return rows
