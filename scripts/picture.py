"""Takes the picture of a report that the README shows. Usage: picture.py REPORT.html docs/report.png

The report is that of: feltwork playtest tricks --seed 1 --games 20000 --effort 10 --out DIR
"""

import io
import os
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

WIDTH = 980
FINDINGS = 2

with sync_playwright() as playwright:
    chromium = os.environ.get("FELTWORK_CHROMIUM") or shutil.which("chromium")
    page = playwright.chromium.launch(executable_path=chromium).new_page(offline=True)
    page.set_viewport_size({"width": WIDTH, "height": 800})
    page.goto(Path(sys.argv[1]).resolve().as_uri())
    last = page.locator(".finding").nth(FINDINGS - 1).bounding_box()
    evidence = page.locator(".question:has(text.marked)").first.bounding_box()
    whole = Image.open(io.BytesIO(page.screenshot(full_page=True)))

# The top of the page, beside the first question whose chart marks a finding.
height = round(last["y"] + last["height"]) + 10
picture = Image.new("RGB", (2 * WIDTH, height), "white")
picture.paste(whole.crop((0, 0, WIDTH, height)), (0, 0))
top = round(evidence["y"]) + 3
picture.paste(whole.crop((0, top, WIDTH, top + min(height, round(evidence["height"])))), (WIDTH, 10))
picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(sys.argv[2], optimize=True)
