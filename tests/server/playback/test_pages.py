"""The import page and the playback bar, in a browser."""

import re

from playwright.sync_api import expect

from feltwork.playtest import playtest
from feltwork.playtest.links import SITE


def test_a_cited_game_opens_steps_downloads_and_is_deleted(lone_site, browser, tmp_path, monkeypatch):
    monkeypatch.setattr("feltwork.playtest.page.write_page", lambda report, path: None)
    report = playtest("tic-tac-toe", 1, seed=1, jobs=1, executor="interpreter", effort=0, out=tmp_path)
    last, link = report.turns.longest, report._links.addresses[report.findings[0]]
    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))

        def shows(number):
            expect(page.locator(".tabletop")).to_have_attribute("data-round", str(number), timeout=60_000)

        page.goto(link.replace(SITE, lone_site.url))
        shows(0)
        page.keyboard.press("ArrowRight")
        shows(1)
        page.get_by_role("slider").fill("3")
        shows(3)
        page.wait_for_url(re.compile("#round=3$"))
        page.get_by_label("Last round").click()
        shows(last)
        with page.expect_download() as saving:
            page.get_by_role("link", name="JSON").click()
        page.get_by_role("button", name="Delete").click()
        page.get_by_role("dialog").get_by_role("button", name="Delete").click()
        page.get_by_label("Or paste a record").fill("{")
        page.get_by_role("button", name="Import").click()
        expect(page.locator(".complaint")).to_contain_text("not valid JSON", timeout=60_000)
        page.get_by_label("Or paste a record").fill(saving.value.path().read_text())
        page.get_by_role("button", name="Import").click()
        shows(last)
    assert errors == []
