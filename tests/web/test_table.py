"""The table in a browser: every game draws and takes moves, by every kind of input."""

import random
from pathlib import Path

import pytest
from gestures import press
from harness import DESKTOP, PHONE, Harness

import feltwork
from feltwork import Game, Player, TurnOrder
from feltwork.engine.loading import builtin_names

PROMOTING = "6k1/P7/8/8/8/8/8/4K2R w K - 0 1"


@pytest.fixture(scope="module")
def tables(browser):
    both = [Harness(browser, reduced_motion="reduce", **screen) for screen in (DESKTOP, PHONE)]
    yield both
    for table in both:
        table.close()


def _watched(table):
    table.page.evaluate("globalThis.clear()")
    yield table
    errors, table.errors[:] = table.errors[:], []
    assert errors == []


@pytest.fixture
def desktop(tables):
    yield from _watched(tables[0])


@pytest.fixture
def phone(tables):
    yield from _watched(tables[1])


def point(name):
    return f'[data-target="state.board@{name}"]'


def drag(page, start, end):
    page.hover(start)
    page.mouse.down()
    box = page.locator(end).bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    page.mouse.up()


def play_at_random(table, match, count):
    luck = random.Random(1)
    for _ in range(count):
        for seat in match.next_to_play()[:1]:
            table.play(match, seat, luck.choice(match.legal_moves(seat)))


@pytest.mark.parametrize("name", builtin_names())
def test_every_game_draws_and_takes_moves(name, small, request):
    table = request.getfixturevalue("phone" if builtin_names().index(name) % 2 else "desktop")
    match = feltwork.start(name, seed=1, **small(name))
    play_at_random(table, match, 2)
    table.show(match, None, aside=True)
    assert table.page.locator(".table-thumbnail").count() == 1


@pytest.mark.parametrize("shape", ["cube:3", "torus:4", "holes:5", "circular:3", "sunflower:1 + grid:3"])
def test_boards_of_any_pattern_take_moves(desktop, shape):
    match = feltwork.start("go", shape=shape)
    desktop.play(match, 0, match.legal_moves(0)[-1])


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_a_piece_from_the_tray_is_turned_and_placed(screen, request):
    request.getfixturevalue(screen).play(feltwork.start("blokus"), 0, "a20,a19,b19,c19")


def test_a_piece_that_does_not_fit_says_so_and_is_not_played(desktop):
    desktop.show(feltwork.start("blokus"), 0)
    press(desktop.page, '[data-target="tray.0.I2"]')
    desktop.page.click(point("j10"))
    assert desktop.page.get_attribute(".cue-placing", "data-fits") == "false"
    desktop.page.keyboard.press("r")
    press(desktop.page, point("a20"))
    assert desktop.sent() == ["a20,a19"]


def test_chess_promotes_by_a_button_and_castles_by_dragging_to_the_rook(desktop):
    desktop.play(feltwork.start("chess", fen=PROMOTING), 0, "a8=N")
    desktop.show(feltwork.start("chess", fen=PROMOTING), 0, flipped=True)
    drag(desktop.page, point("e1"), point("h1"))
    assert desktop.sent() == ["O-O"]


def test_a_card_is_played_by_dragging_it_onto_the_table(desktop):
    desktop.show(feltwork.start("goofspiel", seed=1), 0)
    drag(desktop.page, ".tabletop-near [data-state=legal] >> nth=-1", ".tabletop-common")
    assert len(desktop.sent()) == 1


def test_arrow_keys_and_enter_make_a_move(desktop):
    desktop.show(feltwork.start("tic-tac-toe"), 0)
    desktop.page.focus(".board svg")
    for key in ("ArrowUp", "ArrowUp", "ArrowLeft", "Enter"):
        desktop.page.keyboard.press(key)
    assert desktop.sent() == ["a3"]


def test_a_disc_is_dropped_from_anywhere_in_its_column_once_confirmed(desktop):
    desktop.show(feltwork.start("connect-four"), 0, confirm=True)
    desktop.page.click(point("c6"))
    assert desktop.sent() == []
    press(desktop.page, "[data-action=confirm]")
    assert desktop.sent() == ["c"]


def test_a_staged_move_is_shown_and_can_be_replaced(phone):
    match = feltwork.start("parallel-go", size=5)
    match.play_move(0, "aa")
    phone.show(match, 0, hint="cc")
    assert [phone.page.get_attribute(point(at), "data-state") for at in ("aa", "cc")] == ["chosen", "hinted"]
    phone.play(match, 0, "bb")


def test_a_refusal_is_shown_and_a_read_only_table_offers_nothing(desktop):
    desktop.show(feltwork.start("tic-tac-toe"), 0, refusal="Too late.")
    press(desktop.page, point("a1"))
    assert desktop.page.inner_text("[role=alert]") == "Too late."
    desktop.show(feltwork.start("go", size=3), 0, readOnly=True)
    assert desktop.page.locator("[data-state=legal]").count() == 0


def test_a_crowded_board_zooms_and_still_takes_taps(phone):
    phone.show(feltwork.start("go"), 0)
    before = phone.page.locator(point("jj")).bounding_box()["width"]
    press(phone.page, '[aria-label="Zoom in"]')
    assert phone.page.locator(point("jj")).bounding_box()["width"] > 1.5 * before
    press(phone.page, point("kk"))
    assert phone.sent() == ["kk"]


def test_many_moves_are_searched_or_picked_word_by_word(phone):
    class Auction(Game):
        def setup(self):
            self.order = TurnOrder([Player("<b>Bidder</b>")])

        def turn(self):
            self.choose(self.order[0], range(500))
            self.choose(self.order[0], [(good, price) for good in ("tea", "silk") for price in range(9)])

    match = feltwork.start(Auction)
    phone.play(match, 0, "432")
    phone.play(match, 0, "silk,7", confirm=True)
    assert "<b>Bidder</b>" in phone.page.inner_text(".tabletop")


def test_a_failure_is_not_shown_once_the_table_is_heard_from_again(desktop):
    match = feltwork.start("tic-tac-toe")
    desktop.show(match, 0, refusal="The site cannot be reached.")
    press(desktop.page, point("a1"))
    desktop.page.wait_for_selector(".tabletop-problem")
    desktop.show(match, 0)
    assert desktop.page.locator(".tabletop-problem").count() == 0


def test_seats_with_one_sitter_are_awaited_by_their_own_names(desktop):
    desktop.show(feltwork.start("tic-tac-toe"), None, names=["Bot level 1"] * 2)
    assert desktop.page.inner_text(".tabletop-prompt") == "Waiting for X"


def test_passes_that_are_forced_can_be_left_to_the_table(phone):
    class Windows(Game):
        def setup(self):
            self.order = TurnOrder([Player()])

        def turn(self):
            for options in ([], ["answer"], []):
                self.choose_or_pass(self.order[0], options)

    match, page = feltwork.start(Windows), phone.page
    phone.show(match, 0)
    page.check(".tabletop-passes input")
    page.wait_for_function("() => sent.length")
    match.play_move(0, *phone.sent())
    phone.show(match, 0)
    assert page.locator(".tabletop-passes").count() == 0
    match.play_move(0, "pass")
    phone.show(match, 0)
    assert page.is_checked(".tabletop-passes input")
    page.uncheck(".tabletop-passes input")


FENLAND = Path(__file__).parents[2] / "examples" / "fenland"


@pytest.mark.parametrize("screen", ["desktop", "phone"])
def test_a_map_takes_clicks_on_corners_and_edges_and_stays_in_sight_beside_cards(screen, request):
    table, match = request.getfixturevalue(screen), feltwork.start(FENLAND, seed=1)
    table.play(match, 0, "v12")
    table.play(match, 0, "v12-v17")
    table.show(match, 1)
    page = table.page
    assert page.locator(".board").count() == 1
    assert page.locator('.board [data-piece="state.causeways@v12-v17"] .piece-building').count() == 1
    fills = page.eval_on_selector_all(
        ".board .piece-tile", "tiles => tiles.map((tile) => tile.getAttribute('fill'))"
    )
    assert (len(fills), len(set(fills))) == (18, 5)
    while match.position.inspect(lambda game: game.turns_taken < 4):
        (seat,) = match.next_to_play()
        match.play_move(seat, match.legal_moves(seat)[0])
    table.show(match, match.next_to_play()[0])
    prompt = page.locator(".tabletop-controls").bounding_box()
    for part in (".board .board-ground", ".tabletop-far .player-area", ".tabletop-near .zone.hand"):
        box = page.locator(part).first.bounding_box()
        assert box["y"] >= 0
        assert box["y"] + box["height"] <= prompt["y"] + prompt["height"] * (screen == "desktop")
