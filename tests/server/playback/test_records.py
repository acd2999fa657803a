"""Records, out of a site and into it."""

import json
import re
from pathlib import Path

import pytest

import feltwork
from feltwork.formats.records import open_record, to_record
from feltwork.server.dealers.lines import Setup, opening_digest

AWKWARD = Path(__file__).parents[1] / "games" / "awkward.py"
TWO_GAMES = "(;GM[1]SZ[5];B[aa])(;GM[1]SZ[5]PB[Björn]PW[<b>]RE[B+R];B[cc](;W[bb])(;W[dd];B[ee]))"


def played(site, game, moves, seats=2, **options):
    player = site.guest()
    table = site.table(game, *[player] * seats, options=options)
    for move in moves:
        player.move(table, *([move] if isinstance(move, str) else move))
    return player, table


def exported(visitor, table, kind="json"):
    response = visitor.request("GET", f"/api/tables/{table}/record?format={kind}")
    assert response.is_success, response.text
    return response


def saved(response, folder):
    name = re.fullmatch(r'attachment; filename="([\w-]+\.\w+)"', response.headers["content-disposition"])[1]
    (folder / name).write_bytes(response.content)
    return folder / name


def send(visitor, data, **query):
    data = json.dumps(data) if isinstance(data, dict) else data
    headers = {"X-CSRF-Token": visitor.get("/api/me").get("csrf") or ""}
    return visitor.http.post("/api/records", content=data, params=query, headers=headers).json()


@pytest.mark.parametrize(
    ("game", "options", "kind", "moves"),
    [
        ("go", {"size": 5}, "sgf", ["cc", "bb"]),
        ("chess", {}, "pgn", ["e4", "e5"]),
        ("blokus", {"edition": "duo"}, "blksgf", ["e10", "j5"]),
    ],
)
def test_a_game_goes_out_with_names_and_date_and_comes_back(lone_site, tmp_path, game, options, kind, moves):
    player, table = played(lone_site, game, moves, **options)
    assert player.get(f"/api/tables/{table}/formats")["formats"] == ["json", kind]
    for each in ("json", kind):
        response = exported(lone_site.stranger(), table, each)
        assert response.text.count(player.name) == 2
        assert re.search(r"20\d\d[-.]\d\d[-.]\d\d", response.text)
        assert [move.text for move in open_record(saved(response, tmp_path)).match.moves] == moves
        assert (
            player.see(send(player, response.content)["id"], 0)["view"]["log"]
            == player.see(table)["view"]["log"]
        )
    assert player.refused("GET", f"/api/tables/{table}/record?format=pdf")[0] == "invalid"


def test_names_stay_text_in_other_programs_formats(lone_site, tmp_path):
    player, names = lone_site.guest(), ['"]\\ [Event', "];B[aa]"]
    for game, kind in (("go", "sgf"), ("chess", "pgn")):
        table = send(player, to_record(feltwork.start(game)) | {"recorded": {"players": names}})["id"]
        match, transcript = open_record(saved(exported(player, table, kind), tmp_path))
        assert (match.moves, transcript.facts["players"]) == ([], names)


@pytest.mark.parametrize(
    ("game", "moves", "kind", "reason"),
    [
        ("phantom-go", ["cc"], "sgf", "hidden"),
        ("kuhn-poker", [], "json", "hidden"),
        ("pig", ["roll"], "json", "seed"),
    ],
)
def test_a_game_with_secrets_has_a_record_only_once_it_is_over(
    lone_site, tmp_path, game, moves, kind, reason
):
    player, table = played(lone_site, game, moves)
    cause, message = player.refused("GET", f"/api/tables/{table}/record?format={kind}")
    assert cause == "forbidden"
    assert reason in message
    player.move(table, "resign")
    assert exported(player, table, kind).content
    assert open_record(saved(exported(player, table), tmp_path)).match.result.reason == "resignation"


def test_a_record_in_mid_game_has_no_seed_and_no_staged_or_replaced_move(lone_site):
    moves = [("aa", 0), ("bb", 0), ("cc", 1), ("dd", 1)]
    player, table = played(lone_site, "parallel-go", moves, size=5)
    record = exported(player, table).json()
    assert record["seed"] == "0"
    assert record["moves"] == [{"seat": 0, "move": "bb"}, {"seat": 1, "move": "cc"}]


def test_a_hosts_own_game_names_no_path_and_is_found_by_its_class(lone_site, tmp_path):
    player, table = played(lone_site, "awkward", ["walk", "win"])
    response = exported(player, table)
    assert "/" not in response.text
    assert open_record(saved(response, tmp_path), AWKWARD).match.result.winners == [1]
    for name in (response.json()["game"], "my_game/rules.py:Awkward"):
        assert send(player, response.json() | {"game": name})["game"] == "awkward"


def test_a_game_that_no_longer_replays_still_gives_its_record(lone_site):
    player, table = played(lone_site, "tic-tac-toe", ["a1", "resign"])
    copy = table[::-1]
    (row,) = lone_site.sql("SELECT setup, state FROM tables WHERE id = :id", id=table)
    setup, state = json.loads(row[0]) | {"rules_version": 0}, json.loads(row[1]) | {"id": copy}
    state["progress"] |= {"start": opening_digest(Setup(**setup))}
    lone_site.sql(
        "INSERT INTO tables (id, version, setup, state, game, status, private, created_at) "
        "SELECT :copy, version, :setup, :state, game, status, :private, 0 FROM tables WHERE id = :id",
        id=table,
        copy=copy,
        setup=json.dumps(setup),
        state=json.dumps(state),
        private=True,
    )
    lone_site.sql(
        "INSERT INTO moves SELECT :copy, number, seat, text, made_at FROM moves WHERE table_id = :id",
        id=table,
        copy=copy,
    )
    assert player.refused("GET", f"/api/tables/{copy}/rounds/0")[0] == "unplayable"
    record = exported(player, copy).json()
    assert (record["rules_version"], [move["move"] for move in record["moves"]]) == (0, ["a1", "resign"])


def test_an_import_is_a_private_table_that_only_its_owner_deletes(lone_site):
    owner, other = lone_site.guest(), lone_site.guest()
    table = send(owner, TWO_GAMES.encode("cp1252"), number=2, variation=2)
    assert (table["status"], table["private"], table["round"]) == ("imported", True, 3)
    assert table["facts"]["players"] == ["Björn", "<b>"]
    assert (table["facts"]["games"], table["facts"]["variations"]) == (2, 2)
    assert send(owner, TWO_GAMES, number=2, variation=2)["id"] == table["id"]
    assert other.get("/api/tables?status=imported")["tables"] == []
    assert other.refused("DELETE", f"/api/tables/{table['id']}")[0] == "forbidden"
    owner.delete(f"/api/tables/{table['id']}")
    assert owner.refused("GET", f"/api/tables/{table['id']}")[0] == "missing"


def test_a_record_keeps_its_scenario(lone_site):
    match = feltwork.start("pig", seed=3, scenario={"players": {"0": {"score": 90}}})
    match.play_move(0, "roll")
    player = lone_site.guest()
    assert player.see(send(player, to_record(match))["id"], 0)["view"] == match.view(0)


def test_a_record_never_runs_or_reads_a_file_that_it_names(lone_site, tmp_path):
    trap, sprung = tmp_path / "trap.py", tmp_path / "sprung"
    trap.write_text(f"open({str(sprung)!r}, 'w')")
    player, record = lone_site.guest(), to_record(feltwork.start("tic-tac-toe"))
    for changes in (
        {"game": str(trap)},
        {"game": f"{trap}:Trap"},
        {"game": "rengo", "options": {"game": str(trap)}},
        {"game": "awkward", "options": {"sheet": str(trap)}},
        {"game": "awkward", "scenario": {"state": {"sheet": str(trap)}}},
        {"game": "rengo", "scenario": {"options": {"game": str(trap)}}},
    ):
        assert send(player, record | changes)["error"] in ("missing", "invalid")
    assert send(player, f"(;GM[1]SZ[5]FWGAME[{trap}];B[aa])")["error"] == "missing"
    assert not sprung.exists()


def test_bad_records_are_refused_with_the_place(lone_site):
    player, record = lone_site.guest(), to_record(feltwork.start("tic-tac-toe"))
    move = {"seat": 0, "move": "a1"}
    for data, words in (
        (b"", "empty"),
        (b"{", "not valid JSON"),
        ("1. e4 e4", "move 1... e4"),
        ("(;GM[1]SZ[5];B[aa];W[aa])", "move 2"),
        (record | {"moves": [move, move]}, "move 2"),
        (record | {"moves": [move] * 10_001}, "10,000"),
        (record | {"rules_version": 99}, "version 99"),
        (record | {"options": {"colour": 1}}, "colour"),
    ):
        assert words in send(player, data)["message"]


def test_a_sites_finished_games_between_people_feed_a_playtest(site, command):
    options = {"columns": 5, "rows": 4, "connect": 3}
    for moves in ("aabbc", ["a", "resign"], "a"):
        played(site, "connect-four", moves, **options)
    settings = [f"--set={name}={value}" for name, value in options.items()]
    report = command("playtest", "connect-four", "--database", site.database, "--json", *settings).json
    assert (report["games"], report["seats"][0]["wins"], report["people"]["cut_short"]) == (2, 2, 1)
    assert report["people"]["left_out"]["unfinished"] >= 1
