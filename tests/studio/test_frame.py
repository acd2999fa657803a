"""What the studio's frame tells of saving and undoing, and the order of players in the tree."""

import tomllib

TABLE = """format = "feltwork table"
version = 1
[things]
ann = { kind = "player" }
bob = { kind = "player", at = [200, 0] }
cat = { kind = "player", at = [400, 0] }
deck = { kind = "deck", sheet = "cards.csv", at = [0, 200] }
"""


def test_players_are_reordered_and_the_bar_tells_of_refusals_and_of_undoing_elsewhere(open_studio, browser):
    studio, page = open_studio(), browser.new_page()
    file = studio.folder / "table.toml"
    (studio.folder / "cards.csv").write_bytes("Name,Copies\nÉlan,2\n".encode("cp1252"))
    file.write_text(TABLE)
    page.goto(studio.address)

    def ordered(*keys):
        studio.wait_for(lambda: tuple(tomllib.loads(file.read_text())["things"])[:3] == keys)

    page.get_by_role("treeitem", name="Cat").drag_to(page.get_by_role("treeitem", name="Ann"))
    ordered("cat", "ann", "bob")
    page.get_by_role("tree").press("Alt+ArrowDown")
    ordered("ann", "cat", "bob")

    bar = page.get_by_role("banner")
    bar.get_by_role("button", name="Saved").wait_for()
    bar.get_by_role("button", name="Cards").click()
    bar.get_by_role("button", name="Undo").click()
    page.get_by_text("Undone: Move Cat to place 2").wait_for()

    page.get_by_role("gridcell", name="Élan").click()
    page.keyboard.type("x")
    page.keyboard.insert_text("ő")
    page.keyboard.press("Enter")
    bar.get_by_role("button", name="Not saved").wait_for()
    page.get_by_role("button", name="Discard my change").click()
    assert bar.get_by_role("button", name="Saved", exact=True).is_enabled()
    page.close()
