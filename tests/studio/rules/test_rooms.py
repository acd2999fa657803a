"""The Rules and Playtest rooms, with real workers. These rules do not compile, which keeps them quick."""

import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from feltwork.formats.tables import blank
from feltwork.studio.playtests.runs import Archive, Run

RULES = """\
import os
from feltwork import Game, Player, TurnOrder, option


class Race(Game):
    goal: int = option(6, minimum=1)
    order: TurnOrder[Player]

    def setup(self) -> None:
        self.order = TurnOrder([Player("Ann"), Player("Bob")])

    def turn(self) -> None:
        player = self.order.current
        player.score += self.choose(player, ["walk", "run"], "Go") == "run"
        os.getpid()
        if player.score >= self.goal:
            self.win(player)
        self.order.advance()
"""
LINE = 15


def save(studio, line="os.getpid()"):
    (studio.folder / "draft").write_text(RULES.replace("os.getpid()", line))
    (studio.folder / "draft").replace(studio.folder / "rules.py")
    studio.get("/api/state")


def test_starting_rules_run_at_once_are_undone_and_replace_no_file(open_studio):
    studio = open_studio()
    assert studio.refused("/api/rules/start")[0] == "missing"
    (studio.folder / "table.toml").write_text(blank("Luck") + '[things.die]\nkind = "die"\n')
    assert studio.post("/api/rules/start")["state"]["has_rules"]
    shown = studio.post("/api/rules/show", bots={"most": 1})
    assert (shown["problem"], shown["game"]["files"]) == (None, ["rules.py"])
    assert studio.refused("/api/rules/start")[0] == "conflict"

    assert studio.post("/api/rules/scenarios", hand={}, name="first")["file"] == "scenarios/first.toml"
    assert studio.refused("/api/rules/scenarios", hand={}, name="first")[0] == "conflict"
    assert studio.refused("/api/rules/scenarios", hand={}, name="../first")[0] == "invalid"
    assert studio.refused("/api/rules/show", hand={"scenario": "../other.toml"})[0] == "forbidden"
    assert studio.http.get("/api/rules/source", params={"file": "../other.py"}).status_code == 403
    (studio.folder / "art.svg").write_text("<svg/>")
    assert "sandbox" in studio.http.get("/api/rules/images/art.svg").headers["Content-Security-Policy"]
    assert studio.http.get("/api/rules/images/rules.py").status_code == 404
    studio.undo()
    assert not studio.undo()["state"]["has_rules"]

    if sys.platform != "win32":
        check_that_rules_stuck_in_one_call_are_stopped_at_their_line(studio)
        check_that_a_request_which_an_edit_overtakes_is_answered_by_the_new_rules(studio)


def check_that_a_request_which_an_edit_overtakes_is_answered_by_the_new_rules(studio):
    save(studio, 'open("slow", "w").close(); __import__("time").sleep(600)')
    with ThreadPoolExecutor(1) as pool:
        overtaken = pool.submit(studio.post, "/api/rules/show", hand={"moves": [[0, "run"]]})
        studio.wait_for((studio.folder / "slow").exists)
        save(studio)
        assert (overtaken.result()["problem"], overtaken.result()["played"]) == (None, 1)


def check_that_rules_stuck_in_one_call_are_stopped_at_their_line(studio):
    """It shares the worker of the test above."""
    # This way of calling C keeps the GIL, and takes no CPU.
    save(studio, 'open("stuck", "w").close(); __import__("ctypes").PyDLL(None).sleep(600)')
    with ThreadPoolExecutor(1) as pool:
        stuck = pool.submit(studio.refused, "/api/rules/show", hand={"moves": [[0, "run"]]})
        studio.wait_for((studio.folder / "stuck").exists)
        where = studio.post("/api/rules/stop")["whereabouts"]
        assert stuck.result()[0] == "fault"
    assert (where["file"], where["line"], where["played"]) == ("rules.py", LINE, 0)


def test_a_designer_steps_mends_and_playtests(open_studio, browser):
    from playwright.sync_api import expect

    def press(name):
        page.get_by_role("button", name=name).first.click()

    def see(locator):
        expect(locator.first).to_be_visible(timeout=120_000)

    studio = open_studio()
    save(studio)
    earlier = {"status": "done", "games": 100, "bots": ["random"], "files": {"rules.py": ""}}
    Archive(studio.bench.folder).keep(Run.new().model_copy(update=earlier))
    with browser.new_context() as context:
        page, failures = context.new_page(), []
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: failures.append(error))
        page.goto(f"{studio.address}&room=rules")
        page.locator("[data-move=run]").click()
        see(page.get_by_text("Move 2 of 2"))
        see(page.locator(f'[data-line="{LINE - 1}"][aria-current]'))
        see(page.locator(f'[data-line="{LINE}"]', has_text="does not compile"))

        save(studio, '__import__("time").sleep(600)')
        see(page.get_by_role("button", name=f"rules.py, line {LINE}"))
        save(studio, 'os.getpid(); os.path.exists("pid") or open("pid", "w").write(str(os.getpid()))')
        expect(page.get_by_text("still running")).to_have_count(0, timeout=120_000)
        page.reload()
        press("One step back")
        see(page.get_by_text("Trace of move 1"))

        press("Playtest from here")
        page.get_by_label("Number of games").fill("100000000")
        (studio.folder / "pid").unlink()
        press("Start playtest")
        see(page.get_by_text(re.compile(r"[1-9][\d,]* of 100,000,000 games")))
        press("Stop, and keep")
        see(page.get_by_role("heading", name="Stopped early"))
        see(page.get_by_text("rules.py changed"))
        see(page.get_by_text("Before: 100"))
        if sys.platform != "win32":
            with pytest.raises(ProcessLookupError):
                os.kill(int((studio.folder / "pid").read_text()), 0)

        address = page.get_by_role("link", name="Open the full report").get_attribute("href")
        report = httpx.get(studio.url + address, verify=False, trust_env=False)
        assert report.headers["Content-Security-Policy"].startswith("sandbox ")
        assert "token" not in report.text
        assert "#room=rules&amp;cited=" in report.text
        press("See a game")
        see(page.get_by_role("checkbox", name="See everything", checked=True))
        expect(page.get_by_label("Move", exact=True)).not_to_have_attribute("max", "2", timeout=120_000)
    assert not failures
    assert studio.http.get("/reports/" + "0" * 48).status_code == 404
    assert len(Archive(studio.bench.folder).runs) == 2
