import pytest

import feltwork
from feltwork import Board, Card, Deck, Die, Game, Grid, Hand, Player, SeenBy, Token, TurnOrder, read_table
from feltwork.engine.configuration import Configuration
from feltwork.engine.variations import Override, Variation
from feltwork.formats.sheets import SheetError
from feltwork.formats.tables import TableError, blank, layout_of, prototype


class Trick(Card):
    points: int


class Skater(Player):
    hand: Hand[Trick]


def game_of(folder, variation=None, **annotations):
    def setup(self):
        read_table(self, folder)
        self.referee = Player()

    rules = type("Skate", (Game,), {"__annotations__": annotations, "setup": setup, "roll": setup})
    return Configuration(rules, variation=variation).template.game


def test_things_become_the_classes_that_the_rules_name(skate):
    game = game_of(skate, skaters=TurnOrder[Skater], deck=Deck[Trick], park=Board[str], bob=Skater)
    ann, bob = game.skaters
    assert [(type(card), card.points) for card in game.deck][-3:] == [(Trick, 2), (Trick, 5), (Trick, 5)]
    assert {card.back for card in game.deck} == {"Skate"}
    assert (type(ann), ann.name, ann.colour, ann.energy.maximum, game.bob) == (Skater, "Ann", "red", 5, bob)
    assert (ann.hand.seen_by, bob.hand.seen_by, bob.hand.owner) == (SeenBy.OWNER, SeenBy.EVERYONE, bob)
    assert game.park.cells[3] == "orange"
    assert game.supply.components == (game.die, game.weather, *game.medals)


def test_a_prototype_needs_no_classes_and_finds_each_keys_entities(skate):
    match = feltwork.start(prototype(skate))
    configuration = Configuration(prototype(skate))
    game, layout = configuration.template.game, layout_of(configuration)
    entities = layout.entities(game)
    assert layout.path == skate / "table.toml"
    assert (entities["wild"], entities["hand_2"]) == (list(game.deck)[-2:], [game.order[1].hand])
    assert entities["cone"] == [game.park.cells[3]]
    assert (len(game.deck), game.deck.top.get_property("points")) == (10, 5)
    assert match.view(0)["players"][0]["fields"]["hand"]["seen_by"] == "owner"
    assert layout_of(Configuration(feltwork.find_rules("pig"))) is None


def test_an_empty_table_is_a_game(tmp_path):
    (tmp_path / "table.toml").write_text(blank(""))
    assert feltwork.start(prototype(tmp_path)).num_players == 1


def test_awkward_keys_get_fields_and_tokens_stand_on_squares(tmp_path, file_of):
    things = """[things]
    turn.kind = "coin"
    class.kind = "hand"
    Board = { kind = "board", grid = [3, 2] }
    pawn = { kind = "token", in = "Board", point = "c1", count = 2 }"""
    (tmp_path / "table.toml").write_text(file_of(things))
    game = game_of(tmp_path, board=Grid[list[Token]])
    assert (game.turn_.value, game.class_.seen_by, len(game.board[2, 0])) == ("heads", SeenBy.NOBODY, 2)


def test_a_tables_sheet_can_be_varied(skate):
    variation = Variation(overrides=(Override("tricks.csv", "Ollie", "Points", "9"),))
    assert game_of(skate, variation, deck=Deck[Trick]).deck.bottom.points == 9


@pytest.mark.parametrize(
    ("old", "new", "annotations", "message"),
    [
        ("", "", {"deck": Die[int]}, "line 7, things.deck.kind: is a deck, but .* Skate.deck as Die"),
        ("", "", {"medals": Token}, "things.medals: .* declared as a list"),
        ("", "", {"weather": Die[int]}, "things.weather.sides: has words"),
        ("", "", {"park": Board[Player | None]}, "things.cone.point: .* other than tokens"),
        ("points = 5", "points = 'x'", {"deck": Deck[Trick]}, "line 18, .*'x' is not a number"),
        ("properties.points = 5", "", {"deck": Deck[Trick]}, "things.wild: needs properties.points"),
        ("things.die", "things.roll", {}, "would replace Skate.roll"),
        ("filter.Kind", "filter.Knid", {}, "no column 'Knid' to filter by. Did you mean 'Kind'"),
        ("copies = 2", "copies = 99999", {}, "things.wild: makes more than 100,000 cards"),
    ],
)
def test_what_does_not_fit_the_rules_is_named(skate, skate_text, old, new, annotations, message):
    (skate / "table.toml").write_text(skate_text.replace(old, new))
    with pytest.raises((TableError, SheetError), match=message):
        game_of(skate, **annotations)
