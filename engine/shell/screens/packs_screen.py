"""The Packs screen: what is installed, on or off, and what is broken and why."""

from functools import partial

from engine.art.palette import ACCENT, DANGER, GOOD, INK, MUTED, RAISED, TEXT
from engine.core.errors import UserError
from engine.packs.diagnostics import Diagnostic
from engine.packs.installing import switch
from engine.packs.library import player_folder
from engine.packs.pack import Pack
from engine.packs.patch_damage import harm_done
from engine.shell.app import App
from engine.shell.render.layout import WIDTH, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded, slab, text
from engine.shell.screens.paged_screen import Page, in_pages
from engine.shell.widgets.menu import Button
from engine.shell.widgets.notices import draw_fault
from schemas.faults import counted

_ROWS = 6


class PacksScreen(Page[Pack]):
    """Choosing a pack switches it off, or on."""

    def __init__(self, app: App) -> None:
        super().__init__(app, "Packs")
        self.content_changed()

    def content_changed(self) -> None:
        library = self.app.library
        packs = sorted(library.installed, key=lambda pack: (pack.builtin, pack.id))
        self._faults = {
            pack.root: [*harm_done(library.catalog, [pack]), *library.catalog.diagnostics([pack])] for pack in packs
        }
        self.lay_out(in_pages(packs, _ROWS))

    def button(self, item: Pack, place: int) -> Button:
        rect = Rect(150, 96 + 72 * place, WIDTH - 300, 62)
        return Button(rect, partial(self._switch, item), face=partial(self._row, item))

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        chosen = self.chosen
        if chosen and (faults := sorted(self._faults[chosen.root], key=lambda fault: fault.severity)):
            draw_fault(painter, Rect(150, 528, WIDTH - 300, 150), faults)
        elif chosen:
            text(painter, chosen.manifest.about, WIDTH / 2, 570, 19, TEXT, width=980)
            text(painter, str(chosen.root), WIDTH / 2, 600, 16, MUTED, width=980)
        text(painter, f"Drop a pack on this window, or put it in {player_folder()}", WIDTH / 2, 699, 16, ACCENT, "bold")

    def _row(self, pack: Pack, painter: Painter, rect: Rect) -> None:
        on, faults = pack.id not in self.app.library.off, self._faults[pack.root]
        slab(painter, rect)
        used = text(painter, pack.title, rect.left + 22, rect.y - 1, 23, TEXT if on else MUTED, "title", "left", 330)
        text(painter, pack.manifest.version, rect.left + 34 + used, rect.y + 1, 15, MUTED, align="left", width=90)
        levels = sum(name.type == "level" for name in pack.tables)
        holds = [counted(levels, "level"), *[counted(len(pack.patches), "patch", "patches")] * bool(pack.patches)]
        text(painter, ", ".join(holds), rect.left + 480, rect.y, 17, MUTED, align="left")
        words, colour = _health(faults)
        text(painter, words if on else "Off", rect.right - 130, rect.y, 17, colour if on else MUTED, "bold", "right")
        if pack.builtin:
            text(painter, "Built in", rect.right - 24, rect.y, 16, MUTED, align="right")
        else:
            rounded(painter, Rect(rect.right - 92, rect.y - 17, 66, 32), GOOD if on else RAISED, 16)
            painter.put(
                painter.sprite("@dot", 28), rect.right - (43 if on else 75), rect.y - 1, colour=INK if on else MUTED
            )

    def _switch(self, pack: Pack) -> None:
        try:
            if pack.builtin:
                raise UserError("The built-in packs are always on")
            switch(pack.id)
        except UserError as error:
            self.app.notices.tell(str(error), DANGER)
        else:
            self.app.reload(())


def _health(faults: list[Diagnostic]) -> tuple[str, tuple[float, float, float]]:
    if errors := sum(fault.severity == "error" for fault in faults):
        return f"Broken: {counted(errors, 'error')}", DANGER
    return (counted(len(faults), "warning"), ACCENT) if faults else ("Works", GOOD)
