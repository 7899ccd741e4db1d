"""The rules of Monsters, as the engine sees them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from engine.core.errors import IllegalMove
from engine.core.game import TICKS, Outcome, Status
from engine.core.level import Level
from engine.core.streams import Stream
from engine.games.monsters.rules import moving
from engine.games.monsters.rules.bit_grid import BitGrid, Flow
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.cascade import cascade
from engine.games.monsters.rules.checks import faults_in
from engine.games.monsters.rules.dealing import can_match, deal, draw_first_drop, drops_left, give_lives, matching_moves
from engine.games.monsters.rules.events import Dealt, Event, Moved, Snapshot
from engine.games.monsters.rules.goal import is_never_won
from engine.games.monsters.rules.move_patterns import Move
from engine.games.monsters.rules.move_text import objection_to, parse_move
from engine.games.monsters.rules.results import outcome_of
from engine.games.monsters.rules.state import EMPTY, HOLE, State
from engine.rules.ruled_game import RuledGame
from schemas import monsters_drawings
from schemas.faults import Fault
from schemas.monsters_drawings import BLANK

# All that only a level with rules of its own needs is imported when one is played.
if TYPE_CHECKING:
    from engine.games.monsters.rules.move_search import MoveSearch
    from engine.games.monsters.rules.turn import Turn
    from engine.games.monsters.rules.world import MonstersWorld


class Monsters(RuledGame[State, Move, Event]):
    """The player moves monsters so that three or more of a kind line up.

    A level with rules, layers or holes of its own is played by a Turn. Any other takes a quicker way, here.
    """

    state_type = State
    realtime = True

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.board = Board(level)
        self.book = self.board.book
        self.verb = self.board.verb
        self.open_ended = self.board.spec.endless
        self._has_timer = self.board.rules.timer != "none"
        self._ruled_tick: Callable[[Board, State], list[Event]] | None = None
        if self.book.active:
            from engine.games.monsters.rules.turn import tick

            self._ruled_tick = tick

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

    def world(self, state: State) -> "MonstersWorld":
        from engine.games.monsters.rules.world import MonstersWorld

        return MonstersWorld(self.board, state, events=None)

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
        if self.book.active:
            self._lay_layers(state, seed)
            self._turn(state, events=None).start()
            return state
        if not board.drawing:
            deal(board, state)
        give_lives(board, state, board.grid.visible)
        self._judge(state)
        return state

    def parse(self, text: str) -> Move:
        return parse_move(self.board.grid, self.verb, text, has_clicks=self.board.has_clicks)

    def apply(self, state: State, move: Move) -> Sequence[Event]:
        board = self.board
        if self.book.active:
            events: list[Event] = []
            self._turn(state, events).move(move)
            return events
        flows = board.grid.flows(move)
        if not flows:
            raise IllegalMove(objection_to(board.grid, move))
        before = Snapshot.of(state)
        kinds = self.kinds_after(state, flows)
        runs = board.grid.runs(kinds)
        if not runs and not moving.may_be_false(board, state):
            return [Moved(flows, move.way.out, before, after=None)]
        moving.let_stand(board, state, flows, kinds, is_false=not runs)
        moved = Moved(flows, move.way.out, before, after=Snapshot.of(state))
        return [moved, *cascade(board, state, runs, move.way), *self._judge(state)]

    def flows(self, state: State, move: Move) -> list[Flow]:
        """From where and to where each monster would go; nothing, if the move cannot be made."""
        return self._search(state).flows(move) if self.book.active else self.board.grid.flows(move)

    def standing_moves(self, state: State) -> Iterator[Move]:
        """The moves that make a match, or that a rule lets stand without one."""
        return self._search(state).standing_moves() if self.book.active else matching_moves(self.board, state)

    def kinds_after(self, state: State, flows: list[Flow]) -> list[int]:
        """The board just after a move, before anything is cleared."""
        return moving.kinds_after(self.board, state, flows)

    def tick(self, state: State) -> Sequence[Event]:
        if self._ruled_tick:
            return self._ruled_tick(self.board, state)
        if self._has_timer:
            state.clock += 1
            if state.clock >= state.deadline:
                state.status = "lost"
        return ()

    def seconds_left(self, state: State) -> float | None:
        """Of the gauge, or of the monster nearest its end; nothing, if there is no timer."""
        if self.board.rules.timer == "none":
            return None
        return (state.deadline - state.clock) / TICKS

    def copy(self, state: State) -> State:
        return state.copy()

    def status(self, state: State) -> Status:
        return state.status

    def score(self, state: State) -> int:
        return state.score

    def describe(self, state: State) -> dict[str, Any]:
        grid = self.board.grid
        letters = self.board.letters
        text = "".join(monsters_drawings.HOLE if kind == HOLE else letters[kind] for kind in state.kinds)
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
            **self._described_layers(state),
            **self.described_rules(state),
        }

    def outcome(self, state: State) -> Outcome:
        return outcome_of(self.board, state)

    def unproven(self, state: State) -> str:
        if is_never_won(self.board) and not state.rules.runaway and self.board.goal_met(state.by_kind):
            return ""
        return super().unproven(state)

    def _place_monsters(self, state: State) -> None:
        """Fills the ring, and puts down what the level draws. The rest is left to be dealt."""
        board = self.board
        grid = board.grid
        if grid.has_ring:
            for index in grid.ring:
                state.kinds[index] = state.drop_stream.choice(board.dealt_kinds)
        for index in grid.visible:
            state.kinds[index] = EMPTY
        for index, kind in board.drawn_kinds().items():
            if kind != EMPTY:
                state.kinds[index] = kind

    def _turn(self, state: State, events: list[Event] | None) -> "Turn":
        from engine.games.monsters.rules.turn import Turn

        return Turn(self.board, state, events)

    def _search(self, state: State) -> "MoveSearch":
        from engine.games.monsters.rules.move_search import MoveSearch

        return MoveSearch(self.board, state)

    def _lay_layers(self, state: State, seed: int) -> None:
        from engine.rules.phases import first_state

        grid = self.board.grid
        state.rules = first_state(self.book, seed)
        state.own = [()] * grid.size
        state.specials = self.board.specials.laid(grid)
        state.cells = self.board.cells.laid(grid)

    def _described_layers(self, state: State) -> dict[str, list[str]]:
        board = self.board
        layers = (("specials", board.specials, state.specials), ("cells", board.cells, state.cells))
        return {
            key: [
                "".join(layer.letters[token.kind] if (token := tokens[index]) else BLANK for index in row)
                for row in board.grid.lines["west"]
            ]
            for key, layer, tokens in layers
            if layer.refs
        }

    def _judge(self, state: State) -> list[Event]:
        """Once the board is at rest: when is it lost, is it won, and can play go on?"""
        board = self.board
        if board.rules.timer == "lifetimes":
            state.deadline = min([state.lives[index] for index in board.grid.visible])
        if not board.spec.endless and board.goal_met(state.by_kind):
            state.status = "won"
        elif not moving.may_be_false(board, state) and not can_match(board, state):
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
