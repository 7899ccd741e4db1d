"""What every way of choosing a level shares: a campaign, a chapter at a time, and what the player has opened."""

from functools import partial
from typing import NamedTuple

from engine.art.palette import ACCENT, DANGER, INK, MUTED, TEXT, rgb
from engine.core.game import GameEntry
from engine.core.words import number_text, phrase, tr, translated
from engine.packs.campaigns import Campaign, Chapter, campaign_with, campaigns_in, main_campaign
from engine.packs.catalog import Listing
from engine.shell.app import App
from engine.shell.play.game_parts import parts_of
from engine.shell.render.layout import WIDTH, Point, Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import rounded, slab, text
from engine.shell.render.wallpaper import wallpaper
from engine.shell.screens.paged_screen import PagedScreen, in_pages
from engine.shell.widgets.fault_panel import PANEL_HEIGHT, draw_faults
from engine.shell.widgets.level_panel import PANEL, LevelPanel
from engine.shell.widgets.menu import Button
from engine.shell.widgets.score_text import tally_text

_TALLY = Rect(left=172, top=24, width=140, height=48)
_TALLY_STAR_X = _TALLY.left + 26
_TALLY_LEFT = _TALLY.left + 48
_PLATE = Rect.around(WIDTH / 2, y=122, width=760, height=68)
_PLATE_MARGIN = 20
_PLATE_TITLE_Y = _PLATE.top + 22
_PLATE_NOTE_Y = _PLATE.top + 50
_GATE_SIZE = 72
_GATE_LABEL_DROP = 54


class _Stretch(NamedTuple):
    """What one page shows."""

    chapter: Chapter
    first_number: int


class LevelMenu(PagedScreen[Listing]):
    """Shows the campaign that the player last opened, at the level last played or else at the next to play."""

    per_page = 18
    back_label = phrase("Games")

    def __init__(self, app: App, game: GameEntry, current: str = "") -> None:
        self.game = game
        campaign = _campaign_for(app, game, current)
        assert campaign is not None, "the navigator opens no menu for a game without levels"
        super().__init__(app, campaign.title, back=partial(app.go.to_launcher, focus=campaign.id))
        self._open(campaign, current)

    @property
    def chapter(self) -> Chapter:
        """That of the present page."""
        return self._stretches[self.page].chapter

    @property
    def scene(self) -> str:
        """The picture behind the present page."""
        return self.chapter.scene or wallpaper(self.chapter.tint)

    def gate_at(self) -> Point | None:
        """Where the way on to the next page stands, if it has one besides the arrows."""
        return None

    def content_changed(self) -> None:
        current = self.chosen.id if self.chosen else self.items[0].id
        if campaign := _campaign_for(self.app, self.game, current):
            self._open(campaign, current)
        else:
            self.app.go.to_launcher()

    def open_page(self, page: int, focus: int) -> None:
        super().open_page(page, focus)
        is_last = page == len(self.pages) - 1
        if at := self.gate_at():
            rect = Rect.around(*at, _GATE_SIZE, _GATE_SIZE)
            choose = self._to_ending if is_last else partial(self.turn, 1)
            self.buttons.append(Button("gate", rect, choose, face=self._draw_finish if is_last else self._draw_gate))

    def start(self, listing: Listing) -> None:
        """Plays a level, unless it is shut or broken."""
        if not self.progress.is_open(listing.id):
            self.app.audio.play("refuse")
            self.app.notices.tell(self._why_shut(), DANGER)
            self.app.log(f"shut {listing.id}")
        elif self.app.catalog.problem(listing.id):
            self.app.audio.play("refuse")
        else:
            self.app.go.to_level(self.app.catalog.level(listing.id))

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        self._draw_tally(painter)
        self._draw_plate(painter)
        if not self.chosen:
            return
        if problem := self.app.catalog.problem(self.chosen.id):
            draw_faults(painter, [problem], top=PANEL.bottom - PANEL_HEIGHT)
        else:
            self.draw_caption(painter, self.chosen)

    def draw_ground(self, painter: Painter) -> None:
        painter.scene(self.scene)

    def draw_caption(self, painter: Painter, listing: Listing) -> None:
        """Tells of the level that has the focus."""
        if listing.id not in self._panels:
            entry = self.app.library.games[listing.game]
            self._panels[listing.id] = LevelPanel(
                self.app.catalog.level(listing.id),
                entry,
                sketch=parts_of(entry).view().sketch,
                number=self.number_of(listing),
                record=self.progress.record(listing.id),
            )
        self._panels[listing.id].draw(painter)

    def draw_bookmark(self, painter: Painter, listing: Listing, x: float, y: float) -> None:
        """Marks a level that has a run to continue."""
        if listing.id in self.progress.under_way:
            painter.put(painter.sprite("@dot", 30), x, y, colour=INK)
            painter.put(painter.sprite("@dot", 26), x, y, colour=ACCENT)
            painter.put(painter.sprite("@play", 14), x + 1, y, colour=INK)

    def number_of(self, listing: Listing) -> int:
        """The place in its campaign of a level of the present page, from 1."""
        return self._stretches[self.page].first_number + self.items.index(listing)

    def _open(self, campaign: Campaign, current: str) -> None:
        catalog = self.app.catalog
        self.campaign = campaign
        self.title = campaign.title
        self.progress = self.app.progress_in(campaign)
        self._panels: dict[str, LevelPanel] = {}
        owners = dict.fromkeys(ref.rpartition(":")[0] for ref in campaign.levels)
        listings = {row.id: row for owner in owners for row in catalog.listings_in(catalog.packs[owner])}
        self.pages = []
        self._stretches: list[_Stretch] = []
        number = 1
        for chapter in campaign.chapters:
            for page in in_pages([listings[ref] for ref in chapter.levels], self.per_page):
                self.pages.append(page)
                self._stretches.append(_Stretch(chapter, first_number=number))
                number += len(page)
        wanted = listings[current if current in campaign.game_of else self.progress.next_level]
        page_number = next(number for number, page in enumerate(self.pages) if wanted in page)
        self.open_page(page_number, focus=self.pages[page_number].index(wanted))

    def _why_shut(self) -> str:
        short = self.progress.stars_short_of(self.chapter)
        return tr("{count} more stars will open this chapter", one="One more star will open this chapter", count=short)

    def _to_ending(self) -> None:
        if self.progress.has_ended:
            self.app.go.to_ending(self.campaign.id)
        elif self.campaign.is_made:
            self.app.notices.tell(tr("Win every level to see the ending"))
        else:
            self.app.notices.tell(tr("Win the last level to see the ending"))

    def _draw_tally(self, painter: Painter) -> None:
        tally = tally_text(self.progress.stars, self.progress.most_stars)
        room = _TALLY.right - _TALLY_LEFT - 10
        slab(painter, _TALLY)
        painter.put(painter.sprite("@star", 30), _TALLY_STAR_X, _TALLY.y - 2)
        text(painter, tally, _TALLY_LEFT, _TALLY.y - 1, size=19, face="title", align="left", width=room)

    def _draw_plate(self, painter: Painter) -> None:
        chapter = self.chapter
        is_shut = self.progress.stars_short_of(chapter) > 0
        note = self._why_shut() if is_shut else translated(chapter.about or self.campaign.about)
        title_y = _PLATE_TITLE_Y if note else _PLATE.y
        room = _PLATE.width - 2 * _PLATE_MARGIN
        rounded(painter, _PLATE, INK, radius=20, alpha=0.82)
        title = translated(chapter.title)
        text(painter, title, _PLATE.x, title_y, size=25, colour=rgb(chapter.tint), face="title", width=room)
        text(painter, note, _PLATE.x, _PLATE_NOTE_Y, size=16, colour=ACCENT if is_shut else TEXT, width=room)

    def _draw_gate(self, painter: Painter, rect: Rect) -> None:
        """It says what opens next."""
        following = self._stretches[self.page + 1].chapter
        is_shut = self.progress.stars_short_of(following) > 0
        slab(painter, rect, radius=20)
        if is_shut:
            painter.put(painter.sprite("@lock", 28), rect.x, rect.y - 14, colour=MUTED)
            painter.put(painter.sprite("@star", 20), rect.x - 16, rect.y + 15)
            text(painter, number_text(following.stars), rect.x + 11, rect.y + 16, size=18, face="title", width=36)
        else:
            painter.put(painter.sprite("@next", 36), rect.x, rect.y - 1, colour=rgb(following.tint))
        _draw_sign(painter, translated(following.title), under=rect)

    def _draw_finish(self, painter: Painter, rect: Rect) -> None:
        slab(painter, rect, radius=20)
        colour = ACCENT if self.progress.has_ended else MUTED
        painter.put(painter.sprite("@trophy", 44), rect.x, rect.y - 1, colour=colour)
        _draw_sign(painter, tr("The end"), under=rect)


def _campaign_for(app: App, game: GameEntry, level_id: str) -> Campaign | None:
    """While the one that was opened is broken or gone, another stands in for it."""
    opened = campaigns_in(app.catalog).get(app.campaign_id)
    return opened or campaign_with(app.catalog, level_id) or main_campaign(app.catalog, game.name)


def _draw_sign(painter: Painter, words: str, *, under: Rect) -> None:
    text(painter, words, under.x, under.y + _GATE_LABEL_DROP, size=16, face="title", width=150, outline=3)
