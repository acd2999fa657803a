"""What the site says of its games, the positions that belong to no table, and the pages' files."""

import re
from pathlib import Path

import pytest

import feltwork
from feltwork.engine.loading import builtin_names
from feltwork.engine.pages import rules_page
from feltwork.formats.tables import blank, starting_rules
from feltwork.server.dealers.rules_pages import as_html
from feltwork.server.routes.games import MOST_MOVES
from feltwork.server.routes.pages import WEB

FACED = """
[things.deck]
kind = "deck"
[things.axe]
kind = "card"
in = "deck"
copies = 9
face = "plain"
[things.coin]
kind = "coin"
[faces.plain]
elements = [{ kind = "text", text = "{Name}", x = 4, y = 4, width = 55, height = 9 }]
"""


def options_of(site, path):
    return {option["name"]: option for option in site.stranger().get(path)["options"]}


def test_options_are_described_with_the_tables_defaults(lone_site):
    options = options_of(lone_site, "/api/games/go")
    assert (options["size"]["kind"], options["size"]["optional"], options["size"]["minimum"]) == (
        "integer",
        True,
        1,
    )
    assert (options["agree_dead"]["kind"], options["agree_dead"]["default"]) == ("boolean", True)
    assert options["scoring"]["choices"] == ["area", "territory"]
    assert options["edits"]["kind"] == "json"


def test_every_suggested_shape_can_be_set_up(lone_site):
    shapes = options_of(lone_site, "/api/games/go")["shape"]["suggestions"]
    assert "torus" in shapes
    for shape in shapes:
        assert lone_site.stranger().post("/api/games/go/positions", options={"shape": shape})["look"][
            "boards"
        ]


def test_a_wrapper_offers_served_games_and_the_chosen_ones_options(lone_site):
    options = options_of(lone_site, "/api/games/rengo?wrapped=pig")
    assert (options["game"]["default"], options["teams"]["of"]) == ("pig", "integer")
    assert "chess" in options["game"]["choices"]
    assert "rengo" not in options["game"]["choices"]
    assert "goal" in options
    assert lone_site.stranger().refused("GET", "/api/games/rengo?wrapped=rules.py")[0] == "invalid"


def test_a_position_is_that_of_the_same_seed_and_moves_anywhere(lone_site):
    match, visitor, moves = feltwork.start("pig", seed=5, goal=30), lone_site.stranger(), []
    for _ in range(4):
        moves.append([seat := match.next_to_play()[0], "roll"])
        match.play_move(seat, "roll")
        reply = visitor.post("/api/games/pig/positions", options={"goal": 30}, seed=5, moves=moves)
        assert reply["view"] == match.view(match.next_to_play()[0])


@pytest.mark.parametrize(
    ("game", "body", "cause", "words"),
    [
        ("pgi", {}, "missing", "no game 'pgi'"),
        ("pig", {"options": {"goal": 0}}, "invalid", "option goal must be at least 1"),
        ("pig", {"moves": [[0, "hold"], [0, "hold"]]}, "illegal", "Move 2: It is not seat 0's turn"),
        ("pig", {"moves": [[0, "x"]] * (MOST_MOVES + 1)}, "invalid", "at most"),
        ("pig", {"seat": 2}, "invalid", "no seat 2"),
    ],
)
def test_a_bad_position_is_refused(lone_site, game, body, cause, words):
    refused, message = lone_site.stranger().refused("POST", f"/api/games/{game}/positions", **body)
    assert (refused, words in message) == (cause, True), message


def test_a_hosts_games_come_first_with_only_their_images_and_a_broken_one_spoils_nothing(
    own_site, write_game
):
    write_game("self.win(player)")
    Path("race/art").mkdir(parents=True)
    Path("rules.py").rename("race/rules.py")
    Path("broken.py").write_text(Path("race/rules.py").read_text())
    for name in ("race/art/car.svg", "race/cards.csv", "race/.hidden.png", "outside.png"):
        Path(name).write_text("<svg/>")
    Path("race/sheet.png").symlink_to("cards.csv")
    Path("race/link.png").symlink_to("../outside.png")
    Path("arms").mkdir()
    Path("arms/table.toml").write_text(blank("Arms") + FACED)
    Path("arms/rules.py").write_text(starting_rules("arms"))
    visitor = own_site("broken.py", "race", "arms", "--limit=positions=1/hour").stranger()
    # A game that is broken from the first would keep the server from starting.
    Path("broken.py").write_text("1 / 0")

    assert [game["name"] for game in visitor.get("/api/games")["games"]] == ["race", "arms", *builtin_names()]
    image = visitor.request("GET", "/api/games/race/images/art/car.svg")
    assert (image.text, image.headers["content-type"]) == ("<svg/>", "image/svg+xml")
    assert "sandbox" in image.headers["content-security-policy"]
    for path in (
        "cards.csv",
        "rules.py",
        "sheet.png",
        "link.png",
        ".hidden.png",
        "%2e%2e/outside.png",
        "a%00.png",
    ):
        assert visitor.refused("GET", f"/api/games/race/images/{path}")[0] == "missing"
    card = visitor.post("/api/games/arms/positions")["view"]["players"][0]["fields"]["hand"]["cards"][0]
    face = visitor.request("GET", f"/api/games/arms/images/{card['picture']}")
    assert card["name"] in face.text
    assert face.headers["content-type"] == "image/svg+xml"
    assert "sandbox" in face.headers["content-security-policy"]
    assert visitor.refused("GET", "/api/games/arms/images/.faces/other.svg")[0] == "missing"
    assert visitor.refused("POST", "/api/games/race/positions")[0] == "too_many"


def test_a_rules_page_runs_nothing_and_fetches_from_no_other_host():
    page = "# Title\n<script>x</script> [a](javascript:x) ![b](https://example.com/b.png) ![c](c.png)"
    html = as_html(f"{page}\n\nd|e\n-:|-\n", "/images/")
    assert not re.search("Title|<script|href|example.com|style=", html)
    assert '<img src="/images/c.png" alt="c"' in html


@pytest.mark.parametrize("name", builtin_names())
def test_a_built_in_game_has_a_rules_page_whose_links_lead_to_games(name):
    page = rules_page(feltwork.find_rules(name))
    assert page.startswith("# ")
    assert {link.removeprefix("/games/") for link in re.findall(r"\]\((.*?)\)", page)} <= {*builtin_names()}


def test_files_are_packed_and_revalidated(lone_site):
    http = lone_site.stranger().http
    first = http.get("/static/site/main.js")
    assert (first.headers["content-encoding"], first.content) == ("gzip", (WEB / "site/main.js").read_bytes())
    assert first.headers["cache-control"] == "no-cache"
    assert (
        http.get("/static/site/main.js", headers={"If-None-Match": first.headers["etag"]}).status_code == 304
    )
    assert http.get("/favicon.ico").headers["content-type"] == "image/svg+xml"
    for path in ("/static/%2e%2e/errors.py", "/static/site", "/static//site/main.js", "/api/nothing"):
        assert http.get(path).status_code == 404


def test_every_page_can_be_opened_by_its_address(lone_site):
    http, patterns = (
        lone_site.stranger().http,
        re.findall(r'\[\s*"(/[^"]*)"', (WEB / "site/pages.js").read_text()),
    )
    assert "/tables/:id" in patterns
    for pattern in patterns:
        assert "main.js" in http.get(pattern.replace(":", "")).text, pattern
