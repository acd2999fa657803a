"""The rules of Go, in steps that a variant can change one at a time."""

from __future__ import annotations

from typing import ClassVar, Literal, NoReturn

from feltwork import FeltworkError, Game, Look, Node, Player, Shape, TurnOrder, option
from feltwork.games.go.chains import ChainedStones
from feltwork.games.go.combining import check_combination
from feltwork.games.go.looks import mark_count, star_points
from feltwork.games.go.notation import diagram_of, read_point
from feltwork.games.go.openings import Change, Edit, changes, handicap_points
from feltwork.games.go.stones import EMPTY, Stones

_SHAPES = (
    *("grid", "torus", "holes", "cube", "circular", "hexagonal"),
    *("trihexagonal", "rhombitrihexagonal", "sunflower", "sierpinski"),
)
_SECOND_THOUGHTS = 50
"""The marks that may be made beyond one for each chain, so that settling always ends."""


class Side(Player):
    score: float = 0.0  # type: ignore[assignment]
    prisoners: int = 0

    @property
    def stone(self) -> int:
        """What the board holds where this player has a stone."""
        return 1 << self.index


class Go(Game):
    """Surround stones to capture them. After two passes, whoever holds more of the board wins."""

    size: int | None = option(
        None,
        minimum=1,
        help="Points along a side. A grid has 19 unless this is set.",
        suggestions=(9, 13, 19),
    )
    shape: str = option(
        "grid", help="The board: grid, grid:9x13, torus, hexagonal, cube, and others.", suggestions=_SHAPES
    )
    komi: float = option(6.5, help="Points given to White.")
    handicap: int = option(0, minimum=0, maximum=1000, help="Stones that Black puts down before White moves.")
    scoring: Literal["area", "territory"] = option("area", help="Count stones, or prisoners, with territory.")
    ko: Literal["situational", "positional", "simple", "none"] = option(
        "situational", help="Which earlier positions may not come back."
    )
    suicide: bool = option(False, help="Let a stone take its own chain's last liberty.")
    agree_dead: bool = option(False, help="After two passes, agree on dead stones before counting.")
    move_limit: int = option(0, minimum=0, help="Count the board after so many moves. 0 sets no limit.")
    edits: tuple[Edit, ...] = option((), help="Stones set by hand, and moves out of turn, as in records.")

    colours: ClassVar[tuple[str, ...]] = ("black", "white")
    secret_moves: ClassVar[bool] = False
    skips: ClassVar[tuple[str, ...]] = ()
    """The methods that a variant never calls, so that it cannot be combined with one that writes them."""
    max_turns = 100_000
    table_options: ClassVar[dict[str, object]] = {"agree_dead": True}

    order: TurnOrder[Side]
    board: Stones
    moves: int = 0
    passes: int = 0
    """How many players in a row have passed."""
    disputed: bool = False
    """Whether the players have failed to agree on dead stones, and so must capture them."""
    _dead: list[Node]
    """While the players agree on them, a stone of each chain that has been named."""
    _last_passer: int = 0
    _changes: tuple[Change, ...] = ()
    _free_stones: int = 0
    """How many of Black's first moves are a handicap that is placed freely."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        check_combination(cls, Go)

    # Setting up

    def setup(self) -> None:
        self.order = TurnOrder(self.make_sides())
        self.board = self.make_board(self.lay_out())
        if self.handicap >= len(self.board.points):
            raise FeltworkError(f"A handicap of {self.handicap} would fill the board.")
        stars = handicap_points(self.board.shape, self.handicap)
        self._free_stones = 0 if stars else self.handicap
        edits = [Edit(black=stars, to_play=1), *self.edits] if stars else self.edits
        self._changes = changes(edits, self.board.shape, len(self.order))

    def make_sides(self) -> list[Side]:
        """The players, in the order of their turns."""
        return [Side(colour.title(), colour=colour) for colour in self.colours]

    def lay_out(self) -> Shape:
        """The board's points and lines."""
        return Shape.parse(self.shape, self.size, "letters")

    def make_board(self, shape: Shape) -> Stones:
        """An empty board."""
        return ChainedStones(shape, self.colours)

    def begin(self) -> None:
        self._make_changes()

    def _make_changes(self) -> None:
        for change in self._changes:
            if change.move == self.moves:
                for number, stone in change.cells:
                    self.board[self.board.points[number]] = stone
                if change.cells:
                    self.board._forget()
                if change.to_play >= 0:
                    self.order.current = self.order[change.to_play]
                self.passes = min(self.passes, len(self.order) - 1)

    # A turn

    def turn(self) -> None:
        self.play_round()
        self.moves += 1
        self._make_changes()
        if self.passes >= len(self.order) and (not self.agree_dead or self._settle()):
            self._finish()
        if self.moves == self.move_limit:
            self._finish()

    def play_round(self) -> None:
        """One move, from asking for it to handing the turn on."""
        player = self.order.current
        point = self.ask(player)
        if point is None:
            self.pass_turn(player)
        else:
            self.attempt(player, point)
            self.passes = 0
        self.after_move()
        if self.moves + 1 >= self._free_stones:
            self.hand_on(player, point)

    def ask(self, player: Side) -> Node | None:
        """The point that a player picks, or None for a pass."""
        points, secret = self.board.points, self.secret_moves
        if self.may_pass(player) or all(self.objection(player, point) for point in points):
            return self.choose_or_pass(
                player,
                points,
                "Place a stone",
                legal=lambda at: not self.objection(player, at),
                secret=secret,
            )
        return self.choose(
            player, points, "Place a stone", legal=lambda at: not self.objection(player, at), secret=secret
        )

    def may_pass(self, player: Side) -> bool:
        """Whether a pass is on offer. It always is if nothing else is."""
        return True

    def pass_turn(self, player: Side) -> None:
        """Carry out a pass."""
        self.board.start_move(None)
        self.passes += self.passes == 0 or player.index != self._last_passer
        self._last_passer = player.index

    def attempt(self, player: Side, point: Node) -> None:
        """Carry out a move that was on offer. On a hidden board it may yet fail."""
        self.board.start_move(point)
        self.place(player, point)

    def place(self, player: Side, point: Node) -> None:
        """Put a stone down, and capture."""
        board = self.board
        if captured := board.play(point, self.stone_of(player)):
            self.capture(player, captured)
        if self.suicide and (lost := board.smother([point])):
            self.capture(self.order.after(player), lost)
        if self.ko != "none":
            board._remember(board._key ^ self.situation(player, point))

    def capture(self, player: Side, points: list[Node]) -> None:
        """Stones have just been taken off these points, to a player's credit."""
        player.prisoners += len(points)

    def after_move(self) -> None:
        """Called after every move, a pass too, before the turn is handed on."""

    def hand_on(self, player: Side, point: Node | None) -> None:
        """Decide who moves next, given who has just moved, and where."""
        self.order.advance()

    # What is legal

    def stone_of(self, player: Side) -> int:
        """The stone that a player would place now."""
        return player.stone

    def why_illegal(self, player: Side, point: Node) -> str:
        """Why a player may not place a stone on a point, or "" if they may."""
        if self.board[point] != EMPTY:
            return "the point is occupied"
        if not self.suicide and self.board.is_suicide(point, self.stone_of(player)):
            return "that would be suicide"
        if self.ko != "none" and self._repeats(player, point):
            return "the ko rule forbids bringing back an earlier position"
        return ""

    def _repeats(self, player: Side, point: Node) -> bool:
        if not self.suicide and not self.board._was_used(point):
            return False
        key = self.board._key_after(point, self.stone_of(player))
        if self.ko == "simple":
            return self.board._undoes_last_move(key)
        return self.board._has_been(key ^ self.situation(player, point))

    def situation(self, player: Side, point: Node) -> int:
        """A number for what else must be the same, besides the stones, for a placement to repeat one."""
        return player.index if self.ko == "situational" else 0

    def objection(self, player: Side, point: Node) -> str:
        """Why a point is not on offer. On a hidden board, that is less than why it is illegal."""
        return self.why_illegal(player, point)

    def accepts(self, player: Side, option: Node) -> bool:
        return not self.why_illegal(player, option)

    def read_move(self, player: Side, text: str) -> str:
        if text.lower() == "pass":
            if not self.may_pass(player):
                raise ValueError("this move may not be a pass")
            return text
        if self.passes >= len(self.order):
            return text
        point = read_point(self.board.shape, text)
        if reason := self.objection(player, point):
            raise ValueError(reason)
        return point.name

    # The end

    def _settle(self) -> bool:
        """One player marks the dead chains, and the rest agree or play on. Gives whether the game is over."""
        if self.disputed:
            return True
        board, proposer = self.board, self.order.current
        chains = [chain[0] for side in self.order for chain in board.regions(side.stone)]
        for _ in range(_SECOND_THOUGHTS + len(chains)):
            named = self.choose_or_pass(proposer, chains, "Mark or unmark the dead chains, then pass")
            if named is None:
                break
            if named in self._dead:
                self._dead.remove(named)
                self.log("That chain is alive after all")
            else:
                self._dead.append(named)
                self.log("That chain is marked as dead")
        agreed = all(self.confirm(other, "Are those the dead ones?") for other in self.order.others(proposer))
        dead, self._dead = self._dead, []
        if not agreed:
            self.disputed, self.passes = True, 0
            self.log("Play goes on. When all pass again, every stone counts as alive")
            return False
        for point in dead:
            owner = next(side for side in self.order if side.stone == board[point])
            for stone in board.chain(point):
                board[stone] = EMPTY
                self.order.after(owner).prisoners += 1
        return True

    def _finish(self) -> NoReturn:
        """Count the board, and end the game."""
        for side in self.order:
            side.score = self.count(side)
        leader = max(self.order, key=lambda side: side.score)
        rivals = [side.score for side in self.order if side.stone != leader.stone]
        margin = leader.score - max(rivals, default=0.0)
        if margin == 0:
            self.end_by_score("level on the count")
        self.end_by_score(f"by the count, {leader.name[0]}+{margin:g}")

    def count(self, player: Side) -> float:
        """A player's points as the board stands, with every stone alive."""
        board, colours, total = self.board, 0, self.komi if player.index == 1 else 0.0
        for side in self.order:
            colours |= side.stone
        for point, owner in zip(board.points, board.owners(colours), strict=True):
            if owner == player.stone and (self.scoring == "area" or board[point] == EMPTY):
                total += self.worth(point)
        return total + (player.prisoners if self.scoring == "territory" else 0)

    def worth(self, point: Node) -> float:
        """What a point scores for whoever holds it."""
        return 1.0

    def seat_score(self, seat: int) -> float:
        player = self.order[seat]
        return player.score or self.count(player)

    def diagram(self) -> list[str] | None:
        """On one grid, its rows from the top, of X, O and dots."""
        return diagram_of(self.board)

    # The table

    def dress(self, look: Look) -> None:
        board = self.board
        look.hide("order", "moves", "passes", "disputed")
        look.mark(board, star_points(board.shape), "star", known=True)
        if look.viewer is not None:
            look.board(board, ghost=board.look(self.stone_of(self.order[look.viewer.index])))
        is_counted = any(side.score for side in self.order)
        if is_counted or (self.agree_dead and self.passes >= len(self.order)):
            mark_count(look, board, [(side.stone, side.colour) for side in self.order], self._dead)

    def gesture(self, player: Side, option: Node | bool) -> object:
        is_naming = self.passes >= len(self.order)
        return set(self.board.chain(option)) if is_naming and isinstance(option, Node) else option
