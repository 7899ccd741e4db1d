"""Free play: a choice of difficulty, and a look into the pantry."""

from functools import partial

from engine.art.palette import ACCENT, INK, MUTED
from engine.core.words import number_text, tr, translated
from engine.shell.app import App
from engine.shell.platform.controls import Action
from engine.shell.play_options import PlayOptions
from engine.shell.render.layout import Rect, spread
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import figures, rounded, text
from engine.shell.render.wallpaper import wallpaper
from engine.shell.screens.paged_screen import in_pages
from engine.shell.widgets.cards import Card, Option, centred
from engine.shell.widgets.menu import Button
from schemas import paddletail

_GAME = "paddletail"
_CARD = centred(width=980, height=520)
_LEVELS_TO_A_PAGE = 4
_PREVIOUS = Rect.around(_CARD.left - 40, _CARD.bottom - 54, width=54, height=54)
_NEXT = _PREVIOUS.moved(across=_CARD.width + 80, down=0)
_PAGE_NUMBER_Y = _CARD.bottom + 26

_CAPTION_Y = _CARD.top + 98
_SHELVES = 2
_JARS_TO_A_SHELF = 6
_FIRST_SHELF_Y = _CARD.top + 186
_SHELF_PITCH = 134
_JAR_PITCH = 150
_JAR_SIZE = (138, 122)
_PICTURE_RISE = 24
_NAME_DROP = 20
_COUNT_DROP = 43
_EMPTY_ALPHA = 0.4


def start(app: App) -> None:
    """Opens the choice."""
    app.show(FreePlay(app))


class FreePlay(Card):
    """Offers each level that sets `free_play`, a page at a time."""

    dimming = 0.0

    def __init__(self, app: App) -> None:
        super().__init__(app.audio, tr("Free play"), _CARD, dismiss=partial(app.go.to_launcher, focus=_GAME))
        self.app = app
        self._page = 0
        self.content_changed()

    def content_changed(self) -> None:
        catalog = self.app.catalog
        options = [
            Option(ref, translated(spec.title), "", partial(self._play, ref))
            for ref, spec in catalog.every(_GAME, paddletail.Level).items()
            if spec.free_play and not catalog.problem(ref)
        ]
        self._pages = in_pages(options, _LEVELS_TO_A_PAGE) or [()]
        self._resources = catalog.every(_GAME, paddletail.Resource)
        self._turn(0)

    def act(self, action: Action) -> None:
        if action in ("turn-left", "turn-right"):
            self._turn(1 if action == "turn-right" else -1)
        else:
            super().act(action)

    def scroll(self, steps: float) -> None:
        self._turn(-1 if steps > 0 else 1)

    def draw(self, painter: Painter) -> None:
        painter.scene(wallpaper(self.app.library.games[_GAME].tint))
        super().draw(painter)

    def draw_body(self, painter: Painter) -> None:
        caption = tr("Your pantry holds all that harvest levels have brought in")
        text(painter, caption, _CARD.x, _CAPTION_Y, size=18, colour=MUTED, width=_CARD.width - 60)
        pantry = self.app.profile.progress.stores
        fullest_first = sorted(self._resources, key=lambda ref: -pantry.get(ref, 0))
        columns = spread(_JARS_TO_A_SHELF, middle=_CARD.x, pitch=_JAR_PITCH)
        for place, ref in enumerate(fullest_first[: _SHELVES * _JARS_TO_A_SHELF]):
            shelf, column = divmod(place, _JARS_TO_A_SHELF)
            jar = Rect.around(columns[column], _FIRST_SHELF_Y + _SHELF_PITCH * shelf, *_JAR_SIZE)
            _draw_jar(painter, jar, resource=self._resources[ref], count=pantry.get(ref, 0))
        if len(self._pages) > 1:
            page = f"{self._page + 1}/{len(self._pages)}"
            text(painter, page, _CARD.x, _PAGE_NUMBER_Y, size=18, face="title", outline=3)

    def _turn(self, by: int) -> None:
        """The pages go round, and the focus stays on an arrow that was used."""
        focus = self.focused.id if self.focused else ""
        self._page = (self._page + by) % len(self._pages)
        self.buttons = []
        self.add_row([*self._pages[self._page], Option("back", tr("Back"), "@back", self.dismiss)])
        if len(self._pages) > 1:
            self.buttons.append(Button("previous-page", _PREVIOUS, partial(self._turn, -1), icon="@back"))
            self.buttons.append(Button("next-page", _NEXT, partial(self._turn, 1), icon="@next"))
        self.focus_on(focus)

    def _play(self, ref: str) -> None:
        self.app.go.to_level(self.app.catalog.level(ref), PlayOptions(sequel=partial(self._play, ref)))


def _draw_jar(painter: Painter, jar: Rect, *, resource: paddletail.Resource, count: int) -> None:
    rounded(painter, jar, INK, radius=14)
    picture = painter.sprite(resource.art, 60, tint=resource.tint)
    painter.put(picture, jar.x, jar.y - _PICTURE_RISE, alpha=1 if count else _EMPTY_ALPHA)
    text(painter, translated(resource.title), jar.x, jar.y + _NAME_DROP, size=15, colour=MUTED, width=130)
    figures(painter, number_text(count), jar.x, jar.y + _COUNT_DROP, size=20, colour=ACCENT)
