"""A definition's rules as sentences, over a sample board on which one of their selectors lights up what it takes."""

import dearpygui.dearpygui as dpg

from editor.canvases.pen import Pen, Viewing
from editor.model.boards.board import Point
from editor.model.boards.reorienting import bounds_of, minus, plus
from editor.model.selector_sample import Sample, try_selector
from editor.model.sentences import Phrase, Sentence, selector_words
from editor.model.subject import Subject
from editor.model.toml_edits import dig
from editor.scale import px
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.flow import BUTTON_PADDING, Flow
from editor.widgets.form_values import wrapped
from editor.widgets.pictures import Pictures
from editor.widgets.pointer import pointer_in
from engine.art import palette
from engine.core.errors import UserError
from engine.packs.names import Key
from engine.packs.raw_values import dotted
from schemas.faults import KeyPath

_INKS = {"when": look.ACCENT, "if": look.GOOD, "do": look.TEXT, "what": look.TEXT}
_INDENT = px(18)
_MOST_SENTENCES = 200
_SAMPLE_HEIGHT = px(260)
_PIECE = 100
_PIECE_PIXELS = 64
_PLACE_SIZE = (94, 94)
_PIECE_SIZE = (80, 80)
_MOST_DRAWN = 1500
_LIGHT = look.ink(palette.ACCENT, alpha=0.45)
_ORIGIN_RADIUS = 54


class RulesPage:
    """A click on a selector's words tries that one, and a click on the board moves the piece that it looks from."""

    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        self._subject: Subject | None = None
        self._buttons: dict[KeyPath, int] = {}
        self._tried: KeyPath = ()
        self._near: Point | None = None
        self._key: Key | None = None
        self._viewing = Viewing()
        self._corner: Point = (0, 0)

    def clear(self) -> None:
        """Its widgets are about to go."""
        self._subject = None

    def build(self, subject: Subject, sentences: list[Sentence], width: int) -> None:
        """Fills the present container. The selector that is tried is one that is new, or the last, or the first."""
        is_the_same = subject.key == self._key
        known = self._buttons
        self._key = subject.key
        self._near = self._near if is_the_same else None
        self._buttons = {}
        self._room = width - look.SCROLLBAR, _SAMPLE_HEIGHT
        for sentence in sentences[:_MOST_SENTENCES]:
            with dpg.group(indent=_INDENT * sentence.depth):
                self._add_sentence(sentence, room=width - look.SCROLLBAR - _INDENT * sentence.depth)
        if not self._buttons:
            return
        dpg.add_separator()
        self._caption = dpg.add_text("", color=look.MUTED, wrap=0)
        self._drawlist = dpg.add_drawlist(*self._room, user_data="sample")
        self._subject = subject
        paths = list(self._buttons)
        self._try(min(paths, key=lambda path: (path in known, path != self._tried)) if is_the_same else paths[0])

    def follow_mouse(self) -> None:
        """Looks from where the board is clicked."""
        if self._subject is None or not dpg.is_mouse_button_clicked(dpg.mvMouseButton_Left):
            return
        if dpg.is_item_hovered(self._drawlist):
            across, down = self._viewing.view.on_board(pointer_in(self._drawlist))
            self._near = plus(self._corner, (across / _PIECE, down / _PIECE))
            self._try(self._tried)

    def _add_sentence(self, sentence: Sentence, *, room: int) -> None:
        flow = Flow(room)
        for phrase in sentence.phrases:
            if phrase.selector:
                self._add_selector(flow, phrase, phrase.selector, room=room)
                continue
            for line in wrapped(phrase.words, room, look.text_width).splitlines():
                with flow.room(line):
                    dpg.add_text(line, color=_INKS[phrase.role])

    def _add_selector(self, flow: Flow, phrase: Phrase, path: KeyPath, *, room: int) -> None:
        label = wrapped(phrase.words, room - BUTTON_PADDING - look.SPACING, look.text_width)
        with flow.room(max(label.splitlines(), key=look.text_width), BUTTON_PADDING):
            name = f"try {dotted(path)}"
            self._buttons[path] = dpg.add_button(
                label=look.label_text(label), callback=on(self._try, path), user_data=name
            )
            look.explain(self._buttons[path], "Click to see what this takes, on the board below.")

    def _try(self, path: KeyPath) -> None:
        if (subject := self._subject) is None:
            return
        self._tried = path
        for other, button in self._buttons.items():
            dpg.bind_item_theme(button, "primary" if other == path else look.NO_THEME)
        dpg.delete_item(self._drawlist, children_only=True)
        try:
            sample = try_selector(subject, path, near=self._near)
        except UserError:
            dpg.set_value(self._caption, "Mend the problems to see this on a board.")
            return
        looks_from = " It looks from the ring: click to move that." if sample.origin else ""
        words = selector_words(dig(subject.data, path))
        dpg.set_value(self._caption, f"On {sample.title}, “{words}” lights {len(sample.lit)}.{looks_from}")
        self._draw(subject, sample)

    def _draw(self, subject: Subject, sample: Sample) -> None:
        everything = [*sample.places, *(piece.at for piece in sample.pieces)]
        if not everything:
            return
        (left, top), (right, bottom) = bounds_of(everything)
        self._corner = left - 0.5, top - 0.5
        self._viewing.fit(((right - left + 1) * _PIECE, (bottom - top + 1) * _PIECE), self._room)
        pen = Pen(subject.catalog, self._pictures)
        pen.surface = self._drawlist
        pen.view = self._viewing.view
        for place in sample.places[:_MOST_DRAWN]:
            pen.box(self._on_board(place), _PLACE_SIZE, fill=look.INK)
        for piece in sample.pieces[:_MOST_DRAWN]:
            if piece.art:
                pen.image(piece.art, self._on_board(piece.at), _PIECE_SIZE, tint=piece.tint, pixels=_PIECE_PIXELS)
        for place in sample.lit[:_MOST_DRAWN]:
            pen.box(self._on_board(place), _PLACE_SIZE, fill=_LIGHT, edge=look.ACCENT)
        if sample.origin:
            pen.disc(
                self._on_board(sample.origin), pixels=_ORIGIN_RADIUS * pen.view.zoom, fill=look.CLEAR, edge=look.TEXT
            )

    def _on_board(self, place: Point) -> Point:
        x, y = minus(place, self._corner)
        return x * _PIECE, y * _PIECE
