"""Frame times on the studio's canvas with 1,000 cards, beside a page of 1,000 plain rectangles.

python benchmarks/canvas.py
"""

from __future__ import annotations

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

CARDS, COLUMNS, STEPS = 1000, 50, 60
_RECORD = """() => { const times = (window.times = []);
  const tick = (now) => { times.push(now); if (window.times === times) requestAnimationFrame(tick); };
  requestAnimationFrame(tick); }"""
_PLAIN = """<div id=all style="will-change:transform;position:absolute"></div><script>
for (let n = 0; n < 1000; n++) all.appendChild(document.createElement("div")).style.cssText =
  `position:absolute;width:14px;height:20px;background:teal;left:${n % 50 * 16}px;top:${(n / 50 | 0) * 22}px`;
onpointermove = (event) => all.style.transform = `translate(${event.x - 400}px, ${event.y - 200}px)`;
</script>"""


def table() -> str:
    cards = (
        f'[things.card_{n}]\nkind = "card"\nat = [{n % COLUMNS * 70}, {n // COLUMNS * 95}]\n'
        f'properties = {{ cost = {n % 7}, text = "Draw two cards, then discard one." }}\n'
        for n in range(CARDS)
    )
    return 'format = "feltwork table"\nversion = 1\n' + "".join(cards)


def measure(page: Page, name: str, button: str = "left", wheel: int = 0) -> None:
    """The press and the first move count too, since that is when things are lifted."""
    box = page.locator("[data-id=card_525], #all > :nth-child(526)").bounding_box() if not wheel else None
    x, y = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) if box else (680, 450)
    page.mouse.move(x, y)
    page.wait_for_timeout(1000)
    page.evaluate(_RECORD)
    if box:
        page.mouse.down(button=button)
    for step in range(STEPS):
        if wheel:
            page.mouse.wheel(0, wheel)
        else:
            page.mouse.move(x + 4 * min(step, STEPS - 1 - step), y)
    times = page.evaluate("() => window.times.splice(0)")
    if box:
        page.mouse.up(button=button)
    gaps = sorted(later - earlier for earlier, later in pairwise(times))
    figures = statistics.median(gaps), gaps[int(0.95 * len(gaps))], gaps[-1]
    print(f"{name:24}" + "".join(f"{figure:9.1f}" for figure in figures))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        Path(folder, "table.toml").write_text(table())
        code = "import sys; from feltwork.studio import app; app.run(app.Subject.of(sys.argv[1]), 0, print)"
        studio = subprocess.Popen([sys.executable, "-uc", code, folder], stdout=subprocess.PIPE, text=True)
        try:
            path = os.environ.get("FELTWORK_CHROMIUM") or shutil.which("chromium")
            page = playwright.chromium.launch(executable_path=path).new_page()
            page.set_viewport_size({"width": 1400, "height": 850})
            print(f"{'Milliseconds a frame':24}{'median':>9}{'95%':>9}{'worst':>9}")
            page.set_content(_PLAIN)
            measure(page, "Plain rectangles")
            page.goto(re.findall(r"http\S+", studio.stdout.readline())[0])
            measure(page, "Drag one card")
            page.keyboard.press("Control+a")
            measure(page, "Drag all")
            page.keyboard.press("Escape")
            measure(page, "Pan", "middle")
            measure(page, "Zoom in", wheel=-25)
            measure(page, "Zoom out", wheel=25)
        finally:
            studio.terminate()
            studio.wait()


if __name__ == "__main__":
    main()
