"""Which kinds are being explained beside the board."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.core.profile import Profile
from engine.games.brood.rules.board import Board
from engine.games.brood.rules.positions import AnyPosition
from schemas import brood

Kind = brood.Bird | brood.Egg | brood.Thing | brood.CellKind

_MOST_NEW_KINDS = 4


@dataclass(frozen=True)
class Explanations:
    """Some kinds, and whether the player is meeting them for the first time."""

    kinds: tuple[Kind, ...] = ()
    new: bool = False


def of_cell(board: Board, position: AnyPosition, cell: int) -> Explanations:
    """A cell's bird, its eggs, the birds that they give, its thing, and its own kind."""
    kinds: list[Kind] = [board.birds[bird.kind] for bird in position.birds if bird.cell == cell]
    for kind, _ in dict(position.nests).get(cell, ()):
        kinds.append(board.eggs[kind])
        if (chick := board.chicks[kind]) is not None:
            kinds.append(board.birds[chick])
    world = board.world(position)
    kinds += [board.things[thing.kind] for thing in world.pieces_at(cell, "thing")]
    if (ground := world.cell(cell)) and ground.kind in board.cell_kinds:
        kinds.append(board.cell_kinds[ground.kind])
    return Explanations(tuple({id(kind): kind for kind in kinds}.values()))


def of_new_kinds(
    board: Board, position: AnyPosition, profile: Profile, *, room_for: Callable[[Sequence[Kind]], int]
) -> Explanations:
    """The first few kinds on the board that the player has not met. The profile notes that they now have."""
    kinds = _things_and_cells(board, position) if board.book.active else {}
    for bird in position.birds:
        kinds[f"brood bird {board.bird_refs[bird.kind]}"] = board.birds[bird.kind]
    for _, stack in position.nests:
        for kind, _ in stack:
            kinds[f"brood egg {board.egg_refs[kind]}"] = board.eggs[kind]
    unmet = [name for name in kinds if name not in profile.progress.seen][:_MOST_NEW_KINDS]
    if board.book.active:
        unmet = unmet[: room_for([kinds[name] for name in unmet])]
    met_now = [name for name in unmet if profile.first_sight(name)]
    return Explanations(tuple(kinds[name] for name in met_now), new=True)


def _things_and_cells(board: Board, position: AnyPosition) -> dict[str, Kind]:
    world = board.world(position)
    kinds: dict[str, Kind] = {}
    for layer, defined in (("thing", board.things), ("cell", board.cell_kinds)):
        for ref, kind in defined.items():
            if kind.about and world.count(layer=layer, kind=ref):
                kinds[f"brood {layer} {ref}"] = kind
    return kinds
