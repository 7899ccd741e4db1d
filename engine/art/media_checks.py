"""Judging a pack's pictures and sounds. A flaw refuses a file; a doubt is only a warning.

Flaws are looked for whenever a level is loaded, so that is quick and decodes nothing. Doubts decode the file.
"""

from collections.abc import Callable
from hashlib import blake2b
from typing import TypeVar

from engine.art.file_kinds import BITMAPS, Unusable, readable_kind
from engine.art.picture_limits import checked_bitmap_size
from engine.art.svg_reading import Drawing

T = TypeVar("T")

_MOST_REMEMBERED = 2000
_TRIAL_SIDE = 4
_flaws: dict[tuple[str, bytes], str] = {}
_doubts: dict[tuple[str, bytes], tuple[str, ...]] = {}


def flaw_in(media: str, data: bytes) -> str:
    """Why a file cannot be used as a `picture`, a `sound` or a `font`, or nothing."""
    return _remembered(_flaws, _find_flaw, media, data)


def doubts_about(media: str, data: bytes) -> tuple[str, ...]:
    """Why a file that has no flaw will still not be drawn or played as it was made, with what to do."""
    return _remembered(_doubts, _find_doubts, media, data)


def _remembered(known: dict[tuple[str, bytes], T], judge: Callable[[str, bytes], T], media: str, data: bytes) -> T:
    key = (media, blake2b(data).digest())
    verdict = known.get(key)
    if verdict is None:
        if len(known) > _MOST_REMEMBERED:
            known.clear()
        verdict = judge(media, data)
        known[key] = verdict
    return verdict


def _find_flaw(media: str, data: bytes) -> str:
    try:
        if media == "sound":
            from engine.art.sound_files import check_header  # Most sounds are tones, and need no file read.

            check_header(data)
        elif media == "font":
            from engine.art.fonts import check_font

            readable_kind("font", data)
            check_font(data)
        elif readable_kind("picture", data) in BITMAPS:
            checked_bitmap_size(data)
        else:
            Drawing(data, with_text=False)
    except Unusable as flaw:
        return str(flaw)
    return ""


def _find_doubts(media: str, data: bytes) -> tuple[str, ...]:
    if media == "font":
        return ()
    try:
        return tuple(_sound_doubts(data) if media == "sound" else _picture_doubts(data))
    except Unusable as failure:
        outcome = "it is not played" if media == "sound" else "a blank square is drawn instead"
        return (f"{outcome}, as {failure}",)


def _sound_doubts(data: bytes) -> list[str]:
    from engine.art.sound_files import doubts_in

    return list(doubts_in(data))


def _picture_doubts(data: bytes) -> list[str]:
    # The decoders are slow to import, and most commands never come here.
    if readable_kind("picture", data) in BITMAPS:
        from engine.art.bitmaps import decoded

        decoded(data)
        return []
    from engine.art.svg_doubts import doubts_in
    from engine.art.svg_drawing import drawn_as_png

    drawing = Drawing(data)
    doubts = doubts_in(drawing)
    drawn_as_png(drawing, _TRIAL_SIDE, _TRIAL_SIDE)
    return doubts
