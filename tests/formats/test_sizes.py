"""The named sizes of cards."""

import json
import re
from importlib.resources import files

from feltwork.formats.sizes import CARD_SIZES


def test_the_studios_pages_know_the_same_sizes():
    source = (files("feltwork") / "web/studio/model/kinds.js").read_text("utf-8")
    listed = re.findall(r'([\w-]+)"?: (\[.*\])', source.partition("CARD_SIZES = {")[2].partition("}")[0])
    assert {name: tuple(json.loads(size)) for name, size in listed} == CARD_SIZES
