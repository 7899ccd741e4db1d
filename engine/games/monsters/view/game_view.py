"""Monsters on the screen."""

from collections.abc import Callable, Iterator, Sequence
from math import sin, sqrt
from typing import cast

from engine.art.palette import ACCENT, DANGER, GOOD, INK, TEXT, WHITE, rgb
from engine.core.game import TICKS, Event
from engine.core.level import Level
from engine.core.session import Session
from engine.core.streams import Stream
from engine.games.monsters.bot.player import best_move
from engine.games.monsters.rules.board import Cabinet
from engine.games.monsters.rules.game import Monsters
from engine.games.monsters.rules.move_patterns import SIDES, Move
from engine.games.monsters.rules.state import Cleared, Dealt, Look, Moved, Refilled, State, look
from engine.games.monsters.view.hud import draw_hud
from engine.games.monsters.view.input import Hand
from engine.games.monsters.view.move_previews import BORDER, Guides
from engine.shell.platform.controls import STEPS, Action, Click
from engine.shell.play.game_view import TurnView
from engine.shell.play.view_services import ViewServices
from engine.shell.render.easing import blinking, clamp, fallen, lerp, overshoot, renewed, smooth, there_and_back
from engine.shell.render.layout import Point, Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, rounded, text
from engine.shell.render.square_grid import Squares
from schemas import monsters

_ROOM = Rect(316, 112, 904, 548)
_Beat = Moved | Cleared | Refilled | Dealt
_Drawn = tuple[int, int | None, float, float, float, str]
"""A monster's kind, its ticks left, x, y, scale and pose."""


class MonstersView(TurnView[State, _Beat]):
    """The cabinet and its monsters. The clocks stand still while it is busy."""

    tools = ("hint",)

    def __init__(self, app: ViewServices, session: Session[State], move: Callable[[str], None]) -> None:
        super().__init__(app, session, move)
        self.game = cast(Monsters, session.game)
        self.cabinet, self.frame = self.game.cabinet, self.game.frame
        self.theme = self.level.get(monsters.Theme, self.cabinet.spec.theme)
        self.squares = Squares.fitted(self.frame.rows, self.frame.columns, _ROOM, 110)
        self.hand = Hand(self.frame, self.game.verb, move)
        self.guides = Guides(self.squares, self.theme, self.hand)
        self.shown = look(self.state)
        self._by_kind, self._score = list(self.state.by_kind), self.state.score
        self._middles = [self.squares.middle(*self.frame.place(index)) for index in range(self.frame.size)]
        self._hint: Move | None = None
        self._idle = 0.0
        self._dragging = False

    @classmethod
    def sketch(cls, painter: Painter, level: Level, rect: Rect) -> None:
        cabinet = Cabinet(level)
        pool = cabinet.pool[:10]
        across = -(-len(pool) // 2)
        size = min(33, 134 // across)
        for place, kind in enumerate(cabinet.kinds[number] for number in pool):
            x, y = spread(across, rect.x + 12, size)[place % across], spread(2, rect.top + 39, size)[place // across]
            painter.put(painter.sprite(kind.art, size, tint=kind.tint), x, y)
        text(painter, cabinet.rules.title, rect.x, rect.bottom - 14, 13, ACCENT, "bold", width=rect.width - 8)

    def point(self, at: Point) -> None:
        self.hand.cursor = spot = self.guides.spot_at(at)
        if spot and self._dragging:
            self.hand.drag_to(spot)
        elif spot:
            self.hand.clockwise = at[0] >= self.squares.middle(*spot)[0]

    def press(self, at: Point, click: Click) -> None:
        if click == "left":
            self._dragging = self._choose()
        elif not self.cancel():
            self.act("turn-left")

    def release(self, at: Point, click: Click) -> None:
        if self._dragging and self.hand.proposal:
            self._choose()
        self._dragging = False

    def scroll(self, steps: float) -> None:
        self.act("turn-left" if steps > 0 else "turn-right")

    def act(self, action: Action) -> None:
        hand = self.hand
        if action in STEPS:
            hand.step(*STEPS[action])
        elif action == "confirm":
            if self._choose() and hand.verb == "shift":
                hand.cursor = next(iter(hand.seconds))
        elif action == "other" and not self.cancel():
            hand.clockwise = not hand.clockwise
        elif action in ("turn-left", "turn-right") and hand.verb == "rotate":
            hand.clockwise = action == "turn-right"
            self._choose()
        elif action == "hint":
            self._advise()
            if self._hint is None:
                self.app.notices.tell("No single move makes a match: set one up")

    def cancel(self) -> bool:
        picked, self.hand.picked = self.hand.picked, None
        return picked is not None

    def show(self, events: Sequence[Event]) -> None:
        for event in events:
            self._hint, self._idle = None, 0.0
            match event:
                case Moved():
                    self.timeline.add(event, 0.18 if event.after else 0.36)
                case Cleared():
                    self.timeline.add(event, 0.2)
                case Refilled():
                    self.timeline.add(event, 0.2 + 0.09 * sqrt(min(9, max(event.came.values()))))
                case Dealt():
                    self.timeline.add(event, 0.9)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.busy:
            return
        self.shown, waited = look(self.state), self._idle
        self._idle += seconds
        if self.interactive and waited < self.cabinet.rules.hint_seconds <= self._idle:
            self._advise()
        left = self._seconds_left()
        if self.state.status == "playing" and left < self.theme.panic:
            self.warn(self.theme.sounds.danger, 0.3 + left / 12, round(self.theme.panic - left))

    def draw(self, painter: Painter) -> None:
        cabinet, hand, state = self.cabinet, self.hand, self.state
        painter.backdrop(self.game, lambda: self._paint_cabinet(painter))
        with painter.clipped(self.squares.rect):
            self._draw_monsters(painter)
        if self.interactive and state.status == "playing":
            if self._hint:
                self.guides.draw_hint(painter, self._hint, self.now)
            self.guides.draw_hand(painter, self.now)
            if hand.verb == "shift" and (spot := hand.picked or hand.cursor) in hand.offers and spot:
                kind, (x, y) = cabinet.kinds[state.next], self.guides.middle(spot)
                painter.put(painter.sprite(kind.art, 56, tint=kind.tint), x, y, 0.8 + 0.04 * sin(7 * self.now))
        left = self._seconds_left()
        draw_hud(
            painter, cabinet, self._by_kind, self._score, left, left < self.theme.panic, state.allowance, state.next
        )

    def _choose(self) -> bool:
        hand = self.hand
        if picked := hand.choose():
            self.sound(self.theme.sounds.pick)
        elif (
            hand.verb == "push" and hand.cursor and hand.cursor not in hand.offers and self.guides.on_board(hand.cursor)
        ):
            self.refuse("in these rules only a monster on the edge can be picked")
        return picked

    def _advise(self) -> None:
        self._hint = best_move(self.game, self.state, Stream(self.state.moves))
        self.app.log(f"hint {self._hint}")

    def _seconds_left(self) -> float:
        return float("inf") if self.cabinet.rules.timer == "none" else (self.state.deadline - self.state.clock) / TICKS

    def begin(self, beat: _Beat) -> None:
        sounds = self.theme.sounds
        if isinstance(beat, Moved):
            self.shown = beat.before
            self.sound(sounds.move if beat.after else sounds.revert)
        elif isinstance(beat, Cleared):
            self.sound(sounds.clear, 2 * beat.wave - 2)
        elif isinstance(beat, Dealt):
            self.sound(sounds.deal)
            self.app.notices.tell("No match is left, so the board is dealt again")

    def end(self, beat: _Beat) -> None:
        if not isinstance(beat, Cleared):
            self.shown = beat.after or self.shown
            if isinstance(beat, Refilled):
                self.sound(self.theme.sounds.land)
            return
        for run in beat.runs:
            kind, points = self.shown.kinds[run[0]], self.cabinet.rules.points * len(run) * beat.wave
            self._by_kind[kind], self._score = self._by_kind[kind] + 1, self._score + points
            for index in run:
                self.particles.burst(
                    self._middles[index], rgb(self.cabinet.kinds[kind].tint), 7, 260, self.squares.size / 4.5
                )
            if run in beat.runs[:8]:
                self.particles.say(f"+{points}", self._middles[run[len(run) // 2]], TEXT, 30)
        x, y = self._middles[beat.runs[0][1]]
        if beat.earned or beat.wave > 1:
            self.particles.say("Extra false move!" if beat.earned else f"Cascade ×{beat.wave}", (x, y - 36), ACCENT)

    def _paint_cabinet(self, painter: Painter) -> None:
        painter.scene(self.theme.scene)
        rect = self.squares.rect.grown(BORDER)
        rounded(painter, rect.moved(8, 10), INK, 24, 0.5)
        for index in self.frame.visible:
            painter.put(painter.sprite(self.theme.cell, self.squares.size), *self._middles[index])
        painter.stretch(painter.sprite(self.theme.cabinet, 192), rect, 64)
        for kind in self.cabinet.kinds:
            for pose in ("blink", "worried", "panic", "happy"):
                painter.sprite(kind.art, self.squares.size * 0.96, pose=pose, tint=kind.tint)

    def _placed(self) -> Iterator[_Drawn]:
        beat, share, shown, middles = self.timeline.beat, self.timeline.share, self.shown, self._middles

        def drawn(board: Look, index: int, at: Point, scale: float = 1.0, pose: str = "") -> _Drawn:
            life = board.lives[index] - board.clock if index in self.frame.shows else None
            return board.kinds[index], life, *at, scale, pose

        moving: dict[int, _Drawn] = {}
        match beat:
            case Moved(flows=flows, after=after):
                share = smooth(share) if after else 0.55 * there_and_back(share)
                for source, target in flows:
                    (x, y), (to_x, to_y) = middles[source], middles[target]
                    at, hop = (
                        (lerp(x, to_x, share), lerp(y, to_y, share)),
                        abs(to_x - x) + abs(to_y - y) > self.squares.size + 1,
                    )
                    moving[source] = drawn(shown, source, at, 1 + 0.3 * hop * there_and_back(share))
                    if source not in self.frame.shows and not self.frame.has_ring:
                        moving[source] = (after.kinds[target] if after else self.state.next, *moving[source][1:])
                for _, target in flows:
                    if target not in moving:  # The last monster of a shift leaves the way that the line goes.
                        (x, y), (down, across) = middles[target], SIDES[beat.out]
                        step = self.squares.size * share
                        moving[target] = drawn(shown, target, (x + across * step, y + down * step))
            case Cleared(cells=gone):
                scale = 1 + 0.22 * there_and_back(share * 1.3) - smooth((share - 0.6) / 0.4)
                moving = {index: drawn(shown, index, middles[index], scale, "happy") for index in gone}
            case Refilled(side=side, came=came, after=shown):
                down, across = SIDES[side] if side else (0, 0)
                for index, cells in came.items():
                    away, (x, y) = cells * self.squares.size * (1 - fallen(share, cells)), middles[index]
                    moving[index] = drawn(
                        shown, index, (x + across * away, y + down * away), 1 if side else overshoot(share)
                    )
            case Dealt(after=after):
                scale = renewed(share)
                moving = {i: drawn(after if share > 0.5 else shown, i, middles[i], scale) for i in self.frame.visible}
        yield from (drawn(shown, index, middles[index]) for index in self.frame.visible if index not in moving)
        yield from sorted(moving.values(), key=lambda monster: monster[4])

    def _draw_monsters(self, painter: Painter) -> None:
        theme, size, now, timer = self.theme, self.squares.size, self.now, self.cabinet.rules.timer
        common, longest = self._seconds_left(), self.cabinet.spec.life[1]
        mood = "happy" if self.state.status == "won" and not self.busy else ""
        bars = []
        for number, (kind, life, x, y, scale, pose) in enumerate(self._placed()):
            left = common if timer != "lifetimes" else longest if life is None else life / TICKS
            if timer == "lifetimes" and life is not None and scale > 0.9:
                bars.append((x, y, left))
            pose = pose or mood or ("panic" if left < theme.panic else "worried" if left < theme.worried else "")
            if pose == "panic":
                if timer == "lifetimes":
                    painter.fill(Rect.around(x, y, size, size), DANGER, 0.55 + 0.35 * sin(10 * now))
                x += size * 0.035 * sin(45 * now + number) * (not self.calm)
            elif not pose and blinking(now, number):
                pose = "blink"
            monster = self.cabinet.kinds[kind]
            sprite = painter.sprite(monster.art, size * 0.96, 0, pose, monster.tint)
            painter.put(sprite, x, y - (size * 0.08 * abs(sin(7 * now + number)) if mood else 0), scale)
            if pose in ("worried", "panic"):
                drip = (now * 1.2 + number * 0.37) % 1
                painter.put(
                    painter.sprite(theme.sweat, size * 0.22),
                    x + size * 0.36,
                    y + size * (0.4 * drip - 0.3),
                    alpha=1 - drip**3,
                )
        width, height, block = size * 0.72, max(2, size * 0.07), painter.block()
        for x, y, left in bars:
            colour = DANGER if left < theme.panic else ACCENT if left < theme.worried else GOOD
            share = clamp(left / longest)
            painter.put(block, x, y + size * 0.43, 1, 0, 1, INK, width + 3, height + 3)
            painter.put(block, x - width * (1 - share) / 2, y + size * 0.43, 1, 0, 1, colour, width * share, height)
            if left < theme.panic:
                figures(
                    painter,
                    str(int(left + 0.99)),
                    x - size * 0.3,
                    y - size * 0.28,
                    max(8, round(size * 0.36)),
                    WHITE,
                    outline=3,
                )


VIEW = MonstersView
