"""Any game as a PettingZoo environment, turn-based or parallel."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv, ParallelEnv

from feltwork.engine.loading import GameName
from feltwork.engine.match import Match
from feltwork.engine.prompts import IllegalMove
from feltwork.errors import FeltworkError, suggestion
from feltwork.learning.episodes import Course, Episode, Illegal, check_choice, whole_seed

if TYPE_CHECKING:
    from feltwork.engine.scenarios.document import ScenarioSource

Observation = dict[str, Any]

_RENDER_MODES = ("ansi", "human")


class _Environment:
    """What both kinds share. Agent `player_n` holds seat n."""

    def __init__(
        self,
        game: GameName,
        *,
        options: dict[str, Any] | None = None,
        scenario: ScenarioSource | None = None,
        illegal: Illegal = "forfeit",
        render_mode: str | None = None,
        **more_options: Any,
    ) -> None:
        options = {**(options or {}), **more_options}
        check_choice("render_mode", render_mode, (None, *_RENDER_MODES))
        self._course = course = Course(game, options, scenario, illegal)
        self._begun: Episode | None = None
        self.layout, self.render_mode = course.spaces.layout, render_mode
        self.metadata = {
            "name": course.configuration.rules.__name__,
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(course.configuration.seats)]
        self.agents: list[str] = []
        count = course.spaces.actions
        self.action_spaces: dict[str, Any] = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces: dict[str, Any] = {
            agent: spaces.Dict(
                observation=spaces.Box(-np.inf, np.inf, (self.layout.size,), np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def match(self) -> Match:
        """A copy of the match so far, to save or look into. It holds every secret."""
        return self._episode.match.__copy__()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[self.possible_agents[self._seat(agent)]]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[self.possible_agents[self._seat(agent)]]

    def observe(self, agent: str) -> Observation:
        """What an agent may know now. Its mask is all zeros unless the game waits for it."""
        seat = self._seat(agent)
        return {"observation": self._episode.observation(seat), "action_mask": self._episode.mask(seat)}

    def moves(self, agent: str) -> dict[int, str]:
        """An agent's legal actions, each with its move as people write it."""
        return self._episode.moves(self._seat(agent))

    def render(self) -> str | None:
        """The table as a spectator sees it: printed if the mode is "human", and otherwise as text."""
        from rich.console import Console

        from feltwork.terminal.drawing import draw_result, draw_table
        from feltwork.terminal.styles import terminal

        view, printing = self._episode.match.view(None), self.render_mode == "human"
        console = terminal() if printing else Console(markup=False, emoji=False, color_system=None, width=100)
        with console.capture() as capture:
            console.print(draw_table(view, console), *([draw_result(view)] if view["result"] else []))
        if not printing:
            return capture.get()
        print(capture.get(), end="")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    @property
    def _episode(self) -> Episode:
        if self._begun is None:
            raise FeltworkError("No game has begun: call reset() first.")
        return self._begun

    def _seat(self, agent: str) -> int:
        if agent not in self.possible_agents:
            raise FeltworkError(f"There is no agent {agent!r}.{suggestion(str(agent), self.possible_agents)}")
        return self.possible_agents.index(agent)

    def _begin(self, seed: int | None) -> None:
        if seed is None and self._begun is not None:
            self._begun = self._begun.following()
        else:
            self._begun = Episode(self._course, whole_seed(seed), 0)
        self.agents = list(self.possible_agents)
        self._show()

    def _check_playing(self) -> None:
        if self._episode.is_over and not self.agents:
            raise FeltworkError("The game is over: call reset() to begin another.")

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _outcome(
        self,
    ) -> tuple[dict[str, float], dict[str, bool], dict[str, bool], dict[str, dict[str, Any]]]:
        episode, agents = self._episode, self.possible_agents
        return (
            dict(zip(agents, episode.rewards(), strict=True)),
            dict.fromkeys(agents, episode.is_over and not episode.is_truncated),
            dict.fromkeys(agents, episode.is_truncated),
            {
                agent: {"illegal": True} if seat in episode.offenders else {}
                for seat, agent in enumerate(agents)
            },
        )


class TurnEnv(_Environment, AECEnv):  # type: ignore[misc]
    """One agent acts at a time. Moves that the rules take together are asked for in turn, and stay secret."""

    def reset(self, seed: int | None = None, options: Any = None) -> None:
        """Begin the game with this seed or, without one, the next of the series. `options` is ignored."""
        self._begin(seed)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._take_stock()

    def step(self, action: Any) -> None:
        self._check_playing()
        if self._episode.is_over:
            if action is not None:
                raise IllegalMove(f"The game is over, so {self.agent_selection}'s only action is None.")
            self._was_dead_step(None)
            return
        self._episode.play({self._seat(self.agent_selection): action})
        self._take_stock()
        self._accumulate_rewards()
        self._show()

    def _take_stock(self) -> None:
        self.rewards, self.terminations, self.truncations, self.infos = self._outcome()
        self.agent_selection = self.possible_agents[next(iter(self._episode.waiting()), 0)]


class SimultaneousEnv(_Environment, ParallelEnv):  # type: ignore[misc]
    """Every agent that the game waits for acts at once. The others' actions are ignored."""

    def reset(self, seed: int | None = None, options: Any = None) -> tuple[dict[str, Observation], Any]:
        """Begin the game with this seed or, without one, the next of the series. `options` is ignored."""
        self._begin(seed)
        return self._observations(), self._outcome()[3]

    def step(self, actions: dict[str, Any]) -> tuple[dict[str, Observation], Any, Any, Any, Any]:
        self._check_playing()
        given = {self._seat(agent): action for agent, action in actions.items()}
        self._episode.play({seat: given.get(seat) for seat in self._episode.waiting()})
        if self._episode.is_over:
            self.agents = []
        self._show()
        return self._observations(), *self._outcome()

    def _observations(self) -> dict[str, Observation]:
        return {agent: self.observe(agent) for agent in self.possible_agents}
