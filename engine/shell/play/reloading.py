"""What becomes of a run when content changes."""

from enum import Enum, auto

from engine.art.palette import ACCENT, GOOD
from engine.core.errors import UserError
from engine.core.words import tr, translated
from engine.packs.diagnostics import ContentError, in_order
from engine.shell.app import App
from engine.shell.play.run import Run


class Change(Enum):
    """What was different about the level."""

    NOTHING = auto()
    LOOKS = auto()
    RULES = auto()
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
    if level == run.level:
        return Change.NOTHING
    if level.plays_like(run.level):
        run.redress(level)
        notices.tell(tr("Reloaded"), GOOD)
        return Change.LOOKS
    resumed = run.reload(level)
    if resumed.dropped:
        words = tr(
            "Reloaded, and went back {count} moves: {reason}",
            one="Reloaded, and went back {count} move: {reason}",
            count=resumed.dropped,
            reason=translated(resumed.reason),
        )
        notices.tell(words, ACCENT)
    else:
        notices.tell(tr("Reloaded"), GOOD)
    return Change.RULES
