"""A bot that puzzles as a person does: it follows a few promising lines in its head, and overlooks some moves."""

from heapq import heappop, heappush
from typing import NamedTuple

from engine.core.jobs import Work
from engine.core.parts import THINKING, BotMoves
from engine.core.streams import Stream
from engine.games.brood.rules.flights import legal, move_text
from engine.games.brood.rules.game import Brood, State
from engine.games.brood.rules.positions import AnyPosition, Flight
from engine.games.brood.rules.turn import Turn
from engine.playtest.goals import goal_progress
from engine.rules import phases
from schemas.brood_playtest import Skill

_WORTH_OF_A_MOVE = 0.02
"""What a line loses for each move in it, as a share of the goal."""
_WORTH_OF_WARMTH = 0.6
"""What an egg that is sat on is worth at most, as a share of one that has hatched."""
_WARMTH_OF_A_LEFT_EGG = 0.5
"""As a share of that of one that is sat on."""
_MOVES_BETWEEN_PAUSES = 40


class _Line(NamedTuple):
    """Moves that the bot has thought through. The least `rank` is the most promising."""

    rank: float
    order: int
    flights: tuple[Flight, ...]
    position: AnyPosition
    wins: bool = False


def puzzle_over(skill: Skill, game: Brood, state: State, seed: int) -> BotMoves:
    """Plays a win through as soon as it sees one. Until then it thinks again after each move."""
    mind = _Mind(skill, game, Stream.named(seed, "puzzling"))
    for _ in range(skill.patience):
        line = yield from mind.best_line(state)
        for flight in line.flights if line.wins else line.flights[:1]:
            yield move_text(game.board, state.position, flight)
        if state.status != "playing":
            return None
    return f"it saw no win in {skill.patience} moves"


class _Mind:
    def __init__(self, skill: Skill, game: Brood, slips: Stream) -> None:
        self._skill = skill
        self._game = game
        self._board = game.board
        self._slips = slips
        self._turn = Turn(game.board)
        self._been: set[object] = set()
        """What the board has looked like, so that it does not go round in circles."""
        self._imagined = 0

    def best_line(self, state: State) -> Work[None, _Line]:
        """A win, or the line that gets furthest, or any move at all."""
        skill = self._skill
        start = self._board.whole(state.position, moves=state.moves)
        moves_left = self._game.moves_left(state)
        depth = skill.foresight if moves_left is None else min(skill.foresight, moves_left)
        self._been.add(self._board.without_idle_count(start))
        seen = set(self._been)
        waiting = [_Line(0, 0, (), start)]
        best = None
        enough = self._imagined + skill.imagines
        while waiting and self._imagined < enough:
            for line in (yield from self._lines_on_from(heappop(waiting))):
                if line.wins:
                    return line
                look = self._board.without_idle_count(line.position)
                if look in seen:
                    continue
                seen.add(look)
                best = line if best is None else min(best, line)
                if len(line.flights) < depth:
                    heappush(waiting, line)
        return best or _Line(0, 0, (self._slips.choice(legal(self._board, start)),), start)

    def _lines_on_from(self, line: _Line) -> Work[None, list[_Line]]:
        """One move longer, leaving out those that it overlooks and those that lose."""
        turn = self._turn
        lines = []
        for flight in legal(self._board, line.position):
            if self._slips.fraction() >= self._skill.notices:
                continue
            self._imagined += 1
            if self._imagined % _MOVES_BETWEEN_PAUSES == 0:
                yield THINKING
            turn.play(line.position, flight)
            status, _ = phases.judge(turn)
            if status == "lost":
                continue
            flights = (*line.flights, flight)
            position = turn.position()
            misjudged = self._skill.misjudges * self._slips.fraction()
            rank = _WORTH_OF_A_MOVE * len(flights) - self._promise(position) + misjudged
            lines.append(_Line(rank, self._imagined, flights, position, wins=status == "won"))
        return lines

    def _promise(self, position: AnyPosition) -> float:
        """How much of the goal the last turn has left done, with something for eggs that are coming on."""
        board = self._board
        perches = {bird.cell for bird in position.birds}
        warmth = sum(
            (1 if cell in perches else _WARMTH_OF_A_LEFT_EGG) / (1 + turns)
            for cell, stack in position.nests
            for kind, turns in stack
            if board.safe[kind]
        )
        if not board.book.goals:
            return (position.hatched + _WORTH_OF_WARMTH * warmth) / max(1, board.goal)
        self._turn.rules.first_gaps = board.first_gaps
        return goal_progress(self._turn) + _WORTH_OF_A_MOVE * warmth
