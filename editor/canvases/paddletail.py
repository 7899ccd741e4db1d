"""Paddletail's canvases: a level's tiles, and a terrain's turning pattern."""

from collections.abc import Iterable

from editor.canvases.base import CELL, Board, Cell, Point, Tool, Viewing
from editor.model.subject import Subject
from editor.widgets import look
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.tiling import Tiling
from engine.games.paddletail.view.tile_pictures import BOX, face
from schemas import paddletail
from schemas.paddletail import QUALITIES, UP

_REACH = 3


class _Tiles(Board):
    hexes = True

    def extent(self) -> Point:
        width, height = Tiling(self.rows, self.columns, self.hexes).extent
        return width * CELL, height * CELL

    def middle(self, cell: Cell) -> Point:
        (x, y), (width, height) = Tiling(self.rows, self.columns, self.hexes).middle(*cell), self.extent()
        return x * CELL + width / 2, y * CELL + height / 2

    def slab(self, cell: Cell, tint: str, inlay: str = "") -> None:
        if self.detailed:
            self.image(face(hexes=self.hexes, tint=tint, inlay=inlay), self.middle(cell), (BOX * CELL, BOX * CELL))
        else:
            self.box(self.middle(cell), (CELL * 0.9, CELL * 0.8), look.ink(tint))


class PaddletailCanvas(_Tiles):
    """A random board shows its first deal, and painting on it makes that the level's own."""

    def __init__(self, subject: Subject, pictures: look.Pictures, viewing: Viewing) -> None:
        super().__init__(subject, pictures, viewing)
        self.hexes = str(self.draft["shape"]).strip().lower() != "square"
        self.theme = subject.lookup(paddletail.Theme, self.draft.get("theme"))
        rows = self.draft.get("tiles")
        if rows is None and subject.level:
            game = Paddletail(subject.level)
            rows = game.describe(game.start(self.draft.get("seed", 0)))["tiles"]
        rows = rows or [[self.tools[0].name] * min(64, self.draft["cols"])] * min(64, self.draft["rows"])
        self.rows, self.columns = len(rows), max(map(len, rows))
        self.grid = [list(row) + row[-1:] * (self.columns - len(row)) for row in rows]
        self.note = "" if "tiles" in self.draft else "A random board, as first dealt."

    def palette(self) -> Iterable[Tool]:
        for kind, model in (("terrain", paddletail.Terrain), ("resource", paddletail.Resource)):
            for name in self.subject.names(kind):
                if isinstance(found := self.subject.lookup(model, name), paddletail.Terrain | paddletail.Resource):
                    yield Tool(
                        kind, name, f"Paint {found.title.lower()}. Right-click empties a tile.", found.art, found.tint
                    )
        yield Tool("Up", "", "Turn tiles face up, or down again.")
        yield from (Tool(quality.title(), "", f"Make pieces {quality}, or sound again.") for quality in QUALITIES[1:])

    def controls(self, flow: look.Flow) -> None:
        super().controls(flow)
        self.button(
            flow,
            "Squares" if self.hexes else "Hexes",
            "Changes the tiles' shape.",
            lambda: self.draft.update(shape="square" if self.hexes else "hex"),
        )
        words = "Forgets the painted board, and deals one each time."
        self.button(flow, "Random", words, lambda: self.draft.pop("tiles"), "tiles" in self.draft)

    def resize(self, rows: int, columns: int) -> None:
        if "tiles" in self.draft:
            self.grid = [(row + row[-1:] * columns)[:columns] for row in (self.grid + self.grid[-1:] * rows)[:rows]]
            self.store()
        else:
            self.draft.update(rows=rows, cols=columns)

    def store(self) -> None:
        self.draft["tiles"] = self.grid

    def touch(self, cell: Cell, erase: bool) -> None:
        (terrain, resource, quality, up), tool = self._read(cell), self.tool
        if tool.kind == "Up" and not erase:
            up = UP * (not up)
        elif erase or tool.kind == "resource":
            resource = "" if erase else tool.name
        elif tool.kind == "terrain":
            terrain = tool.name
        else:
            quality = "" if quality == tool.kind.lower() else tool.kind.lower()
        kind = self.subject.lookup(paddletail.Terrain, terrain)
        held = [resource, quality] if resource and (kind is None or kind.holds) else []
        self.grid[cell[0]][cell[1]] = " ".join(word for word in (terrain, *held, up) if word)

    def paint_cell(self, cell: Cell) -> None:
        (x, y), (name, held, quality, up), theme = self.middle(cell), self._read(cell), self.theme
        terrain, resource = (
            self.subject.lookup(paddletail.Terrain, name),
            self.subject.lookup(paddletail.Resource, held) if held else None,
        )
        self.slab(cell, terrain.tint if terrain else "#ff5d6c", theme.face if up and theme else "")
        if terrain and self.detailed:
            self.image(
                terrain.art,
                (x, y + 32 * bool(resource or up)),
                (34, 34) if resource or up else (68, 68),
                tint=terrain.tint,
            )
        if resource and self.detailed:
            self.image(resource.art, (x, y - 10), (56, 56), tint=resource.tint)
            if quality and theme:
                self.image(theme.rotten if quality == QUALITIES[2] else theme.spoiled, (x, y - 10), (56, 56))

    def _read(self, cell: Cell) -> tuple[str, str, str, str]:
        terrain, *words = str(self.grid[cell[0]][cell[1]]).lower().split() or [""]
        resource = next((word for word in words if word not in (*QUALITIES, UP)), "")
        return terrain, resource, next((word for word in words if word in QUALITIES), ""), UP * (UP in words)


class PatternCanvas(_Tiles):
    """What a click on a terrain turns."""

    def __init__(self, subject: Subject, pictures: look.Pictures, viewing: Viewing) -> None:
        super().__init__(subject, pictures, viewing)
        self.rows = self.columns = side = 2 * _REACH + 1
        offsets = [(down, across) for down, across in self.draft["turns"]]
        self.lit = {divmod(cell, side) for cell in Tiling(side, side, True).reached(side * side // 2, offsets)[1:]}
        self.note = "Click the tiles that a click on the middle one should turn."

    def controls(self, flow: look.Flow) -> None:
        pass

    def touch(self, cell: Cell, erase: bool) -> None:
        self.lit ^= {cell} - {(_REACH, _REACH)}

    def store(self) -> None:
        offsets = ((row - _REACH, column - _REACH + (row % 2 - _REACH % 2) / 2) for row, column in sorted(self.lit))
        self.draft["turns"] = [[down, int(across) if across.is_integer() else across] for down, across in offsets]

    def paint_cell(self, cell: Cell) -> None:
        terrain = self.subject.definition
        if cell == (_REACH, _REACH) and isinstance(terrain, paddletail.Terrain):
            self.slab(cell, terrain.tint)
            self.image(terrain.art, self.middle(cell), (68, 68), tint=terrain.tint)
        else:
            self.slab(cell, "#ffb938" if cell in self.lit else "#46426f")
