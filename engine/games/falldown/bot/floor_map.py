"""A floor as a bot of some skill sees it: what each step costs, and the ways that it can trace."""

from collections.abc import Generator
from heapq import heappop, heappush
from typing import NamedTuple

from engine.core.grids import Cell
from engine.core.parts import THINKING
from engine.core.streams import Stream
from engine.games.falldown.bot.appraisal import Appraisal, Appraiser
from engine.games.falldown.rules.game import Falldown
from engine.games.falldown.rules.mazes import SIDES
from engine.games.falldown.rules.state import State
from engine.games.falldown.rules.tiles import push_towards, tile_in
from schemas.falldown_playtest import Skill

_CELLS_A_PAUSE = 100
_AGAINST_A_PUSH = 10.0
_AFTER_A_SETBACK = 3.0
_WAIT_FOR_A_SOLID = 3.0
"""These three are what a step costs besides, in seconds."""
_WINDING = 2
"""How many steps it expects for each cell that lies between it and its aim."""


class Step(NamedTuple):
    """Rolling out of a cell by one side."""

    start: Cell
    side: int
    end: Cell
    """The cell on that side."""
    seconds: float
    leads_to: Cell | None
    """Where the ball then is, or None if it cannot go on."""
    appraisal: Appraisal | None = None


class Survey(NamedTuple):
    """What can be reached from the ball."""

    seconds: dict[Cell, float]
    finds: list[tuple[Step, Appraisal]]
    """The steps into pieces that do something, the nearest first."""


class FloorMap:
    """What it has noticed, traced and learnt of one floor."""

    def __init__(self, game: Falldown, state: State, skill: Skill, slips: Stream) -> None:
        self._game = game
        self._state = state
        self._floor = state.floors[0]
        self._skill = skill
        self._slips = slips
        self.appraiser = Appraiser(game, state, seed=slips.bits())
        self.step_seconds = 1 / game.spec.ball.top_speed
        self._waits_for_solids = False
        self._steps: dict[Cell, list[Step]] = {}
        self._attention: dict[Cell, float] = {}
        self._setbacks: dict[tuple[Cell, int], int] = {}
        self._traced: set[Cell] = set()
        self._sight_left = 0

    def glance(self) -> None:
        """Lets it trace some more cells."""
        self._sight_left = self._skill.sight

    def refresh(self, *, waits_for_solids: bool = False) -> None:
        """For when the floor has changed. It can take solid things for ones that will go away."""
        self._waits_for_solids = waits_for_solids
        self._steps.clear()
        self.appraiser.forget()

    def heeds(self, cell: Cell, *, is_fatal: bool = False) -> bool:
        """Whether it notices what is in a cell. What ends the run must slip past it twice."""
        if cell not in self._attention:
            self._attention[cell] = self._slips.fraction()
        overlooks = 1 - self._skill.heed
        return self._attention[cell] >= (overlooks * overlooks if is_fatal else overlooks)

    def learn_from(self, step: Step) -> None:
        """Notes a step that did not go as it thought."""
        self._attention[step.end] = 1.0
        self._setbacks[step.start, step.side] = self._setbacks.get((step.start, step.side), 0) + 1
        self._steps.clear()

    def survey(self) -> Generator[None, None, Survey]:
        """It takes in what is shut off and what is near, though it may not see the way there."""
        survey = Survey({}, [])
        frontier = [(0.0, self._state.cell)]
        while frontier:
            seconds, cell = heappop(frontier)
            if cell in survey.seconds:
                continue
            survey.seconds[cell] = seconds
            for step in self._steps_from(cell):
                if step.appraisal:
                    survey.finds.append((step, step.appraisal))
                if step.leads_to and step.leads_to not in survey.seconds:
                    heappush(frontier, (seconds + step.seconds, step.leads_to))
            if len(survey.seconds) % _CELLS_A_PAUSE == 0:
                yield THINKING
        return survey

    def way_towards(self, aim: Cell) -> Generator[None, None, list[Step]]:
        """The way to a cell or, if its sight gives out, to the most promising one that it has traced."""
        aim_row, aim_col = aim
        sees_all = self._sight_left >= len(self._floor.openings) - len(self._traced)
        seconds_a_cell = 0 if sees_all else _WINDING * self.step_seconds
        came_by: dict[Cell, Step | None] = {}
        frontier: list[tuple[float, int, float, Cell, Step | None]] = [(0.0, 0, 0.0, self._state.cell, None)]
        offered = 0
        while frontier:
            _, _, seconds, cell, last_step = heappop(frontier)
            if cell in came_by:
                continue
            came_by[cell] = last_step
            if cell == aim or not self._trace(cell):
                return _steps_to(cell, came_by)
            for step in self._steps_from(cell):
                if step.leads_to and step.leads_to not in came_by:
                    row, col = step.leads_to
                    total = seconds + step.seconds
                    guess = total + seconds_a_cell * (abs(aim_row - row) + abs(aim_col - col))
                    offered += 1
                    heappush(frontier, (guess, offered, total, step.leads_to, step))
            if len(came_by) % _CELLS_A_PAUSE == 0:
                yield THINKING
        return []

    def _trace(self, cell: Cell) -> bool:
        if cell not in self._traced and self._sight_left:
            self._sight_left -= 1
            self._traced.add(cell)
        return cell in self._traced

    def _steps_from(self, cell: Cell) -> list[Step]:
        if cell not in self._steps:
            floor = self._floor
            row, col = cell
            is_a_drop = cell == floor.hole and self._state.hole_open and cell != self._state.cell
            openings = 0 if is_a_drop else floor.openings[floor.number_of(cell)]
            self._steps[cell] = [
                self._step(cell, side, (row + down, col + across))
                for side, (down, across) in SIDES.items()
                if openings & side
            ]
        return self._steps[cell]

    def _step(self, start: Cell, side: int, end: Cell) -> Step:
        floor = self._floor
        number = floor.number_of(end)
        # One setback may be a slip of its own.
        seconds = self.step_seconds + _AFTER_A_SETBACK * max(0, self._setbacks.get((start, side), 0) - 1)
        if number not in floor.tiles and number not in floor.things:
            return Step(start, side, end, seconds, leads_to=end)

        leads_to: Cell | None = end
        if number in floor.solid:
            leads_to = end if self._waits_for_solids else None
            seconds += _WAIT_FOR_A_SOLID
        if self._pushes_back(end, side) and self.heeds(end):
            seconds += _AGAINST_A_PUSH
        appraisal = self.appraiser.of(start, side, end)
        is_bad = appraisal is not None and (appraisal.is_fatal or appraisal.harm > 0)
        if appraisal is None or (is_bad and not self.heeds(end, is_fatal=appraisal.is_fatal)):
            return Step(start, side, end, seconds, leads_to)
        leads_to = None if appraisal.is_fatal else appraisal.leaps_to or leads_to
        return Step(start, side, end, seconds + appraisal.harm, leads_to, appraisal=appraisal)

    def _pushes_back(self, cell: Cell, side: int) -> bool:
        """Whether a tile pushes against a ball that heads for a side, and harder than the keys can."""
        tile = tile_in(self._game.board, self._floor, cell)
        return tile is not None and -push_towards(tile, side) > tile.grip * self._game.spec.ball.acceleration


def _steps_to(cell: Cell, came_by: dict[Cell, Step | None]) -> list[Step]:
    steps = []
    while step := came_by[cell]:
        steps.append(step)
        cell = step.start
    return steps[::-1]
