"""Rewriting what follows an equals sign: a plain value, a list or an inline table. What is unchanged keeps its text."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from editor.model.toml_pieces import Brackets, Piece, brackets_in, closed_up
from editor.model.toml_values import dig, origins, renamed_keys, same, staying
from engine.packs.toml_writing import key_text, value_text

_INDENT = "  "


def rewritten(text: str, old: Any, new: Any) -> str:
    """The text of the value `old`, changed as little as it can be to say `new`."""
    if same(old, new):
        return text
    if isinstance(old, dict) and isinstance(new, dict):
        return _table_text(text, old, new)
    if isinstance(old, list) and isinstance(new, list):
        return _list_text(text, old, new)
    if isinstance(old, str) and isinstance(new, str):
        return _string_text(text, new)
    return value_text(new)


def _string_text(text: str, new: str) -> str:
    """A string within the quotes that the old one had, if it needs no escapes there."""
    quote = text[0]
    is_long = text.startswith(3 * quote)
    letters = new.replace("\n", "") if is_long else new
    needs_escapes = quote in new or (quote == '"' and "\\" in new) or not letters.isprintable()
    # A file's encoding may lack a letter that is not ASCII, and only double quotes can escape it.
    if needs_escapes or not new.isascii():
        return value_text(new)
    if not is_long:
        return quote + new + quote
    starts_below = text[3] == "\n" or new.startswith("\n")
    return 3 * quote + ("\n" if starts_below else "") + new + 3 * quote


def _table_text(text: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    brackets = brackets_in(text)
    pieces = []
    for piece in brackets.pieces:
        before = dig(old, piece.names)
        _follow_renames(piece, old, new)
        after = dig(new, piece.names)
        if after is not None:
            piece.value = rewritten(piece.value, before, after)
            pieces.append(piece)
    kept = set(pieces)
    for names, value in _unwritten(new, {piece.names for piece in kept}):
        key = ".".join(map(key_text, names))
        pieces.append(Piece(key=key, closing=" = ", value=value_text(value, alone=False)))
    if not brackets.pieces and "\n" not in text:
        return value_text(new)
    return _arranged(brackets, pieces, unmoved=kept)


def _follow_renames(piece: Piece, old: Any, new: Any) -> None:
    for index, name in enumerate(piece.names):
        if not isinstance(new, dict):
            return
        if name not in new and (other := renamed_keys(old, new).get(name)) is not None:
            piece.rename(index, other)
            return
        old = old[name]
        new = new.get(name)


def _unwritten(
    table: dict[str, Any], written: set[tuple[str, ...]], start: tuple[str, ...] = ()
) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The keys of a table that no piece gives. One within a table of dotted keys is dotted too."""
    for name, value in table.items():
        names = (*start, name)
        if names in written:
            continue
        if any(other[: len(names)] == names for other in written):
            yield from _unwritten(value, written, names)
        else:
            yield names, value


def _list_text(text: str, old: list[Any], new: list[Any]) -> str:
    sources = origins(old, new)
    items = [item for item in new if item is not None]
    added = [item for source, item in zip(sources, items, strict=True) if source is None]
    gains_a_table = any(isinstance(item, dict) for item in added) and text == value_text(old, alone=False)
    outgrows_its_line = "\n" not in text and (not old or len(added) > 1 or gains_a_table)
    if outgrows_its_line and "\n" in (folded := value_text(items)):
        return folded
    brackets = brackets_in(text)
    pieces = []
    for source, item in zip(sources, items, strict=True):
        if source is None:
            pieces.append(Piece(value=value_text(item, alone=isinstance(item, str))))
        else:
            piece = brackets.pieces[source]
            piece.value = rewritten(piece.value, old[source], item)
            pieces.append(piece)
    return _arranged(brackets, pieces, unmoved={brackets.pieces[index] for index in staying(sources)})


def _arranged(brackets: Brackets, pieces: list[Piece], unmoved: set[Piece]) -> str:
    """The text of some brackets once they hold these pieces. Those that are not `unmoved` are new, or have moved."""
    if pieces == brackets.pieces:
        return str(brackets)
    ends_in_comma = bool(brackets.pieces[-1].comma) if brackets.pieces else brackets.head.endswith("\n")
    indent = _indent_within(brackets)
    taken = {}
    for index in reversed(range(len(brackets.pieces))):
        piece = brackets.pieces[index]
        if piece not in unmoved:
            taken[piece] = _take_out(brackets, index)
    for index, piece in enumerate(pieces):
        if piece not in unmoved:
            _put_in(brackets, index, taken.get(piece, piece), indent)
    for piece in brackets.pieces:
        piece.comma = piece.comma or ","
    if brackets.pieces and not ends_in_comma:
        last = brackets.pieces[-1]
        last.comma = last.comma.removesuffix(",")
    text = str(brackets)
    return text if text[1:-1].strip() else text[0] + text[-1]


def _starts_line(brackets: Brackets, index: int) -> bool:
    before = brackets.pieces[index - 1].trail if index else brackets.head
    return before.endswith("\n")


def _indent_within(brackets: Brackets) -> str:
    for index, piece in enumerate(brackets.pieces):
        if _starts_line(brackets, index):
            return piece.indent
    return _INDENT


def _take_out(brackets: Brackets, index: int) -> Piece:
    """Removes a piece, and gives it with the comments that go with it. Those of a line that it shares stay."""
    starts_line = _starts_line(brackets, index)
    piece = brackets.pieces.pop(index)
    following = brackets.pieces[index] if index < len(brackets.pieces) else None
    if following and not piece.trail:
        following.lead = piece.lead
        return replace(piece, lead="")
    if index and not starts_line:
        previous = brackets.pieces[index - 1]
        if piece.trail and "\n" in previous.comma:  # Its line holds nothing else but the comma that starts it.
            previous.trail = "\n"
            return replace(piece, lead="")
        previous.trail = piece.trail
        return replace(piece, lead="", trail="")
    if following is None:
        brackets.tail = closed_up(piece.apart, brackets.tail) if "#" in piece.apart else brackets.tail
    else:
        following.lead = closed_up(piece.apart, following.lead)
    if piece.trail and not starts_line:
        brackets.head += "\n"
    return replace(piece, lead=piece.lead.removeprefix(piece.apart))


def _put_in(brackets: Brackets, index: int, piece: Piece, indent: str) -> None:
    """Adds a piece. It gets a line of its own between two lines, or if it brings comments."""
    starts_line = _starts_line(brackets, index)
    if starts_line or "#" in piece.lead + piece.trail:
        piece.lead = ("" if starts_line else "\n") + (piece.lead if "#" in piece.lead else indent)
        piece.trail = piece.trail or "\n"
    else:
        piece.lead = " " if index else ""
        piece.trail = ""
        if index == 0 and brackets.pieces:
            piece.lead = brackets.pieces[0].lead
            brackets.pieces[0].lead = " "
    brackets.pieces.insert(index, piece)
