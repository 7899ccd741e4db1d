"""What a move is worth at a glance: its matches, and the monsters and cells that they take in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

from engine.core.game import TICKS
from engine.games.monsters.bot.player import MATCH_WORTH, MONSTERS_WORTH_A_MATCH, rescue_worth, shares_needed
from engine.games.monsters.rules.bit_grid import Flow
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.shapes import keys_after, runs_and_squares
from engine.games.monsters.rules.state import State
from schemas.monsters_playtest import Skill

_ODDITY_WORTH = 1.0
"""For each clear that is on a special or a marked cell, or beside a monster that cannot match."""


@dataclass(frozen=True)
class Glance:
    """A board as a player takes it in."""

    board: Board
    keys: list[int]
    """What each cell matches as, as far as the player knows."""
    needs: dict[int, float]
    """What the goal adds to a match of each kind."""
    rescues: dict[int, float]
    """What it is worth to clear or hide each monster that is near its end."""
    oddities: frozenset[int]

    @classmethod
    def of(cls, board: Board, state: State, keys: list[int], skill: Skill) -> Self:
        """What a player of this skill makes of a board."""
        needs = {kind: skill.focus * share for kind, share in shares_needed(board, state).items()}
        rescues = _rescues(board, state, vigilance=skill.vigilance)
        return cls(board, keys, needs, rescues, frozenset(_oddities(board, state)))

    def worth(self, flows: Sequence[Flow]) -> float:
        """It is 0 for a move that neither matches nor hides anyone."""
        keys = keys_after(self.keys, flows)
        rescues = self._rescues_after(flows)
        worth = 0.0
        for index, rescue in rescues.items():
            if index not in self.board.grid.shows:
                worth += rescue
        for cells in runs_and_squares(self.board, keys):
            worth += MATCH_WORTH + len(cells) / MONSTERS_WORTH_A_MATCH + self.needs.get(keys[cells[0]], 0.0)
            for index in cells:
                worth += rescues.get(index, 0.0)
                if index in self.oddities:
                    worth += _ODDITY_WORTH
        return worth

    def after(self, flows: Sequence[Flow]) -> Self:
        """The board after a false move."""
        keys = keys_after(self.keys, flows)
        if self.board.verb == "shift":  # Nobody knows who comes in next.
            for index in self.board.grid.ring:
                keys[index] = self.board.no_match
        rescues = {
            index: worth for index, worth in self._rescues_after(flows).items() if index in self.board.grid.shows
        }
        return replace(self, keys=keys, rescues=rescues)

    def _rescues_after(self, flows: Sequence[Flow]) -> dict[int, float]:
        if not self.rescues:
            return self.rescues
        target_of = dict(flows)
        return {target_of.get(index, index): worth for index, worth in self.rescues.items()}


def _rescues(board: Board, state: State, *, vigilance: float) -> dict[int, float]:
    noticed_by = state.clock + vigilance * TICKS
    if board.rules.timer != "lifetimes" or state.deadline >= noticed_by:
        return {}
    return {
        index: rescue_worth(board.grid, state, index)
        for index in board.open_cells
        if state.lives[index] < noticed_by and board.kinds[state.kinds[index]].can_match
    }


def _oddities(board: Board, state: State) -> Iterator[int]:
    if not board.book.active:
        return
    for index in board.open_cells:
        if state.specials[index] or state.cells[index]:
            yield index
        if not board.kinds[state.kinds[index]].can_match:
            yield from (index + step for step in board.grid.steps.values())
