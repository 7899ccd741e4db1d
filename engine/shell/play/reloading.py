"""What becomes of a run when content changes."""

from enum import Enum, auto

from engine.art.palette import ACCENT, GOOD
from engine.core.errors import UserError
from engine.core.words import tr, translated
from engine.packs.diagnostics import ContentError, in_order
from engine.shell.app import App
from engine.shell.play.run import Reload, Run
from engine.shell.render.layout import WIDTH, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import gauge, slab, text

_SECONDS_A_FRAME = 0.02
"""Less than other jobs get, as the frame in which it ends also has to make a new view."""
_LONG_RELOAD = 0.15
"""After this many seconds, the player is shown why the game stands still."""
_SIGN = Rect.around(WIDTH / 2, y=160, width=460, height=84)
_WORDS_Y = _SIGN.top + 28
_GAUGE = Rect.around(_SIGN.x, y=_SIGN.bottom - 24, width=412, height=14)


class Change(Enum):
    """What was different about the level."""

    NOTHING = auto()
    LOOKS = auto()
    RULES = auto()
    """A reload has begun, which `go_on_reloading` carries out."""
    GAME = auto()
    """Its name now belongs to a level of another game, which the run cannot follow."""


def follow_content(app: App, run: Run) -> Change:
    """Brings a run up to date with its level, and tells the player how that went."""
    if not run.options.follows_content:
        return Change.NOTHING
    notices = app.notices
    try:
        level = app.catalog.level(run.level.id)
    except ContentError as error:
        notices.faults = in_order([*notices.faults, *error.diagnostics])
        return Change.NOTHING
    except UserError:
        notices.tell(tr("This level is no longer in its pack. Playing on with the last good one."), ACCENT)
        return Change.NOTHING
    if level.game != run.level.game:
        return Change.GAME
    if level == run.newest_level:
        return Change.NOTHING
    if level.plays_like(run.level):
        run.reload = None
        run.redress(level)
        notices.tell(tr("Reloaded"), GOOD)
        return Change.LOOKS
    if run.reload and level.plays_like(run.reload.level):
        run.reload.level = level
        return Change.NOTHING
    run.begin_reload(level)
    return Change.RULES


def go_on_reloading(app: App, run: Run) -> bool:
    """Does a frame's share of a reload. Says whether it is done, and then tells the player how it went."""
    reload = run.reload
    if reload is None or not reload.job.run_for(_SECONDS_A_FRAME):
        return False
    run.end_reload(reload)
    resumed = reload.job.result
    if resumed.dropped:
        words = tr(
            "Reloaded, and went back {count} moves: {reason}",
            one="Reloaded, and went back {count} move: {reason}",
            count=resumed.dropped,
            reason=translated(resumed.reason),
        )
        app.notices.tell(words, ACCENT)
    else:
        app.notices.tell(tr("Reloaded"), GOOD)
    return True


def draw_progress(painter: Painter, reload: Reload) -> None:
    """Shows how far a reload has come, if it is a long one."""
    if reload.age < _LONG_RELOAD:
        return
    slab(painter, _SIGN)
    words = tr("Playing your moves again by the new rules…")
    text(painter, words, _SIGN.x, _WORDS_Y, size=19, face="bold", width=_GAUGE.width)
    gauge(painter, _GAUGE, share=reload.job.progress or 0.0, colour=ACCENT)
