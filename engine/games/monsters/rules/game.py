"""The rules of Monsters, as the engine sees them."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine.core.errors import IllegalMove
from engine.core.game import TICKS, Game, Outcome, Status
from engine.core.level import Level
from engine.core.streams import Stream
from engine.games.monsters.rules import moving
from engine.games.monsters.rules.bit_grid import BitGrid, Flow
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.cascade import cascade
from engine.games.monsters.rules.checks import faults_in
from engine.games.monsters.rules.dealing import can_match, deal, draw_first_drop, drops_left, give_lives, take_drops
from engine.games.monsters.rules.events import Dealt, Event, Moved, Snapshot
from engine.games.monsters.rules.move_patterns import Move
from engine.games.monsters.rules.move_text import objection_to, parse_move
from engine.games.monsters.rules.results import outcome_of
from engine.games.monsters.rules.state import State
from schemas.faults import Fault


class Monsters(Game[State, Move, Event]):
    """The player moves monsters so that three or more of a kind line up."""

    state_type = State
    realtime = True

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.board = Board(level)
        self.verb = self.board.verb
        self.open_ended = self.board.spec.endless

    @property
    def cabinet(self) -> Board:
        """The released name of `board`."""
        return self.board

    @property
    def frame(self) -> BitGrid:
        """The released name of `board.grid`."""
        return self.board.grid

    @classmethod
    def inspect(cls, level: Level) -> Iterable[Fault]:
        return faults_in(level)

    def start(self, seed: int) -> State:
        board = self.board
        starting_seconds, _ = board.spec.gauge
        state = State(
            kinds=[0] * board.grid.size,
            lives=[0] * board.grid.size,
            drop_stream=Stream.named(seed, "drops"),
            life_stream=Stream.named(seed, "lives"),
            by_kind=[0] * len(board.kinds),
            allowance=board.spec.allowance,
            deadline=round(TICKS * starting_seconds),
        )
        draw_first_drop(board, state)
        self._place_monsters(state)
        self._judge(state)
        return state

    def parse(self, text: str) -> Move:
        return parse_move(self.board.grid, self.verb, text)

    def apply(self, state: State, move: Move) -> Sequence[Event]:
        board = self.board
        flows = board.grid.flows(move)
        if not flows:
            raise IllegalMove(objection_to(board.grid, move))
        before = Snapshot.of(state)
        kinds = self.kinds_after(state, flows)
        runs = board.grid.runs(kinds)
        if not runs and not self._may_be_false(state):
            return [Moved(flows, move.way.out, before, after=None)]
        self._let_stand(state, flows, kinds, is_false=not runs)
        moved = Moved(flows, move.way.out, before, after=Snapshot.of(state))
        return [moved, *cascade(board, state, runs, move.way), *self._judge(state)]

    def kinds_after(self, state: State, flows: list[Flow]) -> list[int]:
        """The board just after a move, before anything is cleared."""
        return moving.kinds_after(self.board, state, flows)

    def tick(self, state: State) -> Sequence[Event]:
        if self.board.rules.timer != "none":
            state.clock += 1
            if state.clock >= state.deadline:
                state.status = "lost"
        return ()

    def seconds_left(self, state: State) -> float | None:
        """Of the gauge, or of the monster nearest its end; nothing, if there is no timer."""
        if self.board.rules.timer == "none":
            return None
        return (state.deadline - state.clock) / TICKS

    def status(self, state: State) -> Status:
        return state.status

    def score(self, state: State) -> int:
        return state.score

    def describe(self, state: State) -> dict[str, Any]:
        grid = self.board.grid
        letters = self.board.letters
        text = "".join(letters[kind] for kind in state.kinds)
        with_ring = [text[first : first + grid.stride] for first in range(0, grid.size, grid.stride)]
        visible = [row[1:-1] for row in with_ring[1:-1]]
        return {
            "board": visible,
            "full_board": with_ring if grid.has_ring else visible,
            "matches": sum(state.by_kind),
            "by_kind": dict(zip(letters, state.by_kind, strict=True)),
            "next": letters[state.next],
            "allowance": state.allowance if self.board.rules.no_match == "allowance" else 0,
            "time_left": self.seconds_left(state),
        }

    def outcome(self, state: State) -> Outcome:
        return outcome_of(self.board, state)

    def unproven(self, state: State) -> str:
        return "" if self.board.goal_met(state.by_kind) else super().unproven(state)

    def _place_monsters(self, state: State) -> None:
        board = self.board
        grid = board.grid
        if grid.has_ring:
            for index in grid.ring:
                state.kinds[index] = state.drop_stream.choice(board.pool)
        if board.drawing:
            for index, kind in board.drawn_kinds().items():
                state.kinds[index] = kind
        else:
            deal(board, state)
        give_lives(board, state, grid.visible)

    def _may_be_false(self, state: State) -> bool:
        """Whether a move that matches nothing would stand."""
        no_match = self.board.rules.no_match
        return no_match == "keep" or (no_match == "allowance" and state.allowance > 0)

    def _let_stand(self, state: State, flows: list[Flow], kinds: list[int], *, is_false: bool) -> None:
        board = self.board
        state.kinds = kinds
        state.moves += 1
        if is_false and board.rules.no_match == "allowance":
            state.allowance -= 1
        moving.carry_lives(board, state, flows)
        if board.verb == "shift":
            take_drops(board, state, 1)

    def _judge(self, state: State) -> list[Event]:
        """Once the board is at rest: when is it lost, is it won, and can play go on?"""
        board = self.board
        if board.rules.timer == "lifetimes":
            state.deadline = min([state.lives[index] for index in board.grid.visible])
        if not board.spec.endless and board.goal_met(state.by_kind):
            state.status = "won"
        elif not self._may_be_false(state) and not can_match(board, state):
            return self._deal_again_or_lose(state)
        return []

    def _deal_again_or_lose(self, state: State) -> list[Event]:
        events: list[Event] = []
        if not drops_left(self.board, state):
            deal(self.board, state)
            events.append(Dealt(Snapshot.of(state)))
        if not can_match(self.board, state):
            state.status = "lost"
            state.stuck = True
        return events


GAME = Monsters
