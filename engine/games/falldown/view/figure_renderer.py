"""Drawing a floor's figures as lit solids with shadows. All that look alike are drawn in one call."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from pyglet import gl

from engine.art.palette import rgb
from engine.games.falldown.rules.board import Board
from engine.games.falldown.view.assemblies import assembly_of, parts_of
from engine.games.falldown.view.figures import Figure, Figures
from engine.games.falldown.view.renderer import Picture, Renderer
from engine.games.falldown.view.solid_renderer import Batch, Copy, SolidRenderer
from engine.games.falldown.view.tower import Tower
from engine.rules.rulebook import KindKey
from engine.shell.render.easing import lerp
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import svg
from schemas import falldown
from schemas.falldown_language import TILE

_NO_ART = svg(2, 2, "")
_ART_SIZE = 128
_SHADOW = Picture(
    svg(
        64,
        64,
        '<radialGradient id="s"><stop offset=".5" stop-opacity=".42"/><stop offset="1" stop-opacity="0"/>'
        '</radialGradient><circle cx="32" cy="32" r="32" fill="url(#s)"/>',
    ),
    width=64,
    height=64,
)
_SHADOW_SPREAD = 1.3
_SHADOW_CAST = 0.25
"""How far to the right a shadow falls, as a share of its figure's height."""
_FLAT_HEIGHT = 0.006
_SUNK_HEIGHT = 0.06

# What is see-through is laid on the floor in this order, after the solids.
_SOLIDS = 0
_FLAT_TILES = 1
_FLAT_THINGS = 2
_SHADOWS = 3


class _Look(NamedTuple):
    """What the copies that are drawn together share."""

    order: int
    kind: KindKey | None
    group: int
    picture: Picture | None


_OF_A_SHADOW = _Look(_SHADOWS, kind=None, group=0, picture=_SHADOW)


class FigureRenderer:
    """It works out where a figure stands only while that is being eased."""

    def __init__(self, painter: Painter, solids: SolidRenderer, renderer: Renderer, board: Board, tower: Tower) -> None:
        self._painter = painter
        self._solids = solids
        self._renderer = renderer
        self._tower = tower
        self._pieces = cast(dict[KindKey, falldown.Piece], board.book.kinds)
        self._assemblies = {kind: assembly_of(parts_of(piece), piece.art) for kind, piece in self._pieces.items()}
        self._batches: dict[_Look, Batch] = {}
        self._shown: list[tuple[_Look, Batch]] = []
        self._at_rest: dict[Figure, list[tuple[_Look, Copy]]] = {}
        self._settled: tuple[Figures, float] | None = None

    def rehearse(self) -> Iterator[Batch]:
        """Every kind, in no pose and in each that its art has."""
        for kind, piece in self._pieces.items():
            arts = filter(None, [piece.art, *(group.art for group in self._assemblies[kind].groups)])
            poses = sorted({pose for art in arts for pose in self._painter.poses_of(art)})
            for pose in ("", *poses):
                yield from map(self._batch_of, self._looks_of(kind, pose))

    def draw(self, figures: Figures, *, now: float, calm: bool) -> None:
        """Draws the solids, and then what lies flat. It leaves the Renderer ready for decals."""
        if self._settled != (figures, figures.changed_at):
            self._place(figures, now)
        corner = self._tower.place(figures.floor, figures.number)
        self._solids.stand_on(corner=corner, cell=self._tower.cell_size(figures.floor), now=0.0 if calm else now)
        self._renderer.begin_solids()
        self._draw_each(shown for shown in self._shown if shown[0].order == _SOLIDS)
        self._renderer.begin_decals()
        gl.glDepthMask(gl.GL_FALSE)  # Shadows overlap, all at one height.
        self._draw_each(shown for shown in self._shown if shown[0].order != _SOLIDS)
        gl.glDepthMask(gl.GL_TRUE)

    def height_of(self, kind: KindKey) -> float:
        """How far above the floor a kind's top is, in cells."""
        return self._assemblies[kind].top

    def _draw_each(self, shown: Iterable[tuple[_Look, Batch]]) -> None:
        for look, batch in shown:
            self._solids.draw(batch, look.picture)

    def _place(self, figures: Figures, now: float) -> None:
        copies: defaultdict[_Look, list[Copy]] = defaultdict(list)
        were_at_rest = self._at_rest
        self._at_rest = {}
        is_settled = True
        for figure in figures:
            if now < figure.rests_at:
                is_settled = False
                own = list(self._copies_of(figure, now))
            else:
                own = were_at_rest.get(figure) or list(self._copies_of(figure, now))
                self._at_rest[figure] = own
            for look, copy in own:
                copies[look].append(copy)
        self._settled = (figures, figures.changed_at) if is_settled else None
        self._shown = [(look, self._batch_of(look)) for look in sorted(copies, key=lambda look: look.order)]
        for look, batch in self._shown:
            batch.place(copies[look])

    def _copies_of(self, figure: Figure, now: float) -> Iterator[tuple[_Look, Copy]]:
        assembly = self._assemblies[figure.kind]
        row, col, up, wide, high, posed, raised = figure.stance(now)
        if not wide:
            return
        looks = self._looks_of(figure.kind, figure.pose)
        if not assembly.groups:
            yield looks[0], Copy(col, up + _FLAT_HEIGHT, row, wide=wide * (figure.piece.width or 1), high=1)
            return
        if assembly.sinks_whole:
            high *= lerp(_SUNK_HEIGHT, 1, raised)
        for look, group in zip(looks, assembly.groups, strict=True):
            if share := lerp(group.shows_in(figure.last_pose), group.shows_in(figure.pose), posed):
                yield look, Copy(col, up, row, wide, high * share)
        if assembly.shadow and raised and up >= 0:
            spread = wide * raised * assembly.shadow * _SHADOW_SPREAD
            cast_by = _SHADOW_CAST * high * assembly.top
            yield _OF_A_SHADOW, Copy(col + cast_by, _FLAT_HEIGHT, row, wide=spread, high=1)

    def _looks_of(self, kind: KindKey, pose: str) -> list[_Look]:
        piece = self._pieces[kind]

        def picture(art: str) -> Picture:
            return Picture(art, _ART_SIZE, _ART_SIZE, pose=self._painter.pose_struck(art, pose), tint=piece.art_tint)

        if groups := self._assemblies[kind].groups:
            pictures = [picture(group.art) if group.art else None for group in groups]
            return [_Look(_SOLIDS, kind, number, picture) for number, picture in enumerate(pictures)]
        layer, _ = kind
        return [_Look(_FLAT_TILES if layer == TILE else _FLAT_THINGS, kind, 0, picture(piece.art or _NO_ART))]

    def _batch_of(self, look: _Look) -> Batch:
        if look not in self._batches:
            if look.picture:
                self._renderer.texture(look.picture)
            if look.kind and look.order == _SOLIDS:
                group = self._assemblies[look.kind].groups[look.group]
                tint = rgb(self._pieces[look.kind].tint)
                self._batches[look] = self._solids.solid(group.parts, tint=tint, has_art=bool(look.picture))
            else:
                self._batches[look] = self._solids.flat()
        return self._batches[look]
