"""Saying which letters of a text cannot be drawn. It loads no font for ASCII, which every font has."""

from collections.abc import Callable, Iterable

_MOST_NAMED = 12


def missing_letters(text: str, font_files: Callable[[], Iterable[bytes]] = tuple) -> str:
    """The letters that neither the game's fonts nor these have, each once, in the order that they come."""
    if text.isascii():
        return ""
    from engine.art.fonts import Font, PackFonts
    from engine.art.lettering import undrawn_letters

    lacking = undrawn_letters(text)
    if not lacking:
        return ""
    more = PackFonts(others=[Font.from_pack(data) for data in font_files()])
    return undrawn_letters(lacking, lambda: more)


def missing_letters_message(text: str, font_files: Callable[[], Iterable[bytes]] = tuple) -> str:
    """A sentence that names those letters, or nothing."""
    letters = missing_letters(text, font_files)
    if not letters:
        return ""
    named = " ".join(letters[:_MOST_NAMED])
    if len(letters) > _MOST_NAMED:
        named += f" and {len(letters) - _MOST_NAMED} more"
    return f"no font of the game has {named}, so boxes are drawn instead"
