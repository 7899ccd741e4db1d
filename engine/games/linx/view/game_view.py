"""Linx on the screen."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import atan2, cos, radians, sin
from typing import cast

from engine.art.palette import ACCENT, DANGER, GOOD, INK, TEXT, WHITE, mix, rgb
from engine.core.game import TICKS, Event
from engine.core.level import Level
from engine.core.session import Session
from engine.games.linx.rules import events as happened
from engine.games.linx.rules.curve import Point, distance
from engine.games.linx.rules.deflectors import objection
from engine.games.linx.rules.game import Linx
from engine.games.linx.rules.shot_flight import aimed, fly
from engine.games.linx.rules.state import Ball, Bar, State
from engine.games.linx.view.balls import Balls
from engine.games.linx.view.hud import draw_hud
from engine.games.linx.view.input import Hand
from engine.games.linx.view.scenery import paint_ground
from engine.games.linx.view.thumbnail import sketch
from engine.shell.platform.controls import Action, Click
from engine.shell.play.game_view import GameView
from engine.shell.play.view_services import ViewServices
from engine.shell.render.easing import approach, blinking, clamp, overshoot, there_and_back
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from schemas import linx
from schemas.linx import BALL

_PERIL_BEGINS = 520.0
"""How near the end a lead ball is when the warning starts, in units."""
_POPS = 0.14
_MUZZLE, _SOCKET = 42, -24
_SLAB_PITCH = 26
_GUIDE_PITCH = 22


class LinxView(GameView[State]):
    """The string, the shooter and their effects."""

    flourish = 1.7

    def __init__(self, app: ViewServices, session: Session[State], move: Callable[[str], None]) -> None:
        super().__init__(app, session, move)
        self.game = cast(Linx, session.game)
        self.course = course = self.game.course
        self.theme = self.level.get(linx.Theme, course.spec.theme)
        self.tools = ("undo", "restart") if course.spec.speed == 0 else ()
        self.balls = Balls(course, self.theme)
        self.hand = Hand(course, self.state, move)
        self._score = float(self.state.score)
        self._pops: list[tuple[str, Point, float]] = []
        self._fired = self._reloaded = -1.0
        self._armed = self.state.armed
        self._pressed_at: Point | None = None
        self._draining = 0.0
        self._roofs = [
            (x, y, atan2(dy, dx))
            for path, curve in zip(course.spec.paths, course.curves, strict=True)
            for start, end in path.tunnels
            for along in range(int(start), int(min(end, curve.length)) + _SLAB_PITCH // 2, _SLAB_PITCH)
            for x, y, dx, dy in [curve.at(along)]
        ]

    @classmethod
    def sketch(cls, painter: Painter, level: Level, rect: Rect) -> None:
        spec = level.spec_as(linx.Level)
        tints = tuple(level.get(linx.Colour, colour).tint for colour in spec.colours)
        picture = sketch(spec.paths, spec.shooter, level.get(linx.Theme, spec.theme), tints)
        painter.put(painter.sprite(picture, rect.width, rect.height), rect.x, rect.y)

    def carry_on_from(self, old: GameView[State]) -> None:
        super().carry_on_from(old)
        if isinstance(old, LinxView):
            self.hand.angle, self.hand.pointer = old.hand.angle, old.hand.pointer

    def point(self, at: Point) -> None:
        self.hand.point(at)

    def press(self, at: Point, click: Click) -> None:
        if click == "right":
            self.act("other")
            return
        self._pressed_at = None if self.hand.carried else at
        self.hand.press()

    def release(self, at: Point, click: Click) -> None:
        if click == "left":
            self.hand.release(self._pressed_at)

    def scroll(self, steps: float) -> None:
        self.hand.turn(-steps)

    def act(self, action: Action) -> None:
        if action == "confirm":
            self.hand.press()
        elif action == "other" and not self.cancel() and len(self.state.held) > 1:
            self.move("swap")
        elif action == "tool":
            self.hand.take()
        elif action in ("turn-left", "turn-right"):
            self.hand.turn(1 if action == "turn-right" else -1)

    def cancel(self) -> bool:
        carried, self.hand.carried = self.hand.carried, None
        return carried is not None

    def before_tick(self) -> None:
        self.balls.before_tick(self.state)
        for shot in self.state.shots:
            if shot.flown > _MUZZLE:
                self.particles.puff((shot.x, shot.y), self.balls.tint(shot.ball.kind), 46, 0.2)

    def show(self, events: Sequence[Event]) -> None:
        sounds, particles = self.theme.sounds, self.particles
        for event in events:
            match event:
                case happened.Fired(heading=(dx, dy)):
                    self.hand.angle, self._fired, self._reloaded = atan2(dy, dx), self.now, self.now
                    self.sound(sounds.shoot)
                case happened.Swapped():
                    self._reloaded = self.now
                    self.sound(sounds.swap)
                case happened.Placed() | happened.Bounced():
                    particles.ring(event.at, ACCENT, 70)
                    self.sound(sounds.bounce)
                case happened.Inserted():
                    self.balls.inserted(event, self.now)
                    self.sound(sounds.land)
                case happened.Joined(at=at, pulled=pulled):
                    particles.burst(at, TEXT, 5 * pulled, 120, 10)
                    self.sound(sounds.join)
                case happened.Cleared():
                    self._celebrate(event)
                case happened.Made(ball=ball, at=at):
                    self.balls.appeared(ball, self.now)
                    particles.ring(at, WHITE, 130, 0.5)
                case happened.Triggered():
                    self._announce(event)
                case happened.Recoloured(balls=changed):
                    for ball in changed:
                        self.balls.appeared(ball, self.now)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        state = self.state
        if self.interactive:
            self.hand.steer(self.app.controls.held, seconds)
        if state.armed and not self._armed:
            self._armed, self._reloaded = True, self.now
        self._score = approach(self._score, state.score, 10, seconds)
        peril = max(self._perils())
        if state.status == "playing" and peril:
            self.warn(self.theme.sounds.danger, 1.1 - 0.75 * peril, round(5 * peril))
        if state.status == "lost" and self.game.at_the_end(state):
            self._draining += 2400 * seconds
            self.balls.drain += self._draining * seconds

    def draw(self, painter: Painter) -> None:
        course, theme, state = self.course, self.theme, self.state
        painter.backdrop(self.game, lambda: paint_ground(painter, course, theme))
        for curve, peril in zip(course.curves, self._perils(), strict=True):
            if peril:
                throb = self.throb(0.5)
                painter.glow(*curve.at(curve.length)[:2], 200 + 70 * throb, DANGER, peril * (0.4 + 0.5 * throb))
        self.balls.draw(painter, state, self.now, self.between)
        for x, y, angle in self._roofs:
            painter.put(painter.sprite(theme.tunnel, 36, 72), x, y, 1, angle)
        for curve in course.curves:
            x, y, dx, dy = curve.at(0)
            painter.put(painter.sprite(theme.home, 120), x, y, 1, atan2(dy, dx))
            painter.glow(x, y, 130, rgb(theme.glow), 0.25 + 0.1 * sin(2.5 * self.now))
        self._draw_bars(painter)
        if self.interactive and state.held and state.status == "playing":
            self._draw_guide(painter)
        self._draw_shooter(painter)
        self._pops = [pop for pop in self._pops if self.now - pop[2] < _POPS]
        for kind, at, began in self._pops:
            share = (self.now - began) / _POPS
            self.balls.draw_one(painter, kind, at, 1 + 0.4 * share, 1 - share * share)
        draw_hud(painter, state, self.balls, self.hand, self._score)

    def _perils(self) -> list[float]:
        """For each path, how near it is to being lost, from 0 to 1."""
        return [
            clamp(1 - (curve.length - track.sections[0].front) / min(_PERIL_BEGINS, curve.length / 3))
            if track.sections and self.course.spec.speed
            else 0.0
            for track, curve in zip(self.state.tracks, self.course.curves, strict=True)
        ]

    def _celebrate(self, event: happened.Cleared) -> None:
        x, y = event.at
        for kind, at in event.balls[:60]:
            self._pops.append((kind, at, self.now))
            self.particles.burst(at, self.balls.tint(kind), 7 if len(event.balls) < 12 else 3)
        self.particles.say(f"+{event.points}", event.at, mix(self.balls.tint(event.balls[0][0]), WHITE, 0.55))
        if event.chain or event.through_gap:
            words = "Gap shot!" if event.through_gap else f"Chain ×{event.chain}!" if event.chain > 1 else "Chain!"
            self.particles.say(words, (x, max(140, y) - 30), ACCENT, 22)
        self.sound(self.theme.sounds.clear, 2 * event.chain)

    def _announce(self, event: happened.Triggered) -> None:
        special, sounds = self.course.specials[event.special], self.theme.sounds
        colour = GOOD if special.good else DANGER
        self.particles.ring(event.at, colour, 300 if event.removes else 180, 0.45)
        self.particles.say(special.title, (event.at[0], event.at[1] + 34), colour, 22)
        if event.removes:
            self.particles.puff(event.at, mix(ACCENT, WHITE, 0.5), 260, 0.3)
            self.particles.burst(event.at, ACCENT, 18, 380, 22)
        self.sound(sounds.blast if event.removes else sounds.power_up if special.good else sounds.power_down)
        if self.interactive and special.about and self.app.profile.first_sight(f"linx special {event.special}"):
            self.app.notices.tell(f"{special.title}: {special.about}", colour)

    def _draw_bars(self, painter: Painter) -> None:
        def draw(art: str, bar: Bar, alpha: float = 1.0, colour: tuple[float, float, float] = WHITE) -> None:
            sprite, length = painter.sprite(art, 100, 24), self.course.rules.deflector_length / 90
            painter.put(sprite, bar.x + 3, bar.y + 4, 1, radians(bar.degrees), 0.35 * alpha, INK, length)
            painter.put(sprite, bar.x, bar.y, 1, radians(bar.degrees), alpha, colour, length)

        for bar in self.course.fixed_bars:
            draw(self.theme.fixed_deflector, bar)
        for bar in self.state.bars:
            draw(self.theme.deflector, bar)
            painter.put(painter.sprite("@ring", 28), bar.x, bar.y, alpha=1 if bar is self.hand.hovered else 0.5)
        if carried := self.hand.carried:
            barred = objection(self.course, self.state, carried)
            painter.glow(carried.x, carried.y, 150, DANGER if barred else GOOD, 0.6)
            draw(self.theme.deflector, carried, 0.85, DANGER if barred else WHITE)

    def _draw_guide(self, painter: Painter) -> None:
        state, carried = self.state, self.hand.carried
        target = self.hand.target
        if carried and distance(self.course.spec.shooter, (carried.x, carried.y)) > BALL:
            state, target = replace(state, bars=[*state.bars, carried]), (carried.x, carried.y)
        shot = aimed(self.course, Ball(-1, ""), target)
        flight = fly(self.course, state, shot, 2400, mind_gaps=False)
        colour = TEXT if state.blind_shots else mix(self.balls.tint(state.held[0].kind), WHITE, 0.35)
        dot, start, ahead = (painter.sprite("@dot", 9), self.course.spec.shooter, 66 + self.now * 40 % _GUIDE_PITCH)
        for end in (*flight.bounces, (shot.x, shot.y)):
            length = distance(start, end)
            while ahead < length:
                share = ahead / length
                x, y = start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
                painter.put(dot, x, y, alpha=0.7, colour=colour)
                ahead += _GUIDE_PITCH
            start, ahead = end, ahead - length
        if flight.strike:
            painter.put(painter.sprite("@ring", 40), shot.x, shot.y, alpha=0.7, colour=colour)

    def _draw_shooter(self, painter: Painter) -> None:
        state, theme, angle = self.state, self.theme, self.hand.angle
        for shot in state.shots:
            back = (1 - self.between) * self.course.rules.shot_speed / TICKS
            if shot.flown - back > _MUZZLE / 2:
                x, y = shot.x - shot.dx * back, shot.y - shot.dy * back
                painter.put(painter.sprite(theme.shadow, 56), x + 7, y + 10)
                self.balls.draw_one(painter, shot.ball.kind, (x, y))
        recoil = 11 * there_and_back(((self.now - self._fired) / 0.2) ** 0.6)

        def along(reach: float) -> Point:
            x, y = self.course.spec.shooter
            return x + cos(angle) * (reach - recoil), y + sin(angle) * (reach - recoil)

        loaded = overshoot((self.now - self._reloaded) / 0.2)
        if state.held and state.blind_shots:
            painter.put(painter.sprite(theme.hidden, BALL), *along(_MUZZLE * loaded))
        elif state.held:
            self.balls.draw_one(painter, state.held[0].kind, along(_MUZZLE * loaded))
        calm, shut, worried = (
            painter.sprite(art, 140) for art in (theme.shooter, theme.shooter_blink, theme.shooter_worried)
        )
        face = worried if max(self._perils()) > 0.3 else shut if blinking(self.now) else calm
        painter.put(face, *along(0), 1 + 0.012 * sin(2.4 * self.now), angle)
        if len(state.held) > 1:
            self.balls.draw_one(painter, state.held[1].kind, along(_SOCKET), 0.62 * loaded)


VIEW = LinxView
