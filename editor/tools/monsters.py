"""The tools of Monsters: a pencil for each kind that has a letter."""

from collections.abc import Iterator
from dataclasses import dataclass

from editor.model.boards.monsters import MonstersBoard
from editor.model.subject import Subject
from editor.tools.pencil import Pencil
from editor.tools.tool import Tool
from engine.core.grids import Cell
from engine.core.level import bare
from schemas import monsters


@dataclass(frozen=True, kw_only=True)
class MonsterPencil(Pencil[MonstersBoard]):
    """Paints one kind."""

    letter: str

    def draw(self, board: MonstersBoard, cell: Cell) -> None:
        board.paint(cell, self.letter)


def monsters_tools(subject: Subject) -> Iterator[Tool[MonstersBoard]]:
    """The palette of a level."""
    for name in subject.names("kind"):
        kind = subject.lookup(monsters.Kind, name)
        if kind and len(letter := kind.letter or bare(name)) == 1:
            yield MonsterPencil(
                id=f"kind {letter}", help=f"Paint {kind.title}.", art=kind.art, tint=kind.tint, letter=letter
            )
