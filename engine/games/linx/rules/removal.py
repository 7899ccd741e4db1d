"""Which balls go together, and taking them out of the string."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.games.linx.rules.board import Board
from engine.games.linx.rules.colour_runs import Run
from engine.games.linx.rules.state import Ball, Section, State
from engine.games.linx.rules.string_edits import cut_out
from schemas.linx_language import Blast, ClearColour
from schemas.rules.effect_lists import Effect


class Gone(NamedTuple):
    """A ball that has been removed, and where it was."""

    ball: Ball
    path: int
    along: float


def goes_with_the_run(effect: Effect) -> bool:
    """Whether an effect of a special's own widens the removal that sets it off, rather than following it."""
    return isinstance(effect, Blast | ClearColour) and effect.is_classic


class Removal:
    """A stretch of one section that grows from a run, as the specials in it take more."""

    def __init__(self, board: Board, state: State, path: int, section: Section, run: Run) -> None:
        self._board = board
        self._state = state
        self._section = section
        self._run = run
        self._first = run.first
        self._last = run.last
        self._doomed: set[int] = set()
        """The ids of the balls that go."""
        self._widenings: list[Effect] = []
        self._whole_colour_goes = False
        self.middle = board.point(path, section.place((run.first + run.last) // 2))
        """Where the run is on the field."""

    def widen_by(self, effects: Sequence[Effect]) -> None:
        """Notes what a special takes with it."""
        self._widenings += filter(goes_with_the_run, effects)

    def take(self, first: int, last: int) -> None:
        """Widens the stretch to these balls, as far as the section is on the field."""
        first = max(0, first)
        last = min(self._section.entered - 1, last)
        for index in self._not_yet_taken(first, last):
            ball = self._section.balls[index]
            self._doomed.add(ball.id)
            if special := self._board.specials.get(ball.kind):
                self.widen_by(special.on_clear)
        self._first = first
        self._last = last

    def remove(self, prize: Ball | None) -> list[Gone]:
        """Takes the balls out, lead first, and leaves any prize in the place of the run's ball nearest home."""
        self._spread()
        gone = []
        for path, track in enumerate(self._state.tracks):
            for ball, along in track.on_field():
                if ball.id in self._doomed or (self._whole_colour_goes and ball.kind == self._run.colour):
                    self._doomed.add(ball.id)
                    gone.append(Gone(ball, path, along))
        if prize is not None:
            self._section.balls[self._run.last] = prize
        for track in self._state.tracks:
            cut_out(track, self._doomed)
        return gone

    def _spread(self) -> None:
        for effect in self._widenings:  # The list grows as blasts reach further specials.
            if isinstance(effect, Blast):
                self.take(self._first - effect.reach, self._last + effect.reach)
            else:
                self._whole_colour_goes = True

    def _not_yet_taken(self, first: int, last: int) -> Iterable[int]:
        if not self._doomed:
            return range(first, last + 1)
        return [*range(first, self._first), *range(self._last + 1, last + 1)]
