"""Looking back at a game's rounds."""

import gc
import json

import pytest

import feltwork
from feltwork.engine.position import Position
from feltwork.server.playback.reels import Reel, laid_open


def look(visitor, table, number, seat="own"):
    return visitor.get(f"/api/tables/{table}/rounds/{number}?seat={seat}")


def stones(seen):
    return sum(map(bool, seen["view"]["state"]["board"]["cells"]))


def test_each_round_is_as_it_was_while_the_game_goes_on_and_after_an_undo(lone_site):
    one = lone_site.guest()
    table, views = lone_site.table("tic-tac-toe", one, one), []
    for move in ["a1", "b1", "a2", "b2"]:
        views.append(one.see(table, 0)["view"])
        one.move(table, move)
        assert [look(one, table, number, 0)["view"] for number in range(len(views))] == views
    one.post(f"/api/tables/{table}/offers", kind="undo", seat=1)
    one.move(table, "c3")
    assert look(one, table, 4, 0)["view"] == look(one, table, "last", 0)["view"] == one.see(table, 0)["view"]
    for number in (5, -1):
        assert one.refused("GET", f"/api/tables/{table}/rounds/{number}")[0] == "missing"


def test_a_phantom_game_keeps_its_secrets_until_it_is_over_and_then_shows_any_view(lone_site):
    black, white, stranger = lone_site.guest(), lone_site.guest(), lone_site.stranger()
    clean, tried = (lone_site.table("phantom-go", black, white, options={"size": 5}) for _ in range(2))
    for table, moves in ((clean, ["bb"]), (tried, ["cc", "bb"])):
        black.move(table, "cc")
        for move in moves:
            white.move(table, move)
    for visitor in (black, stranger):
        for number in (0, 1, 2, "last"):
            assert look(visitor, clean, number) == look(visitor, tried, number)
        for seat in (1, "all"):
            assert visitor.refused("GET", f"/api/tables/{tried}/rounds/1?seat={seat}")[0] == "forbidden"
    black.move(tried, "resign")
    assert [stones(look(stranger, tried, 1, seat)) for seat in (0, 1, "none", "all")] == [1, 0, 0, 1]
    assert "That fails" in json.dumps(look(stranger, tried, 2, "all")["view"]["log"])


@pytest.mark.parametrize("game", ["kuhn-poker", "liars-dice", "fireworks"])
def test_the_view_of_everything_hides_nothing_and_changes_nothing(game):
    position = feltwork.start(game, seed=1).position
    before, everything = position.view(None), json.dumps(laid_open(position).view(None))
    assert '"kind": "back"' not in everything
    assert everything.count('"value"') >= everything.count('"kind": "secret", "owner"')
    assert position.view(None) == before != json.loads(everything)


def test_a_long_game_keeps_few_positions_and_no_step_replays_many_moves(monkeypatch):
    def alive():
        gc.collect()
        return sum(type(each) is Position for each in gc.get_objects())

    before, reel = alive(), Reel(feltwork.start("pig", seed=1, goal=10_000).position, "")
    for _ in range(300):
        seat = reel.last.next_to_play()[0]
        reel.add((seat, reel.last.legal_moves(seat)[0]), "")
    made, after = [], Position.after
    monkeypatch.setattr(Position, "after", lambda *arguments: made.append(1) or after(*arguments))
    for number in [*range(300, 250, -1), 0, 151, 7]:
        made.clear()
        assert reel.at_round(number).round == number
        assert len(made) < 8
    assert alive() - before < 60
