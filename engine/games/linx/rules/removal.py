"""Which balls go together, and taking them out of the string."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import itemgetter

from engine.games.linx.rules.board import Board
from engine.games.linx.rules.colour_runs import Run
from engine.games.linx.rules.effects import Trigger
from engine.games.linx.rules.events import RemovedBall
from engine.games.linx.rules.state import Ball, Section, State
from schemas.linx import BALL, Blast, ClearColour, Effect


class Removal:
    """A stretch of one section that grows from a run, as the specials in it take more."""

    def __init__(self, board: Board, state: State, path: int, section: Section, run: Run) -> None:
        self._board = board
        self._state = state
        self._path = path
        self._section = section
        self._run = run
        self._first = run.first
        self._last = run.last
        self._doomed: set[int] = set()
        """The ids of the balls that go."""
        self._triggered: list[tuple[int, Sequence[Effect]]] = []
        """Each special that takes effect, by its index in the section."""
        self._whole_colour_goes = False
        self.middle = board.point(path, section.place((run.first + run.last) // 2))
        """Where the run is on the field."""

    def trigger(self, index: int, effects: Sequence[Effect]) -> None:
        """Has the special at an index take effect."""
        if effects:
            self._triggered.append((index, effects))

    def take(self, first: int, last: int) -> None:
        """Widens the stretch to these balls, as far as the section is on the field. Its specials are triggered."""
        first = max(0, first)
        last = min(self._section.entered - 1, last)
        for index in self._not_yet_taken(first, last):
            ball = self._section.balls[index]
            self._doomed.add(ball.id)
            if special := self._board.specials.get(ball.kind):
                self.trigger(index, special.on_clear)
        self._first = first
        self._last = last

    def spread(self) -> list[Trigger]:
        """Follows the effects that remove balls. Gives every special that takes effect, lead first."""
        for _, effects in self._triggered:  # The list grows as blasts reach further specials.
            for effect in effects:
                match effect:
                    case Blast(reach=reach):
                        self.take(self._first - reach, self._last + reach)
                    case ClearColour():
                        self._whole_colour_goes = True
        return [
            Trigger(
                special=self._section.balls[index].kind,
                at=self._board.point(self._path, self._section.place(index)),
                effects=effects,
            )
            for index, effects in sorted(self._triggered, key=itemgetter(0))
        ]

    def remove(self, prize: Ball | None) -> tuple[RemovedBall, ...]:
        """Takes the balls out, and leaves any prize in the place of the run's ball nearest home."""
        gone = []
        for path, track in enumerate(self._state.tracks):
            for ball, along in track.on_field():
                if ball.id in self._doomed or (self._whole_colour_goes and ball.kind == self._run.colour):
                    self._doomed.add(ball.id)
                    gone.append(RemovedBall(ball.kind, at=self._board.point(path, along)))
        if prize is not None:
            self._section.balls[self._run.last] = prize
        for track in self._state.tracks:
            track.sections = [piece for section in track.sections for piece in self._pieces(section)]
        return tuple(gone)

    def _not_yet_taken(self, first: int, last: int) -> Iterable[int]:
        if not self._doomed:
            return range(first, last + 1)
        return [*range(first, self._first), *range(self._last + 1, last + 1)]

    def _pieces(self, section: Section) -> list[Section]:
        """What is left of a section. Balls that are still to enter never go, so all but one are passed over."""
        looked_at = section.entered + 1
        pieces = []
        front = section.front
        for goes, group in groupby(section.balls[:looked_at], key=lambda ball: ball.id in self._doomed):
            balls = list(group)
            if not goes:
                pieces.append(Section(front, balls))
            front -= len(balls) * BALL
        if len(section.balls) > looked_at:
            pieces[-1].balls += section.balls[looked_at:]
        return pieces
