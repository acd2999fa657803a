"""The Sandbox room in a browser, with its routes and its worker."""

from feltwork.studio.bench import SANDBOX


def test_a_designer_deals_drags_asks_the_odds_and_saves(open_studio, park, browser):
    studio, page, faults = open_studio(park), browser.new_page(viewport={"width": 900, "height": 600}), []
    page.on("pageerror", faults.append)
    page.add_init_script("sessionStorage.setItem('room', 'sandbox')")
    page.goto(studio.address)
    latest = page.get_by_role("list", name="Log").get_by_role("listitem").first

    page.locator("[data-id=deck]").click(force=True)
    page.keyboard.press("e")
    page.get_by_label("Cards each").fill("3")
    page.keyboard.press("Enter")
    latest.filter(has_text="Dealt 3 cards each").wait_for()
    page.locator("[data-id=pawn]").drag_to(page.locator("[data-id=park]"), force=True)
    latest.filter(has_text="Moved pawn to b2 of park").wait_for()
    page.get_by_role("button", name="Undo").click()
    latest.filter(has_text="Dealt 3 cards each").wait_for()

    page.get_by_role("button", name="Odds of a draw").click()
    page.get_by_role("button", name="Before any deal").click()
    page.get_by_label("What of the card").select_option(label="Kind")
    page.get_by_label("Value").select_option("Trick")
    page.get_by_label("Number").fill("2")
    page.get_by_text("2 cards whose Kind is Trick in 5 drawn from 20 is 84.8%").wait_for()

    page.get_by_role("button", name="Save as a scenario").click()
    page.get_by_label("Name").fill("dealt")
    page.keyboard.press("Enter")
    page.get_by_text("Saved scenarios/dealt.toml").wait_for()
    page.close()
    assert not faults

    def act(route, **body):
        return studio.post(f"/api/sandbox/{route}", seen=studio.seen(SANDBOX), **body)

    roll = {"do": "roll", "ids": ["die"]}
    first, saved = act("act", action=roll), (park / SANDBOX).read_bytes()
    studio.post("/api/redo", step=studio.undo()["state"]["redo"]["step"])
    assert (park / SANDBOX).read_bytes() == saved
    studio.undo()
    assert act("act", action=roll)["scene"]["log"][-1]["seed"] != first["scene"]["log"][-1]["seed"]
    assert studio.refused("/api/sandbox/act", seen={}, action=roll)[0] == "stale"
    for name, cause in [("dealt", "conflict"), ("../table", "invalid")]:
        assert studio.refused("/api/sandbox/save", seen=studio.seen(SANDBOX), name=name)[0] == cause
    (park / SANDBOX).write_text("{")
    assert "damaged" in studio.get("/api/sandbox")["scene"]["problem"]
    items = act("start", kind="scenario", name="dealt")["scene"]["items"]
    assert [item["count"] for item in items if item["kind"] == "hand"] == [3, 3]
