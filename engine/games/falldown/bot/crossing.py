"""How a bot of some skill crosses one floor: it looks, rolls as far as it saw, slips, and looks again."""

from collections.abc import Generator

from engine.core.game import TICKS
from engine.core.grids import Cell
from engine.core.streams import Stream
from engine.games.falldown.bot.errands import Errand, Errands
from engine.games.falldown.bot.floor_map import FloorMap, Step
from engine.games.falldown.bot.manoeuvres import Press, keys_to_the_middle
from engine.games.falldown.bot.steering import SHORTEST_PRESS, is_too_fast, ticks_in_this_cell, turn_ahead
from engine.games.falldown.rules.game import Falldown
from engine.games.falldown.rules.keys import NO_KEYS
from engine.games.falldown.rules.mazes import OPPOSITE, SIDES
from engine.games.falldown.rules.physics import GROUNDED
from engine.games.falldown.rules.state import State
from schemas.falldown_playtest import Skill

Presses = Generator[Press | None, None, None]
"""Keys to hold, and `THINKING`."""

_UNEVENNESS = 0.25
"""A pause is longer or shorter than its trait says by up to this share."""
_LATER_GLANCE = 0.5
"""The share of its first glance that another at the same maze takes."""
_STUCK_CELLS = 7
"""It is stuck once it has got no further in the time of this many cells."""
_IDLE_TICKS = 20
_SETTLING_TICKS = 6
_GUESS_TICKS = TICKS
_SECONDS_FOR_A_FLOOR = 30
_STEPS_FOR_A_CELL = 12
"""It gives a floor up after those seconds, and the time of this many steps for each of its cells."""
_EXITS_OF_A_FORK = 3


class Crossing:
    """A bot's way over one floor, from its first glance until it drops or gives up."""

    def __init__(self, game: Falldown, state: State, skill: Skill, slips: Stream) -> None:
        self._game = game
        self._state = state
        self._floor = state.floors[0]
        self._skill = skill
        self._slips = slips
        self._map = FloorMap(game, state, skill, slips)
        self._errands = Errands(game, state, skill, self._map)
        seconds = _SECONDS_FOR_A_FLOOR + _STEPS_FOR_A_CELL * self._map.step_seconds * len(self._floor.openings)
        self._deadline = state.ticks + seconds * TICKS
        self._wasted_ticks = 0
        self._knows_it_slipped = False
        self._scene = self._scene_now()

    @property
    def goes_on(self) -> bool:
        """Whether the ball is still on this floor, and the bot has not given it up."""
        state = self._state
        return state.floors[0] is self._floor and state.status == "playing" and state.ticks < self._deadline

    def first_glance(self) -> Press:
        """The pause in which it takes the floor in."""
        self._map.glance()
        return self._pause(self._skill.glance)

    def until_stuck(self) -> Presses:
        """Plays until the floor is done with, or it has run out of patience."""
        while self.goes_on and self._wasted_ticks <= self._skill.patience * TICKS:
            yield from self._run_an_errand()

    def to_the_end(self) -> Presses:
        """Plays until the floor is done with."""
        while self.goes_on:
            yield from self._run_an_errand()

    def _run_an_errand(self) -> Presses:
        state = self._state
        if state.sinking:
            yield Press(NO_KEYS, _SETTLING_TICKS)
            return
        if self._scene != self._scene_now():
            self._scene = self._scene_now()
            self._map.refresh()
        errand = yield from self._errands.choose()
        if errand is None:
            self._wasted_ticks += _IDLE_TICKS
            keys = keys_to_the_middle(state)
            yield Press(keys, _IDLE_TICKS if keys == NO_KEYS else SHORTEST_PRESS)
        elif errand.aim == state.cell and errand.last_step is None:
            yield Press(keys_to_the_middle(state), SHORTEST_PRESS)
        else:
            yield from self._head_for(errand)

    def _head_for(self, errand: Errand) -> Presses:
        state = self._state
        way = yield from self._map.way_towards(errand.aim)
        sees_the_end = (way[-1].leads_to if way else state.cell) == errand.aim
        if sees_the_end and errand.last_step:
            way.append(errand.last_step)
        if not way:
            self._map.glance()
            yield self._pause(self._skill.glance * _LATER_GLANCE)
            return
        has_arrived = yield from self._follow(way)
        if has_arrived and sees_the_end and errand.last_step:
            self._errands.tried[errand.last_step.end] += 1
            self._wasted_ticks += _GUESS_TICKS if errand.is_a_guess else 0
            yield self._pause(self._skill.reaction * self._skill.hesitation)

    def _follow(self, way: list[Step]) -> Generator[Press, None, bool]:
        """Rolls along a way for as long as all goes as it thought. Says whether it came to the last step."""
        state = self._state
        route = {step.start: step for step in way}
        passed: set[Cell] = set()
        furthest = way[0]
        last_headway = state.ticks
        stuck_ticks = TICKS * (_STUCK_CELLS * self._map.step_seconds + self._skill.reaction)
        while self.goes_on and not state.sinking:
            cell = state.cell
            step = route.get(cell)
            if state.keys != NO_KEYS and (state.height > GROUNDED or (state.rise > 0 and step is None)):
                yield Press(state.keys, SHORTEST_PRESS)
                continue
            if cell == way[-1].leads_to and (step is None or furthest is way[-1]):
                return True
            if self._game.book.active and self._scene != self._scene_now():
                return furthest is way[-1]
            if state.ticks - last_headway > stuck_ticks:
                self._wasted_ticks += state.ticks - last_headway
                break
            if step is None:
                if not (yield from self._turn_back(route)):
                    break
            elif cell in passed:
                yield from self._steer(step, route)
            else:
                passed.add(cell)
                furthest = step
                last_headway = state.ticks
                yield from self._enter(step, route)
        self._map.learn_from(furthest)
        return False

    def _enter(self, step: Step, route: dict[Cell, Step]) -> Generator[Press, None, None]:
        """Comes into a cell of its way for the first time."""
        is_a_turn = self._state.keys not in (NO_KEYS, SIDES[step.side])
        is_a_fork = self._floor.exits(step.start) >= _EXITS_OF_A_FORK
        if is_a_turn and is_a_fork and self._slips.fraction() < self._skill.hesitation:
            yield self._pause(self._skill.reaction)
        elif is_a_turn and (late := round(TICKS * self._skill.lateness * self._slips.fraction())):
            yield Press(self._state.keys, late)
            yield Press(SIDES[step.side], SHORTEST_PRESS)
        else:
            yield from self._steer(step, route)

    def _steer(self, step: Step, route: dict[Cell, Step]) -> Generator[Press, None, None]:
        state = self._state
        board = self._game.board
        ticks = ticks_in_this_cell(board, state, step.side)
        turn = turn_ahead(self._floor, route, step) if self._floor.tiles else None
        if turn and self._map.heeds(turn):
            if is_too_fast(board, state, step.side, turn):
                yield self._press(OPPOSITE[step.side], SHORTEST_PRESS)
                return
            ticks = min(ticks, _SETTLING_TICKS)
        yield self._press(step.side, ticks)

    def _turn_back(self, route: dict[Cell, Step]) -> Generator[Press, None, bool]:
        """After a slip, rolls back towards its way. Says whether that is next to the ball."""
        state = self._state
        if state.keys != NO_KEYS and not self._knows_it_slipped:
            self._knows_it_slipped = True
            yield self._pause(self._skill.reaction)
            return True
        for side, other in self._floor.neighbours(state.cell):
            if other in route and self._floor.is_open(state.cell, side):
                yield self._press(side, ticks_in_this_cell(self._game.board, state, side))
                self._knows_it_slipped = state.cell not in route
                return True
        return False

    def _press(self, side: int, ticks: int) -> Press:
        """It has found out if the keys work backwards."""
        is_backwards = self._game.board.handling(self._state.rules).acceleration < 0
        return Press(SIDES[OPPOSITE[side] if is_backwards else side], ticks)

    def _pause(self, seconds: float) -> Press:
        uneven = seconds * self._slips.between(1 - _UNEVENNESS, 1 + _UNEVENNESS)
        return Press(NO_KEYS, max(1, round(uneven * TICKS)))

    def _scene_now(self) -> tuple[object, ...]:
        """All that makes it think again when it changes."""
        floor = self._floor
        state = self._state
        pieces = (tuple(floor.tiles.values()), tuple(floor.things), tuple(floor.thing_counters.values()), floor.solid)
        return *pieces, floor.hole, state.hole_open, tuple(state.rules.counters)
