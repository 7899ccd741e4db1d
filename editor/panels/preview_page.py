"""The page of a definition that has no board: the game's own picture of it, its art, or a button to hear it."""

import dearpygui.dearpygui as dpg

from editor.model import operations
from editor.model.studio import Answer, Studio, key_words
from editor.model.subject import Subject
from editor.model.workspace import DETAILS
from editor.scale import px
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.form_aids import FormAids
from editor.widgets.game_pictures import LivePicture
from engine.core.errors import UserError
from engine.packs.names import Key

_DRAWN_BY = {"guide": "guide", "theme": "sample"}
"""The request that pictures each type."""
_LISTENING = {"sound": "Play", "music": "Play or stop"}
_CAPTION_HEIGHT = px(30)
_PORTRAIT_SIDE = px(256)
_SMALL_PORTRAIT_SIDE = px(64)
_COVER = (px(480), px(270))
_LONGEST_TEXT = 20_000
_BUTTON_SIZE = (px(160), px(44))


class PreviewPage:
    """What has nothing to show is shown as the TOML that its form has written."""

    def __init__(self, studio: Studio, aids: FormAids) -> None:
        self._studio = studio
        self._aids = aids
        self._picture = LivePicture(aids.late.pictures)
        self._pictured: Key | None = None

    def build(self, subject: Subject, size: tuple[int, int], *, has_rules: bool) -> None:
        """Fills the present container. Above its rules, it keeps small."""
        kind = subject.key.name.type
        if kind in _DRAWN_BY:
            self._add_game_picture(subject, size)
        elif kind in _LISTENING:
            width, height = _BUTTON_SIZE
            listen = on(self._aids.listen_to, subject.key)
            button = dpg.add_button(
                label=_LISTENING[kind], width=width, height=height, callback=listen, user_data="listen"
            )
            dpg.bind_item_theme(button, "primary")
            _add_toml(subject)
        elif subject.key.name == DETAILS:
            self._add_cover(subject)
        elif portrait := subject.portrait():
            side = _SMALL_PORTRAIT_SIDE if has_rules else _PORTRAIT_SIDE
            tint = getattr(subject.definition, "art_tint", getattr(subject.definition, "tint", ""))
            dpg.add_image(self._aids.late.pictures.get(subject.catalog, portrait, side, tint=tint))
        elif subject.shape.language and not has_rules:
            words = "It does nothing yet. In the inspector, add a rule and then an effect, and they will read here."
            dpg.add_text(words, color=look.MUTED, wrap=0)
        elif not has_rules:
            _add_toml(subject)

    def _add_game_picture(self, subject: Subject, size: tuple[int, int]) -> None:
        width, height = size
        if subject.key != self._pictured:
            self._pictured = subject.key
            self._picture.show(None)
        self._picture.build(width, height - _CAPTION_HEIGHT)
        caption = dpg.add_text("The game is drawing it…", color=look.MUTED, wrap=0)

        def take(answer: Answer) -> None:
            if dpg.does_item_exist(caption):
                self._picture.show(answer.picture)
                reason = answer.fault.partition("\n")[0]
                dpg.set_value(caption, f"It cannot be shown: {reason}" if reason else "As the game draws it.")

        request = _DRAWN_BY[subject.key.name.type]
        self._studio.ask(request, take, can_wait=True, key=key_words(subject.key), size=self._picture.size)

    def _add_cover(self, subject: Subject) -> None:
        pack = subject.catalog.packs[subject.key.pack]
        width, height = _COVER
        if cover := subject.portrait():
            dpg.add_image(self._aids.late.pictures.get(subject.catalog, cover, width, height=height))
        else:
            dpg.add_text("It has no cover yet. Choose or import one in the inspector.", color=look.MUTED, wrap=0)
        look.heading(pack.title, look.ACCENT)
        manifest = pack.manifest
        for words in filter(None, (manifest.author and f"by {manifest.author}", manifest.about)):
            dpg.add_text(words, wrap=0)
        dpg.add_text(f"Its id is {pack.id}, and it is in {pack.root}", color=look.MUTED, wrap=0)


def _add_toml(subject: Subject) -> None:
    dpg.add_text("Edit this in the inspector. As TOML, it reads:", color=look.MUTED, wrap=0)
    try:
        text = operations.copied(subject.work, subject.key)
    except UserError as error:
        text = str(error)
    dpg.bind_item_font(dpg.add_text(text[:_LONGEST_TEXT], wrap=0), "fixed")
