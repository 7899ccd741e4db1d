"""Brood's solver, as the table of parts offers it."""

from collections.abc import Sequence
from typing import Any

from engine.core.jobs import Work
from engine.core.level import bare
from engine.core.parts import Solution, Solver, UnusedPiece
from engine.games.brood.bot.shortest_wins import list_shortest_wins
from engine.games.brood.rules.beats import Beat
from engine.games.brood.rules.game import Brood
from engine.games.brood.rules.solver import search

_TURNS_TO_LIST = 100_000


class BroodSolver(Solver[Brood]):
    """Exact: a level that it calls unsolvable has no win."""

    def search(self, game: Brood) -> Work[int, Solution]:
        board = game.board
        return search(board, board.start, board.spec.max_moves)

    def shortest_wins(self, game: Brood, win: Sequence[str], *, most: int) -> Work[int, list[tuple[str, ...]]]:
        found = yield from list_shortest_wins(game.board, len(win), most=most, turns=_TURNS_TO_LIST)
        return list(dict.fromkeys([tuple(win), *found]))[:most]

    def suggest(self, win: Sequence[str]) -> dict[str, Any]:
        return {"fewest": len(win)} if win else {}

    def unused(self, game: Brood, moves: Sequence[str]) -> list[UnusedPiece]:
        board = game.board
        beats = beats_of(game, moves)
        busy_birds = {beat.bird for beat in beats}
        touched_cells = {beat.cell for beat in beats if beat.eggs}
        birds = [bird for number, bird in enumerate(board.spec.birds) if number not in busy_birds]
        eggs = [egg for egg in board.spec.eggs if board.cell(*egg.at) not in touched_cells]
        return [
            *(UnusedPiece(f"{bare(bird.kind)} bird", bird.at) for bird in birds),
            *(UnusedPiece(f"{bare(egg.kind)} egg", egg.at) for egg in eggs),
        ]


def beats_of(game: Brood, moves: Sequence[str]) -> list[Beat]:
    """All that happens when these moves are played from the start."""
    state = game.start(seed=0)
    beats: list[Beat] = []
    for move in moves:
        beats += [event for event in game.apply(state, game.parse(move)) if isinstance(event, Beat)]
    return beats
