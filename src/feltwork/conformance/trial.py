"""All the checks on one configuration, and the budgets that they share."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from feltwork.bots.runner import Runner
from feltwork.conformance import cards, guesses, hints, looks, playing, records, secrecy, texts
from feltwork.conformance.report import TITLES, Finding, Outcome
from feltwork.conformance.walking import UNREPEATABLE, Turn, Walk
from feltwork.engine.configuration import Configuration
from feltwork.engine.imagining import why_unimaginable
from feltwork.engine.prompts import Prompt, running
from feltwork.engine.scoresheet import COLUMNS
from feltwork.engine.turns import seed_of_game, split_seed
from feltwork.errors import FeltworkError
from feltwork.model.bits import mix
from feltwork.model.bot_hints import BotHints, hints_for
from feltwork.model.generators import Luck

GAMES = 1000
"""How many random games a default run plays. It has the budgets below, and other runs in proportion."""

# Budgets are counts, so that a run is repeatable. A step is a move or a turn.
_NATIVE_STEPS = 2_000_000
_INTERPRETED_STEPS = 30_000
_COMPARED_STEPS = 4_000
_SEARCHED_STEPS = 8_000
_WALKED_WORK = 180_000
"""In cards copied; a decision and each of its moves count as several."""
_RECORDED_MOVES = 160
_VIEWED_CARDS = 200_000
_GUESSES, _LEAST_GUESSES = 60, 10
_HINTED_TURNS = 5
_MOST_GAMES = 40
_MOST_SEARCHES = 24

_LONG_TURN = 200
"""In rounds. Each move of a match or a search replays its turn, so the cost grows as the square."""


class Trial:
    """One configuration's share of a check."""

    def __init__(self, configuration: Configuration, seed: int, games: int, bounded: bool) -> None:
        """If it is `bounded`, slow games are played fewer times."""
        self.configuration, self.seed, self.games, self.bounded = configuration, seed, games, bounded
        self.outcomes = {name: Outcome(name) for name in TITLES}
        self.luck = Luck()
        self.luck.seed(mix(*split_seed(seed)))
        self.turns: list[Turn] = []
        self.work = 0
        with running(configuration.bare, None):
            self.hints = hints_for(configuration.bare.game)

    def _share(self, budget: float) -> int:
        return max(1, round(budget * self.games / GAMES))

    def run(self, searches: bool, runners: list[Runner]) -> dict[str, Outcome]:
        """`runners` are those of earlier trials, whose compiled code may serve again. This adds its own."""
        runner = Runner(self.configuration, purpose="moves", like=runners, may_draft=self.games <= GAMES)
        runners.append(runner)
        compiled = runner.executor == "native"
        budget = self._share(_NATIVE_STEPS if compiled else _INTERPRETED_STEPS) if self.bounded else None
        playouts = self.outcomes["playouts"]
        played, steps = playing.play_many(runner, self.seed, self.games, budget, playouts)
        length = max(1, steps // max(1, played))
        if compiled:
            games = min(played, self._share(min(_MOST_GAMES, _COMPARED_STEPS / length)))
            playing.compare_games(runner, self.seed, games, self.outcomes["executors"])
        self._note("not compiled", runner)
        self._walk(runner, played)
        if not self.turns:
            for outcome in self.outcomes.values():
                outcome.excuse = "no game could be played"
            return self.outcomes
        with self._guard("records"):
            self._replay()
        hiding = [turn for turn in self.turns if secrecy.has_secrets(turn)]
        self.outcomes["cards"].excuse = "the game has no cards"
        self.outcomes["texts"].excuse = "nobody is asked anything"
        self.outcomes["secrets"].excuse = "nothing is hidden" if not hiding else "no twin game could be made"
        with self._guard("secrets"):
            secrecy.look_for_leaks(hiding, self._share(_VIEWED_CARDS), self.luck, self.outcomes["secrets"])
        if reason := why_unimaginable(self.configuration.template):
            self.outcomes["secrets"].add(Finding("imagining", reason))
            return self.outcomes
        if self.configuration.template.hides_boards:
            with self._guard("secrets"):
                pairs = max(_LEAST_GUESSES, self._share(_GUESSES))
                guesses.check_guesses(self.turns, pairs, self.luck, self.outcomes["secrets"])
        # A search plays the game out many times, and would only meet the same crash or stall again.
        if searches and "failed" not in (playouts.status, self.outcomes["records"].status):
            self._search(hiding, compiled, length)
        return self.outcomes

    @contextlib.contextmanager
    def _guard(self, name: str) -> Iterator[None]:
        try:
            yield
        except FeltworkError as error:
            self.outcomes[name].add(Finding._of_error(error, None))

    def _note(self, kind: str, runner: Runner) -> None:
        if runner.note:
            self.outcomes["executors"].add(Finding(kind, runner.note, is_fault=False))

    def _walk(self, runner: Runner, played: int) -> None:
        """Follow the first random games closely, with every move listed and every seat's memory kept."""
        worker, budget, playouts = runner.worker(), self._share(_WALKED_WORK), self.outcomes["playouts"]
        for number in range(min(played, max(4, self._share(_MOST_GAMES)))):
            batch = worker.play(self.seed, number, 1)
            walk = Walk(self.configuration, seed_of_game(self.seed, number), worker.moves)
            try:
                for turn in walk.turns(self._read):
                    self._inspect(turn)
                    if self.work > 2 * budget:
                        break
            except FeltworkError as error:
                playouts.add(Finding._of_error(error, walk.seed, tuple(walk.moves)))
                break
            if (result := walk.result) is not None and not result.stalled and batch.fault is None:
                winners = sum(1 << seat for seat in result.winners)
                if (winners, result.scores) != (batch.rows[COLUMNS.index("winners")], list(batch.scores)):
                    finding = Finding("unrepeatable", UNREPEATABLE, seed=walk.seed, moves=tuple(walk.moves))
                    self.outcomes["records"].add(finding)
            if self.work > budget:
                break
        with self._guard("playouts"):
            for finding in cards.unshuffled_decks(self.turns):
                playouts.add(finding)

    def _read(self, turn: Turn, prompt: Prompt) -> None:
        self.work += 30 + 3 * len(prompt.moves)
        self.outcomes["texts"].count("decisions")
        for finding in texts.faults_in_texts(turn, prompt):
            self.outcomes["texts"].add(finding)
        if self._is_sampled_turn():
            self.outcomes["playouts"].add(looks.fault_in_look(turn, prompt))
        if self._is_hints_turn():
            self.outcomes["playouts"].add(hints.faults_at_decision(self.hints, turn, prompt))

    def _is_sampled_turn(self) -> bool:
        """Hints and looks are asked for in a game's first turns, and then less and less often."""
        turns = len(self.turns)
        return turns % (1 + turns // _HINTED_TURNS) == 0

    def _is_hints_turn(self) -> bool:
        return type(self.hints) is not BotHints and self._is_sampled_turn()

    def _inspect(self, turn: Turn) -> None:
        if self._is_hints_turn() or (turn.table.over and type(self.hints) is not BotHints):
            self.outcomes["playouts"].add(hints.faults_after_turn(self.hints, turn))
        if turn.table.over:
            self.outcomes["playouts"].add(looks.fault_in_look(turn, None))
        else:
            self.outcomes["secrets"].add(secrecy.denial_of_truth(turn))
        self.turns.append(turn)
        self.work += 30 + len(turn.table.cards)
        if turn.table.cards and not self.outcomes["cards"].findings:
            self.outcomes["cards"].count("turns")
            self.outcomes["cards"].add(cards.audit(turn))
        rounds = turn.table.rounds - turn.snapshot.rounds
        if rounds >= _LONG_TURN:
            text = (
                f"One turn has {rounds} decisions. Each move replays its turn, so matches and searches are "
                "slow.\nReturn from turn() more often, and keep what it needs in fields."
            )
            self.outcomes["playouts"].add(turn.finding("long turn", text, None, is_fault=False))

    def _replay(self) -> None:
        budget = max(16, self._share(_RECORDED_MOVES))
        left = budget
        for walk in {id(turn.walk): turn.walk for turn in self.turns}.values():
            records.check_record(walk, budget, self.luck, self.outcomes["records"])
            left -= 30 + 2 * len(walk.moves)
            if left <= 0 or self.outcomes["records"].findings:
                return

    def _search(self, hiding: list[Turn], compiled: bool, length: int) -> None:
        runner = playing.searcher(self.configuration, compiled)
        worker = runner.worker()
        count = self._share(min(_MOST_SEARCHES, _SEARCHED_STEPS / (length * playing.SIMULATIONS / 2)))
        if runner.executor == "native":
            with self._guard("executors"):
                playing.compare_searches(self.turns, worker, count, self.luck, self.outcomes["executors"])
            count = self._share(_MOST_SEARCHES)
        if not self.outcomes["secrets"].findings:
            with self._guard("secrets"):
                secrecy.compare_bots(hiding, worker, count, self.luck, self.outcomes["secrets"])
        if compiled:
            self._note("search", runner)
