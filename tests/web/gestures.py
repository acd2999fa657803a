"""Making any legal move at a table in a browser, by real clicks, or taps if the page has a touch screen."""

import json

# Where a pointer reaches an element itself: cards overlap, and targets lie inside other targets.
_REACH = """(selector) => {
  for (const element of document.querySelectorAll(`.tabletop :is(${selector})`)) {
    if (element.disabled || element.closest("[inert]")) continue;
    for (const block of ["nearest", "center"]) {
      element.scrollIntoView({ block, inline: block, behavior: "instant" });
      const { left, top, width, height } = element.getBoundingClientRect();
      for (const down of [0.5, 0.25, 0.08, 0.92]) {
        for (const across of [0.5, 0.25, 0.12, 0.04, 0.92]) {
          const [x, y] = [left + across * width, top + down * height];
          const found = document.elementFromPoint(x, y);
          if (found?.closest("button, [data-target]:not([data-state=none])") === element) return [x, y];
        }
      }
    }
  }
  return null;
}"""


def _named(attribute, values):
    return ", ".join(f"[{attribute}={json.dumps(value, ensure_ascii=False)}]" for value in values)


def press(page, selector):
    """Click or tap the first of some elements that a pointer can reach, once there is one."""
    x, y = page.evaluate(_REACH, selector) or page.wait_for_function(_REACH, arg=selector).json_value()
    (page.touchscreen.tap if page.evaluate("navigator.maxTouchPoints") else page.mouse.click)(x, y)


def play_by_clicking(page, view, look, move):
    """Make one of `view`'s moves at the table that shows it, and confirm it if asked."""
    steps = look["gestures"][view["prompt"]["moves"].index(move)]
    page.wait_for_selector(f'.tabletop[data-round="{view["round"]}"][aria-busy="false"]', state="attached")
    rivals = [other for other in look["gestures"] if len(other) >= len(steps)]
    for depth, step in enumerate(steps):
        if isinstance(step, list):
            # Of several targets, one that fewer other moves share comes first.
            target = min(step, key=lambda each: sum(each in other[depth] for other in rivals))
            targets = [target] if "@" in target else step
            rivals = [other for other in rivals if isinstance(other[depth], list) and target in other[depth]]
            press(page, _named("data-target", targets))
        elif "word" in step:
            rivals = [other for other in rivals if other[depth] == step]
            _press_button(page, "data-word", step["word"])
        else:
            rivals = []
            _cover(page, view, look, step)
    if not steps or len(rivals) > 1:
        _press_button(page, "data-move", move)
    if page.evaluate("document.querySelector('.tabletop [data-action=cancel]') !== null"):
        press(page, "[data-action=confirm]")


def _press_button(page, attribute, text):
    selector = _named(attribute, [text])
    page.wait_for_selector(f".tabletop :is({selector}, input[type=search])", state="attached")
    if not page.locator(f".tabletop {selector}").count():
        page.fill(".tabletop input[type=search]", text)
    press(page, selector)


def _outline(squares):
    left, top = (min(square[axis] for square in squares) for axis in (0, 1))
    return sorted((round(x - left), round(y - top)) for x, y in squares)


def _turnings(squares):
    for side in (squares, [(-x, y) for x, y in squares]):
        for _ in range(4):
            yield _outline(side)
            side = [(-y, x) for x, y in side]


def _cover(page, view, look, step):
    """Lift the piece from the tray, turn it until it lies as wanted, and put it down."""
    targets = [f"{step['board']}@{name}" for name in step["cover"]]
    places = page.evaluate(
        """(targets) => targets.map((target) => {
          const { x, y } = document.querySelector(`[data-target="${target}"]`).getBBox();
          return [x, y];
        })""",
        targets,
    )
    tray = next(tray for tray in look["trays"] if tray["player"] == view["prompt"]["player"])
    piece = next(piece for piece in tray["pieces"] if _outline(places) in _turnings(piece["squares"]))
    press(page, _named("data-target", [f"tray.{tray['player']}.{piece['name']}"]))
    for action in ["rotate"] * 3 + ["flip"] + ["rotate"] * 3 + [None]:
        held = json.loads(page.get_attribute(".tabletop [data-held]", "data-held"))
        if _outline(held) == _outline(places):
            break
        press(page, f"[data-action={action}]")
    grip = sorted(held).index([0, 0])
    _, target = sorted(
        zip(([round(x - places[0][0]), round(y - places[0][1])] for x, y in places), targets, strict=True)
    )[grip]
    press(page, _named("data-target", [target]))
    if (
        page.evaluate("navigator.maxTouchPoints")
        and not page.locator(".tabletop [data-action=cancel]").count()
    ):
        press(page, "[data-action=confirm]")
