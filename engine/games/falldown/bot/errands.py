"""Where a bot of some skill goes next: to what its goals need, to a bonus, to the hole, or to try something."""

from collections import Counter
from collections.abc import Generator
from typing import NamedTuple

from engine.core.grids import Cell
from engine.games.falldown.bot.floor_map import FloorMap, Step, Survey
from engine.games.falldown.rules.game import Falldown
from engine.games.falldown.rules.mazes import OPPOSITE
from engine.games.falldown.rules.state import State
from schemas.falldown_playtest import Skill

_BARGAIN = 1.5
"""A bonus must be worth this many times its detour."""


class Errand(NamedTuple):
    """Going to a cell, and perhaps rolling from there into a piece."""

    aim: Cell
    last_step: Step | None = None
    is_a_guess: bool = False
    """It is only for want of anything better."""


class Errands:
    """Chooses the errands of one floor."""

    def __init__(self, game: Falldown, state: State, skill: Skill, floor_map: FloorMap) -> None:
        self._game = game
        self._state = state
        self._floor = state.floors[0]
        self._skill = skill
        self._map = floor_map
        self.tried: Counter[Cell] = Counter()
        """How often it has rolled into each cell to see what happens."""

    def choose(self) -> Generator[None, None, Errand | None]:
        """The best errand, or None if there is nothing to do but wait."""
        floor = self._floor
        if not (floor.tiles or floor.things or self._game.book.active):
            return Errand(floor.hole)
        survey = yield from self._map.survey()
        errand = self._purposeful(survey) or self._experiment(survey)
        if errand is None and floor.solid:
            self._map.refresh(waits_for_solids=True)
            errand = self._purposeful((yield from self._map.survey()))
        return errand

    def _purposeful(self, survey: Survey) -> Errand | None:
        needed = [step for step, appraisal in survey.finds if appraisal.helps]
        if step := self._bonus(survey) or next(iter(needed), None):
            return Errand(step.start, step)
        return Errand(self._floor.hole) if self._floor.hole in survey.seconds and self._may_drop() else None

    def _bonus(self, survey: Survey) -> Step | None:
        """The nearest piece that wins more time than it takes to fetch."""
        is_pressed = self._game.gap(self._state) < self._skill.wary_gap
        steps_left: dict[Cell, int] = {}
        for step, appraisal in survey.finds:
            worth = appraisal.fail_seconds + (appraisal.lift_seconds if is_pressed else 0)
            if worth <= 0 or appraisal.harm or not self._map.heeds(step.end):
                continue
            steps_left = steps_left or self._floor.distances(self._floor.hole)
            further = steps_left.get(step.end, 0) - steps_left.get(self._state.cell, 0)
            detour = survey.seconds[step.start] + step.seconds + further * self._map.step_seconds
            if worth > _BARGAIN * detour:
                return step
        return None

    def _may_drop(self) -> bool:
        """Whether the hole is open, and leaving by it would not lose the game."""
        floor = self._floor
        if not self._state.hole_open:
            return False
        if not self._game.book.goals:
            return True
        for side, other in floor.neighbours(floor.hole):
            if floor.is_open(floor.hole, side):
                return not self._map.appraiser.tried(other, OPPOSITE[side], floor.hole).is_fatal
        return True

    def _experiment(self, survey: Survey) -> Errand | None:
        """The nearest of the least tried pieces that change anything, such as a switch."""
        levers = [step for step, appraisal in survey.finds if appraisal.changes and not appraisal.harm]
        step = min(levers, key=lambda step: self.tried[step.end], default=None)
        return Errand(step.start, step, is_a_guess=self.tried[step.end] > 0) if step else None
