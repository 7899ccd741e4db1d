"""Saying which letters of a text cannot be drawn. It loads no font for ASCII, which every font has."""

_MOST_NAMED = 12


def missing_letters(text: str) -> str:
    """The letters that no font has, each once, in the order that they come."""
    if text.isascii():
        return ""
    from engine.art.lettering import undrawn_letters

    return undrawn_letters(text)


def missing_letters_message(text: str) -> str:
    """A sentence that names those letters, or nothing."""
    letters = missing_letters(text)
    if not letters:
        return ""
    named = " ".join(letters[:_MOST_NAMED])
    if len(letters) > _MOST_NAMED:
        named += f" and {len(letters) - _MOST_NAMED} more"
    return f"no font of the game has {named}, so boxes are drawn instead"
