"""The start, a move or a tick in a level with rules of its own, from its first trigger until it is judged."""

from collections.abc import Collection
from math import floor

from engine.core.game import TICKS
from engine.core.grids import Cell
from engine.games.monsters.rules import moving
from engine.games.monsters.rules.bit_grid import Flow
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.cascade import LAST_WAVE, add_bonus_time, deserves_a_false_move
from engine.games.monsters.rules.dealing import deal_cells, drops_left, give_lives
from engine.games.monsters.rules.events import Dealt, Event, Moved, Snapshot
from engine.games.monsters.rules.geometry import direction_between
from engine.games.monsters.rules.move_patterns import CLICK, Move, Way
from engine.games.monsters.rules.move_search import MoveSearch
from engine.games.monsters.rules.pouring import pour
from engine.games.monsters.rules.refilling import refill_side
from engine.games.monsters.rules.results import NO_MOVE_LEFT, OUT_OF_TIME
from engine.games.monsters.rules.shapes import Group, groups_in, match_keys
from engine.games.monsters.rules.state import EMPTY, State
from engine.games.monsters.rules.waves import Wave
from engine.games.monsters.rules.world import MonstersWorld
from engine.rules import phases
from engine.rules.cell_world import CellPiece
from schemas.monsters_language import MONSTER
from schemas.rules.language import NONE

_MOST_REFILLS = 3 * LAST_WAVE
"""Rules that empty or change the board after each of so many refills are in a loop."""
_MOST_DEALS = 3
_NO_WAY = Way("", "")
_READINGS_OF_THE_CLOCK = frozenset({"seconds", "time_left", "life"})


class Turn:
    """It changes a state in place."""

    def __init__(self, board: Board, state: State, events: list[Event] | None) -> None:
        self._board = board
        self._state = state
        self._events = events
        self._world = MonstersWorld(board, state, events)
        self._side = refill_side(board, _NO_WAY)
        self._refills = 0
        self._has_earned = False

    def start(self) -> None:
        """Deals the cells that the level leaves open, and runs `on_start`."""
        board = self._board
        blanks = [index for index in board.open_cells if self._state.kinds[index] == EMPTY]
        if blanks:
            deal_cells(board, self._state, blanks, is_good=self._is_a_good_deal)
        give_lives(board, self._state, board.open_cells)
        self._set_deadline()
        self._world.announce_appearing(blanks, cause="deal")
        phases.start(self._world)
        self._world.is_disturbed = True
        self._settle()
        self._conclude(at_start=True)

    def move(self, move: Move) -> None:
        """Makes a move, or raises IllegalMove and changes nothing."""
        board = self._board
        state = self._state
        search = self._search()
        flows = search.legal_flows(move)
        before = Snapshot.of(state)
        is_false = not search.stands(flows)
        if is_false and not moving.may_be_false(board, state):
            self._tell(Moved(flows, move.way.out, before, after=None))
            return
        phases.begin_move(board.book, state.rules)
        moving.let_stand(board, state, flows, moving.kinds_after(board, state, flows), is_false=is_false)
        self._tell(Moved(flows, move.way.out, before, after=Snapshot.of(state)))
        self._side = refill_side(board, move.way)
        picked = board.grid.index(*move.picked)
        if move.way == CLICK:
            self._click(picked)
        else:
            self._follow(sorted(flows, key=lambda flow: flow[0] != picked))
        self._conclude()

    def run_timers(self) -> None:
        """Runs the timers of a tick."""
        phases.run_timers(self._world)
        has_changed = self._world.is_disturbed
        self._settle()
        if has_changed:
            self._conclude(clock_counts=True)
        else:
            self.judge(clock_counts=True)

    def judge(self, *, clock_counts: bool, at_start: bool = False, is_stuck: bool = False) -> None:
        """Decides whether the game goes on. Only a tick finds that time is up."""
        state = self._state
        add_bonus_time(self._board, state, matches=0)  # Effects may have overfilled the gauge.
        self._set_deadline()
        is_late = clock_counts and self._board.rules.timer != "none" and state.clock >= state.deadline
        state.status, reason = phases.judge(
            self._world,
            sudden_end=OUT_OF_TIME if is_late else "",
            cannot_go_on=NO_MOVE_LEFT if is_stuck else "",
            at_start=at_start,
        )
        state.stuck = is_stuck
        state.rules.reason = reason

    def _click(self, index: int) -> None:
        """All that a click sets off, and then `on_move`."""
        world = self._world
        monster = world.at(index)
        assert monster is not None
        world.tell_all("on_click", monster, {})
        self._settle()
        self._end_move([monster], direction=NONE)

    def _follow(self, flows: list[Flow]) -> None:
        """All that a move sets off, and then `on_move`."""
        world = self._world
        board = self._board
        shows = board.grid.shows
        arrived = {source: monster for source, target in flows if target in shows and (monster := world.at(target))}
        directions = {source: direction_between(board.places[source], board.places[target]) for source, target in flows}
        if board.book.listens("on_swap"):
            for source, target in flows:
                if source in arrived:
                    world.tell_all(
                        "on_swap", arrived[source], {"direction": directions[source]}, other=arrived.get(target)
                    )
        # A rule may already have moved or taken some of them.
        still = [(source, target) for source, target in flows if _is_at(arrived.get(source), board.places[target])]
        new = [target for source, target in still if source not in shows and not board.grid.has_ring]
        travelled = [(source, target) for source, target in still if target not in new]
        world.announce_travel(travelled, cause="move", new=new)
        moved = list(arrived.values())
        world.is_disturbed = True
        self._settle(moved)
        direction = directions[next(iter(arrived))] if arrived else NONE
        self._end_move(moved, direction=direction)

    def _end_move(self, moved: list[CellPiece], *, direction: str) -> None:
        """`on_move`, and all that it sets off."""
        world = self._world
        facts = {"direction": direction, "waves": world.wave, "cleared": world.cleared}
        phases.end_move(world, moved[0] if moved else None, facts, involved=moved)
        self._settle()

    def _settle(self, moved: Collection[CellPiece] = ()) -> None:
        """Clears matches and fills gaps until there are none."""
        world = self._world
        while world.is_disturbed:
            world.show_changes()
            world.is_disturbed = False
            groups = self._groups()
            if groups and world.wave < LAST_WAVE:
                self._clear(groups, moved)
                moved = ()
            if EMPTY in self._state.kinds:
                self._refill()
            elif groups and not world.is_disturbed:
                self._deal_again(announces=False)
        self._state.longest_cascade = max(self._state.longest_cascade, world.wave)

    def _groups(self) -> list[Group]:
        return groups_in(self._board, match_keys(self._board, self._state.kinds, self._state.specials))

    def _clear(self, groups: list[Group], moved: Collection[CellPiece]) -> None:
        world = self._world
        world.wave += 1
        runs = [run for group in groups for run in group.runs]
        earns = not self._has_earned and deserves_a_false_move(self._board, self._state, runs, world.wave)
        if earns:
            self._has_earned = True
            self._state.allowance += 1
        wave = Wave(world, groups, moved)
        matches = wave.clear()
        add_bonus_time(self._board, self._state, wave.counted)
        world.show_changes(matches, wave=world.wave, earned=earns)

    def _refill(self) -> None:
        world = self._world
        self._refills += 1
        if self._refills > _MOST_REFILLS:
            world.run_away("refill, which its rules undid each time")
        pour(world, self._side, calm=self._is_calm())

    def _is_calm(self) -> bool:
        """Whether random monsters now avoid matches."""
        return self._world.wave >= self._board.tuned(self._state, "calm_after")

    def _conclude(self, *, clock_counts: bool = False, at_start: bool = False) -> None:
        """Judges a board at rest, and deals it again if play cannot go on."""
        for deals_left in reversed(range(_MOST_DEALS + 1)):
            self.judge(clock_counts=clock_counts, at_start=at_start)
            may_be_false = moving.may_be_false(self._board, self._state)
            if self._state.status != "playing" or self._search().has_a_move(may_be_false=may_be_false):
                return
            if not deals_left or drops_left(self._board, self._state):
                break
            self._deal_again(announces=True)
            self._world.is_disturbed = True
            self._settle()
        self.judge(clock_counts=clock_counts, at_start=at_start, is_stuck=True)

    def _deal_again(self, *, announces: bool) -> None:
        """Ordinary monsters that are free to move get new kinds. Lives and specials stay, and so does all else."""
        board = self._board
        state = self._state
        world = self._world
        ordinary = (index for index in board.open_cells if state.kinds[index] in board.dealt_kinds)
        cells = [index for index in ordinary if world.allows(index, "can_move")]
        for index in cells:
            world.note_going(board.places[index], MONSTER)
            state.own[index] = ()
        deal_cells(board, state, cells, is_good=self._is_a_good_deal)
        self._tell(Dealt(Snapshot.of(state)))
        if announces:
            world.announce_appearing(cells, cause="deal")

    def _is_a_good_deal(self) -> bool:
        return not self._groups() and self._search().has_a_move(may_be_false=False)

    def _search(self) -> MoveSearch:
        return MoveSearch(self._board, self._state)

    def _set_deadline(self) -> None:
        board = self._board
        state = self._state
        if board.rules.timer == "lifetimes":
            keys = board.match_keys
            no_match = board.no_match
            lives = [state.lives[index] for index in board.open_cells if keys[state.kinds[index]] != no_match]
            state.deadline = min(lives, default=state.clock + round(TICKS * board.tuned(state, "longest_life")))

    def _tell(self, event: Event) -> None:
        if self._events is not None:
            self._events.append(event)


def tick(board: Board, state: State) -> list[Event]:
    """Lets a tick pass. Most have nothing to run or to judge."""
    rules = state.rules
    is_up = False
    if board.rules.timer != "none":
        speed = board.tuned(state, "clock_speed") if rules.changes else 1
        state.clock += 1 if speed == 1 else floor((rules.ticks + 1) * speed) - floor(rules.ticks * speed)
        is_up = state.clock >= state.deadline
    events: list[Event] = []
    if phases.count_tick(board.book, rules):
        Turn(board, state, events).run_timers()
    elif is_up or rules.ticks == 1 or not _READINGS_OF_THE_CLOCK.isdisjoint(board.book.judging_reads):
        Turn(board, state, events).judge(clock_counts=True)
    return events


def _is_at(monster: CellPiece | None, place: Cell) -> bool:
    return monster is not None and not monster.gone and monster.place == place
