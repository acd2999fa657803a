"""The Cards and Print rooms, as a designer uses them."""

import tomllib

SHEET = "My game\r\n\r\nName;Copies;Text\r\nAxe;2;Chop\r\n# Ranged\r\nBow;many;Shoot\r\n"
PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


def test_a_sheet_is_mended_and_laid_out_and_its_problems_lead_to_their_cards(open_studio, browser):
    studio, page, errors = open_studio(), browser.new_page(), []
    file, keys = studio.folder / "arms.csv", page.keyboard
    page.on("pageerror", lambda error: errors.append(error))
    page.add_init_script('sessionStorage.setItem("room", "cards")')
    page.goto(studio.address)

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    def saved(text):
        studio.wait_for(lambda: page.wait_for_timeout(1) or text.encode() in file.read_bytes())

    upload = {"name": "arms.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    page.locator(".cards-welcome input").set_input_files(upload)
    page.get_by_role("button", name="Row 6, Copies").click()
    keys.type("3\n")
    keys.press("Home")
    page.evaluate(PASTE, '=Net\t1\t"Two\nlines"\r\n')
    saved('Bow;3;Shoot\r\n\'=Net;1;"Two\nlines"\r\n')
    page.get_by_text("6 cards").wait_for()

    # A row arrives from another program, above the cell that is being typed in.
    page.get_by_role("gridcell", name="Shoot").click()
    keys.type("Ai")
    file.write_bytes(file.read_bytes().replace(b"Axe;", b"Cap;1;Hide\r\nAxe;"))
    page.get_by_role("gridcell", name="Hide").wait_for()
    keys.type("m\n")
    saved("My game\r\n\r\nName;Copies;Text\r\nCap;1;Hide\r\nAxe;2;Chop\r\n# Ranged\r\nBow;3;Aim\r\n")
    keys.press("Control+z")
    saved("Bow;3;Shoot")

    press("Face")
    page.get_by_role("group", name="Columns").get_by_text("Text").drag_to(page.locator(".cards-easel"))
    keys.press("Shift+ArrowDown")
    page.get_by_role("spinbutton", name="Height, mm").fill("1")
    keys.press("Enter")
    page.get_by_role("button", name="Bow 'Shoot' does not fit").wait_for()
    page.get_by_role("button", name="Saved").wait_for()
    added = tomllib.loads((studio.folder / "table.toml").read_text())["faces"]["arms"]["elements"][-1]
    assert (added["text"], added["height"], round(added["y"])) == ("{Text}", 1, 46)

    press("Print")
    page.get_by_role("button", name="Bow 'Shoot' does not fit").click()
    page.get_by_text("3 of 4").wait_for()
    assert errors == []
    page.close()
