"""A `Counter` or a `defaultdict` that set-up makes is part of the compiled state."""

from collections import Counter, defaultdict

from feltwork import Game, Player

from .test_games import play


class Tallying(Game):
    seen: defaultdict[int, list[int]]

    def setup(self):
        self.me, self.counts, self.seen = Player(), Counter(), defaultdict(list)

    def turn(self):
        number = self.choose(self.me, range(4))
        self.counts[number] += 1
        self.seen[number % 2].append(number)
        self.me.score += sum(self.seen[0]) + self.counts[3]
        if self.counts[number] == 3:
            self.end_by_score()


def test_they_change_in_play_and_start_afresh_in_each_game():
    assert play(Tallying, "native") == (play(Tallying, "interpreter")[0], None)
