"""One pack's page: who made it, what it holds and needs, what is wrong with it, and its switch."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.art.palette import DANGER, INK, MUTED, TEXT
from engine.core.errors import UserError
from engine.core.words import tr, translated
from engine.packs.campaigns import Campaign, campaigns_in
from engine.packs.diagnostics import Diagnostic
from engine.packs.installing import switch
from engine.packs.pack import Pack
from engine.packs.pack_checks import cover_of
from engine.shell.app import App
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import paragraph, rounded, slab, text
from engine.shell.screens.paged_screen import PagedScreen, in_pages
from engine.shell.widgets.fault_panel import draw_faults
from engine.shell.widgets.menu import Button

_PANEL = Rect(left=150, top=92, width=980, height=384)
_COVER = Rect(left=_PANEL.left + 20, top=_PANEL.top + 20, width=352, height=198)
_ABOUT = Rect(left=_COVER.left, top=_COVER.bottom + 14, width=_COVER.width, height=136)
_LABEL_LEFT = _COVER.right + 28
_LABEL_WIDTH = 150
_VALUE_LEFT = _LABEL_LEFT + _LABEL_WIDTH + 12
_VALUE_WIDTH = _PANEL.right - 20 - _VALUE_LEFT
_FIRST_LINE_Y = _PANEL.top + 36
_LINE_PITCH = 38
_SWITCH = Rect(left=_PANEL.right - 280, top=_PANEL.bottom - 72, width=260, height=52)
_FIRST_CAMPAIGN = Rect(left=_PANEL.left, top=_PANEL.bottom + 16, width=316, height=52)
_CAMPAIGN_PITCH = 332
_CAMPAIGNS_TO_A_PAGE = 3
_FAULT_TOP = 558


def contents_text(pack: Pack) -> str:
    """How many levels and patches it has."""
    levels = tr("{count} levels", one="{count} level", count=sum(name.type == "level" for name in pack.tables))
    patches = tr("{count} patches", one="{count} patch", count=len(pack.patches))
    return f"{levels}, {patches}" if pack.patches else levels


class PackPage(PagedScreen[Campaign]):
    """Its campaigns can be played from here. Progress in a pack is kept while it is off, or gone."""

    def __init__(
        self, app: App, pack: Pack, *, faults_of: Callable[[Pack], Sequence[Diagnostic]], back: Callable[[], object]
    ) -> None:
        super().__init__(app, pack.title, back=back)
        self._pack = pack
        self._faults_of = faults_of
        self._lay_out()

    def content_changed(self) -> None:
        if same := [pack for pack in self.app.library.installed if pack.root == self._pack.root]:
            self._pack = same[0]
            self._lay_out()
        else:
            self.back()

    def open_page(self, page: int, focus: int) -> None:
        super().open_page(page, focus)
        if not self._pack.builtin:
            label, icon = (tr("Switch off"), "@close") if self._is_on else (tr("Switch on"), "@check")
            self.buttons.append(Button("switch", _SWITCH, self._switch, label=label, icon=icon))

    def button(self, item: Campaign, place: int) -> Button:
        rect = _FIRST_CAMPAIGN.moved(across=_CAMPAIGN_PITCH * place, down=0)
        choose = partial(self.app.go.to_campaign, item.id)
        return Button(item.id, rect, choose, label=translated(item.title), icon="@play", primary=True)

    def draw_ground(self, painter: Painter) -> None:
        super().draw_ground(painter)
        slab(painter, _PANEL)
        rounded(painter, _COVER, INK, radius=12)
        if self._cover:
            painter.put(painter.sprite(self._cover, _COVER.width, _COVER.height), _COVER.x, _COVER.y)
        else:
            painter.put(painter.sprite("@logo", 110), _COVER.x, _COVER.y, alpha=0.3)
        paragraph(painter, translated(self._pack.manifest.about), _ABOUT, size=17, align="left")
        for number, (label, value) in enumerate(self._details()):
            y = _FIRST_LINE_Y + _LINE_PITCH * number
            text(painter, label, _LABEL_LEFT, y, size=17, colour=MUTED, face="bold", align="left", width=_LABEL_WIDTH)
            text(painter, value, _VALUE_LEFT, y, size=17, colour=TEXT, align="left", width=_VALUE_WIDTH)
        if self._faults:
            draw_faults(painter, self._faults, top=_FAULT_TOP)

    @property
    def _is_on(self) -> bool:
        return self._pack.id not in self.app.library.off

    def _lay_out(self) -> None:
        catalog = self.app.catalog
        pack = self._pack
        focus = self.focused.id if self.focused else ""
        is_in_use = catalog.packs.get(pack.id) is pack
        own = [campaign for campaign in campaigns_in(catalog).values() if is_in_use and campaign.pack == pack.id]
        self._cover = cover_of(catalog.names, pack) if is_in_use else ""
        self._faults = self._faults_of(pack)
        self.lay_out(in_pages(own, _CAMPAIGNS_TO_A_PAGE))
        self.focus_on(focus)

    def _details(self) -> list[tuple[str, str]]:
        manifest = self._pack.manifest
        details = [
            (tr("Author"), manifest.author),
            (tr("Version"), manifest.version),
            (tr("Licence"), manifest.terms),
            (tr("Homepage"), manifest.homepage),
            (tr("Holds"), contents_text(self._pack)),
            (tr("Needs"), ", ".join(manifest.requires)),
            (tr("Place"), tr("Built in") if self._pack.builtin else str(self._pack.root)),
        ]
        return [(label, value) for label, value in details if value]

    def _switch(self) -> None:
        try:
            switch(self._pack.id)
        except UserError as error:
            self.app.notices.tell(str(error), DANGER)
        else:
            self.app.reload(())
