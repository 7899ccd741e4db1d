"""The Packs screen: what is installed, on or off, and what is broken and why."""

from functools import partial

from engine.art.palette import ACCENT, DANGER, GOOD, INK, MUTED, RAISED, TEXT, Colour
from engine.core.errors import UserError
from engine.core.jobs import Job, Work
from engine.packs.diagnostics import Diagnostic
from engine.packs.installing import switch
from engine.packs.library import player_folder
from engine.packs.media_warnings import warnings_by_table
from engine.packs.pack import Pack
from engine.packs.patch_damage import harm_done
from engine.shell.app import App
from engine.shell.render.layout import WIDTH, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded, slab, text
from engine.shell.screens.paged_screen import PagedScreen, in_pages
from engine.shell.widgets.fault_panel import draw_faults
from engine.shell.widgets.menu import Button
from schemas.faults import counted

_ROWS = 6
_FIRST_ROW = Rect(left=150, top=96, width=WIDTH - 300, height=62)
_ROW_PITCH = 72
_TITLE_LEFT = _FIRST_ROW.left + 22
_TITLE_WIDTH = 330
_VERSION_GAP = 12
_CONTENTS_LEFT = _FIRST_ROW.left + 480
_HEALTH_RIGHT = _FIRST_ROW.right - 130
_BUILT_IN_RIGHT = _FIRST_ROW.right - 24
_SWITCH_X = _FIRST_ROW.right - 59
_SWITCH_SIZE = (66, 32)
_KNOB_TRAVEL = 16

_FAULT_TOP = 528
_ABOUT_Y = 570
_PATH_Y = 600
_ADVICE_Y = 699


class PacksScreen(PagedScreen[Pack]):
    """Choosing a pack switches it off, or on."""

    def __init__(self, app: App) -> None:
        super().__init__(app, "Packs")
        self.content_changed()

    def content_changed(self) -> None:
        catalog = self.app.catalog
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
        return Button(str(item.root), rect, partial(self._switch, item), face=partial(self._draw_row, item))

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        if self.chosen:
            self._draw_details(painter, self.chosen)
        advice = f"Drop a pack on this window, or put it in {player_folder()}"
        text(painter, advice, WIDTH / 2, _ADVICE_Y, size=16, colour=ACCENT, face="bold")

    def _draw_details(self, painter: Painter, pack: Pack) -> None:
        if faults := self.faults_of(pack):
            draw_faults(painter, faults, top=_FAULT_TOP)
        else:
            text(painter, pack.manifest.about, WIDTH / 2, _ABOUT_Y, size=19, width=_FIRST_ROW.width)
            text(painter, str(pack.root), WIDTH / 2, _PATH_Y, size=16, colour=MUTED, width=_FIRST_ROW.width)

    def _draw_row(self, pack: Pack, painter: Painter, rect: Rect) -> None:
        on = pack.id not in self.app.library.off
        y = rect.y
        slab(painter, rect)
        title_width = text(
            painter,
            pack.title,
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
        text(painter, _contents(pack), _CONTENTS_LEFT, y, size=17, colour=MUTED, align="left")
        health, colour = _health(self._faults[pack.root]) if on else ("Off", MUTED)
        text(painter, health, _HEALTH_RIGHT, y, size=17, colour=colour, face="bold", align="right")
        if pack.builtin:
            text(painter, "Built in", _BUILT_IN_RIGHT, y, size=16, colour=MUTED, align="right")
        else:
            _draw_switch(painter, y=y - 1, on=on)

    def _switch(self, pack: Pack) -> None:
        if pack.builtin:
            self.app.notices.tell("The built-in packs are always on", DANGER)
            return
        try:
            switch(pack.id)
        except UserError as error:
            self.app.notices.tell(str(error), DANGER)
        else:
            self.app.reload(())


def _draw_switch(painter: Painter, *, y: float, on: bool) -> None:
    rounded(painter, Rect.around(_SWITCH_X, y, *_SWITCH_SIZE), GOOD if on else RAISED, radius=16)
    knob_x = _SWITCH_X + _KNOB_TRAVEL if on else _SWITCH_X - _KNOB_TRAVEL
    painter.put(painter.sprite("@dot", 28), knob_x, y, colour=INK if on else MUTED)


def _contents(pack: Pack) -> str:
    levels = counted(sum(name.type == "level" for name in pack.tables), "level")
    return f"{levels}, {counted(len(pack.patches), 'patch', 'patches')}" if pack.patches else levels


def _health(faults: list[Diagnostic]) -> tuple[str, Colour]:
    if errors := sum(fault.severity == "error" for fault in faults):
        return f"Broken: {counted(errors, 'error')}", DANGER
    if faults:
        return counted(len(faults), "warning"), ACCENT
    return "Works", GOOD
