"""The generated boards are sound, and are the ones that govariants has."""

import json
import math
from collections import Counter
from pathlib import Path

import pytest

from feltwork import Shape
from feltwork.model.shapes import custom, tilings

REFERENCE = Path(__file__).resolve().parents[4] / "shared" / "reference" / "variants"
needs_reference = pytest.mark.skipif(not REFERENCE.is_dir(), reason="the reference boards are absent")
TILINGS = ["hexagonal", "rhombitrihexagonal", "trihexagonal", "sierpinski", "sunflower"]


@needs_reference
def test_counts_match_the_reference():
    entries = json.loads((REFERENCE / "boards.json").read_text())
    assert len(entries) == 24
    for entry in entries:
        links = Shape.parse(json.dumps({"type": entry["pattern"], **entry["parameters"]})).links
        degrees = Counter(str(len(around)) for around in links)
        found = {"nodes": len(links), "edges": sum(map(len, links)) // 2, "degrees": degrees}
        assert entry | found == entry


def profile(shape):
    """What renumbering cannot change: for each point, how many lie at each distance."""
    return sorted(sorted(shape.distances(point)) for point in shape.points)


@needs_reference
def test_distances_match_the_recorded_boards():
    lines = (REFERENCE / "games.jsonl").read_text().splitlines()
    games = [json.loads(line) for line in lines if '"pattern"' in line]
    configs = {json.dumps(game["pattern"]): game["config"] for game in games}
    assert len(configs) > 10
    for pattern, config in configs.items():
        recorded = Shape.parse(json.dumps(config.get("subVariantConfig", config)["board"]))
        assert profile(Shape.parse(pattern)) == profile(recorded), pattern


@pytest.mark.parametrize("text", [*TILINGS, "torus", "holes", "circular", "cube"])
def test_a_pattern_is_sound_and_playable_with_no_size(text):
    shape = Shape.parse(text)
    custom.check_graph(list(map(list, shape.coordinates)), list(map(list, shape.links)))
    assert 100 <= len(shape.points) <= 170
    assert None not in shape.distances(shape.points[0])


@pytest.mark.parametrize("pattern", TILINGS)
def test_a_tiling_has_the_points_that_its_formula_says_one_step_apart(pattern):
    for size in range(2, {"trihexagonal": 23, "sierpinski": 4}.get(pattern, 7)):
        shape = Shape.parse(pattern, size)
        assert len(shape.points) == getattr(tilings, f"{pattern}_points")(size)
        places = shape.coordinates
        steps = {
            round(math.dist(places[a], places[b]), 2) for a, near in enumerate(shape.links) for b in near
        }
        assert steps == {1}


@pytest.mark.parametrize(
    ("text", "names"), [("grid", "b3 b1 a2 c2"), ("torus", "b3 b1 a2 c2"), ("holes:xxx/xxx/x.x", "b3 a2 c2")]
)
def test_a_square_links_up_down_left_and_right(text, names):
    shape = Shape.parse(text, 3)
    assert [shape.points[other].name for other in shape.links[4]] == names.split()


@pytest.mark.parametrize(
    "text",
    ["grid:7x4", "grid:1", "torus:5x6", "holes:7", "sierpinski:2", "circular:2x30", "cube:4 + grid:1x9"],
)
def test_an_eccentricity_is_the_distance_to_the_farthest_point(text):
    shape = Shape.parse(text)
    farthest = [max(steps or 0 for steps in shape.distances(point)) for point in shape.points]
    assert shape.eccentricities() == farthest
