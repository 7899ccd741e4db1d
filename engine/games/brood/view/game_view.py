"""Brood on the screen: it joins the input, the hint and the scene, and gives each beat its time and sound."""

from collections.abc import Callable, Iterator, Sequence
from typing import cast

from engine.art.palette import DANGER, GOOD, WHITE, rgb
from engine.core.grids import ARROWS
from engine.core.jobs import FRAME_SHARE
from engine.core.level import Level
from engine.core.session import Session
from engine.core.words import phrase
from engine.games.brood.rules.beats import Beat, Event, What
from engine.games.brood.rules.flights import legal
from engine.games.brood.rules.game import Brood, State
from engine.games.brood.rules.positions import NOWHERE, AnyPosition, Flight
from engine.games.brood.view import explanations
from engine.games.brood.view.adviser import Adviser
from engine.games.brood.view.input import BirdInput
from engine.games.brood.view.layout import BoardLayout
from engine.games.brood.view.marks import Marks
from engine.games.brood.view.panels import cards_for, draw_explanations, draw_goal, room_under_the_goal
from engine.games.brood.view.scene import Scene
from engine.games.brood.view.thumbnail import draw_thumbnail
from engine.shell.platform.controls import Action, Click
from engine.shell.play.game_view import GameView, TurnView
from engine.shell.play.view_services import ViewServices
from engine.shell.render.layout import HEIGHT, TOOL, Point, Rect
from engine.shell.render.painter import Painter
from schemas import brood

_SECONDS: dict[What, float] = {
    "flew": 0.24,
    "pushed": 0.2,
    "brooded": 0.2,
    "blocked": 0.3,
    "hatched": 0.3,
    "left": 0.45,
    "moved": 0.13,
    "appeared": 0.2,
    "removed": 0.22,
}
_SECONDS_OF_OTHER_BEATS = 0.1
_SECONDS_FOR_EACH_CELL_FLOWN = 0.04
_MOST_CELLS_TIMED = 8

_SHELL_SHARDS = 16
_SHARDS_TO_A_CELL = 6
_SHARD_CELLS_A_SECOND = 2
_RING_CELLS = 2
_PLUS_ONE_SIZE = 30

_GRADING_SHARE = FRAME_SHARE / 3
"""Nobody has asked for that search, so it leaves the frame rate alone."""
_STEADY_GRADING_SHARE = 0.001
"""Where rules can end the game at any move, it runs from the start, and so more gently."""


class BroodView(TurnView[State, Event, Event]):
    """The board shows each beat of a turn in order. Input is read against the position after all of them."""

    tools = ("hint", "undo", "redo", "restart")
    flourish = 1.0
    tells_about = False
    explains_pieces = True

    def __init__(self, app: ViewServices, session: Session[State, Event], move: Callable[[str], None]) -> None:
        super().__init__(app, session, move)
        self.game = cast(Brood, session.game)
        self.board = self.game.board
        self.theme = self.level.get(brood.Theme, self.board.spec.theme)
        self.layout = BoardLayout(self.board)
        self.scene = Scene(self.layout, self.theme, self.position)
        self.marks = Marks(self.layout, self.theme)
        self.input = BirdInput(self.layout, listener=self)
        self.adviser = Adviser(app, self.game, given=self.note_hint)
        self._explained = explanations.Explanations()
        self._may_hold_new_kinds = True
        self._goal = self.board.world(self.position).goal()
        self._landings: tuple[AnyPosition | None, list[Flight]] = (None, [])
        introduces_mechanics = any(mechanic.about for mechanic in self.level.every(brood.Mechanic).values())
        self._cards_bottom = self.introduction_room.top if introduces_mechanics else HEIGHT

    @classmethod
    def sketch(cls, painter: Painter, level: Level, rect: Rect) -> None:
        draw_thumbnail(painter, level, rect)

    @property
    def piece_size(self) -> float:
        return self.layout.size

    @property
    def rule_panel_room(self) -> Rect:
        return room_under_the_goal(self.game)

    def rehearse(self, painter: Painter) -> Iterator[object]:
        return self.scene.rehearse(painter)

    def on_stage(self, point: Point) -> Point:
        across, down = point
        return self.layout.squares.middle(down, across)

    @property
    def position(self) -> AnyPosition:
        """The position after every move so far."""
        return self.state.position

    def carry_on_from(self, old: GameView[State, Event]) -> None:
        super().carry_on_from(old)
        self.scene.now = self.now
        if not isinstance(old, BroodView):
            return
        old.adviser.forget()
        if old.game is self.game:
            self.input.cursor = old.input.cursor
            self.input.by_keys = old.input.by_keys
            self.scene.glide_from(old.scene)
            self._explained = old._explained

    def point(self, at: Point) -> None:
        self.input.point(at)

    def press(self, at: Point, click: Click) -> None:
        if self.board.spec.allow_wait and TOOL.holds(at):
            self.move("wait")
        elif click == "right" or self.layout.squares.at(at) is None:
            self.cancel()
        else:
            self.input.press()

    def release(self, at: Point, click: Click) -> None:
        if click == "left":
            self.input.release(at)
        self.input.dragging = False

    def act(self, action: Action) -> None:
        if action in ARROWS:
            self.input.step(ARROWS[action])
        elif action == "confirm":
            self.input.confirm()
        elif action == "other":
            self.input.pick_next_bird()
        elif action == "tool" and self.board.spec.allow_wait:
            self.move("wait")
        elif action == "hint" and self.adviser.is_thinking:
            self.cancel()
        elif action == "hint" and self.state.status != "won":
            self.adviser.ask([move.text for move in self.session.log])

    def cancel(self) -> bool:
        anything = self.input.picked is not None or self.adviser.is_thinking
        self.adviser.cancel()
        self.input.put_down()
        return anything

    def ask_for(self, move: str) -> None:
        """Passes on the move that the input has read."""
        self.move(move)

    def balk(self, bird: int) -> None:
        """Shows that a bird cannot fly where it was sent."""
        self.scene.balk(bird)

    def chose(self, cell: int) -> None:
        """Explains what a cell holds."""
        explained = explanations.of_cell(self.board, self.position, cell)
        if explained.kinds:
            self._explained = explained
            self.app.log(f"explain {explained.kinds[0].title}")
        if self.input.picked is not None:
            self.sound(self.theme.sounds.pick)

    def show(self, events: Sequence[Event]) -> None:
        self.adviser.forget()
        self._goal = self.board.world(self.position).goal()
        for beat in events:
            if not isinstance(beat, Beat):
                self.timeline.add(beat, seconds=0)
                continue
            seconds = _SECONDS.get(beat.what, _SECONDS_OF_OTHER_BEATS)
            if beat.what == "flew" or (beat.what == "moved" and self.layout.cells_apart(beat.cell, beat.to) > 1):
                cells = min(self.layout.cells_apart(beat.cell, beat.to), _MOST_CELLS_TIMED)
                seconds += _SECONDS_FOR_EACH_CELL_FLOWN * cells
            self.timeline.add(beat, seconds)

    def update(self, seconds: float) -> None:
        self.scene.now = self.now + seconds
        super().update(seconds)
        if not self.busy:
            self.scene.position = self.position
            if self.interactive and self._may_hold_new_kinds:
                self._introduce_new_kinds()
        self.adviser.think(self.position)
        self.game.prepare_outcome(self.state, seconds=_STEADY_GRADING_SHARE if self.rule_display else _GRADING_SHARE)

    def begin(self, beat: Event) -> None:
        if not isinstance(beat, Beat):
            self.show_rule(beat)
            return
        sounds = self.theme.sounds
        by_beat = {
            "flew": sounds.fly,
            "left": sounds.fly,
            "pushed": sounds.shove,
            "moved": sounds.shove,
            "broke": sounds.smash,
            "removed": sounds.land,
        }
        self.sound(by_beat.get(beat.what, sounds.brood))

    def end(self, beat: Event) -> None:
        if not isinstance(beat, Beat):
            return
        self.scene.pass_beat(beat)
        self._may_hold_new_kinds = True
        if beat.cell == NOWHERE:
            return
        x, y = self.layout.middle(beat.cell)
        size = self.layout.size
        match beat.what:
            case "flew":
                self.sound(self.theme.sounds.land)
            case "broke":
                self._scatter_shells(beat)
            case "hatched":
                self._scatter_shells(beat)
                self.sound(self.theme.sounds.hatch, semitones=beat.after.hatched - 1)
                self.particles.say("+1", (x, y - size / 2), colour=GOOD, size=_PLUS_ONE_SIZE)
            case "changed":
                self.particles.ring((x, y), WHITE, size=_RING_CELLS * size)
            case "lost":
                self.particles.ring((x, y), DANGER, size=_RING_CELLS * size)

    def draw(self, painter: Painter) -> None:
        scene = self.scene
        beat = self.timeline.beat if isinstance(self.timeline.beat, Beat) else None
        share = self.timeline.share
        scene.draw_ground(painter, beat, share, key=self.game)
        self._draw_marks_on_turf(painter)
        cheering = self.state.status == "won" and not self.busy
        scene.draw_pieces(painter, beat, share, picked=self.input.picked, cheering=cheering)
        self._draw_chick_marks(painter)
        if beat:
            scene.draw_motion(painter, beat, share)
        if self.input.dragging and self.input.picked is not None:
            bird = self.position.birds[self.input.picked]
            if self.layout.cell_at(self.input.pointer) != bird.cell:
                scene.draw_dragged(painter, bird, self.input.pointer)
        draw_goal(painter, self.game, hatched=scene.position.hatched, goal=self._goal, moves=self.state.moves)
        if self.board.spec.allow_wait:
            self.draw_tool(painter, phrase("Wait a turn"))
        draw_explanations(painter, self._explained.kinds, new=self._explained.new, bottom=self._cards_bottom)

    def _introduce_new_kinds(self) -> None:
        self._may_hold_new_kinds = False
        explained = explanations.of_new_kinds(self.board, self.position, self.app.profile, room_for=self._room_for)
        if explained.kinds:
            self._explained = explained

    def _room_for(self, kinds: Sequence[explanations.Kind]) -> int:
        return len(cards_for(kinds, bottom=self._cards_bottom))

    def _legal(self) -> list[Flight]:
        """It is asked in every frame while a bird is picked up."""
        position, flights = self._landings
        if position is not self.position:
            flights = legal(self.board, self.position)
            self._landings = (self.position, flights)
        return flights

    def _scatter_shells(self, beat: Beat) -> None:
        size = self.layout.size
        for kind, _ in beat.eggs:
            self.particles.burst(
                self.layout.middle(beat.cell),
                rgb(self.board.eggs[kind].tint),
                count=_SHELL_SHARDS,
                speed=_SHARD_CELLS_A_SECOND * size,
                size=size / _SHARDS_TO_A_CELL,
            )

    def _draw_marks_on_turf(self, painter: Painter) -> None:
        self.marks.barred_cells(painter, self.scene.position, self.now)
        if self.input.picked is not None:
            cells = [cell for number, cell in self._legal() if number == self.input.picked]
            self.marks.landings(painter, cells, cursor=self.input.cursor)
        if self.adviser.flight:
            start, end = self.adviser.flight
            self.marks.hint(painter, start, end, self.now)
        if self.interactive and self.input.by_keys:
            self.marks.cursor(painter, self.input.cursor)

    def _draw_chick_marks(self, painter: Painter) -> None:
        """They show the picked bird as if it had flown to the cursor."""
        shown = self.scene.position
        birds = list(shown.birds)
        picked = self.input.picked
        if picked is not None and not self.busy and (picked, self.input.cursor) in self._legal():
            birds[picked] = birds[picked]._replace(cell=self.input.cursor)
        self.marks.chicks(painter, shown._replace(birds=tuple(birds)), self.now)


VIEW = BroodView
