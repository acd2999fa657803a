"""`feltwork check` on the command line."""


def test_a_sound_game_passes_and_says_what_was_skipped(command):
    done = command("check", "tic-tac-toe", "--games", 20)
    assert done.status == 0
    assert "passed   Both executors agree: " in done.out
    assert "skipped  No seat learns a secret: nothing is hidden" in done.out
    assert done.out.endswith("No faults, no warnings.\n")


def test_a_fault_gives_status_one_and_json_says_how_to_reproduce_it(command, write_game):
    rules = write_game("print('rolled')", "player.score += 6 // (roll - 2)")
    done = command("check", rules, "--games", 20, "--seed", 7, "--set", "sides=2", "--json")
    assert (done.status, done.json["passed"], done.json["seed"]) == (1, False, "7")
    (playouts,) = (check for check in done.json["checks"] if check["status"] == "failed")
    (crash,) = playouts["findings"]
    assert (crash["file"], crash["line"]) == (rules, write_game.first_line + 1)
    assert (crash["seed"], crash["options"], crash["moves"][0]["seat"]) == ("7", {"sides": 2}, 0)


def test_what_the_rules_say_cannot_steer_the_terminal(command, write_game):
    done = command("check", write_game("raise ValueError(eval(repr(chr(27))))"), "--games", 5)
    assert done.status == 1
    assert "ValueError: \\x1b" in done.out
    assert "\x1b" not in done.out + done.err
