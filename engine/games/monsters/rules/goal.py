"""What a level's goal of matches asks for."""

from engine.games.monsters.rules.board import Board


def is_never_won(board: Board) -> bool:
    """Whether a level is played only for its score. An endless one that has goals of its own is won as any other is."""
    return board.spec.endless and not board.book.goals


def quota(board: Board) -> int:
    """How many matches are wanted, of all kinds together."""
    return sum(board.wanted.values()) if board.total is None else board.total
