"""The end of a campaign: its last words, the player's stars, and the credits."""

from functools import partial

from engine.art.palette import ACCENT, MUTED
from engine.core.words import tr, translated
from engine.packs.campaigns import Campaign
from engine.shell.app import App
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.particles import Particles
from engine.shell.render.shapes import caption, text
from engine.shell.render.wallpaper import wallpaper
from engine.shell.widgets.cards import Card, Option, centred
from engine.shell.widgets.score_text import tally_text

_CARD = centred(width=860, height=640)
_TROPHY_Y = _CARD.top + 136
_ENDING = Rect(left=_CARD.left + 50, top=_CARD.top + 186, width=_CARD.width - 100, height=130)
_STARS_Y = _ENDING.bottom + 30
_CREDITS = Rect(left=_ENDING.left, top=_STARS_Y + 36, width=_ENDING.width, height=150)
_CREDIT_PITCH = 30
_ROLL_SPEED = 22
"""In units a second."""


class EndingScreen(Card):
    """Credits that do not fit roll round and round."""

    log_name = "Ending"
    dimming = 0.25
    wary = True

    def __init__(self, app: App, campaign: Campaign) -> None:
        to_map = partial(app.go.to_campaign, campaign.id, current=campaign.levels[-1])
        super().__init__(app.audio, translated(campaign.title), _CARD, dismiss=to_map)
        self.title_colour = ACCENT
        self._campaign = campaign
        self._progress = app.progress_in(campaign)
        self._credits = _credits_of(app, campaign)
        self._confetti = Particles(app.settings.reduced_motion)
        self._confetti.confetti()
        to_launcher = partial(app.go.to_launcher, focus=campaign.id)
        self.add_row([Option("games", tr("Games"), "@menu", to_launcher), Option("map", tr("Map"), "@back", to_map)])
        app.audio.play("won")

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._confetti.now = self.age

    def draw(self, painter: Painter) -> None:
        last = self._campaign.chapters[-1]
        painter.scene(last.scene or wallpaper(last.tint))
        super().draw(painter)
        self._confetti.draw(painter)

    def draw_body(self, painter: Painter) -> None:
        progress = self._progress
        painter.glow(_CARD.x, _TROPHY_Y, size=220, colour=ACCENT, strength=0.35)
        painter.put(painter.sprite("@trophy", 92), _CARD.x, _TROPHY_Y, colour=ACCENT)
        ending = translated(self._campaign.ending) or tr("You have won every level. Thank you for playing.")
        caption(painter, ending, _ENDING, size=23)
        tally = tally_text(progress.stars, progress.most_stars)
        width = text(painter, tally, _CARD.x + 20, _STARS_Y, size=26, face="title")
        painter.put(painter.sprite("@star", 34), _CARD.x - width / 2 - 4, _STARS_Y - 2)
        self._draw_credits(painter)

    def _draw_credits(self, painter: Painter) -> None:
        height = _CREDIT_PITCH * len(self._credits)
        top = _CREDITS.y - height / 2
        if height > _CREDITS.height:
            top = _CREDITS.bottom - (_CREDITS.height + _ROLL_SPEED * self.age) % (height + _CREDITS.height)
        with painter.clipped(_CREDITS):
            for number, line in enumerate(self._credits):
                y = top + _CREDIT_PITCH * (number + 0.5)
                text(painter, line, _CREDITS.x, y, size=18, colour=MUTED, face="bold", width=_CREDITS.width)


def _credits_of(app: App, campaign: Campaign) -> list[str]:
    manifest = app.catalog.packs[campaign.pack].manifest
    author = [tr("By {author}", author=campaign.author)] if campaign.author else []
    small_print = [manifest.terms, manifest.homepage]
    return [*author, *map(translated, campaign.credits), *filter(None, small_print)]
