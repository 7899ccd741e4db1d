"""Linx on the screen."""

from collections.abc import Callable, Iterator, Sequence
from math import atan2
from typing import assert_never, cast

from engine.art.palette import TEXT, WHITE, Colour, mix
from engine.core.level import Level
from engine.core.session import Session
from engine.core.words import tr, translated
from engine.games.linx.rules.curve import Curve, Point
from engine.games.linx.rules.events import (
    Bounced,
    Cleared,
    Fired,
    Inserted,
    Joined,
    LinxEvent,
    Made,
    Placed,
    PropChanged,
    PropEvent,
    PropRemoved,
    PropStruck,
    Recoloured,
    Reloaded,
    Shifted,
    Slid,
    Swapped,
    Triggered,
    Vanished,
)
from engine.games.linx.rules.game import Linx
from engine.games.linx.rules.state import State, Track
from engine.games.linx.view import fireworks
from engine.games.linx.view.aiming_guide import draw_guide
from engine.games.linx.view.balls import Balls
from engine.games.linx.view.deflector_drawing import draw_deflectors
from engine.games.linx.view.features import features_of
from engine.games.linx.view.hud import Hud
from engine.games.linx.view.input import Input
from engine.games.linx.view.props import Props
from engine.games.linx.view.rule_rooms import rooms_of
from engine.games.linx.view.scenery import Scenery
from engine.games.linx.view.shooter_drawing import Shooter
from engine.games.linx.view.thumbnail import draw_thumbnail
from engine.rules.events import RuleEvent
from engine.shell.platform.controls import Action, Click
from engine.shell.play.game_view import GameView
from engine.shell.play.introductions import Introduction
from engine.shell.play.view_services import ViewServices
from engine.shell.render.easing import clamp
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.widgets.legend_card import LegendEntry
from schemas import linx
from schemas.linx import BALL
from schemas.linx_language import BALL_LAYER

_PERIL_BEGINS = 520.0
"""How near the end a lead ball is when the warning starts, in units. On a short path it is the last third."""

# The warning comes sooner and higher as the peril grows.
_WARNING_SECONDS = 1.1
_WARNING_HASTE = 0.75
_WARNING_SEMITONES = 5
_THROB_SECONDS = 0.5

_SEMITONES_A_CHAIN_STEP = 2
_GUIDE_PALENESS = 0.35


class LinxView(GameView[State, LinxEvent]):
    """The string, the shooter and their effects."""

    flourish = 1.7

    def __init__(self, app: ViewServices, session: Session[State, LinxEvent], move: Callable[[str], None]) -> None:
        super().__init__(app, session, move)
        self.game = cast(Linx, session.game)
        self.board = self.game.board
        self.theme = self.level.get(linx.Theme, self.board.spec.theme)
        self.tools = ("undo", "restart") if self.board.is_still else ()
        self.input = Input(self.board, self.state, move)
        self._scenery = Scenery(self.board, self.theme)
        self._balls = Balls(self.board, self.theme)
        self._props = Props(self.board, calm=self.calm)
        self._shooter = Shooter(self.board, self.theme, self._balls, at=self.input.station)
        self._hud = Hud(self.board, self.theme, self._balls, score=self.state.score)
        self._was_armed = self.state.armed

    @classmethod
    def sketch(cls, painter: Painter, level: Level, rect: Rect) -> None:
        draw_thumbnail(painter, level, rect)

    @property
    def piece_size(self) -> float:
        return BALL

    @property
    def rule_panel_room(self) -> Rect:
        return rooms_of(self.board).panel

    @property
    def introduction_room(self) -> Rect:
        return rooms_of(self.board).introduction

    def room_for_notes(self, top_strip: Rect) -> Rect:
        return rooms_of(self.board).note

    def features(self) -> list[LegendEntry]:
        return list(features_of(self.board.spec, self.theme))

    def rehearse(self, painter: Painter) -> Iterator[object]:
        return self._props.rehearse(painter)

    def on_stage(self, point: Point) -> Point:
        across, down = point
        return across * BALL, down * BALL

    def carry_on_from(self, old: GameView[State, LinxEvent]) -> None:
        super().carry_on_from(old)
        if isinstance(old, LinxView):
            self.input.angle = old.input.angle
            self.input.pointer = old.input.pointer

    def point(self, at: Point) -> None:
        self.input.point(at)

    def press(self, at: Point, click: Click) -> None:
        if click == "right":
            self.act("other")
        else:
            self.input.press(at)

    def release(self, at: Point, click: Click) -> None:
        if click == "left":
            self.input.release()

    def scroll(self, steps: float) -> None:
        self.input.turn(-steps)

    def glide(self, amount: float) -> bool:
        self.scroll(amount)
        return True

    def act(self, action: Action) -> None:
        match action:
            case "confirm":
                self.input.confirm()
            case "other":
                dropped_a_deflector = self.cancel()
                if not dropped_a_deflector and len(self.state.held) > 1:
                    self.move("swap")
            case "tool":
                self.input.take()
            case "turn-left":
                self.input.turn(-1)
            case "turn-right":
                self.input.turn(1)

    def cancel(self) -> bool:
        return self.input.cancel()

    def before_tick(self) -> None:
        self._balls.before_tick(self.state)
        self._shooter.leave_trails(self.particles, self.state)

    def show(self, events: Sequence[LinxEvent]) -> None:
        for event in events:
            if isinstance(event, RuleEvent):
                self.show_rule(event)
                continue
            if isinstance(event, PropEvent):
                self._props.show(event, self.particles, self.now)
            self._animate_shooter(event)
            self._animate_string(event)
            self._play_sound_of(event)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        state = self.state
        if self.interactive:
            self.input.steer(self.app.controls.held, seconds)
        elif self.input.rail:
            self.input.rail.follow_the_rules()
        if self.rule_display:
            self._props.update(state, seconds, self.now)
            self._shooter.glide(self.input.station, seconds)
            self._introduce_held_specials()
        if state.armed and not self._was_armed:
            self._was_armed = True
            self._shooter.reloaded(self.now)
        self._hud.update(state, seconds)
        peril = max(self._perils())
        if state.status == "playing" and peril:
            every = _WARNING_SECONDS - _WARNING_HASTE * peril
            self.warn(self.theme.sounds.danger, every=every, semitones=round(_WARNING_SEMITONES * peril))
        if state.status == "lost" and self.game.at_the_end(state):
            self._balls.drain(seconds)

    def draw(self, painter: Painter) -> None:
        state = self.state
        perils = self._perils()
        self._scenery.draw_ground(painter)
        self._scenery.draw_alarms(painter, perils, throb=self.throb(_THROB_SECONDS))
        self._balls.draw_string(painter, state, self.now, self.between, draw_bridges=self._scenery.draw_bridges)
        self._scenery.draw_roofs(painter, self.now)
        self._props.draw(painter, state, self.now)
        draw_deflectors(painter, self.board, self.theme, state, self.input)
        if self.interactive and state.held and state.status == "playing":
            draw_guide(painter, self.board, state, self.input, colour=self._guide_colour(), now=self.now)
        self._shooter.draw_shots(painter, state, self.between)
        self._shooter.draw(painter, state, angle=self.input.angle, peril=max(perils), now=self.now)
        self._balls.draw_pops(painter, self.now)
        self._hud.draw(painter, state, spare_deflectors=self.input.spare)

    def _animate_shooter(self, event: LinxEvent) -> None:
        match event:
            case Fired(heading=(dx, dy)):
                self.input.angle = atan2(dy, dx)
                self._shooter.fired(self.now)
            case Swapped() | Reloaded():
                self._shooter.reloaded(self.now)
            case Placed(at=at) | Bounced(at=at):
                fireworks.mark_deflector(self.particles, at)

    def _animate_string(self, event: LinxEvent) -> None:
        match event:
            case Inserted():
                self._balls.shifted(Shifted(event.pushed, leapt={event.ball: event.struck_at}), self.now)
            case Shifted():
                self._balls.shifted(event, self.now, by_a_rule=True)
            case Vanished():
                fireworks.pop(self.particles, self._balls, event.balls, self.now)
            case Joined(at=at, pulled=True):
                fireworks.mark_pulled_join(self.particles, at)
            case Cleared():
                fireworks.mark_clear(self.particles, self._balls, event, self.now)
            case Made(ball=ball, at=at):
                self._balls.appeared([ball], self.now)
                fireworks.mark_prize(self.particles, at)
            case Triggered():
                fireworks.mark_trigger(self.particles, self.board.specials[event.special], event)
                self._explain(event.special)
            case Recoloured(balls=balls):
                self._balls.appeared(balls, self.now)

    def _play_sound_of(self, event: LinxEvent) -> None:
        sounds = self.theme.sounds
        match event:
            case Fired():
                self.sound(sounds.shoot)
            case Swapped():
                self.sound(sounds.swap)
            case Placed() | Bounced():
                self.sound(sounds.bounce)
            case Inserted() | PropStruck():
                self.sound(sounds.land)
            case Joined():
                self.sound(sounds.join)
            case Cleared(chain=chain):
                self.sound(sounds.clear, semitones=_SEMITONES_A_CHAIN_STEP * chain)
            case Triggered():
                self.sound(self._sound_of_special(event))
            case (
                Made()
                | Recoloured()
                | Reloaded()
                | Slid()
                | Shifted()
                | Vanished()
                | PropChanged()
                | PropRemoved()
                | RuleEvent()
            ):
                pass
            case _:
                assert_never(event)

    def _sound_of_special(self, event: Triggered) -> str:
        sounds = self.theme.sounds
        if event.removes:
            return sounds.blast
        return sounds.power_up if self.board.specials[event.special].good else sounds.power_down

    def _explain(self, ref: str) -> None:
        """Says what a special does, the first time that the player sets one off."""
        if self.rule_display:  # It has been introduced already.
            return
        special = self.board.specials[ref]
        if self.interactive and special.about and self.app.profile.first_sight(f"linx special {ref}"):
            note = tr("{title}: {about}", title=translated(special.title), about=translated(special.about))
            self.app.notices.tell(note, fireworks.colour_of(special))

    def _introduce_held_specials(self) -> None:
        """The shell introduces what it finds in the string and on the field, but not what is in the shooter."""
        for held in self.state.held:
            if self.rule_display and self.interactive and (special := self.board.specials.get(held.kind)):
                thing_id = f"linx {BALL_LAYER} {held.kind}"
                self.rule_display.introductions.offer(Introduction(thing_id, special.title, special.about, special.art))

    def _guide_colour(self) -> Colour:
        if self.state.blind_shots:
            return TEXT
        return mix(self._balls.tint(self.state.held[0].kind), WHITE, _GUIDE_PALENESS)

    def _perils(self) -> list[float]:
        """For each path, how near it is to being lost, from 0 to 1."""
        return [self._peril(track, curve) for track, curve in zip(self.state.tracks, self.board.curves, strict=True)]

    def _peril(self, track: Track, curve: Curve) -> float:
        if self.board.is_still or not track.sections:
            return 0.0
        to_go = curve.length - track.sections[0].front
        return clamp(1 - to_go / min(_PERIL_BEGINS, curve.length / 3))


VIEW = LinxView
