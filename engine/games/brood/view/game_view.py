"""Brood on the screen."""

from collections.abc import Callable, Generator, Sequence
from math import dist, sin
from typing import cast

from engine.art.palette import ACCENT, DANGER, GOOD, INK, TEXT, WHITE, rgb
from engine.core.game import Event
from engine.core.session import Session
from engine.games.brood.bot.player import THINKING, Hint, hint
from engine.games.brood.rules.board import NOWHERE, STEPS, Egg, Position
from engine.games.brood.rules.flights import legal, move_text
from engine.games.brood.rules.game import Brood, State
from engine.games.brood.rules.solver import finish
from engine.games.brood.rules.turn import Beat, What
from engine.games.brood.view.panels import draw_explanations, draw_goal
from engine.games.brood.view.piece_drawing import Figures
from engine.shell.platform import controls
from engine.shell.play.game_view import GameView, TurnView
from engine.shell.play.view_services import ViewServices
from engine.shell.render.easing import blinking, lerp, overshoot, smooth, there_and_back
from engine.shell.render.layout import TOOL, Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded
from engine.shell.render.square_grid import Squares
from schemas import brood
from schemas.faults import counted

_ROOM = Rect(280, 92, 720, 580)
_SECONDS: dict[What, float] = {
    "flew": 0.24,
    "pushed": 0.2,
    "brooded": 0.2,
    "blocked": 0.3,
    "hatched": 0.3,
    "left": 0.45,
}


class BroodView(TurnView[State, Beat]):
    """The board shows each beat of a turn in order. Input is read against the position after all of them."""

    tools = ("hint", "undo", "redo", "restart")
    flourish = 1.0
    tells_about = False

    def __init__(self, app: ViewServices, session: Session[State], move: Callable[[str], None]) -> None:
        super().__init__(app, session, move)
        self.game = cast(Brood, session.game)
        self.board = board = self.game.board
        self.theme = self.level.get(brood.Theme, board.spec.theme)
        self.squares = Squares.fitted(board.rows, board.columns, _ROOM, 150)
        self.figures = Figures(self.theme, self.squares.size)
        self.shown = self.state.position
        self.picked: int | None = None
        self.cursor = self.squares.stepped(board.place(max(0, self.shown.birds[0].cell)), 0, 0)
        self._by_keys = self._dragging = self._drop_on_release = False
        self._pointer: Point = (0, 0)
        self._hinting: Generator[int, None, Hint] | None = None
        self._advice: tuple[int, int] | None = None
        self._landed: dict[int, float] = {}
        self._refused = (-1, -1.0)
        self._glide: tuple[Position, float] | None = None
        self._explained: list[brood.Piece] = []
        self._news = False
        self._introduced = False

    def carry_on_from(self, old: GameView[State]) -> None:
        super().carry_on_from(old)
        if isinstance(old, BroodView) and old.game is self.game:
            self.cursor, self._by_keys, self._glide = old.cursor, old._by_keys, (old.shown, self.now)
            self._explained, self._news = old._explained, old._news

    def point(self, at: Point) -> None:
        self._pointer, self._by_keys = at, False
        self.cursor = self.squares.at(at) or self.cursor

    def press(self, at: Point, click: controls.Click) -> None:
        if self.board.spec.allow_wait and TOOL.holds(at):
            self.move("wait")
        elif click == "right" or self.squares.at(at) is None:
            self.cancel()
        else:
            before = self.picked
            self._choose(self.board.cell(*self.cursor))
            self._dragging, self._drop_on_release = self.picked is not None, before == self.picked

    def release(self, at: Point, click: controls.Click) -> None:
        if click == "left" and self._dragging and self.picked is not None:
            cell = self.board.cell(*self.squares.nearest(at))
            if cell not in (NOWHERE, self.state.position.birds[self.picked].cell):
                self._fly_to(cell)
            elif self._drop_on_release or cell == NOWHERE:
                self.picked = None
        self._dragging = False

    def act(self, action: controls.Action) -> None:
        if action in controls.STEPS:
            self._by_keys, self.cursor = True, self.squares.stepped(self.cursor, *controls.STEPS[action])
        elif action == "confirm":
            before, self._by_keys = self.picked, True
            self._choose(self.board.cell(*self.cursor))
            self.picked = None if self.picked == before else self.picked
        elif action == "other":
            birds = self.state.position.birds
            first = 0 if self.picked is None else self.picked + 1
            for cell in [bird.cell for bird in birds[first:] + birds[:first] if bird.cell >= 0][:1]:
                self._by_keys, self.cursor = True, self.board.place(cell)
                self._choose(cell)
        elif action == "tool" and self.board.spec.allow_wait:
            self.move("wait")
        elif action == "hint" and not (self._hinting and self.cancel()) and self.state.status != "won":
            self._hinting = hint(self.game, [move.text for move in self.session.log])

    def cancel(self) -> bool:
        anything = self.picked is not None or self._hinting is not None
        if self._hinting:
            self.app.notices.tell("Hint cancelled")
            self.app.log("hint cancelled")
        self.picked, self._hinting, self._dragging = None, None, False
        return anything

    def show(self, events: Sequence[Event]) -> None:
        self._hinting = self._advice = None
        for beat in events:
            assert isinstance(beat, Beat)
            far = dist(self._middle(beat.cell), self._middle(beat.to)) / self.squares.size if beat.what == "flew" else 0
            self.timeline.add(beat, _SECONDS.get(beat.what, 0.1) + 0.04 * min(far, 8))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self.busy:
            self.shown = self.state.position
            if self.interactive and not self._introduced:
                self._introduce()
        if self._hinting and (found := finish(self._hinting, THINKING)):
            self._hinting = None
            self._advise(found)
        elif self._hinting and not self.app.notices.note:
            self.app.notices.tell(f"Thinking… Press {self.app.controls.label('pause')} to stop.")

    def draw(self, painter: Painter) -> None:
        board, shown, beat = self.board, self.shown, self.timeline.beat
        painter.backdrop(self.game, lambda: self._paint_ground(painter))
        for cell in board.barred(shown.nests).keys() - dict(shown.nests).keys():
            if cell >= 0 and board.active[cell]:
                barred = painter.sprite(self.theme.barred, self.squares.size)
                painter.put(barred, *self._middle(cell), alpha=0.85 + 0.15 * sin(2 * self.now + cell))
        self._draw_choices(painter)
        nests = dict(shown.nests)
        if beat and beat.what in ("flew", "pushed") and beat.eggs:
            nests[beat.cell] = dict(beat.after.nests).get(beat.cell, ())
        flier = beat.bird if beat and beat.what in ("flew", "left") else None
        perched = {bird.cell: number for number, bird in enumerate(shown.birds) if bird.cell >= 0 and number != flier}
        for cell in sorted(nests.keys() | perched.keys()):
            if nests.get(cell):
                self.figures.nest(painter, self._middle(cell))
            if cell in perched:
                self._draw_bird(painter, perched[cell], bool(nests.get(cell)))
            wobbling = beat and beat.cell == cell and beat.what in ("brooded", "blocked", "hatched")
            self._draw_eggs(
                painter, nests.get(cell, ()), self._middle(cell), cell in perched, self.timeline.share * bool(wobbling)
            )
        for cell, number in perched.items():
            self.figures.facing(
                painter, self._middle(cell), shown.birds[number].facing, ACCENT if number == self.picked else WHITE
            )
        self._draw_chick_marks(painter)
        if beat:
            self._draw_motion(painter, beat)
        if (
            self._dragging
            and self.picked is not None
            and self.squares.at(self._pointer) != board.place(self.state.position.birds[self.picked].cell)
        ):
            kind, _, facing = self.state.position.birds[self.picked]
            self.figures.bird(painter, board.birds[kind], self._pointer, facing, "fly", alpha=0.85)
        draw_goal(painter, board, shown.hatched, self.state.moves)
        if board.spec.allow_wait:
            self.draw_tool(painter, "Wait a turn")
        draw_explanations(painter, self._explained, self._news)

    def _middle(self, cell: int) -> Point:
        return self.squares.middle(*self.board.place(cell))

    def _choose(self, cell: int) -> None:
        """A click on a cell, or Space on it."""
        position = self.state.position
        here = next((number for number, bird in enumerate(position.birds) if bird.cell == cell), None)
        if self.picked is not None and here is None and self._fly_to(cell):
            return
        eggs = dict.fromkeys(kind for kind, _ in dict(position.nests).get(cell, ()))
        kinds: list[brood.Piece] = [] if here is None else [self.board.birds[position.birds[here].kind]]
        for kind in eggs:
            chick = self.board.chicks[kind]
            kinds += [self.board.eggs[kind]] + ([] if chick is None else [self.board.birds[chick]])
        if kinds:
            self._explained, self._news = list(dict.fromkeys(kinds)), False
            self.app.log(f"explain {kinds[0].title}")
        self.picked = here
        if here is not None:
            self.sound(self.theme.sounds.pick)

    def _fly_to(self, cell: int) -> bool:
        """Asks for the picked bird's flight, and says whether it is legal."""
        assert self.picked is not None
        number, position, self.picked = self.picked, self.state.position, None
        (row, column), (to_row, to_column) = self.board.place(position.birds[number].cell), self.board.place(cell)
        allowed = (number, cell) in legal(self.board, position)
        if row == to_row or column == to_column or abs(to_row - row) == abs(to_column - column):
            self.move(move_text(self.board, position, (number, cell)))
        else:
            self.refuse("birds fly only in straight lines")
        self._refused = self._refused if allowed else (number, self.now)
        return allowed

    def _introduce(self) -> None:
        """Explains each kind on the board that the player has not met."""
        self._introduced, board = True, self.board
        birds = {f"bird {board.bird_refs[kind]}": board.birds[kind] for kind, _, _ in self.shown.birds}
        eggs = {f"egg {board.egg_refs[kind]}": board.eggs[kind] for _, stack in self.shown.nests for kind, _ in stack}
        kinds: dict[str, brood.Piece] = {**birds, **eggs}
        unmet = [name for name in kinds if f"brood {name}" not in self.app.profile.progress.seen][:4]
        if new := [kinds[name] for name in unmet if self.app.profile.first_sight(f"brood {name}")]:
            self._explained, self._news = new, True

    def _advise(self, found: Hint) -> None:
        moves = found.solution.moves
        if not moves:
            hopeless = found.solution.verdict == "unsolvable"
            note = "This level cannot be won" if hopeless else "This position is too deep for a hint"
        elif found.undo:
            note = f"There is no win from here. Undo {counted(found.undo, 'move')}."
        elif (move := self.game.parse(moves[0])) is None:
            note = f"Wait a turn. You can win in {counted(len(moves), 'move')}."
        else:
            cell, (down, across) = self.state.position.birds[move.bird].cell, STEPS[move.direction]
            self._advice = cell, self.board.offset(cell, down * move.distance, across * move.distance)
            note = f"Fly {move.direction} {move.distance}. You can win in {counted(len(moves), 'move')}."
        self.app.notices.tell(note, ACCENT)
        self.app.log(f"hint {note}")

    def begin(self, beat: Beat) -> None:
        sounds = self.theme.sounds
        sound = {"flew": sounds.fly, "left": sounds.fly, "pushed": sounds.shove, "broke": sounds.smash}
        self.sound(sound.get(beat.what, sounds.brood))

    def end(self, beat: Beat) -> None:
        self.shown, self._introduced = beat.after, False
        at, size = self._middle(beat.cell), self.squares.size
        if beat.what in ("flew", "turned", "laid", "changed"):
            self._landed[beat.bird] = self.now
        if beat.what == "flew":
            self.sound(self.theme.sounds.land)
        elif beat.what in ("hatched", "broke"):
            for kind, _ in beat.eggs:
                self.particles.burst(at, rgb(self.board.eggs[kind].tint), 16, 2 * size, size / 6)
        elif beat.what in ("changed", "lost"):
            self.particles.ring(at, DANGER if beat.what == "lost" else WHITE, 2 * size)
        if beat.what == "hatched":
            self.sound(self.theme.sounds.hatch, beat.after.hatched - 1)
            self.particles.say("+1", (at[0], at[1] - size / 2), GOOD, 30)
            if beat.to >= 0:
                self._landed[-len(beat.after.birds)] = self.now

    def _paint_ground(self, painter: Painter) -> None:
        painter.scene(self.theme.scene)
        cells = [cell for cell, active in enumerate(self.board.active) if active]
        for cell in cells:
            rounded(
                painter, self.squares.square(*self.board.place(cell)).moved(6, self.squares.size * 0.28), INK, 16, 0.16
            )
        for cell in cells:
            self.figures.turf(painter, self._middle(cell), sum(self.board.place(cell)) % 2 == 1)

    def _draw_choices(self, painter: Painter) -> None:
        size, board = self.squares.size, self.board
        inset, radius = -size * 0.07, size * 0.14
        if self.picked is not None:
            for number, cell in legal(board, self.state.position):
                if number == self.picked:
                    square = self.squares.square(*board.place(cell)).grown(inset)
                    rounded(painter, square, TEXT, radius, 0.7 if board.place(cell) == self.cursor else 0.36)
                    rounded(painter, square, TEXT, radius, line=3)
        if self._advice:
            start, end = map(self._middle, self._advice)
            steps = max(2, round(dist(start, end) / size * 5))
            for step in range(steps):
                share = (step + self.now * 2 % 1) / steps
                x, y = lerp(start[0], end[0], share), lerp(start[1], end[1], share)
                painter.put(painter.sprite("@dot", size * 0.13), x, y, colour=ACCENT)
            for cell in self._advice:
                square = self.squares.square(*board.place(cell)).grown(inset + 2 * sin(6 * self.now))
                rounded(painter, square, ACCENT, radius, line=6)
        if self.interactive and self._by_keys:
            rounded(painter, self.squares.square(*self.cursor), INK, radius + 4, line=5)

    def _draw_chick_marks(self, painter: Painter) -> None:
        board, position, size = self.board, self.shown, self.squares.size
        birds, nests = list(position.birds), dict(position.nests)
        if self.picked is not None and not self.busy:
            hovered = board.cell(*self.cursor)
            if (self.picked, hovered) in legal(board, position):
                birds[self.picked] = birds[self.picked]._replace(cell=hovered)
        taken = {bird.cell for bird in birds}
        for kind, cell, facing in birds:
            if any(board.chicks[egg] is not None and egg not in board.ignored[kind] for egg, _ in nests.get(cell, ())):
                target, (down, across) = board.faced[cell][facing], list(STEPS.values())[facing]
                blocked = target < 0 or target in taken
                x, y = self._middle(cell)
                x, y = x + across * size * (0.78 if blocked else 1), y + down * size * (0.78 if blocked else 1)
                mark, pulse = painter.sprite(self.theme.chick, size * 0.42), 1 + 0.06 * sin(5 * self.now)
                painter.put(mark, x, y, pulse, alpha=0.92, colour=DANGER if blocked else WHITE)
                if blocked:
                    painter.put(painter.sprite("@dot", size * 0.22), x + size * 0.14, y + size * 0.14, colour=INK)
                    painter.put(painter.sprite("@close", size * 0.14), x + size * 0.14, y + size * 0.14)

    def _draw_eggs(self, painter: Painter, stack: Sequence[Egg], at: Point, sat_on: bool, wobble: float = 0) -> None:
        if stack:
            self.figures.eggs(painter, [(self.board.eggs[kind], turns) for kind, turns in stack], at, sat_on, wobble)

    def _draw_bird(self, painter: Painter, number: int, sitting: bool) -> None:
        kind, cell, facing = self.shown.birds[number]
        x, y = self._middle(cell)
        if self._glide and number < len(self._glide[0].birds) and (was := self._glide[0].birds[number].cell) >= 0:
            share = smooth((self.now - self._glide[1]) / 0.18)
            x, y = lerp(self._middle(was)[0], x, share), lerp(self._middle(was)[1], y, share)
        if self._refused[0] == number:
            x += 8 * sin(40 * self.now) * there_and_back((self.now - self._refused[1]) / 0.3)
        squash = 0.2 * there_and_back((self.now - self._landed.get(number, -1)) / 0.18) + 0.015 * sin(
            3 * self.now + number
        )
        born = overshoot((self.now - self._landed.get(-number - 1, -1)) / 0.22)
        lift = 0.02 * sitting + (0.1 + 0.02 * sin(9 * self.now)) * (number == self.picked)
        if self.state.status == "won" and not self.busy:
            lift += 0.2 * abs(sin(7 * self.now + number))
        pose = "fly" if number == self.picked else "blink" * blinking(self.now, number)
        self.figures.shadow(painter, (x, y), born)
        self.figures.bird(painter, self.board.birds[kind], (x, y), facing, pose, lift, squash, born)

    def _draw_motion(self, painter: Painter, beat: Beat) -> None:
        share, (kind, _, facing) = self.timeline.share, self.shown.birds[beat.bird]
        start, pose = self._middle(beat.cell), "fly" if self.now % 0.16 < 0.1 else ""
        if beat.what == "left":
            self.figures.bird(painter, self.board.birds[kind], start, facing, pose, 4 * share**2, alpha=1 - share**3)
        elif beat.what in ("flew", "pushed"):
            end = self._middle(beat.to)
            x, y = lerp(start[0], end[0], smooth(share)), lerp(start[1], end[1], smooth(share))
            lift = 0.5 * there_and_back(share) * (beat.what == "flew")
            if beat.what == "flew":
                self.figures.shadow(painter, (x, y), 1 - 0.6 * lift)
                self.figures.bird(painter, self.board.birds[kind], (x, y), facing, pose, lift)
            self._draw_eggs(painter, beat.eggs, (x, y - lift * self.squares.size), beat.what == "flew")


VIEW = BroodView
