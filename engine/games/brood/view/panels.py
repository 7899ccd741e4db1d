"""The panels beside Brood's board: the goal, and what each kind does."""

from collections.abc import Sequence

from engine.art.lettering import wrapped
from engine.art.palette import ACCENT, DANGER, GOOD, INK, MUTED, TEXT, rgb
from engine.core.words import phrase, tr, translated
from engine.games.brood.rules.game import Brood
from engine.games.brood.view.explanations import Kind
from engine.shell.render.layout import HEIGHT, TOOL, WIDTH, Rect, margin
from engine.shell.render.painter import Painter
from engine.shell.render.shapes import gauge, paragraph, rounded, slab, stat, text
from schemas import brood

_PANEL_WIDTH = 250
_PANEL_RADIUS = 14
_EDGE = 12
"""Between a panel and the side of the stage."""
_GAUGE = Rect(left=98, top=88, width=76, height=10)

_ABOUT_SIZE = 17
_ABOUT_PITCH = 22
_ABOUT_MOST_LINES = 12
_ABOUT_SIDES = 16
_ABOUT_TOP = 13
_ABOUT_EXTRA_HEIGHT = 28

_FIRST_CARD_TOP = 68.0
_CARD_GAP = 8
_CARD_BARE_HEIGHT = 84
_PORTRAIT = Rect(left=12, top=12, width=56, height=56)
"""This, and the places below, are measured from a card's corner."""
_PORTRAIT_RADIUS = 12
_TURF = rgb("#8fd162")
_SQUARE_PORTRAIT = (54, 54)
_EGG_PORTRAIT = (42, 50)
_SORTS = {
    brood.Bird: phrase("BIRD"),
    brood.Egg: phrase("EGG"),
    brood.Thing: phrase("THING"),
    brood.CellKind: phrase("CELL"),
}
_HEADING_LEFT = 80
_HEADING_WIDTH = 158
_TITLE_Y = 31
_TITLE_SIZE = 21
_LABEL_Y = 54
_LABEL_SIZE = 12
_WORDS_SIZE = 16
_WORDS_PITCH = 21
_WORDS_MOST_LINES = 6
_WORDS = Rect(left=14, top=72, width=222, height=_WORDS_PITCH * _WORDS_MOST_LINES)


def draw_goal(painter: Painter, game: Brood, *, hatched: int, goal: int, moves: int) -> None:
    """What is asked, how the player stands, and the level's own words."""
    spec = game.board.spec
    row = 0
    if game.counts_hatching:
        stat(painter, margin(row), tr("Hatched"), f"{hatched}/{goal}", colour=GOOD)
        gauge(painter, _GAUGE, hatched / goal, colour=GOOD)
        row += 1
    if spec.max_moves is None:
        stat(painter, margin(row), tr("Moves"), str(moves))
    else:
        is_last = spec.max_moves - moves <= 1
        stat(painter, margin(row), tr("Moves"), f"{moves}/{spec.max_moves}", colour=DANGER if is_last else TEXT)
    if spec.fewest:
        stat(painter, margin(row + 1), tr("Fewest"), str(spec.fewest), colour=ACCENT)
    if spec.about:
        _draw_about(painter, translated(spec.about), top=_under_the_stats(game))


def room_under_the_goal(game: Brood) -> Rect:
    """What is left of the column that `draw_goal` begins."""
    spec = game.board.spec
    top = _under_the_stats(game)
    if spec.about:
        top += _about_height(translated(spec.about)) + _CARD_GAP
    bottom = (TOOL.top if spec.allow_wait else HEIGHT) - _CARD_GAP
    return Rect(left=_EDGE, top=top, width=_PANEL_WIDTH, height=bottom - top)


def cards_for(kinds: Sequence[Kind], *, bottom: float) -> list[Rect]:
    """Where the card of each kind goes, for as many as there is room for."""
    cards = []
    top = _FIRST_CARD_TOP
    for kind in kinds:
        about = translated(kind.about)
        lines = wrapped(about, "text", _WORDS_SIZE, _WORDS.width, _WORDS_MOST_LINES) if about else ()
        height = _CARD_BARE_HEIGHT + _WORDS_PITCH * len(lines)
        card = Rect(left=WIDTH - _EDGE - _PANEL_WIDTH, top=top, width=_PANEL_WIDTH, height=height)
        if card.bottom > bottom - _CARD_GAP:
            break
        cards.append(card)
        top = card.bottom + _CARD_GAP
    return cards


def draw_explanations(painter: Painter, kinds: Sequence[Kind], *, new: bool, bottom: float) -> None:
    """A card for each kind, as many as there is room for."""
    for kind, card in zip(kinds, cards_for(kinds, bottom=bottom), strict=False):
        _draw_card(painter, kind, card, new=new)


def _under_the_stats(game: Brood) -> float:
    optional_rows = [game.counts_hatching, game.board.spec.fewest is not None]
    return margin(1 + optional_rows.count(True)).top


def _about_height(about: str) -> float:
    lines = wrapped(about, "text", _ABOUT_SIZE, _PANEL_WIDTH - 2 * _ABOUT_SIDES, _ABOUT_MOST_LINES)
    return _ABOUT_PITCH * len(lines) + _ABOUT_EXTRA_HEIGHT


def _draw_about(painter: Painter, about: str, *, top: float) -> None:
    height = _about_height(about)
    box = Rect(
        left=_EDGE + _ABOUT_SIDES,
        top=top + _ABOUT_TOP,
        width=_PANEL_WIDTH - 2 * _ABOUT_SIDES,
        height=height - _ABOUT_EXTRA_HEIGHT,
    )
    slab(painter, Rect(left=_EDGE, top=top, width=_PANEL_WIDTH, height=height), radius=_PANEL_RADIUS)
    paragraph(painter, about, box, size=_ABOUT_SIZE, align="left")


def _draw_card(painter: Painter, kind: Kind, card: Rect, *, new: bool) -> None:
    slab(painter, card, radius=_PANEL_RADIUS)

    portrait = _PORTRAIT.moved(card.left, card.top)
    width, height = _EGG_PORTRAIT if isinstance(kind, brood.Egg) else _SQUARE_PORTRAIT
    rounded(painter, portrait, _TURF if isinstance(kind, brood.CellKind) else INK, radius=_PORTRAIT_RADIUS)
    if kind.art:
        painter.put(painter.sprite(kind.art, width, height, tint=kind.tint), portrait.x, portrait.y)

    left = card.left + _HEADING_LEFT
    title_y = card.top + _TITLE_Y
    title = translated(kind.title)
    text(painter, title, left, title_y, size=_TITLE_SIZE, face="title", align="left", width=_HEADING_WIDTH)
    sort = _SORTS[type(kind)]
    label = tr("NEW {sort}", sort=sort) if new else tr(sort)
    colour = ACCENT if new else MUTED
    text(
        painter,
        label,
        left,
        card.top + _LABEL_Y,
        size=_LABEL_SIZE,
        colour=colour,
        face="bold",
        align="left",
        width=_HEADING_WIDTH,
    )

    box = _WORDS.moved(card.left, card.top)._replace(height=max(_WORDS_PITCH, card.height - _CARD_BARE_HEIGHT))
    paragraph(painter, translated(kind.about), box, size=_WORDS_SIZE, align="left")
