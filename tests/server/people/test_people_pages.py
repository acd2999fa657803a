"""A walk through the pages about people, in a browser."""

from playwright.sync_api import expect

_NOTE_ALERTS = """
window.alerts = [];
window.Notification = class {
  static permission = "granted";
  static requestPermission = async () => "granted";
  constructor(title) { alerts.push(title); }
  close() {}
};
document.hasFocus = () => false;
"""


def test_a_guest_signs_up_plays_a_rated_game_and_administers(browser, lone_site):
    rival, errors = lone_site.member("Rival"), []
    page = browser.new_page(
        base_url=lone_site.url, viewport={"width": 360, "height": 640}, reduced_motion="reduce"
    )
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.add_init_script(_NOTE_ALERTS)

    def shows(selector, text):
        expect(page.locator(selector).first).to_contain_text(text, timeout=60_000)

    def press(name, within="body"):
        page.locator(within).get_by_role("button", name=name, exact=True).click()

    def go(link):
        page.locator("[aria-label^='Account:']").click()
        page.locator(".people-menu").get_by_role("link", name=link).click()

    page.goto("/login?next=/ratings")
    press("Play as a guest")
    shows("h1", "Ratings")
    go("Sign up")
    page.get_by_label("Name").fill("Walker")
    page.get_by_label("Password").fill("long enough")
    page.keyboard.press("Enter")
    page.get_by_label("Account: Walker").wait_for()

    press("Notices")
    page.get_by_label("Notify me").check()
    walker = lone_site.stranger()
    walker.post("/api/login", name="Walker", password="long enough")
    table = lone_site.table("tic-tac-toe", walker, rival, rated=True)
    shows(".people-notices", "Your move")
    rival.post(f"/api/tables/{table}/moves", seat=1, move="resign")
    shows(".people-notices li", "The game is over")
    assert "The game is over" in page.evaluate("alerts")
    page.keyboard.press("Escape")
    expect(page.locator(".people-count")).to_have_count(0, timeout=60_000)

    go("Profile")
    shows(".people-rows .people-change", "+")
    shows(".people-ratings", "provisional")
    page.locator(".people-ratings a").click()
    shows("tr[aria-current=true]", "Walker")

    go("Password and tokens")
    page.get_by_label("What is it for?").fill("<b>bot</b>")
    press("Make a token")
    shows(".people-secret", "fw_")
    press("Revoke <b>bot</b>")
    press("Revoke", "dialog")
    expect(page.locator(".people-secret")).to_have_count(0, timeout=60_000)
    lone_site.sql("UPDATE users SET admin = true WHERE name = 'Walker'")
    page.get_by_label("Present password").fill("long enough")
    page.get_by_label("New password").fill("longer still")
    press("Change password")
    shows(".toast", "Your password is changed")

    go("Administration")
    page.get_by_label("Find people").fill("rival")
    expect(page.locator(".people-rows li")).to_have_count(1, timeout=60_000)
    press("Reset password")
    press("Reset", "dialog")
    assert rival.post("/api/login", name="Rival", password=page.locator("dialog code").inner_text())
    press("Close")
    press("Remove")
    press("Remove", "dialog")
    shows(".toasts", "Rival has been removed")

    press("Account: Walker")
    press("Log out")
    shows(".masthead-own", "Log in")
    page.close()
    assert errors == []
