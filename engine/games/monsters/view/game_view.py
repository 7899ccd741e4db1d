"""Monsters on the screen."""

from collections.abc import Callable, Iterator, Sequence
from math import inf, sin, sqrt
from typing import assert_never, cast

from engine.art.palette import ACCENT, INK, TEXT, rgb
from engine.core.grids import ARROWS
from engine.core.level import Level
from engine.core.session import Session
from engine.core.words import tr
from engine.games.monsters.rules.bit_grid import Flow
from engine.games.monsters.rules.board import Board
from engine.games.monsters.rules.events import (
    Beat,
    Changed,
    Cleared,
    Dealt,
    Event,
    Moved,
    Poured,
    Refilled,
    Snapshot,
    Tally,
)
from engine.games.monsters.rules.game import Monsters
from engine.games.monsters.rules.move_patterns import Move
from engine.games.monsters.rules.move_text import CANNOT_BE_MOVED, ONLY_THE_EDGE
from engine.games.monsters.rules.state import State
from engine.games.monsters.view.hints import Hints
from engine.games.monsters.view.hud import Readings, draw_hud
from engine.games.monsters.view.input import MovePicker
from engine.games.monsters.view.layer_motion import comes_or_goes, travels
from engine.games.monsters.view.monster_drawing import Moment, MonsterDrawing, monster_sprite
from engine.games.monsters.view.monster_motion import MonsterMotion
from engine.games.monsters.view.move_previews import BORDER, MovePreviews
from engine.games.monsters.view.stage_layout import layout_of
from engine.games.monsters.view.thumbnail import draw_thumbnail
from engine.rules.events import RuleEvent
from engine.shell.platform.controls import Action, Click
from engine.shell.play.game_view import TurnView
from engine.shell.play.view_services import ViewServices
from engine.shell.render.layout import Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded
from schemas import monsters
from schemas.monsters_language import MONSTER

_CABINET_PICTURE = 192
_CABINET_CORNER = 64
_CABINET_SHADOW = (8, 10)

_MOVE_SECONDS = 0.18
_CLEAR_SECONDS = 0.2
_REFILL_SECONDS = 0.2
_FALL_SECONDS = 0.09
"""Added to a refill for a fall of one cell. A longer fall adds this times the root of its length."""
_LONGEST_FALL = 9
_DEAL_SECONDS = 0.9
_CHANGE_SECONDS = 0.28
_TRAVEL_SECONDS = 0.35

_SEMITONES_A_WAVE = 2
_QUICKEST_WARNING = 0.3
_WARNINGS_TO_THE_END = 12
"""The pause between two warnings is longer by the seconds that are left, over this."""

_SPARKS_TO_A_CELL = 4.5
_MOST_SCORES_SHOWN = 8
_MOST_BURSTS = 64
_CHEER_LIFT = 36

_INCOMING_SIZE = 56
_INCOMING_SCALE = 0.8
_INCOMING_SWELL = 0.04
_INCOMING_PACE = 7


Shown = Beat | list[RuleEvent]
"""A beat, or what effects did between two."""


class MonstersView(TurnView[State, Shown, Event]):
    """The cabinet and its monsters. Each event is a beat, and the clocks stand still while it is busy."""

    tools = ("hint",)

    def __init__(self, app: ViewServices, session: Session[State, Event], move: Callable[[str], None]) -> None:
        super().__init__(app, session, move)
        self.game = cast(Monsters, session.game)
        self.board = self.game.board
        self.theme = self.level.get(monsters.Theme, self.board.spec.theme)
        self._layout = layout_of(self.board)
        self.squares = self._layout.squares
        self.picker = MovePicker(self.board, move, is_legal=self._flows_of)
        self.hints = Hints(app, self.board, given=self.note_hint)
        self.shown = Snapshot.of(self.state)
        """The monsters as far as the beats have played. The state is already at the end of the move."""
        self.tally = Tally.of(self.state)
        self._previews = MovePreviews(self.squares, self.theme, self.picker, self._flows_of)
        self._motion = MonsterMotion(self.board, self.squares)
        self._drawing = MonsterDrawing(self.board, self.theme, self.squares.size)
        self._dragging = False

    @classmethod
    def sketch(cls, painter: Painter, level: Level, rect: Rect) -> None:
        board = Board(level)
        draw_thumbnail(painter, board, level.get(monsters.Theme, board.spec.theme), rect)

    @property
    def piece_size(self) -> float:
        return self.squares.size

    @property
    def rule_panel_room(self) -> Rect:
        return self._layout.rule_panel

    @property
    def introduction_room(self) -> Rect:
        return self._layout.introductions

    def rehearse(self, painter: Painter) -> Iterator[object]:
        return self._drawing.rehearse(painter)

    def on_stage(self, point: Point) -> Point:
        across, down = point
        return self.squares.middle(down, across)

    def point(self, at: Point) -> None:
        spot = self._previews.spot_at(at)
        self.picker.cursor = spot
        if spot and self._dragging:
            self.picker.drag_to(spot)
        elif spot:
            x, _ = at
            middle_x, _ = self.squares.middle(*spot)
            self.picker.clockwise = x >= middle_x

    def press(self, at: Point, click: Click) -> None:
        if click == "left":
            self._dragging = self._choose()
        elif not self.cancel():
            self.act("turn-left")

    def release(self, at: Point, click: Click) -> None:
        if self._dragging and self.picker.proposal:
            self._choose()
        self._dragging = False

    def scroll(self, steps: float) -> None:
        self.act("turn-left" if steps > 0 else "turn-right")

    def act(self, action: Action) -> None:
        picker = self.picker
        if action in ARROWS:
            picker.step(ARROWS[action])
        elif action == "confirm":
            if self._choose() and picker.verb == "shift":
                picker.cursor = next(iter(picker.second_spots))
        elif action == "other" and not self.cancel():
            picker.clockwise = not picker.clockwise
        elif action in ("turn-left", "turn-right") and picker.verb == "rotate":
            picker.clockwise = action == "turn-right"
            self._choose()
        elif action == "hint":
            self.hints.ask(self.state)

    def cancel(self) -> bool:
        had_picked = self.picker.picked is not None
        self.picker.picked = None
        return had_picked

    def show(self, events: Sequence[Event]) -> None:
        told: list[RuleEvent] = []
        for event in events:
            if isinstance(event, RuleEvent):
                told.append(event)
                continue
            self._show_in_turn(told)
            told = []
            self.hints.forget()
            self.timeline.add(event, _seconds_of(event))
        self._show_in_turn(told)

    def begin(self, beat: Shown) -> None:
        sounds = self.theme.sounds
        if isinstance(beat, list):
            for event in beat:
                self.show_rule(event)
        elif isinstance(beat, Changed) and not beat.matches:
            self.sound(sounds.move if travels(beat) else sounds.clear)
        elif isinstance(beat, Moved):
            self.shown = beat.before
            self.sound(sounds.move if beat.after else sounds.revert)
        elif isinstance(beat, Cleared | Changed):
            self.sound(sounds.clear, semitones=_SEMITONES_A_WAVE * (beat.wave - 1))
        elif isinstance(beat, Dealt):
            self.sound(sounds.deal)
            self.app.notices.tell(tr("No match is left, so the board is dealt again"))

    def end(self, beat: Shown) -> None:
        if isinstance(beat, Changed):
            self._scatter(beat)
        if isinstance(beat, Cleared | Changed):
            self.tally = beat.tally
            self._celebrate(beat)
        if not isinstance(beat, Cleared | list) and beat.after:
            self.shown = beat.after
        if isinstance(beat, Refilled | Poured):
            self.sound(self.theme.sounds.land)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self.busy:
            self.shown = Snapshot.of(self.state)
            self.tally = Tally.of(self.state)
            self.hints.idle(self.state, seconds, is_wanted=self.interactive)
            self._warn_of_the_end()
        self.hints.carry_on()

    def draw(self, painter: Painter) -> None:
        painter.backdrop(self.game, lambda: self._paint_cabinet(painter))
        with painter.clipped(self.squares.rect):
            self._draw_monsters(painter)
        if self.interactive and self.state.status == "playing":
            if self.hints.move:
                self._previews.draw_hint(painter, self.hints.move, self.now)
            self._previews.draw_choice(painter, self.now)
            self._draw_incoming(painter)
        readings = Readings(
            tally=self.tally,
            seconds_left=self._seconds_left,
            full_gauge=self.board.tuned(self.state, "full_gauge"),
            in_danger=self._seconds_left < self.theme.panic,
            allowance=self.state.allowance,
            next_kind=self.state.next,
            moves=self.state.moves,
        )
        draw_hud(painter, self.board, readings)

    @property
    def _seconds_left(self) -> float:
        seconds = self.game.seconds_left(self.state)
        return inf if seconds is None else seconds

    def _flows_of(self, move: Move) -> list[Flow]:
        return self.game.flows(self.state, move)

    def _choose(self) -> bool:
        """Picks the spot under the cursor, or makes the move. Says whether something was picked."""
        picker = self.picker
        if picker.choose():
            if self._has_picked_what_stays():
                picker.picked = None
                return False
            self.sound(self.theme.sounds.pick)
            return True
        cursor = picker.cursor
        if picker.verb == "push" and cursor and cursor not in picker.offers and self.board.grid.holds(cursor):
            self.refuse(ONLY_THE_EDGE)
        return False

    def _has_picked_what_stays(self) -> bool:
        """Whether the pick is a hole, or a monster that cannot be moved. The player is told of the second."""
        spot = self.picker.picked
        if not (self.board.book.active and spot and self.board.grid.holds(spot)) or self.busy:
            return False
        index = self.board.grid.index(*spot)
        if self.game.world(self.state).allows(index, "can_move"):
            return False
        if index not in self.board.holes:
            self.refuse(CANNOT_BE_MOVED)
        return True

    def _show_in_turn(self, told: list[RuleEvent]) -> None:
        """With nothing to wait for, they do not hold up the clocks even for a frame."""
        if told and self.busy:
            self.timeline.add(told, 0)
        else:
            self.begin(told)

    def _scatter(self, beat: Changed) -> None:
        """Sparks for the monsters that rules took, and that were in no match."""
        if MONSTER not in beat.traffic:
            return
        matched = {index for match in beat.matches for index in match.cells}
        for origin, last in beat.traffic[MONSTER].gone[:_MOST_BURSTS]:
            if last not in matched:
                self._burst(last, kind=self.shown.kinds[origin], sparks=5)

    def _burst(self, index: int, *, kind: int, sparks: int) -> None:
        colour = rgb(self.board.kinds[kind].tint)
        size = self.squares.size / _SPARKS_TO_A_CELL
        self.particles.burst(self._motion.middles[index], colour, count=sparks, speed=260, size=size)

    def _warn_of_the_end(self) -> None:
        left = self._seconds_left
        if self.state.status == "playing" and left < self.theme.panic:
            pause = _QUICKEST_WARNING + left / _WARNINGS_TO_THE_END
            self.warn(self.theme.sounds.danger, every=pause, semitones=round(self.theme.panic - left))

    def _celebrate(self, wave: Cleared | Changed) -> None:
        middles = self._motion.middles
        for number, match in enumerate(wave.matches):
            for index in match.cells:
                self._burst(index, kind=match.kind, sparks=7)
            if number < _MOST_SCORES_SHOWN:
                middle_cell = match.cells[len(match.cells) // 2]
                self.particles.say(f"+{match.points}", middles[middle_cell], colour=TEXT, size=30)
        if wave.earned or wave.wave > 1:
            x, y = middles[wave.matches[0].cells[1]]
            words = tr("Extra false move!") if wave.earned else tr("Cascade ×{times}", times=wave.wave)
            self.particles.say(words, (x, y - _CHEER_LIFT), colour=ACCENT)

    def _paint_cabinet(self, painter: Painter) -> None:
        painter.scene(self.theme.scene)
        cabinet = self.squares.rect.grown(BORDER)
        rounded(painter, cabinet.moved(*_CABINET_SHADOW), INK, radius=24, alpha=0.5)
        for index in self.board.grid.visible:
            painter.put(painter.sprite(self.theme.cell, self.squares.size), *self._motion.middles[index])
        painter.stretch(painter.sprite(self.theme.cabinet, _CABINET_PICTURE), cabinet, corner=_CABINET_CORNER)

    def _draw_monsters(self, painter: Painter) -> None:
        placed = self._motion.monsters(self.shown, self.timeline.beat, self.timeline.share, next_kind=self.state.next)
        cheering = self.state.status == "won" and not self.busy
        moment = Moment(
            now=self.now,
            gauge_seconds=self._seconds_left,
            longest_life=self.board.tuned(self.state, "longest_life"),
            cheering=cheering,
            calm=self.calm,
        )
        if not self.board.book.active:
            self._drawing.draw(painter, placed, moment)
            return
        layers = self._drawing.layers
        cells = self._motion.cells(self.shown, self.timeline.beat, self.timeline.share)
        specials = self._motion.loose_specials(self.shown, self.timeline.beat, self.timeline.share)
        pass_over_holes = isinstance(self.timeline.beat, Changed)
        if pass_over_holes:
            self._draw_holes(painter)
        layers.draw_cells(painter, cells, covers=False)
        self._drawing.draw(painter, placed, moment)
        for special in specials:
            layers.draw_special(painter, *special)
        layers.draw_cells(painter, cells, covers=True)
        layers.draw_numbers(painter, monsters=placed, specials=specials, cells=cells)
        if not pass_over_holes:
            self._draw_holes(painter)

    def _draw_holes(self, painter: Painter) -> None:
        """Monsters that slide or fall pass behind them, and those that a rule sends fly over them."""
        if self.board.holes and self.theme.hole:
            cover = painter.sprite(self.theme.hole, self.squares.size)
            for index in self.board.holes:
                painter.put(cover, *self._motion.middles[index])

    def _draw_incoming(self, painter: Painter) -> None:
        """The monster that a shift would bring in, on its arrow."""
        spot = self.picker.picked or self.picker.cursor
        if self.picker.verb == "shift" and spot and spot in self.picker.offers:
            sprite = monster_sprite(painter, self.board.kinds[self.state.next], _INCOMING_SIZE)
            scale = _INCOMING_SCALE + _INCOMING_SWELL * sin(_INCOMING_PACE * self.now)
            painter.put(sprite, *self._previews.middle(spot), scale=scale)


def _seconds_of(beat: Beat) -> float:
    match beat:
        case Moved():
            return _MOVE_SECONDS if beat.after else 2 * _MOVE_SECONDS
        case Cleared():
            return _CLEAR_SECONDS
        case Refilled():
            return _refill_seconds(max(beat.came.values()))
        case Poured():
            longest = max((slide.end - slide.start for slide in beat.slides), default=0) if beat.side else 0
            return _refill_seconds(longest)
        case Changed():
            return (_TRAVEL_SECONDS if travels(beat) else 0) + (_CHANGE_SECONDS if comes_or_goes(beat) else 0)
        case Dealt():
            return _DEAL_SECONDS
        case _:
            assert_never(beat)


def _refill_seconds(cells_fallen: int) -> float:
    return _REFILL_SECONDS + _FALL_SECONDS * sqrt(min(_LONGEST_FALL, cells_fallen))


VIEW = MonstersView
