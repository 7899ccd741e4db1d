"""Which kinds of bird and egg are being explained beside the board."""

from dataclasses import dataclass

from engine.core.profile import Profile
from engine.games.brood.rules.board import Board, Position
from schemas import brood

_MOST_NEW_KINDS = 4


@dataclass(frozen=True)
class Explanations:
    """Some kinds, and whether the player is meeting them for the first time."""

    kinds: tuple[brood.Piece, ...] = ()
    new: bool = False


def of_cell(board: Board, position: Position, cell: int) -> Explanations:
    """A cell's bird, its eggs, and the birds that they give."""
    kinds: list[brood.Piece] = [board.birds[bird.kind] for bird in position.birds if bird.cell == cell]
    for kind, _ in dict(position.nests).get(cell, ()):
        kinds.append(board.eggs[kind])
        if (chick := board.chicks[kind]) is not None:
            kinds.append(board.birds[chick])
    return Explanations(tuple(dict.fromkeys(kinds)))


def of_new_kinds(board: Board, position: Position, profile: Profile) -> Explanations:
    """The first few kinds on the board that the player has not met. The profile notes that they now have."""
    kinds: dict[str, brood.Piece] = {}
    for bird in position.birds:
        kinds[f"brood bird {board.bird_refs[bird.kind]}"] = board.birds[bird.kind]
    for _, stack in position.nests:
        for kind, _ in stack:
            kinds[f"brood egg {board.egg_refs[kind]}"] = board.eggs[kind]
    unmet = [name for name in kinds if name not in profile.progress.seen]
    met_now = [name for name in unmet[:_MOST_NEW_KINDS] if profile.first_sight(name)]
    return Explanations(tuple(kinds[name] for name in met_now), new=True)
