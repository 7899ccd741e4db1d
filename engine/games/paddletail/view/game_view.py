"""Paddletail on the screen."""

from collections.abc import Callable, Iterator, Sequence
from typing import cast

from engine.art.palette import ACCENT, DANGER, INK, TEXT, WHITE, rgb
from engine.core.grids import ARROWS, Step
from engine.core.level import Level
from engine.core.session import Session
from engine.core.words import tr
from engine.games.paddletail.rules.events import Changed, Clicked, Dealt, Event, Fell, Gathered, Marked, Shifted, Turned
from engine.games.paddletail.rules.foraging import reach_of
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.results import tally_of
from engine.games.paddletail.rules.state import GAP, NOTHING, State, Tile
from engine.games.paddletail.rules.tuning import tuned
from engine.games.paddletail.view.basket import Basket
from engine.games.paddletail.view.beats import Beat, Cues, beats_of
from engine.games.paddletail.view.clasps import draw_clasps
from engine.games.paddletail.view.hud import count_stats, draw_tally
from engine.games.paddletail.view.pantry_tray import PantryTray
from engine.games.paddletail.view.rooms import INTRODUCTION, rooms_for
from engine.games.paddletail.view.set_legend import SetLegend, bad_qualities_of, resources_of
from engine.games.paddletail.view.still_board import StillBoard
from engine.games.paddletail.view.terrain_legend import paint_terrain_legend, terrains_of
from engine.games.paddletail.view.thumbnail import Thumbnail
from engine.games.paddletail.view.tile_drawing import TileDrawing
from engine.games.paddletail.view.tile_motion import Placed, TileMotion
from engine.games.paddletail.view.wedges import draw_wedges, shade_other_wedges
from engine.rules.events import Counted, RuleEvent
from engine.shell.platform.controls import Action, Click
from engine.shell.play.game_view import TurnView
from engine.shell.play.view_services import ViewServices
from engine.shell.render.layout import TOOL, Point, Rect
from engine.shell.render.painter import Painter
from schemas import paddletail

_SEMITONES_A_COMBO = 3
_SEMITONES_TO_FILL_THE_BASKET = 12
_CHEER_LIFT = 40

_SOCKET_COLOUR = rgb("#5a3414")
_SOCKET_SCALE = 1.06
_SOCKET_ALPHA = 0.3
_SOCKET_ASIDE = 3
_SOCKET_DROP = 0.13
"""In tile widths, as is the glow."""
_GLOW_SIZE = 2

_PREVIEW_SECONDS = 0.45
"""Where chance decides, the preview shows each way in turn for this long."""


class PaddletailView(TurnView[State, Beat, Event]):
    """The island, its tiles and the basket."""

    flourish = 1.6

    def __init__(self, app: ViewServices, session: Session[State, Event], move: Callable[[str], None]) -> None:
        super().__init__(app, session, move)
        self.game = cast(Paddletail, session.game)
        self.board = self.game.board
        self.theme = self.level.get(paddletail.Theme, self.board.spec.theme)
        self.shown: list[Tile | None] = list(self.state.tiles)
        """The tiles as far as the beats have played. The state is already at the end of the click."""
        self.tally = tally_of(self.board, self.state)
        self.cursor: int | None = None
        self._player = self.state.player
        book = self.game.book
        self._terrains = terrains_of(self.board, has_rules=book.active)
        resources = resources_of(self.board, has_rules=book.active)
        definitions = [self.board.spec, *self.level.uses.values()] if book.active else []
        qualities = bad_qualities_of(self.board, definitions) if resources else []
        self._tray = PantryTray(self.board)
        self._has_treats = bool(self.board.treats) and self.board.spec.players == 1
        if self.board.spec.see_through and not self.board.spec.refills:  # Taking a click back gives nothing away.
            self.tools = ("undo", "redo", "restart")
        self._shows_points = self.board.spec.scoring != "clicks" or self.board.has_resources or "score" in book.writes
        self._rooms = rooms_for(
            book,
            terrains=len(self._terrains),
            resources=len(resources) + len(qualities),
            has_button=self.board.spec.players > 1 or self._has_treats,
            stats=count_stats(self.board, shows_points=self._shows_points),
        )
        self._motion = TileMotion(self.board, self._rooms.board)
        self._middles = self._motion.middles
        self._drawing = TileDrawing(self.board, self.theme, self._motion.size, book)
        self._sets = SetLegend(self._drawing, resources, qualities, self._rooms.sets.height)
        self._basket = Basket(self._drawing, self.state.basket, on_landing=self._play_landing)
        self._previews: dict[int, list[list[int]]] = {}
        self._clicked_at: Point | None = None
        self._catch_up()

    @classmethod
    def sketch(cls, painter: Painter, level: Level, rect: Rect) -> None:
        Thumbnail(Paddletail(level)).draw(painter, rect)

    @property
    def piece_size(self) -> float:
        return self._motion.size

    @property
    def rule_panel_room(self) -> Rect:
        return self._rooms.panel

    @property
    def introduction_room(self) -> Rect:
        return INTRODUCTION

    def rehearse(self, painter: Painter) -> Iterator[object]:
        yield from self._drawing.rehearse(painter, self._sets.resources)
        yield from self._basket.rehearse(painter, self._sets.resources)

    def on_stage(self, point: Point) -> Point:
        return self._motion.on_stage(point)

    def point(self, at: Point) -> None:
        self.cursor = self._motion.cell_at(at)
        if self._tray.is_open and (row := self._tray.row_at(at)) is not None:
            self._tray.chosen = row

    def press(self, at: Point, click: Click) -> None:
        if click == "left":
            misses_the_tray = self._tray.is_open and self._tray.row_at(at) is None
            self.act("tool" if TOOL.holds(at) or misses_the_tray else "confirm")

    def cancel(self) -> bool:
        was_open = self._tray.is_open
        self._tray.is_open = False
        return was_open

    def act(self, action: Action) -> None:
        if action == "tool" and self._has_treats:
            self._tray.is_open = not self._tray.is_open and self.state.status == "playing"
        elif self._tray.is_open:
            self._act_in_the_tray(action)
        elif action in ARROWS:
            self._step_cursor(ARROWS[action])
        elif action == "confirm" and self.cursor is not None:
            self.move(self.game.click_text(self.cursor))
        elif action == "tool" and self.board.spec.players > 1:
            self.move("pass")

    def show(self, events: Sequence[Event]) -> None:
        self._previews = {}
        self._is_behind = True
        for event in events:
            if isinstance(event, Clicked):
                self.tally = event.tally
                self._clicked_at = self.board.tiling.geometry.point(self.board.tiling.place(event.cell))
        for beat in beats_of(events):
            self.timeline.add(beat, self._motion.seconds_of(beat))

    def begin(self, beat: Beat) -> None:
        sounds = self.theme.sounds
        if isinstance(beat, Gathered):
            self.sound(sounds.gather, semitones=_SEMITONES_A_COMBO * beat.combo)
        elif isinstance(beat, Dealt):
            self.sound(sounds.deal)
            self.app.notices.tell(tr("No set is left, so the island is dealt again"))
        elif not isinstance(beat, Cues):
            self.sound(sounds.turn)
        if isinstance(beat, Fell):  # A tile that leaves a lasting gap is drawn only where it falls to.
            self.shown = [None if after == GAP else tile for tile, after in zip(self.shown, beat.after, strict=True)]

    def end(self, beat: Beat) -> None:
        if isinstance(beat, Turned | Changed | Shifted):
            self._lay(beat.tiles)
        elif isinstance(beat, Cues):
            self._give(beat)
        elif isinstance(beat, Gathered):
            self._lay({cell: tile.holding(NOTHING) for cell, tile in beat.pieces.items()})
            for cell in beat.cells:
                self.shown[cell] = None
            self.tally = beat.tally
            self._celebrate(beat)
        else:
            self.shown = list(beat.after)
            self.sound(self.theme.sounds.land)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._basket.update(self.now)
        if not self.busy and self._is_behind:
            self._catch_up()
        if not self.busy and self._player != self.state.player:
            self._hand_over(self.state.player)

    def draw(self, painter: Painter) -> None:
        self._draw_tiles(painter)
        if self.board.spec.players > 1:
            self._draw_players(painter)
        is_choosing = self.interactive and not self.busy and not self._tray.is_open
        if is_choosing and self.cursor is not None and self.state.status == "playing":
            self._draw_preview(painter, self.cursor)
        draw_tally(
            painter, self.board, self.tally, has_gathered=bool(self._basket.pieces), shows_points=self._shows_points
        )
        self._sets.draw(painter, self._tuned, self.shown)
        self._basket.draw(painter, self.now)
        if self._has_treats:
            self.draw_tool(painter, tr("Pantry"))

    def draw_rules(self, painter: Painter) -> None:
        super().draw_rules(painter)
        if self._tray.is_open:
            self._tray.draw(painter, self.state, self.app.profile.progress.stores)

    def _act_in_the_tray(self, action: Action) -> None:
        tray = self._tray
        if action in ARROWS:
            tray.step(ARROWS[action].down)
        elif action == "confirm" and not self.busy:  # A treat that waited its turn would not be on the bill yet.
            is_used = tray.chosen in self.state.treats_used
            if is_used or tray.can_pay(tray.chosen, self.state, self.app.profile.progress.stores):
                tray.is_open = False
                self.move(f"use {self.game.treat_names[tray.chosen]}")
            else:
                self.refuse(tr("your pantry has too little for that"))

    def _catch_up(self) -> None:
        """Once a click has been shown: the points that rules gave, and the numbers that they changed."""
        self._is_behind = False
        self._tuned = tuned(self.board, self.game.book, self.state.rules)
        values = (resource.value for resource in self._tuned.resources)
        self._legend_figures = (*values, *self._tuned.times_value.values())
        self._drawing.see_through = bool(self._tuned.spec.see_through)
        self._basket.capacity = self._tuned.spec.basket
        self.tally = tally_of(self.board, self.state)

    def _lay(self, tiles: dict[int, Tile]) -> None:
        for cell, tile in tiles.items():
            self.shown[cell] = tile

    def _give(self, cues: Cues) -> None:
        for event in cues.events:
            if isinstance(event, Marked):
                self._lay(event.tiles)
            elif not self._is_for_the_hud_alone(event):
                self.show_rule(event)

    def _is_for_the_hud_alone(self, event: RuleEvent) -> bool:
        """What is counted at every click has nothing to do with the tile that was clicked."""
        return isinstance(event, Counted) and not event.own and event.at == self._clicked_at

    def _step_cursor(self, step: Step) -> None:
        """The first step only brings the cursor out, in the middle."""
        tiling = self.board.tiling
        if self.cursor is None:
            self.cursor = tiling.cell_at(tiling.rows // 2, tiling.columns // 2)
            return
        row, column = tiling.place(self.cursor)
        if tiling.holds(row + step.down, column + step.across):
            self.cursor = tiling.cell_at(row + step.down, column + step.across)

    def _hand_over(self, player: int) -> None:
        self._player = player
        wedge = [cell for cell in self.board.cells if player in self.board.owners(cell)]
        if wedge and self.cursor is not None and self.cursor not in wedge:
            self.cursor = wedge[len(wedge) // 2]
        self.app.notices.tell(tr("Player {number}'s turn", number=player + 1), rgb(self.theme.players[player]))

    def _play_landing(self) -> None:
        semitones = _SEMITONES_TO_FILL_THE_BASKET * len(self._basket.pieces) // self._basket.capacity
        self.sound(self.theme.sounds.basket, semitones=semitones)

    def _celebrate(self, gathered: Gathered) -> None:
        for cell, piece in gathered.pieces.items():
            self._basket.throw_in(piece, self._middles[cell], self.now)
            self.particles.burst(self._middles[cell], rgb(self.board.resources[piece.resource].tint), count=6)
        cells = gathered.cells or list(gathered.pieces)
        x, y = self._middles[cells[len(cells) // 2]]
        self.particles.say(f"{gathered.points:+}", (x, y), colour=TEXT if gathered.points > 0 else DANGER, size=36)
        cheers = []
        if gathered.combo:
            cheers.append(tr("Combo!"))
        if gathered.overfill:
            cheers.append(tr("Overfill!"))
        if cheers:
            self.particles.say(" ".join(cheers), (x, y - _CHEER_LIFT), colour=ACCENT, size=28)

    def _paint_island(self, painter: Painter) -> None:
        drawing = self._drawing
        painter.scene(self.theme.scene)
        socket = drawing.blank_sprite(painter)
        drop = drawing.size * _SOCKET_DROP
        for x, y in self._middles:
            painter.put(
                socket, x + _SOCKET_ASIDE, y + drop, scale=_SOCKET_SCALE, alpha=_SOCKET_ALPHA, colour=_SOCKET_COLOUR
            )
        paint_terrain_legend(painter, drawing, self._terrains, self._rooms.terrains)
        self._sets.paint(painter, self._tuned)

    def _paint_resting(self, painter: Painter, resting: list[Tile | None]) -> None:
        painter.backdrop((self.game, self._legend_figures), lambda: self._paint_island(painter))
        for tile, at in zip(resting, self._middles, strict=True):
            if tile:
                self._drawing.tile(painter, tile, at)

    def _draw_tiles(self, painter: Painter) -> None:
        beat = self.timeline.beat
        share = self.timeline.share
        moving = self._motion.moving(self.shown, beat, share)
        resting = [None if cell in moving else tile for cell, tile in enumerate(self.shown)]
        looks = (self.game, self._legend_figures, self._drawing.see_through)
        still = StillBoard(looks, tuple(resting), has_badges=bool(self.game.book.first_own))
        painter.backdrop(
            still,
            lambda: self._paint_resting(painter, resting),
            slot="pieces",
            changed_since=lambda last: still.changed_since(last, self._middles, self._drawing.size),
        )
        if isinstance(beat, Gathered):
            for cell in beat.cells:
                painter.glow(*self._middles[cell], self._drawing.size * _GLOW_SIZE, WHITE, strength=share)
        for cell in sorted(moving, key=lambda cell: (moving[cell].lift, cell)):
            placed = moving[cell]
            if placed.tile and placed.scale > 0:
                self._drawing.tile(painter, placed.tile, placed.at, placed.turns, placed.scale)
        if self.game.book.active:
            self._draw_clasps(painter, resting, moving)
            for placed in self._motion.loose_pieces(self.shown, beat, share):
                assert placed.tile is not None
                self._drawing.loose_piece(painter, placed.tile, placed.at, placed.scale)

    def _draw_clasps(self, painter: Painter, resting: list[Tile | None], moving: dict[int, Placed]) -> None:
        joined = {cell: Placed(tile, self._middles[cell]) for cell, tile in enumerate(resting) if tile and tile.block}
        joined |= {cell: placed for cell, placed in moving.items() if placed.tile and placed.tile.block}
        if joined:
            draw_clasps(painter, self.board.tiling, joined, self._drawing.size)

    def _draw_players(self, painter: Painter) -> None:
        if not self.busy:
            shade_other_wedges(painter, self._drawing, self._middles, self._player)
        draw_wedges(painter, self._drawing, self._rooms.board, self._player, self.now)
        label = tr("Player {number}: pass", number=self._player + 1)
        self.draw_tool(painter, label, rgb(self.theme.players[self._player]))

    def _ways_of(self, cell: int) -> list[list[int]]:
        if not any(map(self.game.book.listens, ("on_click", "on_turn"))):
            return reach_of(self.board, self.state, cell) or [[cell]]  # A tool turns nothing by itself.
        from engine.games.paddletail.view.preview import ways_of  # Only a level with such rules needs to try them.

        return ways_of(self.game, self.state, cell)

    def _draw_preview(self, painter: Painter, pointed: int) -> None:
        """A line round each tile that a click would reach."""
        halo = self._drawing.halo_sprite(painter)
        if self.game.objection(self.state, pointed):
            painter.put(halo, *self._middles[pointed], alpha=0.7, colour=DANGER)
            return
        if pointed not in self._previews:
            self._previews[pointed] = self._ways_of(pointed)
        ways = self._previews[pointed]
        lit_way = ways[int(self.now / _PREVIEW_SECONDS) % len(ways)]
        for cell in {cell for way in ways for cell in way}:
            at = self._middles[cell]
            is_lit = cell in lit_way
            painter.put(halo, *at, scale=1.05, alpha=0.8 if is_lit else 0.2, colour=INK)
            painter.put(halo, *at, alpha=1 if is_lit else 0.35, colour=WHITE if cell == pointed else ACCENT)


VIEW = PaddletailView
