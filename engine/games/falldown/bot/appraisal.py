"""What rolling into a tile or a thing would do, found by trying it on an imagined copy of the game."""

from collections.abc import Hashable
from math import fsum
from typing import NamedTuple

from engine.core.grids import Cell
from engine.games.falldown.bot.manoeuvres import imagined_copy, trial_copy
from engine.games.falldown.bot.planning import facts_of
from engine.games.falldown.rules.game import Falldown
from engine.games.falldown.rules.keys import NO_KEYS
from engine.games.falldown.rules.mazes import SIDES
from engine.games.falldown.rules.physics import GROUNDED
from engine.games.falldown.rules.state import State
from engine.rules.world import Frame
from schemas.falldown_language import THING, TILE

_TRIGGERS = ("on_enter", "on_hit")
_RUN_UP = 0.001
"""How far from the piece the imagined ball starts, in cells."""
_TICKS_TO_ENTER = 2
_LONGEST_TRIAL = 240
_SECONDS_FOR_A_FAIL = 20
"""How long a way round is as bad as going all the way to a fail."""
_SLOWEST_PANEL = 0.05
"""A slower one is reckoned with as if it had this speed."""


class Appraisal(NamedTuple):
    """What comes of rolling into a cell."""

    is_fatal: bool = False
    helps: bool = False
    """It brings a goal nearer, or the opening of the hole."""
    lift_seconds: float = 0.0
    """The time that it wins from the panel."""
    fail_seconds: float = 0.0
    """What its putting off a fail is worth."""
    changes: bool = False
    """It makes anything true that was not."""
    leaps_to: Cell | None = None
    """Where the ball comes down, if it is thrown or carried."""

    @property
    def harm(self) -> float:
        """How many seconds it is worth spending to go round it."""
        return max(0.0, -self.lift_seconds - self.fail_seconds)


class Appraiser:
    """Judges the pieces of one floor. Like a person, it takes those that look alike to do alike."""

    def __init__(self, game: Falldown, state: State, seed: int) -> None:
        self._game = game
        self._state = state
        self._seed = seed
        self._known: dict[Hashable, Appraisal] = {}
        book = game.book
        self._lively = {kind for kind in book.kinds if any(book.listens_to(trigger, kind) for trigger in _TRIGGERS)}
        self._lively |= {(TILE, ref) for mark, ref in game.board.tile_kinds.items() if game.board.tiles[mark].lift}

    def forget(self) -> None:
        """For when the game has changed. What did harm is still taken to."""
        self._known = {key: known for key, known in self._known.items() if known.harm and not known.leaps_to}

    def of(self, start: Cell, side: int, end: Cell) -> Appraisal | None:
        """What comes of rolling from a cell to the next, or None if nothing there answers the ball."""
        floor = self._state.floors[0]
        number = floor.number_of(end)
        tile = self._game.board.tile_kinds.get(floor.tiles.get(number, ""))
        thing = floor.things.get(number)
        if (TILE, tile) not in self._lively and (THING, thing) not in self._lively:
            return None
        looks = (tile, thing, floor.tile_counters.get(number), floor.thing_counters.get(number), number in floor.solid)
        known = self._known.get(looks) or self._known.get((start, side))
        if known is None:
            known = self.tried(start, side, end)
            self._known[(start, side) if known.leaps_to else looks] = known
        return known

    def tried(self, start: Cell, side: int, end: Cell) -> Appraisal:
        """Sets a ball that rolls in at full speed against one that waits outside for as long."""
        game = self._game
        waiting = self._at_rest_in(start)
        rolling = trial_copy(waiting)
        has_leapt = self._roll(rolling, side, end)
        for _ in range(rolling.ticks - waiting.ticks):
            game.tick(waiting)
        leaps_to = rolling.cell if has_leapt else None
        if rolling.status == "lost":
            return Appraisal(is_fatal=True, leaps_to=leaps_to)
        return Appraisal(
            helps=rolling.status == "won" or self._left_to_do(rolling) < self._left_to_do(waiting),
            lift_seconds=(waiting.panel - rolling.panel) / max(_SLOWEST_PANEL, waiting.panel_speed),
            fail_seconds=_SECONDS_FOR_A_FAIL * (self._safety(rolling) - self._safety(waiting)),
            changes=game.book.active and facts_of(rolling) != facts_of(waiting),
            leaps_to=leaps_to,
        )

    def _at_rest_in(self, cell: Cell) -> State:
        state = imagined_copy(self._state, self._seed)
        row, col = cell
        state.row = row + 0.5
        state.col = col + 0.5
        state.row_speed = 0.0
        state.col_speed = 0.0
        state.height = 0.0
        state.rise = 0.0
        state.reach = self._game.board.handling(state.rules).full_reach
        state.keys = NO_KEYS
        state.touching = cell
        state.carried = False
        state.leaning = ()
        return state

    def _roll(self, state: State, side: int, end: Cell) -> bool:
        """Plays until the ball is in the cell, or has come down again. Says whether it was thrown or carried."""
        floor = state.floors[0]
        down, across = SIDES[side]
        to_the_edge = 0.5 - _RUN_UP - (state.reach if floor.number_of(end) in floor.solid else 0)
        speed = self._game.board.handling(state.rules).top_speed
        state.row += down * to_the_edge
        state.col += across * to_the_edge
        state.row_speed = down * speed
        state.col_speed = across * speed
        state.keys = (down, across)
        is_a_drop = end == floor.hole and state.hole_open
        has_leapt = False
        for tick in range(1, _LONGEST_TRIAL):
            self._game.tick(state)
            is_aloft = state.rise > 0 or state.height > GROUNDED
            has_leapt = has_leapt or is_aloft or state.carried
            is_over = state.floors[0] is not floor or (tick >= _TICKS_TO_ENTER and not is_aloft and not is_a_drop)
            if is_over or state.status != "playing":
                break
        return has_leapt

    def _left_to_do(self, state: State) -> float:
        criteria = [*self._game.book.goals, *self._game.board.hole_needs]
        if not criteria:
            return 0.0
        frame = Frame(self._game.world(state))
        return fsum(criterion.gap(frame) for criterion in criteria)

    def _safety(self, state: State) -> float:
        """How far off the fails are, each counting 1 at the start."""
        book = self._game.book
        if not book.fails:
            return 0.0
        frame = Frame(self._game.world(state))
        first_gaps = state.rules.first_gaps[len(book.goals) :]
        return fsum(fail.gap(frame) / max(1, first) for fail, first in zip(book.fails, first_gaps, strict=True))
