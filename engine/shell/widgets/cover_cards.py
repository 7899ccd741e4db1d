"""The launcher's cards, of a game and of a campaign. Each has a cover, and shows how far the player has come."""

from engine.art.palette import ACCENT, INK, MUTED, PANEL, TEXT, Colour, mix, rgb
from engine.core.game import GameEntry, Games
from engine.core.words import tr, translated
from engine.packs.campaign_progress import CampaignProgress
from engine.packs.campaigns import Campaign
from engine.shell.render.layout import Rect
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import caption, gauge, paragraph, rounded, slab, text
from engine.shell.widgets.score_text import tally_text

_COVER_MARGIN = 8
_MARGIN = 14
_TITLE_DROP = 24
_TITLE_HEIGHT = 34
_NOTE_DROP = 42
_BLURB_HEIGHT = 56
_AUTHOR_DROP = 48
_FOOT_RISE = 20
_GAUGE_HEIGHT = 10
_TALLY_WIDTH = 96


def cover_of(card: Rect) -> Rect:
    """Where a card has its picture."""
    width = card.width - 2 * _COVER_MARGIN
    return Rect(card.left + _COVER_MARGIN, card.top + _COVER_MARGIN, width, width * 9 // 16)


def draw_game_card(game: GameEntry, progress: CampaignProgress | None, painter: Painter, card: Rect) -> None:
    """Its cover is a picture of real play: `art/cover.png` of its pack."""
    cover = cover_of(card)
    slab(painter, card)
    _draw_cover(painter, f"{game.name}:art/cover.png", cover)
    _draw_title(painter, translated(game.title), card, colour=rgb(game.tint), size=26)
    blurb = Rect(card.left + _MARGIN, cover.bottom + _NOTE_DROP, card.width - 2 * _MARGIN, _BLURB_HEIGHT)
    paragraph(painter, translated(game.blurb), blurb, size=15, colour=MUTED, align="left")
    if progress:
        _draw_progress(painter, progress, card, colour=rgb(game.tint))


def draw_campaign_card(progress: CampaignProgress, painter: Painter, card: Rect, *, games: Games) -> None:
    """With its game, if it has but one, and its author."""
    campaign = progress.campaign
    cover = cover_of(card)
    slab(painter, card)
    _draw_campaign_cover(painter, campaign, cover)
    _draw_title(painter, translated(campaign.title), card, colour=TEXT, size=20)
    game = [translated(games[campaign.games[0]].title)] if len(campaign.games) == 1 else []
    author = [tr("By {author}", author=campaign.author)] if campaign.author else []
    y = cover.bottom + _AUTHOR_DROP
    note = " · ".join([*game, *author])
    text(painter, note, card.left + _MARGIN, y, size=14, colour=MUTED, align="left", width=cover.width - _MARGIN)
    _draw_progress(painter, progress, card, colour=rgb(campaign.chapters[0].tint))
    if progress.has_ended:
        painter.put(painter.sprite("@dot", 44), cover.right - 26, cover.top + 26, colour=INK, alpha=0.85)
        painter.put(painter.sprite("@trophy", 28), cover.right - 26, cover.top + 26, colour=ACCENT)


def _draw_campaign_cover(painter: Painter, campaign: Campaign, cover: Rect) -> None:
    """One with no cover shows its first scene, or else its colour."""
    first = campaign.chapters[0]
    if picture := campaign.cover or first.scene:
        _draw_cover(painter, picture, cover)
    else:
        rounded(painter, cover, mix(INK, rgb(first.tint), 0.35), radius=10)
        painter.put(painter.sprite("@flag", cover.height // 2), cover.x, cover.y, colour=rgb(first.tint))


def _draw_cover(painter: Painter, picture: str, cover: Rect) -> None:
    painter.put(painter.sprite(picture, cover.width, cover.height), cover.x, cover.y)
    rounded(painter, cover.grown(4), PANEL, radius=14, line=5)


def _draw_title(painter: Painter, title: str, card: Rect, *, colour: Colour, size: float) -> None:
    y = cover_of(card).bottom + _TITLE_DROP
    room = card.width - 2 * _MARGIN
    box = Rect.around(card.x, y, room, _TITLE_HEIGHT)
    caption(painter, title, box, size=size, colour=colour, face="title", align="left")


def _draw_progress(painter: Painter, progress: CampaignProgress, card: Rect, *, colour: Colour) -> None:
    """The gauge is of the levels that are done, and the figure of the stars."""
    y = card.bottom - _FOOT_RISE
    right = card.right - _MARGIN
    bar = Rect(card.left + _MARGIN, y - _GAUGE_HEIGHT / 2, card.width - 2 * _MARGIN - _TALLY_WIDTH, _GAUGE_HEIGHT)
    gauge(painter, bar, share=progress.done / len(progress.campaign.levels), colour=colour)
    tally = tally_text(progress.stars, progress.most_stars)
    width = text(painter, tally, right, y, size=14, face="bold", align="right", width=_TALLY_WIDTH - 28)
    painter.put(painter.sprite("@star", 18), right - width - 12, y - 1)
