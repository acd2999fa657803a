"""The page in a real Chromium: on screens, on a phone and on paper."""

import io

import pytest
from pypdf import PdfReader


@pytest.fixture
def visit(browser, pages):
    """Opens a page, offline. Its `events` are all that it did besides showing itself."""
    contexts = []

    def open_page(name, width=1000, **settings):
        contexts.append(
            browser.new_context(viewport={"width": width, "height": 800}, offline=True, **settings)
        )
        page, address = contexts[-1].new_page(), (pages / f"{name}.html").as_uri()
        page.events = []
        page.on("request", lambda request: request.url == address or page.events.append(request.url))
        page.on("console", lambda message: page.events.append(message.text))
        page.on("pageerror", lambda error: page.events.append(str(error)))
        page.on("dialog", lambda dialog: (page.events.append(dialog.message), dialog.dismiss()))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()


def test_names_are_shown_literally_and_the_page_does_nothing_else(visit, hostile):
    page = visit("awkward")
    assert page.title() == "</title><script>alert(1)</script>: playtest report"
    assert page.locator("script, img, [onclick]").count() == 0
    chart = page.get_by_role("img", name=hostile[0], exact=True)
    assert {name.removeprefix("◆ ") for name in chart.locator("text").all_text_contents()} >= set(hostile)
    assert chart.get_by_text("◆ =1+1").is_visible()
    assert page.events == []


def test_a_command_is_copied_as_it_was_written(visit):
    page = visit("crashed", width=320)
    page.locator(".finding code").click()
    assert page.evaluate("getSelection().toString()") == "feltwork playtest rules.py --seed 7"


def test_the_policy_stops_a_script_that_got_in_somehow(visit, pages):
    text = (pages / "crashed.html").read_text(encoding="utf-8")
    (pages / "tampered.html").write_text(text.replace("<main>", "<main><script>alert(1)</script>"), "utf-8")
    (event,) = visit("tampered").events
    assert "Content Security Policy" in event


def test_a_charts_numbers_unfold_with_scripts_off(visit, hostile):
    figure = visit("awkward", java_script_enabled=False).locator("figure").first
    assert not figure.locator("table").is_visible()
    figure.locator("summary").click()
    assert figure.locator("tbody th").all_inner_texts()[: len(hostile)] == hostile


@pytest.mark.parametrize("name", ["awkward", "crashed"])
def test_nothing_sticks_out_of_a_phone_or_a_chart(visit, name):
    page = visit(name, width=320)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    outside = """[...document.querySelectorAll('.panel text')].filter(text => {
        const own = text.getBoundingClientRect(), all = text.ownerSVGElement.getBoundingClientRect()
        return own.left < all.left - 3 || own.right > all.right + 3
            || own.top < all.top - 3 || own.bottom > all.bottom + 3
    }).map(text => text.textContent)"""
    assert page.evaluate(outside) == []


def test_a_dark_screen_gets_a_dark_page_and_paper_a_light_one(visit):
    page = visit("awkward", color_scheme="dark")

    def brightness():
        colours = page.evaluate(
            "[getComputedStyle(document.body).backgroundColor,"
            " getComputedStyle(document.querySelector('text.name')).fill]"
        )
        return [int(colour.split(",")[1]) for colour in colours]

    paper, ink = brightness()
    assert paper < 60 < 200 < ink
    page.emulate_media(media="print")
    paper, ink = brightness()
    assert ink < 60 < 200 < paper


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_no_chart_is_cut_in_two_on_paper(visit, paper):
    page = visit("awkward")
    # Words at the top and the foot of each panel tell on which sheets it was printed.
    panels = page.evaluate(
        """[...document.querySelectorAll('.panel svg')].map((svg, number) => {
            for (const [word, y] of [['top', 12], ['foot', svg.viewBox.baseVal.height - 4]])
                svg.insertAdjacentHTML('beforeend', `<text x="150" y="${y}">{${word}${number}}</text>`)
        }).length"""
    )
    sheets = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]
    sheets = ["".join(sheet.split()) for sheet in sheets]
    assert panels > 10
    for number in range(panels):
        assert any(f"{{top{number}}}" in sheet and f"{{foot{number}}}" in sheet for sheet in sheets), number
    assert "Taken" in "".join(sheets), "A folded table is printed."
