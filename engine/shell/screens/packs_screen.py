"""The Packs screen: what is installed, on or off, and what is broken and why."""

from functools import partial

from engine.art.palette import ACCENT, DANGER, GOOD, MUTED, TEXT, Colour
from engine.core.jobs import Job, Work
from engine.core.words import phrase, tr, translated
from engine.packs.diagnostics import Diagnostic
from engine.packs.library import player_folder
from engine.packs.media_warnings import warnings_by_table
from engine.packs.pack import Pack
from engine.packs.patch_damage import harm_done
from engine.shell.app import App
from engine.shell.render.layout import WIDTH, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import slab, text
from engine.shell.screens.pack_page import PackPage, contents_text
from engine.shell.screens.paged_screen import PagedScreen, in_pages
from engine.shell.widgets.fault_panel import draw_faults
from engine.shell.widgets.menu import Button

_ROWS = 6
_FIRST_ROW = Rect(left=150, top=96, width=WIDTH - 300, height=62)
_ROW_PITCH = 72
_TITLE_LEFT = _FIRST_ROW.left + 22
_TITLE_WIDTH = 330
_VERSION_GAP = 12
_CONTENTS_LEFT = _FIRST_ROW.left + 480
_HEALTH_RIGHT = _FIRST_ROW.right - 130
_BUILT_IN_RIGHT = _FIRST_ROW.right - 24

_FAULT_TOP = 528
_ABOUT_Y = 570
_PATH_Y = 600
_ADVICE_Y = 699


class PacksScreen(PagedScreen[Pack]):
    """Choosing a pack opens its page."""

    def __init__(self, app: App) -> None:
        super().__init__(app, phrase("Packs"))
        self.content_changed()

    def content_changed(self) -> None:
        catalog = self.app.catalog
        self._catalog = catalog
        packs = sorted(self.app.library.installed, key=lambda pack: (pack.builtin, pack.id))
        self._faults = {pack.root: [*harm_done(catalog, [pack]), *catalog.diagnostics([pack])] for pack in packs}
        self._media_check = Job(self._check_media())
        self.lay_out(in_pages(packs, _ROWS))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._media_check.run_for()

    def _check_media(self) -> Work[None, None]:
        """It decodes pictures and sounds, so it is done between frames, once the screen is showing."""
        catalog = self.app.catalog
        for pack in catalog.packs.values():
            for warnings in warnings_by_table(catalog, pack):
                self._faults[pack.root] += warnings
                yield

    def faults_of(self, pack: Pack) -> list[Diagnostic]:
        """Those that have been found so far, with the errors first."""
        return sorted(self._faults[pack.root], key=lambda fault: fault.severity != "error")

    def button(self, item: Pack, place: int) -> Button:
        rect = _FIRST_ROW.moved(across=0, down=_ROW_PITCH * place)
        return Button(str(item.root), rect, partial(self._open, item), face=partial(self._draw_row, item))

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        if self.chosen:
            self._draw_details(painter, self.chosen)
        advice = tr("Drop a pack on this window, or put it in {folder}", folder=str(player_folder()))
        text(painter, advice, WIDTH / 2, _ADVICE_Y, size=16, colour=ACCENT, face="bold")

    def _draw_details(self, painter: Painter, pack: Pack) -> None:
        if faults := self.faults_of(pack):
            draw_faults(painter, faults, top=_FAULT_TOP)
        else:
            text(painter, translated(pack.manifest.about), WIDTH / 2, _ABOUT_Y, size=19, width=_FIRST_ROW.width)
            text(painter, str(pack.root), WIDTH / 2, _PATH_Y, size=16, colour=MUTED, width=_FIRST_ROW.width)

    def _draw_row(self, pack: Pack, painter: Painter, rect: Rect) -> None:
        on = pack.id not in self.app.library.off
        y = rect.y
        slab(painter, rect)
        title_width = text(
            painter,
            translated(pack.title),
            _TITLE_LEFT,
            y - 1,
            size=23,
            colour=TEXT if on else MUTED,
            face="title",
            align="left",
            width=_TITLE_WIDTH,
        )
        version_left = _TITLE_LEFT + title_width + _VERSION_GAP
        text(painter, pack.manifest.version, version_left, y + 1, size=15, colour=MUTED, align="left", width=90)
        text(painter, contents_text(pack), _CONTENTS_LEFT, y, size=17, colour=MUTED, align="left", width=180)
        health, colour = _health(self._faults[pack.root]) if on else (tr("Off"), MUTED)
        text(painter, health, _HEALTH_RIGHT, y, size=17, colour=colour, face="bold", align="right", width=180)
        if pack.builtin:
            text(painter, tr("Built in"), _BUILT_IN_RIGHT, y, size=16, colour=MUTED, align="right", width=96)
        else:
            painter.put(painter.sprite("@next", 22), _BUILT_IN_RIGHT - 11, y - 1, colour=MUTED)

    def _open(self, pack: Pack) -> None:
        def come_back() -> None:
            self.content_changed()
            self.app.show(self)

        self.app.show(PackPage(self.app, pack, faults_of=self._faults_now, back=come_back))

    def _faults_now(self, pack: Pack) -> list[Diagnostic]:
        if self._catalog is not self.app.catalog:
            self.content_changed()
        return self.faults_of(pack)


def _health(faults: list[Diagnostic]) -> tuple[str, Colour]:
    if errors := sum(fault.severity == "error" for fault in faults):
        return tr("Broken: {count} errors", one="Broken: {count} error", count=errors), DANGER
    if faults:
        return tr("{count} warnings", one="{count} warning", count=len(faults)), ACCENT
    return tr("Works"), GOOD
