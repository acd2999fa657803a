"""Arrangements as scenarios, and scenarios as arrangements."""

import pytest

import feltwork
from feltwork.formats.tables import starting_rules
from feltwork.studio.sandbox.arrangement import SandboxError


@pytest.mark.parametrize("rules_come_first", [True, False])
def test_generated_rules_play_on_from_the_models_arrangement(box, park, tmp_path, rules_come_first):
    if rules_come_first:
        (park / "rules.py").write_text(starting_rules(park))
    box.do("shuffle", "deck")
    box.do("deal", "deck", to=["ann_hand", "bob_hand"], count=3)
    box.do("deal", "deck")
    box.do("move", "pawn", to=["park"], point="b2")
    box.do("add", "bob:score", count=4)
    box.do("turn", "bob")
    assert box.scene()["caveats"][0].startswith("Cards that lie loose on the table are set aside")
    file = tmp_path / "dealt.toml"
    assert box.save(file) == []
    (park / "rules.py").write_text(starting_rules(park))
    match = feltwork.start(park, seed=1, scenario=file)
    ann, bob = (player["fields"]["hand"]["cards"] for player in match.view(0)["players"])
    assert [card["name"] for card in reversed(ann)] == box.cards("ann_hand", "name")
    assert {card["kind"] for card in bob} == {"back"}
    assert match.next_to_play() == [1]
    assert match.position.inspect(lambda game: (game.order[1].score, game.park[1, 1].name)) == (4, "pawn")
    hand = box.cards("bob_hand")
    box.start("scenario", file)
    assert box.cards("bob_hand") == hand
    assert box.items()["pawn"]["point"] == "b2"


def test_a_built_in_games_arrangement_is_played_and_playtested(sandbox_of, tmp_path, command):
    box, file = sandbox_of("tricks"), tmp_path / "close.toml"
    box.start("opening", options={"goal": 9}, seed=3)
    box.do("deal", ".deck", to=[".players.1.hand"], count=2)
    box.do("set", ".players.1:score", value=8)

    def decks():
        matches = (feltwork.start("tricks", seed=seed, scenario=file) for seed in range(2))
        return {match.position.inspect(lambda game: str(list(game.deck))) for match in matches}

    assert box.save(file, shuffles=False) == []
    assert len(decks()) == 1
    assert box.save(file) == []
    assert len(decks()) == 2
    assert "goal = 9" in file.read_text()
    assert command("play", "tricks", "--scenario", file, "--bots", "random", "--seed", 1).status == 0
    assert (
        command(
            "playtest", "tricks", "--scenario", file, "--games", 3, "--seed", 1, "--executor", "interpreter"
        ).status
        == 0
    )


@pytest.mark.parametrize(
    ("game", "options", "point", "name"),
    [("tic-tac-toe", {}, "b2", "O"), ("go", {"size": 5}, "cc", "white")],
)
def test_a_point_that_is_set_by_hand_is_taken(sandbox_of, tmp_path, game, options, point, name):
    box = sandbox_of(game)
    box.start("opening", options=options)
    (board,) = (item for item in box.items().values() if item["kind"] == "board")
    box.do(
        "put",
        board["id"],
        point=point,
        value=next(each["value"] for each in board["offered"] if each["name"] == name),
    )
    file = tmp_path / "middle.toml"
    assert box.save(file) == []
    assert set(feltwork.start(game, **options).legal_moves(0)) - set(
        feltwork.start(game, scenario=file).legal_moves(0)
    ) == {point}


def test_a_position_that_the_rules_cannot_start_from_is_not_saved(sandbox_of, tmp_path):
    box = sandbox_of("hearts")
    box.start("setup")
    with pytest.raises(SandboxError, match="cannot start a turn from here"):
        box.save(tmp_path / "undealt.toml")
