"""`feltwork bench`."""


def test_json_has_the_promised_keys(command):
    speed = command("bench", "goofspiel", "--playouts", 20, "--set", "cards=4", "--json").json
    assert (speed["playouts"], speed["mean_moves"]) == (20, 8)
    assert speed["playouts_per_second"] > 0
    assert speed["compile_seconds"] >= 0


def test_the_speed_is_told_in_words(command):
    assert "games a second" in command("bench", "kuhn-poker", "--playouts", 20, "--jobs", 2).out


def test_a_faulty_rule_gives_its_line_and_no_speed(command, write_game):
    status, out, err = command("bench", write_game("assert roll > 1", "self.tie()"), "--playouts", 100)
    assert (status, out) == (1, "")
    assert f"rules.py:{write_game.first_line}: AssertionError" in err
    assert "--games 1" in err
