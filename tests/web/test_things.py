"""How cards, zones, dice, players and plain fields are drawn, on a phone."""

import json
import random

import pytest
from harness import DESKTOP, PHONE, Harness

import feltwork
from feltwork import (
    Card,
    Coin,
    Deck,
    Die,
    Entity,
    Game,
    Hand,
    Pile,
    Player,
    Secret,
    Tableau,
    Tally,
    Token,
    TurnOrder,
)
from feltwork.engine.looks import view_and_look

MARKUP = "<img src=x onerror=alert(1)>"
PICTURE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 5 7"><path d="M0 7L2 1L5 7" fill="teal"/></svg>'
)
# It looks at once, before anything has had time to land.
SHOW_AND_WATCH = """(json) => {
  for (const animation of document.getAnimations()) animation.finish();
  for (const card of document.querySelectorAll(".flying-card")) card.remove();
  show(json);
  const moving = document.getAnimations().map((each) => each.effect.target);
  return {
    flying: moving.filter((each) => each.matches(".flying-card")).map((card) => card.textContent),
    tumbling: moving.filter((each) => each.closest(".die")).length,
  };
}"""


class Relic(Card):
    cost: int


class Collector(Player):
    hand: Hand[Relic]
    bid: Secret[int]


class Curiosities(Game):
    """One of everything that the built-in games do not have."""

    def setup(self):
        self.order = TurnOrder(Collector(name, bid=Secret(range(9))) for name in (MARKUP, "Bo", "Cy"))
        self.shelf = Tableau(
            [
                Relic("Lamp", cost=1, front="Tap it for light."),
                Relic("Map", cost=2, front="map.svg"),
                Relic(MARKUP, cost=3, front="Long " * 200 + "x" * 300),
                Relic("Urn", cost=4),
            ]
        )
        self.deck = Deck(Relic("Key", cost=0, back=back) for back in ("Age II", "Age II"))
        self.discards = Pile(Relic(name, cost=5) for name in ("Bone", "Coin", "Drum"))
        self.dice = [
            Die(20),
            Die(4),
            Die(10),
            Die(["hit", "miss", "critical"]),
            Die(["red", "blue", "green"]),
        ]
        self.coin = Coin()
        self.fuel = Tally(3, "fuel", maximum=5)
        self.ship = Entity("Petrel", tags=["small"], components=[Token("red flag")])
        self.purse = [Token("pearl") for _ in range(3)]
        self.prices = {"salt_cod": 2.5, "rum": {"dark": 3}}
        self.motto = MARKUP

    def begin(self):
        self.deck.shuffle()
        self.shelf[0].tap()
        self.shelf[3].attach(Tally(2, "cracks"))
        self.order.reverse()
        self.order.skip()
        self.order[1].bid.roll()

    def turn(self):
        self.order[0].hand.add(self.choose(self.order[0], self.discards))


@pytest.fixture(scope="module")
def phone(browser):
    harness = Harness(browser, **PHONE)
    harness.page.route("**/map.svg", lambda route: route.fulfill(body=PICTURE, content_type="image/svg+xml"))
    yield harness
    harness.close()


@pytest.fixture
def table(phone):
    phone.page.emulate_media(reduced_motion="reduce")
    yield phone
    errors = phone.errors[:]
    phone.errors.clear()
    assert not errors


def every(table, selector, expression="each.ariaLabel"):
    return table.page.eval_on_selector_all(f"main {selector}", f"all => all.map(each => {expression})")


def overflow(table):
    return every(table, ".tabletop", "each.scrollWidth - each.clientWidth")[0]


def watch(table, match):
    view, look = view_and_look(match.position, 0)
    return table.page.evaluate(SHOW_AND_WATCH, json.dumps({"view": view, "look": look}))


@pytest.mark.parametrize("game", ["goofspiel", "banquet", "kingdom", "house-rules"])
def test_a_crowded_table_fits_and_offers_every_card(table, game):
    match, chance = feltwork.start(game, seed=3, players=4), random.Random(1)
    while match.round < 4 or match.legal_moves(0) in ([], ["pass"]):
        seat = match.next_to_play()[0]
        match.play_move(seat, chance.choice(match.legal_moves(seat)))
    table.show(match, 0)
    offered = set(every(table, "[role=button][aria-label]", "each.dataset.target"))
    firsts = [steps[0] for steps in table.look["gestures"] if steps]
    assert firsts
    assert all(offered.intersection(step) for step in firsts)
    assert overflow(table) == 0


def test_every_kind_of_thing_is_labelled_and_text_stays_text(table):
    table.show(feltwork.start(Curiosities, seed=1), 0)
    assert set(every(table, "[aria-label]")) >= {
        *("Lamp, cost 1, Tap it for light., tapped", "Urn, cost 4, with cracks 2", "Coin: heads"),
        *("Fuel: 3 of 5", "Red flag token", "Ship: Petrel", "Salt cod: 2.5", "Dark: 3", f"Motto: {MARKUP}"),
        "Pearl, 3 tokens",
        *("Bid: 0, secret", "Bid: unknown, secret", f"Turn order: Cy skips, Bo, {MARKUP} now"),
    }
    assert not every(table, "img")
    assert every(table, "image", "each.getAttribute('href')") == ["map.svg"]
    boxes = every(
        table, ".card text", "(({x, y, width, height}) => [x, x + width, y + height])(each.getBBox())"
    )
    assert all(left >= 0 and right <= 100 and bottom <= 140 for left, right, bottom in boxes)
    assert overflow(table) == 0


def test_a_suited_hand_is_sorted_and_every_corner_shows(table):
    match = feltwork.start("hearts", seed=1, rotate=True)
    table.show(match, 0)
    at_corner = "(({x, y}) => document.elementFromPoint(x + 18, y + 20))(each.getBoundingClientRect())"
    names = every(table, ".roomy .hand .card", f"{at_corner}.closest('.card').dataset.face")
    order = [rank + suit for suit in "CDSH" for rank in [*map(str, range(2, 11)), *"JQKA"]]
    assert names == sorted(match.legal_moves(0), key=order.index)
    table.play(match, 0, names[5])


def test_a_buried_card_can_be_picked_and_its_pile_browsed(table):
    match = feltwork.start(Curiosities, seed=1)
    table.play(match, 0, "Bone")
    table.show(match, 0)
    table.page.tap("[aria-label^='Browse Discards']")
    assert every(table, "dialog .card", "each.dataset.face") == ["Drum", "Coin"]
    table.page.press("dialog [data-face=Coin]", "Enter")
    table.page.wait_for_selector("dialog", state="detached")
    assert table.sent() == ["Coin"]


def test_a_long_press_enlarges_a_card_and_does_not_play_it(table):
    table.show(feltwork.start("tricks", seed=1), 0)
    card = table.page.locator(".hand .card[role=button]").first
    card.dispatch_event("pointerdown", {"pointerType": "touch"})
    assert "Difficulty" in table.page.text_content(".magnifier:popover-open")
    card.dispatch_event("pointerup", {"pointerType": "touch"})
    card.dispatch_event("click", {"detail": 1})
    assert table.sent() == []
    assert not table.page.is_visible(".magnifier")
    card.tap()
    assert len(table.sent()) == 1


def test_a_hint_is_given_by_pointing_and_shows_on_the_backs(table):
    match = feltwork.start("fireworks", seed=1)
    numbers = [card["fields"]["number"] for card in match.view(0)["players"][1]["fields"]["hand"]["cards"]]
    table.play(match, 0, f"tell Maker 2 about {numbers[0]}s")
    table.show(match, 1)
    digits = every(table, ".roomy .card", "each.textContent.replace(/[^0-9]/g, '')")
    others = "12345".replace(str(numbers[0]), "")
    assert digits == [str(number) if number == numbers[0] else others for number in numbers]
    table.play(match, 1, "launch 2")


def test_a_small_back_names_the_few_cards_that_it_could_be(table):
    match = feltwork.start("kuhn-poker", scenario={"players": {0: {"hand": ["King"]}}})
    view, look = view_and_look(match.position, 0)
    view["players"][1]["fields"]["hand"]["cards"][0]["could_be"] = ["Jack", "Queen"]
    table.page.evaluate("show", json.dumps({"view": view, "look": look}))
    assert every(table, ".compact .card", "each.textContent.trim()") == ["JackorQueen"]


def test_ten_players_who_all_must_move_have_a_line_for_their_names(table):
    table.page.set_viewport_size(DESKTOP["viewport"])
    table.show(feltwork.start("goofspiel", players=10), 0)
    tops = every(table, ".compact .player-names b", "each.getBoundingClientRect().top")
    feet = every(table, ".compact .player-status", "each.getBoundingClientRect().bottom")
    table.page.set_viewport_size(PHONE["viewport"])
    assert [top - 20 < foot <= top + 1 for foot, top in zip(feet, tops, strict=True)] == [True] * 9


def test_a_bid_is_a_count_and_then_a_face(table):
    match = feltwork.start("liars-dice", seed=1, dice=2)
    table.play(match, 0, "3x5")
    assert every(table, ".covered") == ["Player 2's die 1: unknown", "Player 2's die 2: unknown"]


def test_a_look_omits_and_spreads(table):
    table.show(feltwork.start("courtiers", seed=1), 0)
    assert "Power" not in table.page.text_content("main")
    assert every(table, '.laid[data-zone="players.0.fields.discards"]')


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_fly_and_dice_tumble_unless_motion_is_unwanted(table, motion):
    match = feltwork.start(Curiosities, seed=1)
    table.show(match, 0)
    table.page.emulate_media(reduced_motion=motion)
    match.play_move(0, "Drum")
    assert ["Drum" in text for text in watch(table, match)["flying"]] == [True] * (motion != "reduce")

    match = feltwork.start("pig", seed=1, sides=3)
    watch(table, match)
    faces = []
    while len(faces) < 2 or faces[-1] != faces[-2]:
        match.play_move(match.next_to_play()[0], "roll")
        faces.append(match.view(0)["state"]["die"]["value"])
        assert watch(table, match)["tumbling"] == (motion != "reduce")


def test_the_last_trick_stays_in_sight_whoever_ends_it_and_goes_with_an_undo(table):
    match, played = feltwork.start("hearts", seed=3, pass_cards=0), []
    last_trick = '[data-zone="swept.state.trick"] .card'
    enders = set()
    while len(enders) < 2:
        if len(played) % 4 == 3:
            table.show(match, 0)
        (seat,) = match.next_to_play()
        played.append(match.legal_moves(seat)[0])
        match.play_move(seat, played[-1])
        if len(played) % 4 == 0:
            enders.add(seat == 0)
            table.show(match, 0)
            assert every(table, last_trick, "each.dataset.face") == played[-4:]
    table.show(feltwork.start("hearts", seed=3, pass_cards=0), 0)
    assert every(table, last_trick) == []


def test_the_log_gives_one_line_to_a_deal_and_to_a_card_that_is_played(table):
    match = feltwork.start("hearts", seed=3, pass_cards=1, rotate=True)
    for _ in range(6):
        seat = match.next_to_play()[0]
        match.play_move(seat, match.legal_moves(seat)[0])
    table.show(match, 0, aside=True)
    lines = table.page.locator(".table-log p").all_text_contents()
    assert lines[1].count(",") == 11
    assert lines[1].endswith("are seen in North's hand")
    assert lines[3] == "1East, South and West make a move"
    assert " moves: " in lines[-1]
    assert lines[-1].endswith("is seen in trick")


def test_a_token_that_a_view_only_refers_to_keeps_its_colour():
    class Race(feltwork.Game):
        def setup(self):
            self.order = TurnOrder([feltwork.Player()])
            self.pawn = self.leader = Token("pawn", colour="red")

        def turn(self):
            self.choose(self.order.current, [1, 2])

    state = feltwork.start(Race).view(0)["state"]
    assert {"kind": "reference", "name": "pawn", "colour": "red"} in (state["pawn"], state["leader"])
