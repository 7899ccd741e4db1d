"""All that shows a level's rules in any game: the panel, introductions, and what the shared effects look like."""

from collections.abc import Iterator
from typing import Any, Protocol

from engine.art.palette import ACCENT, DANGER, INK, TEXT, rgb
from engine.core.level import Level
from engine.core.session import Session
from engine.core.words import number_text, translated
from engine.rules import events
from engine.rules import geometry as rule_geometry
from engine.rules.ruled_game import RuledGame
from engine.rules.standing import Marks, standing_of
from engine.rules.world import World
from engine.shell.play.introductions import Introduction, Introductions
from engine.shell.play.rule_panel import RulePanel
from engine.shell.play.view_services import ViewServices
from engine.shell.render.layout import Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.particles import Particles
from engine.shell.render.shapes import figures
from schemas.rules.definitions import BaseMechanic, Counter

_REFRESH_SECONDS = 0.1
_LOOK_ROUND_SECONDS = 0.5
_MOST_DECORATIONS = 24
"""In one frame. A rule that touches every cell would otherwise bury the board in sparks."""
_WORDS_SIZE = 22
_SPARKS = 14
_SPARK_SPEED = 4
"""In widths of a piece, each second."""

_BADGE_SHARE = 0.42
_BADGE_OFFSET = 0.3
_SMALLEST_BADGE = 14
_MOST_LARGE_DIGITS = 2
_LARGE_DIGITS_SHARE = 0.66
_SMALL_DIGITS_SHARE = 0.45


class Stage(Protocol):
    """What the display needs of a game's view."""

    app: ViewServices
    session: Session[Any]
    level: Level
    particles: Particles
    now: float
    interactive: bool

    @property
    def busy(self) -> bool: ...
    @property
    def piece_size(self) -> float: ...
    def on_stage(self, point: rule_geometry.Point) -> Point: ...
    def sound(self, ref: str, semitones: int = 0) -> None: ...


class RuleDisplay:
    """One is made with each view of a level whose Rulebook is active."""

    def __init__(self, view: Stage, game: RuledGame[Any, Any, Any], *, introduces: bool) -> None:
        self._view = view
        self._game = game
        self._introduces = introduces
        self._panel = RulePanel(standing_of(self._world()))
        self.introductions = Introductions(view.app)
        self._refreshed_at = 0.0
        self._looked_round_at = -_LOOK_ROUND_SECONDS
        self._decorations = 0

    def update(self, seconds: float) -> None:
        """The panel waits until a move has been shown, so that it gives nothing away."""
        view = self._view
        self._decorations = 0
        is_due = not view.busy and abs(view.now - self._refreshed_at) >= _REFRESH_SECONDS
        if is_due:
            self._refreshed_at = view.now
        self._panel.update(view.now, standing_of(self._world()) if is_due else None)
        if not view.interactive:
            return
        if is_due and view.now - self._looked_round_at >= _LOOK_ROUND_SECONDS:
            self._looked_round_at = view.now
            for introduction in self._in_sight():
                self.introductions.offer(introduction)
        self.introductions.update(seconds)

    def draw(self, painter: Painter, *, panel: Rect, introductions: Rect) -> None:
        """Draws the panel and the introductions, each in its room."""
        self._panel.draw(painter, panel)
        self.introductions.draw(painter, introductions)

    def show(self, event: events.RuleEvent) -> None:
        """Shows and sounds what a shared effect did."""
        view = self._view
        if isinstance(event, events.Sounded):
            view.sound(event.sound, event.semitones)
        elif event.at is None:
            if isinstance(event, events.Said):
                view.app.notices.tell(translated(event.text))
        elif self._decorations < _MOST_DECORATIONS:
            self._decorations += 1
            self._decorate(event, view.on_stage(event.at))

    def _decorate(self, event: events.RuleEvent, at: Point) -> None:
        particles = self._view.particles
        size = self._view.piece_size
        match event:
            case events.Said(text=words):
                particles.say(translated(words), at, colour=TEXT, size=_WORDS_SIZE)
            case events.Scored(points=points):
                words = number_text(points, signed=True)
                particles.say(words, at, colour=ACCENT if points > 0 else DANGER, size=_WORDS_SIZE)
            case events.Sparked(tint=tint, size=widths):
                particles.ring(at, rgb(tint), size=2 * size * widths)
                particles.burst(at, rgb(tint), count=_SPARKS, speed=_SPARK_SPEED * size * widths)
            case events.Signalled():
                particles.ring(at, TEXT, size=size * 1.4)
            case events.Counted():
                self._decorate_count(event, at)

    def _decorate_count(self, event: events.Counted, at: Point) -> None:
        counter = self._view.level.get(Counter, event.counter)
        particles = self._view.particles
        if event.own and counter.shown != "hidden":
            particles.ring(at, rgb(counter.tint), size=self._view.piece_size * 1.2)
        elif not (event.own or counter.quiet) and (counter.title or counter.art):
            words = f"{number_text(event.by, signed=True)} {translated(counter.title)}"
            particles.say(words.strip(), at, colour=rgb(counter.tint), size=_WORDS_SIZE)

    def _world(self) -> World:
        return self._game.world(self._view.session.state)

    def _in_sight(self) -> Iterator[Introduction]:
        level = self._view.level
        for (_, ref), mechanic in level.uses.items():
            if isinstance(mechanic, BaseMechanic):
                yield Introduction(f"{level.game} mechanic {ref}", mechanic.title, mechanic.about, mechanic.art)
        if not self._introduces:
            return
        world = self._world()
        for (layer, ref), kind in self._game.book.kinds.items():
            thing_id = f"{level.game} {layer} {ref}"
            is_to_be_explained = getattr(kind, "about", "") and self.introductions.is_new(thing_id)
            if is_to_be_explained and world.count(layer=layer, kind=ref):
                looks = [getattr(kind, key, "") or "" for key in ("title", "about", "art", "tint")]
                yield Introduction(thing_id, *looks)


def draw_marks(painter: Painter, marks: Marks, at: Point, *, size: float, alpha: float = 1.0) -> None:
    """Draws a piece's own counters as badges, from its lower right corner leftwards."""
    badge = max(_SMALLEST_BADGE, round(size * _BADGE_SHARE))
    x, y = (middle + size * _BADGE_OFFSET for middle in at)
    for value, tint in marks.numbers:
        painter.put(painter.sprite("@dot", badge + 4), x, y, alpha=alpha, colour=rgb(tint))
        painter.put(painter.sprite("@dot", badge), x, y, alpha=alpha, colour=INK)
        digits = str(value)
        share = _LARGE_DIGITS_SHARE if len(digits) <= _MOST_LARGE_DIGITS else _SMALL_DIGITS_SHARE
        figures(painter, digits, x, y - 1, size=round(badge * share), alpha=alpha)
        x -= badge
