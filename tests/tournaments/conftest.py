"""A tiny game in which a bot's strength is the number in its name."""

import pytest

RULES = """\
from feltwork import Die, Game, Player, TurnOrder, option, strategy


class Hoist(Game):
    max_turns = 10
    players: int = option(2)
    teams: int = option(0)
    faces: int = option(6)
    ending: int = option(0)
    seats: TurnOrder[Player]
    die: Die[int]

    def setup(self) -> None:
        self.seats = TurnOrder(
            Player(team=str(seat % self.teams) if self.teams else None) for seat in range(self.players)
        )
        self.die = Die(self.faces)

    def turn(self) -> None:
        for player in self.seats:
            player.score += self.choose(player, range(10), "Lift") + self.die.roll()
        assert self.ending != 1, "the rope broke"
        best = max(player.score for player in self.seats)
        leaders = [player for player in self.seats if player.score == best]
        if self.ending == 2:
            return
        if self.teams == 1 and best < 8:
            self.lose("too low")
        if len(leaders) > 1 and not self.teams:
            self.tie("level", between=leaders)
        self.win(leaders[0], "highest")

    @strategy
    def lift(self, player: Player, amount: int) -> int:
        return amount
"""


@pytest.fixture(scope="session")
def rules(tmp_path_factory):
    path = tmp_path_factory.mktemp("hoist") / "hoist.py"
    path.write_text(RULES)
    return str(path)


@pytest.fixture
def play(rules, tmp_path, monkeypatch):
    """Runs an interpreted tournament. Some keywords are options of the game."""
    from feltwork.tournaments import page, tournament

    monkeypatch.chdir(tmp_path)
    # Drawing is slow, and the page has a test of its own.
    monkeypatch.setattr(page, "render", lambda result, replay: "")

    def run(bots, games=None, **keywords):
        options = {
            key: keywords.pop(key) for key in ("players", "teams", "faces", "ending") if key in keywords
        }
        usual = {"seed": 1, "jobs": 1, "executor": "interpreter", "options": options}
        return tournament(rules, bots, games, **{**usual, **keywords})

    return run
