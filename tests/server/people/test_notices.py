"""What people are told, on whichever server process they are."""


def kinds(person, unread=False):
    found = person.get("/api/notices")["notices"]
    return [notice["kind"] for notice in found if not (unread and notice.get("read"))]


def pushed(socket, kind):
    return socket.next("notice", lambda notice: notice["kind"] == kind)


def test_a_game_from_the_first_seat_to_the_rematch(site):
    one, two = site.guest(), site.guest()
    first, second = one.socket(), two.socket()
    table = site.table("tic-tac-toe", one, two)
    path = f"/api/tables/{table}"
    assert pushed(first, "seat_taken")["by"] == two.name
    turn = {"kind": "your_move", "table": table, "game": "tic-tac-toe", "seats": [0], "round": 0}
    assert pushed(first, "your_move") == {"type": "notice", **turn}
    assert (one.get("/api/notices")["notices"][0], kinds(two)) == (turn, [])
    one.move(table, "a1")
    assert pushed(first, "waiting")["table"] == pushed(second, "your_move")["table"] == table
    one.post(f"{path}/offers", kind="undo", seat=0)
    assert (pushed(second, "undo_offer")["by"], kinds(two)) == (one.name, ["your_move", "undo_offer"])
    two.post(f"{path}/answers", kind="undo", seat=0, accept=True)
    assert pushed(first, "your_move") == {"type": "notice", **turn}
    assert (pushed(second, "changed"), kinds(two)) == ({"type": "notice", "kind": "changed"}, [])
    two.post(f"{path}/moves", seat=1, move="resign")
    ended = pushed(first, "game_over")
    one.post(f"{path}/offers", kind="rematch", seat=0)
    again = two.post(f"{path}/offers", kind="rematch", seat=1)["rematch"]
    assert pushed(first, "rematch")["table"] == pushed(second, "your_move")["table"] == again
    one.post("/api/notices/read", through=ended["id"])
    assert (kinds(one), kinds(one, unread=True)) == (["rematch", "game_over", "seat_taken"], ["rematch"])
    assert kinds(two, unread=True) == ["your_move", "game_over"]


def test_a_simultaneous_round_is_announced_to_all(lone_site):
    one, two = lone_site.guest(), lone_site.guest()
    sockets = [one.socket(), two.socket()]
    table = lone_site.table("parallel-go", one, two, options={"players": 2, "size": 5})
    one.move(table, "aa")
    assert kinds(one) == ["seat_taken"]
    two.move(table, "cc")
    for socket in sockets:
        assert [pushed(socket, "new_round")["round"] for _ in range(2)] == [0, 1]


def test_a_failed_secret_try_sends_the_opponent_nothing(lone_site):
    one, two = lone_site.guest(), lone_site.guest()
    table, socket = lone_site.table("phantom-go", one, two, options={"size": 5}), one.socket()
    one.move(table, "cc")
    pushed(socket, "waiting")
    heard, listed = len(socket.heard), one.get("/api/notices")
    two.move(table, "cc")
    assert (two.see(table)["table"]["to_play"], one.get("/api/notices")) == ([1], listed)
    two.move(table, "aa")
    pushed(socket, "your_move")
    assert len(socket.heard) == heard + 1


def test_sitting_down_over_and_over_leaves_one_notice(lone_site):
    one, two = lone_site.guest(), lone_site.guest()
    table = lone_site.table("tic-tac-toe", one, "open")
    for _ in range(3):
        two.post(f"/api/tables/{table}/seats/1")
        two.delete(f"/api/tables/{table}/seats/1")
    assert kinds(one) == ["your_move", "seat_taken"]
