"""Paddletail on the screen."""

from collections.abc import Callable, Sequence
from math import cos, dist, floor, sin, tau
from typing import cast

from engine.art.palette import ACCENT, DANGER, GOOD, INK, TEXT, WHITE, rgb
from engine.core.game import Event
from engine.core.level import Level
from engine.core.session import Session
from engine.games.paddletail.rules.board import Island
from engine.games.paddletail.rules.game import Paddletail
from engine.games.paddletail.rules.state import NOTHING, Dealt, Fell, Gathered, State, Tile, Turned
from engine.games.paddletail.view.hud import BASKET, Hud
from engine.games.paddletail.view.tile_drawing import Coins
from engine.games.paddletail.view.tile_pictures import BOX, blank, halo
from engine.shell.platform.controls import STEPS, Action, Click
from engine.shell.play.game_view import TurnView
from engine.shell.play.view_services import ViewServices
from engine.shell.render.easing import blinking, clamp, lerp, renewed, smooth, there_and_back
from engine.shell.render.layout import TOOL, Point, Rect, margin
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import stat, text
from schemas import paddletail

_ROOM = Rect(318, 104, 644, 562)
_ROW_SECONDS = 0.26
"""A falling tile's time over one row, which is long enough for a glimpse of it."""
_FLIGHT = 0.6
_Beat = Turned | Gathered | Fell | Dealt


class PaddletailView(TurnView[State, _Beat]):
    """The island, its tiles and the basket."""

    flourish = 1.6

    def __init__(self, app: ViewServices, session: Session[State], move: Callable[[str], None]) -> None:
        super().__init__(app, session, move)
        self.game = cast(Paddletail, session.game)
        self.island = island = self.game.island
        self.theme = self.level.get(paddletail.Theme, island.spec.theme)
        self.coins = Coins(island, self.theme, _ROOM, 112)
        self.hud = Hud(self.coins)
        self.shown: list[Tile | None] = list(self.state.tiles)
        self.cursor: int | None = None
        self._middles = [self.coins.middle(*divmod(cell, island.tiling.columns)) for cell in island.cells]
        self._basket, self._points, self._player = list(self.state.basket), self.state.points, self.state.player
        self._flying: list[tuple[Tile, Point, float]] = []
        self._bumped = -9.0

    @classmethod
    def sketch(cls, painter: Painter, level: Level, rect: Rect) -> None:
        island = Island(level)
        coins = Coins(island, level.get(paddletail.Theme, island.spec.theme), rect, 40)
        coins.size, resources, terrains = (
            26,
            [*island.resource_odds, *island.rare_odds][:12],
            list(island.edge_odds)[:8],
        )
        for place, kind in enumerate(terrains):
            coins.tile(
                painter,
                Tile(kind),
                (rect.x + (place - (len(terrains) - 1) / 2) * min(28, 168 / len(terrains)), rect.bottom - 20),
            )
        across = -(-len(resources) // 2)
        for place, kind in enumerate(resources):
            at = rect.x + 10 + (place % across - (across - 1) / 2) * 24, rect.top + 18 + 27 * (place // across)
            coins.piece(painter, Tile(0, kind), at, 26)

    def point(self, at: Point) -> None:
        nearest = min(self.island.cells, key=lambda cell: dist(self._middles[cell], at))
        self.cursor = nearest if dist(self._middles[nearest], at) < self.coins.size * 0.68 else None

    def press(self, at: Point, click: Click) -> None:
        if click == "left":
            self.act("tool" if TOOL.holds(at) else "confirm")

    def act(self, action: Action) -> None:
        tiling = self.island.tiling
        if action in STEPS:
            across, down = STEPS[action] if self.cursor is not None else (0, 0)
            row, column = (
                (tiling.rows // 2, tiling.columns // 2) if self.cursor is None else divmod(self.cursor, tiling.columns)
            )
            self.cursor = min(tiling.rows - 1, max(0, row + down)) * tiling.columns + min(
                tiling.columns - 1, max(0, column + across)
            )
        elif action == "confirm" and self.cursor is not None:
            self.move("click {},{}".format(*divmod(self.cursor, tiling.columns)))
        elif action == "tool" and self.island.spec.players > 1:
            self.move("pass")

    def show(self, events: Sequence[Event]) -> None:
        for event in events:
            match event:
                case Turned() | Gathered():
                    self.timeline.add(event, 0.26 if isinstance(event, Turned) else 0.36)
                case Fell():
                    self.timeline.add(event, _ROW_SECONDS * min(6, self._deepest(event)) + 0.12)
                case Dealt():
                    self.timeline.add(event, 1.0)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        while self._flying and self.now - self._flying[0][2] >= _FLIGHT:
            self._basket.append(self._flying.pop(0)[0])
            self._bumped = self.now
            self.sound(self.theme.sounds.basket, 12 * len(self._basket) // self.island.spec.basket)
        if not self.busy and self._player != self.state.player:
            self._player = self.state.player
            own = [cell for cell, owners in enumerate(self.island.owners) if self._player in owners]
            if own and self.cursor is not None and self.cursor not in own:
                self.cursor = own[len(own) // 2]
            self.app.notices.tell(f"Player {self._player + 1}'s turn", rgb(self.theme.players[self._player]))

    def draw(self, painter: Painter) -> None:
        self._draw_tiles(painter)
        if self.island.spec.players > 1:
            self._draw_wedges(painter)
        if self.interactive and self.cursor is not None and not self.busy and self.state.status == "playing":
            self._draw_preview(painter, self.cursor)
        self._draw_score(painter)
        self.hud.draw_sets(painter, self.shown)
        pose = "happy" if self.now - self._bumped < 1 else "blink" * blinking(self.now)
        self.hud.draw_basket(painter, self._basket, there_and_back((self.now - self._bumped) / 0.15), pose)
        for tile, (x, y), began in self._flying:
            share = clamp((self.now - began) / _FLIGHT)
            at = lerp(x, BASKET.x, smooth(share)), lerp(y, BASKET.top + 50, share) - 150 * there_and_back(share)
            self.coins.piece(
                painter, tile, at, self.coins.size * 0.66, 1 + 0.4 * there_and_back(share) - 0.3 * share, 4 * share
            )

    def _deepest(self, fell: Fell) -> int:
        return max(cell // self.island.tiling.columns - row for cell, row in fell.came.items())

    def begin(self, beat: _Beat) -> None:
        sounds = self.theme.sounds
        if isinstance(beat, Gathered):
            self.sound(sounds.gather, 3 * beat.combo)
        else:
            self.sound(sounds.deal if isinstance(beat, Dealt) else sounds.turn)
        if isinstance(beat, Dealt):
            self.app.notices.tell("No set is left, so the island is dealt again")

    def end(self, beat: _Beat) -> None:
        if isinstance(beat, Turned):
            for cell in beat.cells:
                self.shown[cell] = cast(Tile, self.shown[cell]).turned()
        elif isinstance(beat, Gathered):
            for cell in beat.cells:
                if (tile := self.shown[cell]) and tile.resource != NOTHING:
                    last = self._flying[-1][2] if self._flying else 0.0
                    self._flying.append((tile, self._middles[cell], min(self.now + 0.6, max(self.now, last + 0.05))))
                    self.particles.burst(self._middles[cell], rgb(self.island.resources[tile.resource].tint), 6)
                self.shown[cell] = None
            self._points += beat.points
            x, y = self._middles[beat.cells[len(beat.cells) // 2]]
            self.particles.say(f"{beat.points:+}", (x, y), TEXT if beat.points > 0 else DANGER, 36)
            if words := " ".join(["Combo!"] * bool(beat.combo) + ["Overfill!"] * bool(beat.overfill)):
                self.particles.say(words, (x, y - 40), ACCENT, 28)
        else:
            self.shown = list(beat.after)
            self.sound(self.theme.sounds.land)

    def _paint_island(self, painter: Painter) -> None:
        painter.scene(self.theme.scene)
        socket = painter.sprite(blank(self.coins.hexes), self.coins.size * BOX)
        for x, y in self._middles:
            painter.put(socket, x + 3, y + self.coins.size * 0.13, 1.06, alpha=0.3, colour=rgb("#5a3414"))
        self.hud.paint(painter)
        for kind in self.hud.resources:
            resource = self.island.resources[kind]
            painter.sprite(resource.art, self.coins.size * 0.66, 0, "", resource.tint)

    def _draw_tiles(self, painter: Painter) -> None:
        beat, share, columns = self.timeline.beat, self.timeline.share, self.island.tiling.columns
        moving: dict[int, tuple[Tile | None, Point, float, float]] = {}
        match beat:
            case Turned(cells=cells):
                for order, cell in enumerate(cells):
                    moving[cell] = (self.shown[cell], self._middles[cell], smooth(1.2 * share - 0.2 * bool(order)), 1)
            case Gathered(cells=cells):
                for cell in cells:
                    tile = self.shown[cell]
                    turns = 0 if tile and tile.up else smooth(2 * share)
                    moving[cell] = (tile, self._middles[cell], turns, 1 + 0.16 * there_and_back(share))
            case Fell(came=came, after=after):
                depth = self._deepest(beat)
                fallen = share * (depth + 0.12 / _ROW_SECONDS)
                for cell, first in came.items():
                    rows, column = cell // columns - first, cell % columns
                    done = min(rows, fallen)
                    row, part = first + floor(done), done % 1
                    (x, y), (to_x, to_y) = self.coins.middle(row, column), self.coins.middle(row + 1, column)
                    bounce = 0.07 * self.coins.size * there_and_back((fallen - rows) / 0.45)
                    at = lerp(x, to_x, smooth(part)), lerp(y, to_y, part * part) - bounce
                    turns = floor(done) + smooth((part - 0.1) / 0.6) - rows if first >= 0 else 0
                    moving[cell] = (after[cell], at, turns, clamp(first + done + 1))
            case Dealt(after=after):
                for cell in self.island.cells:
                    scale = renewed(share)
                    moving[cell] = (after[cell] if share > 0.5 else self.shown[cell], self._middles[cell], 0, scale)
        resting = [None if cell in moving else tile for cell, tile in enumerate(self.shown)]

        def paint() -> None:
            painter.backdrop(self.game, lambda: self._paint_island(painter))
            for tile, at in zip(resting, self._middles, strict=True):
                if tile:
                    self.coins.tile(painter, tile, at)

        # Baking takes longer than a frame, so it waits until nothing moves.
        if beat or self._flying:
            paint()
        else:
            painter.backdrop((self.game, *resting), paint, "pieces")
        for cell in beat.cells if isinstance(beat, Gathered) else ():
            painter.glow(*self._middles[cell], self.coins.size * 2, WHITE, share)
        for cell in sorted(moving):
            tile, at, turns, scale = moving[cell]
            if tile and scale > 0:
                self.coins.tile(painter, tile, at, turns, scale)

    def _draw_preview(self, painter: Painter, cell: int) -> None:
        island, tiles = self.island, self.state.tiles
        ring = painter.sprite(halo(self.coins.hexes), self.coins.size * BOX)
        if self.game.objection(self.state, cell):
            painter.put(ring, *self._middles[cell], alpha=0.7, colour=DANGER)
            return
        first = cell - cell % island.tiling.columns
        ways = island.patterns(cell, tiles[cell].terrain) or (tuple(range(first, first + island.tiling.columns)),)
        # Where chance decides, the preview goes through each way in turn.
        now = ways[int(self.now / 0.45) % len(ways)]
        for other in {other for way in ways for other in way if not island.terrains[tiles[other].terrain].fixed}:
            painter.put(ring, *self._middles[other], 1.05, alpha=0.8 if other in now else 0.2, colour=INK)
            painter.put(
                ring,
                *self._middles[other],
                alpha=1 if other in now else 0.35,
                colour=WHITE if other == cell else ACCENT,
            )

    def _draw_wedges(self, painter: Painter) -> None:
        players, shade = self.island.spec.players, painter.sprite(blank(self.coins.hexes), self.coins.size * BOX)
        for cell, owners in enumerate(self.island.owners):
            if self._player not in owners and not self.busy:
                painter.put(shade, *self._middles[cell], alpha=0.42, colour=INK)
        reach = min(300, max(self.island.tiling.extent) * self.coins.size / 2)
        for player in range(players):
            cut, middle, colour = (
                tau * player / players,
                tau * (player + 0.5) / players,
                rgb(self.theme.players[player]),
            )
            for step in range(0, round(reach), 14):
                painter.put(painter.sprite("@dot", 6), _ROOM.x + step * sin(cut), _ROOM.y - step * cos(cut), alpha=0.85)
            wide, tall = (side * self.coins.size / 2 + 22 for side in self.island.tiling.extent)
            away = 1 / max(abs(sin(middle)) / wide, abs(cos(middle)) / tall)
            x, y = _ROOM.x + away * sin(middle), _ROOM.y - away * cos(middle)
            painter.put(
                painter.sprite("@dot", 44),
                x,
                y,
                1.25 + 0.1 * sin(6 * self.now) if player == self._player else 0.9,
                colour=colour,
            )
            text(painter, str(player + 1), x, y, 24, INK, "title")
        self.draw_tool(painter, f"Player {self._player + 1}: pass", rgb(self.theme.players[self._player]))

    def _draw_score(self, painter: Painter) -> None:
        clicks, limits, names = self.state.clicks, self.island.limits, self.island.rules.grade_names
        stat(painter, margin(0), "Points", f"{self._points:,}")
        stat(painter, margin(1), "Clicks", str(clicks))
        if self.game.harvest:
            rank = self.game.rank(self.state)
            stat(
                painter,
                margin(2),
                f"{names[max(1, rank)]} within",
                f"{limits[max(1, rank) - 1]:g}",
                GOOD if rank else DANGER,
            )
        else:
            score = self._points / max(1, clicks)
            rank = sum(score >= limit for limit in limits)
            stat(
                painter,
                margin(2),
                f"Per click: {names[rank]}" if self._basket else "Points per click",
                f"{score:.1f}",
                GOOD if rank > 1 else TEXT,
            )


VIEW = PaddletailView
