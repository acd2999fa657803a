"""The driver that steps many games and writes into the caller's arrays. It runs only as compiled code."""

from __future__ import annotations

from typing import Any

from feltwork.engine.remembering import Remembering
from feltwork.engine.state import restore, save, tidy
from feltwork.engine.turns import Scripted, vary
from feltwork.learning.episodes import FORFEIT, MOST_EMPTY_GAMES
from feltwork.learning.numbering import LEFT_OUT
from feltwork.learning.raw import SINGLE, RawEncoder
from feltwork.learning.survey import Spaces
from feltwork.model.host import Question
from feltwork.model.keys import reason_key
from feltwork.model.memory import remember
from feltwork.model.table import current
from feltwork.native.library.heap import shelve, unshelve
from feltwork.native.library.primitives import add_single, peek, poke, poke_byte

ENTRIES = ("prepare", "furnish", "aim", "resume", "step", "get_place", "get_episode", "get_history")
AWAY = -1
"""In place of an episode's number: the interpreter has this game."""

_WORD = 8


class _Prompted(Scripted):
    prompt: int = 0

    def pose(self, question: Question, options: Any, prompt: str) -> None:
        self.prompt = reason_key(prompt)


class _Recalling(_Prompted, Remembering):
    pass


class _Lane:
    """One of the games. Its table as the turn began lies on its shelf."""

    low: int = 0
    high: int = 0
    episode: int = AWAY
    script: list[int]
    keys: list[int]
    actions: list[int]
    """The number of each of `keys`."""
    history: list[int]
    """The actions of this episode. It and `episode` change only once a step has wholly succeeded."""

    def __init__(self) -> None:
        self.script, self.keys, self.actions, self.history = [], [], [], []


class Stepper:
    host: _Prompted
    lanes: list[_Lane]
    place: int = 0
    """The game that is being stepped."""
    left_out: bool = False
    start: int = 0
    shelves: int = 0
    room: int = 0
    observations: int = 0
    masks: int = 0
    seats: int = 0
    rewards: int = 0
    terminated: int = 0
    truncated: int = 0

    def __init__(self, spaces: Spaces, games: int) -> None:
        self.host = _Recalling() if spaces.has_secrets else _Prompted()
        self.encoder, self.numbering = RawEncoder(spaces.slots), spaces.numbering()
        self.lanes = [_Lane() for _ in range(games)]

    def prepare(self) -> int:
        """Keep the table as set-up left it, and return its size in bytes."""
        self.start = save()
        return peek(self.start)

    def furnish(self, shelves: int, room: int) -> None:
        self.shelves, self.room = shelves, room

    def aim(self, observations: int, masks: int, seats: int, rewards: int, ended: int, cut_off: int) -> None:
        """Give the addresses of arrays of zeros to write to."""
        self.observations, self.masks, self.seats, self.rewards = observations, masks, seats, rewards
        self.terminated, self.truncated = ended, cut_off

    def resume(self, place: int, low: int, high: int, episode: int, history: list[int], showing: int) -> None:
        """Bring a game to where these actions lead."""
        self.place, lane = place, self.lanes[place]
        lane.low, lane.high, lane.episode = low, high, AWAY
        if episode == AWAY:
            return
        episode = self._begin(lane, episode)
        for action in history:
            self._play(lane, action)
        if showing:
            self._show(lane)
        lane.history[:] = history
        lane.episode = episode

    def step(self, first: int, actions: int) -> bool:
        """Returns whether a move has ever been left without a number."""
        for place in range(first, len(self.lanes)):
            self.place, lane = place, self.lanes[place]
            episode, action = lane.episode, peek(actions + _WORD * place)
            if episode == AWAY:
                continue
            if action not in lane.actions:
                self._forfeit(lane)
            elif not self._play(lane, action):
                self._pay()
            else:
                self._show(lane)
                lane.history.append(action)
                continue
            episode = self._begin(lane, episode + 1)
            self._show(lane)
            lane.episode = episode
            lane.history.clear()
        return self.left_out

    def _begin(self, lane: _Lane, first: int) -> int:
        for episode in range(first, first + MOST_EMPTY_GAMES):
            restore(self.start)
            tidy()
            table = current()
            table.rekey(vary(lane.low, episode), lane.high)
            if self.host.listening:
                remember(table, [table.eyes_of(seat) for seat in range(table.seats)])
            if self._play_on(lane):
                return episode
        raise RuntimeError("no game asks for a decision")

    def _play(self, lane: _Lane, action: int) -> bool:
        """Returns whether the game goes on."""
        lane.script.append(lane.keys[lane.actions.index(action)])
        if self._replay(lane):
            return self._play_on(lane)
        self._open(lane)
        return True

    def _replay(self, lane: _Lane) -> bool:
        """Returns whether the turn got to its end."""
        unshelve(self.shelves + self.room * self.place)
        tidy()
        self.host.script = lane.script
        return self.host.run()

    def _play_on(self, lane: _Lane) -> bool:
        """Run new turns up to a decision. Returns False if the game ends first."""
        lane.script.clear()
        self.host.script = lane.script
        while not current().over:
            tidy()
            shelve(self.shelves + self.room * self.place, self.room)
            if not self.host.run():
                self._open(lane)
                return True
        return False

    def _open(self, lane: _Lane) -> None:
        lane.keys, self.host.open_keys = self.host.open_keys, lane.keys
        self.numbering.number(lane.keys, lane.actions)

    def _seat_to_move(self) -> int:
        table = current()
        return table.member_for(table.players[self.host.open_player])

    def _show(self, lane: _Lane) -> None:
        seat, mask = self._seat_to_move(), self.masks + self.numbering.count * self.place
        poke(self.seats + _WORD * self.place, seat)
        for action in lane.actions:
            if action == LEFT_OUT:
                self.left_out = True
            else:
                poke_byte(mask + action, 1)
        self.encoder.address = self.observations + SINGLE * self.encoder.size * self.place
        self.encoder.read(seat, self.host.open_player, self.host.prompt)

    def _pay(self) -> None:
        table = current()
        poke_byte((self.truncated if table.stalled else self.terminated) + self.place, 1)
        for seat in range(0 if table.stalled else table.members):
            self._reward(seat, float(table.game.payoff(table.seat_of(seat))))

    def _forfeit(self, lane: _Lane) -> None:
        self._replay(lane)
        poke_byte(self.terminated + self.place, 1)
        self._reward(self._seat_to_move(), FORFEIT)

    def _reward(self, seat: int, reward: float) -> None:
        add_single(self.rewards + SINGLE * (current().members * self.place + seat), reward)

    def get_place(self) -> int:
        return self.place

    def get_episode(self, place: int) -> int:
        return self.lanes[place].episode

    def get_history(self, place: int) -> list[int]:
        return self.lanes[place].history
