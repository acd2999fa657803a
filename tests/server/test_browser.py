"""The whole site in Chromium, against a real server. Every test also fails on any error in the console."""

import random
import re

import pytest
from gestures import play_by_clicking
from playwright.sync_api import expect

from feltwork.engine.loading import builtin_names

DESKTOP = {"viewport": {"width": 1100, "height": 700}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
PATIENCE = 60_000
BOT = "level:1"
ELSEWHERE = "/import"
"""A page that asks the server for nothing."""
# Sounds cost more than moves, and a higher level would have to be compiled.
_PREFERENCES = f"""if (location.host) {{
  localStorage["feltwork.sound"] = "false";
  localStorage["feltwork.bot"] = '"{BOT}"';
}}"""
expect.set_options(timeout=PATIENCE)


class Person:
    """A page, and a client with the same cookies that tells the test what is legal."""

    def __init__(self, page, visitor, errors):
        self.page, self.visitor, self.errors = page, visitor, errors

    def open(self, path):
        if self.page.url == "about:blank":
            self.page.goto(path)
        else:
            self.page.evaluate(
                "async (path) => (await import('/static/site/router.js')).navigate(path)", path
            )
        return self.page

    def press(self, name):
        dialog = self.page.get_by_role("dialog")
        (dialog if dialog.count() else self.page).get_by_role("button", name=name, exact=True).click()

    def fits(self):
        return self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]


@pytest.fixture(scope="module")
def pages():
    """Loading the site costs more than most tests, so guests keep their pages from one to the next."""
    return {}


@pytest.fixture
def person(browser, pages, lone_site):
    present = {}

    def arrive(device=DESKTOP, site=lone_site, is_guest=True, is_kept=True):
        key = (device is PHONE, is_kept and is_guest and site is lone_site)
        if key not in pages:
            context = browser.new_context(base_url=site.url, reduced_motion="reduce", **device)
            context.set_default_timeout(PATIENCE)
            cookies = dict(site.guest().http.cookies) if is_guest else {}
            context.add_cookies([{"name": name, "value": cookies[name], "url": site.url} for name in cookies])
            context.add_init_script(_PREFERENCES)
            page, errors = context.new_page(), []
            # A breach of the content security policy is told in the console too.
            page.on("console", lambda line: line.type == "error" and errors.append(line.text))
            page.on("pageerror", lambda error: errors.append(str(error)))
            pages[key] = (page, errors, cookies)
        page, errors, cookies = pages[key]
        visitor = site.stranger()
        visitor.http.cookies.update(cookies)
        present[key] = Person(page, visitor, errors)
        return present[key]

    yield arrive
    errors = [error for each in present.values() for error in each.errors]
    for key, each in present.items():
        each.errors.clear()
        if key[1]:
            each.open(ELSEWHERE)
        else:
            pages.pop(key)[0].context.close()
    assert errors == []


@pytest.fixture
def click_move(wait_for):
    """Makes a move by clicking, if it is this person's turn. Gives the table as it was before."""
    chance = random.Random(1)

    def click(person, table, choose=chance.choice, prefer=lambda seen: []):
        seen = person.visitor.see(table)
        if seen["seat"] in seen["table"]["to_play"]:
            view, move = seen["view"], choose(prefer(seen) or seen["view"]["prompt"]["moves"])
            play_by_clicking(person.page, view, seen["look"], move)
            wait_for(lambda: person.visitor.see(table, seen["seat"])["position"] != seen["position"])
        return seen["table"]

    return click


def scripted(*moves):
    left = iter(moves)
    return lambda legal: next(left)


def lying_ready(seen):
    """The moves of pieces that need no turning once they are out of the tray. Turning takes most clicks."""
    prompt, trays = seen["view"]["prompt"], seen["look"]["trays"]
    pieces = [piece for tray in trays if tray["player"] == prompt["player"] for piece in tray["pieces"]]
    outlines = [outline(piece["squares"]) for piece in pieces]
    return [
        move
        for move in prompt["moves"]
        if outline([(ord(name[0]), -int(name[1:])) for name in move.split(",")]) in outlines
    ]


def outline(squares):
    left, top = map(min, zip(*squares, strict=True))
    return {(x - left, y - top) for x, y in squares}


def seated(site, game, people, bots=(), **settings):
    table = site.table(game, *(each.visitor for each in people), *bots, **settings)
    for each in people:
        each.open(f"/tables/{table}")
    return table


# Whole games


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("blokus", {"edition": "three-player"}),
        ("tricks", {"players": 3, "goal": 6, "rounds": 3}),
        ("parallel-go", {"players": 3, "size": 5, "move_limit": 5}),
    ],
)
def test_two_people_and_a_bot_finish_a_game_on_a_desktop_and_a_phone(
    lone_site, person, click_move, wait_for, sample, game, options
):
    people = [person(DESKTOP), person(PHONE)]
    table = seated(lone_site, game, people, [BOT], options=options)

    def awaiting_people():
        (summary,) = people[0].visitor.get("/api/tables?mine=true&limit=1")["tables"]
        return summary if summary["result"] or {0, 1} & {*summary["to_play"]} else None

    def quick(seen):
        return lying_ready(seen) if game == "blokus" and seen["view"]["round"] >= sample(8, 100) else []

    while not (outcome := (summary := wait_for(awaiting_people))["result"]):
        click_move(people[min(summary["to_play"])], table, prefer=quick)
    for each in people:
        expect(each.page.locator(".table-result")).to_contain_text(outcome["reason"], ignore_case=True)
        assert each.fits()


def test_two_people_meet_by_a_link_finish_chess_and_play_again(person, click_move):
    white, black = person(DESKTOP), person(PHONE)
    white.open("/games/chess")
    white.page.get_by_role("button", name="Rapid").click()
    white.press("Create table")
    link = white.page.get_by_label("Invitation link").input_value()
    black.open(link)
    black.press("Sit as Black")
    expect(white.page).to_have_title(re.compile("Your move"))
    table = link.rpartition("/")[2]
    for each, move in zip([white, black] * 2, ["f3", "e5", "g4", "Qh4#"], strict=True):
        click_move(each, table, scripted(move))
    expect(black.page.locator(".table-result")).to_contain_text("You win")
    expect(white.page.locator(".table-log p[data-kind=move]")).to_have_count(4)
    expect(white.page.locator(".clock[data-running=true]")).to_have_count(0)
    white.press("Rematch")
    black.press("Accept")
    for each in (white, black):
        expect(each.page).not_to_have_url(link)
    expect(black.page).to_have_title(re.compile("Your move"))


def test_a_person_finishes_chess_against_a_bot(lone_site, person, click_move):
    # Black's only moves are with the pawn, whatever the bot thinks.
    white = person(PHONE)
    table = seated(lone_site, "chess", [white], [BOT], options={"fen": "7k/p4K2/8/8/8/8/8/1R6 w - - 0 1"})
    click_move(white, table, scripted("Rg1"))
    expect(white.page.locator('.tabletop[data-round="2"]')).to_be_attached()
    click_move(white, table, scripted("Rh1#"))
    expect(white.page.locator(".table-result")).to_contain_text("You win")


@pytest.fixture
def take_moves(click_move):
    def take(site, player, game, options):
        seats = player.visitor.post(f"/api/games/{game}/positions", options=options)["seats"]
        table = seated(site, game, [player] * len(seats), options=options)
        for _ in range(2):
            seen = player.visitor.see(table)
            if seen["table"]["result"]:
                break
            if seen["table"]["hides_things"] and len(seats) > 1:
                shown = player.page.locator(
                    f".room[data-seat='{seen['seat']}'] :is(.tabletop, .hand-over button)"
                )
                if shown.evaluate("(element) => element.matches('button')"):
                    shown.click()
            click_move(player, table)
        assert player.fits(), game
        player.open(ELSEWHERE)

    return take


@pytest.mark.parametrize("half", [0, 1], ids=["desktop", "phone"])
def test_every_built_in_game_opens_and_takes_moves(lone_site, person, take_moves, small, half):
    player = person([DESKTOP, PHONE][half])
    for game in builtin_names()[half::2]:
        take_moves(lone_site, player, game, small(game))


def test_a_new_game_is_listed_first_and_takes_moves(
    own_site, person, command, take_moves, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    assert command("new", "fresh-idea").status == 0
    site = own_site("fresh-idea")
    assert site.stranger().get("/api/games")["games"][0]["own"]
    player = person(site=site)
    first = player.open("/games").locator(".game-card").first
    expect(first).to_contain_text("Fresh Idea")
    take_moves(site, player, first.get_attribute("href").rpartition("/")[2], {})


# Around the game


def test_a_stranger_plays_a_bot_in_two_clicks_and_finds_the_game_in_the_lobby(person):
    stranger = person(is_guest=False)
    page = stranger.open("/?game=tic-tac-toe&status=playing")
    page.locator(".game-card", has_text="Tic-tac-toe").click()
    stranger.press("Play a bot")
    expect(page).to_have_title(re.compile("Your move"))
    page.get_by_role("link", name="Lobby").click()
    expect(page.get_by_label("Your games").locator(".table-card")).to_contain_text("Your move")


def test_the_form_complains_at_the_field_and_its_options_reach_the_trial_board(person):
    visitor = person()
    page = visitor.open("/games/go")
    page.get_by_label("Shape", exact=True).fill("tours")
    expect(page.locator("[data-option=shape] .complaint")).to_contain_text("torus")
    expect(page.get_by_role("button", name="Create table")).to_be_disabled()
    assert all("status of 400" in error for error in visitor.errors)
    visitor.errors.clear()
    visitor.press("Torus")
    page.get_by_label("Size", exact=True).fill("4")
    expect(page.locator(".complaint")).to_have_count(0)
    visitor.press("Try it alone")
    expect(page.locator(".tabletop [data-target*='@']")).to_have_count(16)
    for button, round_ in (("Random move", "1"), ("Back", "0")):
        visitor.press(button)
        expect(page.locator(".tabletop")).to_have_attribute("data-round", round_)


def test_a_dropped_socket_catches_up_by_itself(lone_site, person, click_move):
    player, rival, line = person(is_kept=False), lone_site.guest(), {"is_up": True}

    def relay(socket):
        line["socket"] = socket
        line["server"] = socket.connect_to_server() if line["is_up"] else socket.close()

    player.page.route_web_socket("**/api/socket", relay)
    table = lone_site.table("tic-tac-toe", player.visitor, rival)
    page = player.open(f"/tables/{table}")
    click_move(player, table, scripted("a1"))
    line["is_up"] = False
    line["socket"].close()
    expect(page.locator(".disconnected")).to_be_visible()
    rival.move(table, "b2")
    rival.post(f"/api/tables/{table}/chat", text="Still there?")
    line["is_up"] = True
    expect(page.locator(".table-log p[data-kind=move]")).to_have_text([re.compile("a1"), re.compile("b2")])
    expect(page.locator(".disconnected")).to_have_count(0)
    page.get_by_role("button", name="Chat").click()
    expect(page.locator(".chat p")).to_contain_text(["Still there?"])
    click_move(player, table, scripted("c3"))


def test_hostile_names_and_chat_stay_text(lone_site, person):
    player, rival, hostile = person(), lone_site.guest(), "<img src=x onerror=alert(1)>"
    # No form would take such a name, but the pages must not rely on that.
    lone_site.sql("UPDATE users SET name = :hostile WHERE name = :name", hostile=hostile, name=rival.name)
    table = lone_site.table("tic-tac-toe", player.visitor, rival)
    rival.post(f"/api/tables/{table}/chat", text=hostile)
    page = player.open(f"/tables/{table}")
    page.get_by_role("button", name="Chat").click()
    page.get_by_label("Say something").fill("</p><script>alert(2)</script>")
    player.press("Send")
    expect(page.locator(".chat p")).to_contain_text([f"{hostile} {hostile}", "</p><script>alert(2)</script>"])
    expect(page.locator(".seats")).to_contain_text(hostile)
    assert page.locator("main :is(img, script)").count() == 0
    lone_site.sql("UPDATE users SET name = :name WHERE name = :hostile", hostile=hostile, name=rival.name)


def test_an_agreed_undo_rewinds_the_log_and_resigning_asks_first(lone_site, person, click_move):
    player, rival = person(PHONE), lone_site.guest()
    table = lone_site.table("tic-tac-toe", player.visitor, rival)
    page = player.open(f"/tables/{table}")
    click_move(player, table, scripted("a1"))
    rival.move(table, "b2")
    rival.post(f"/api/tables/{table}/offers", kind="undo", seat=1)
    player.press("Accept")
    expect(page.locator(".table-log p[data-kind=move]")).to_have_count(1)
    for answer in ("Cancel", "Resign"):
        assert rival.see(table)["table"]["result"] is None
        player.press("Resign")
        expect(page.get_by_role("dialog")).to_be_visible()
        player.press(answer)
        expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".table-result")).to_contain_text(f"{rival.name} wins")


def test_a_move_that_was_taken_back_can_be_played_differently(lone_site, person, click_move):
    player, rival = person(PHONE), lone_site.guest()
    table = lone_site.table("tic-tac-toe", player.visitor, rival)
    moves = player.open(f"/tables/{table}").locator(".table-log p[data-kind=move]")
    click_move(player, table, scripted("a1"))
    player.press("Undo")
    expect(player.page.get_by_role("button", name="Withdraw")).to_be_visible()
    rival.post(f"/api/tables/{table}/answers", kind="undo", seat=0, accept=True)
    expect(moves).to_have_count(0)
    click_move(player, table, scripted("c3"))
    expect(moves).to_contain_text(["c3"])


def test_an_open_table_has_nobody_to_play_and_says_how_far_its_link_reaches(person):
    player = person(PHONE)
    table = player.visitor.post("/api/tables", game="tic-tac-toe")["id"]
    page = player.open(f"/tables/{table}")
    expect(page.locator(".tabletop-prompt")).to_have_text("The game has not begun")
    expect(page.locator(".table-note")).to_contain_text("only on this computer")
    player.visitor.request("DELETE", f"/api/tables/{table}")


def test_one_who_holds_two_hands_is_shown_neither_until_the_device_is_passed(lone_site, person, click_move):
    player = person()
    table = seated(lone_site, "kuhn-poker", [player, player])
    for _ in range(2):
        expect(player.page.locator(".hand-over")).to_be_visible()
        assert player.page.locator(".tabletop, .table-log p[data-kind=card]").count() == 0
        player.page.locator(".hand-over button").click()
        click_move(player, table, scripted("check"))
    expect(player.page.locator(".table-result")).to_be_visible()


def test_the_pages_clocks_agree_with_the_servers(person):
    from feltwork.server.tables.controls import ByoYomi, Canadian, Fischer

    page = person().open(ELSEWHERE)
    controls = [
        Fischer(main=60, increment=2),
        ByoYomi(main=20, period=10, periods=3),
        Canadian(main=20, period=30, moves=5),
    ]
    cases = [(control, used) for control in controls for used in (0, 19.5, 25, 31, 49, 70)]
    readings = page.evaluate(
        "async (cases) => { const { reading } = await import('/static/site/tables/clock.js');"
        "return cases.map((each) => reading(...each).seconds) }",
        [[control.model_dump(), control.full()._asdict(), used] for control, used in cases],
    )
    charged = (control.charged(control.full(), used) for control, used in cases)
    assert readings == pytest.approx([left.main or left.period for left in charged])
