"""What a skill's traits come to at one moment: what it notices, how long it takes, and how its aim strays."""

from dataclasses import dataclass

from engine.core.streams import Stream
from engine.games.linx.bot.aiming import choices_of_ball, start_of_shot
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.curve import Point
from engine.games.linx.rules.state import State
from schemas.linx_playtest import Skill

_RADIANS_IN_A_DEGREE = 0.01745
_QUICKEST = 0.75
_SLOWEST = 1.25
"""A shot takes between these shares of the usual time."""


@dataclass(frozen=True)
class Habits:
    """A skill, and the stream that all its slips come from."""

    skill: Skill
    chance: Stream

    def does(self, likelihood: float) -> bool:
        """Whether something that it does so often happens this time."""
        return likelihood >= 1 or self.chance.fraction() < likelihood

    def notices(self) -> bool:
        """Whether it notices one thing that it could shoot at."""
        return self.does(self.skill.notices)

    def seconds_over_a_shot(self) -> float:
        """How long it takes this time."""
        return self.skill.reaction * self.chance.between(_QUICKEST, _SLOWEST)

    def balls_in_mind(self, board: Board, state: State) -> dict[str, list[str]]:
        """The kinds that it thinks of firing, each with the moves that load it. It guesses at a hidden one."""
        thinks_of_next = self.does(self.skill.swaps)
        if not state.blind_shots:
            return {kind: loading for kind, loading in choices_of_ball(state) if thinks_of_next or not loading}
        if thinks_of_next and len(state.held) > 1:
            return {state.held[1].kind: ["swap"]}
        return {self.chance.choice(board.spec.colours): []}

    def strayed(self, board: Board, state: State, target: Point) -> Point:
        """Where a shot goes that was meant for a target."""
        # Three even draws add up to a bell curve. This one has a mean of 0 and a standard deviation of 1.
        bell = 2 * (self.chance.fraction() + self.chance.fraction() + self.chance.fraction()) - 3
        degrees = bell * self.skill.aim_error * (self.skill.still_aim if board.is_still else 1)
        aside = degrees * _RADIANS_IN_A_DEGREE
        x, y = target
        from_x, from_y = start_of_shot(board, state, target)
        return x - (y - from_y) * aside, y + (x - from_x) * aside
