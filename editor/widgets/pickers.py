"""The widgets that choose a file or a definition: by picture where there are pictures, and by ear for sounds."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Any

import dearpygui.dearpygui as dpg

from editor.model.importing import use_sound_file
from editor.model.subject import Subject, picture_keys
from editor.scale import px
from editor.state.menus import MenuItem
from editor.state.options import definition_options, option_for, picture_options
from editor.state.questions import Option
from editor.widgets import icons, look
from editor.widgets.callbacks import on
from editor.widgets.form_aids import FormAids
from editor.widgets.gallery import open_gallery
from engine.packs.pack_tables import types_of
from schemas.shapes import Shape, shape_of

NONE = "(none)"

_THUMBNAIL_PIXELS = px(48)
_THUMBNAIL_SIDE = px(25)
_AUDIBLE = ("sound", "music")


@dataclass(frozen=True)
class Pickers:
    """Builds in the present container."""

    subject: Subject
    aids: FormAids

    def suit(self, shape: Shape) -> bool:
        """Whether a key names a file, or definitions of a type that has a picture."""
        types = types_of(self.subject.catalog.games, self.subject.key.name.game)
        models = [types[kind] for kind in shape.options if kind in types and kind != "level"]
        has_pictures = any(picture_keys(shape_of(model)) for model in models)
        return shape.kind == "file" or has_pictures or _is_heard(shape)

    def add_picker(self, shape: Shape, value: Any, change: Callable[[Any], None], *, width: int, name: str) -> None:
        """What is chosen now, and a button that opens the gallery."""
        further = [MenuItem("none", "None", partial(change, None))] if value else []
        if shape.kind == "file":
            further.insert(0, MenuItem("import", "Import…", partial(self.aids.import_file, shape.options[0], change)))
        elif _is_heard(shape):
            use_file = partial(use_sound_file, self.subject, kind=shape.options[0], refer=change)
            further.insert(0, MenuItem("import", "Import…", partial(self.aids.import_file, "sound", use_file)))
        if value:
            self._add_thumbnail(shape, str(value))
        label = look.label_text(str(value).rpartition("/")[2]) if value else NONE
        choose = on(partial(self._open, shape, pick=change, further=further))
        dpg.bind_item_theme(dpg.add_button(label=label, width=width, callback=choose, user_data=name), "picker")

    def add_adder(
        self, label: str, shape: Shape, add: Callable[[str], None], *, name: str, but: Collection[str] = ()
    ) -> int:
        """A button that opens the gallery, to add one more to a list."""
        choose = on(partial(self._open, shape, pick=add, further=[], but=but))
        return int(dpg.add_button(label=label, callback=choose, user_data=name))

    def add_play_button(self, shape: Shape, value: str, *, name: str) -> None:
        """One is built only if the value is something to hear."""
        if not any(kind in shape.options for kind in _AUDIBLE):
            return
        subject = self.subject
        heard = (
            subject.file_ref(value, media="sound") if shape.kind == "file" else subject.key_of(value, *shape.options)
        )
        if heard:
            listen = on(self.aids.listen_to, heard)
            words = "Plays it. Press again to stop music."
            icons.add_icon_button(self.aids.late.pictures, "play", listen, help=words, id=f"play {name}")

    def _open(
        self, shape: Shape, *, pick: Callable[[str], None], further: list[MenuItem], but: Collection[str] = ()
    ) -> None:
        options = [option for option in self._options(shape) if option.id not in but]
        files = self.subject.files("sound") if _is_heard(shape) else []

        def take(picked: str) -> None:
            if picked in files:
                use_sound_file(self.subject, picked, kind=shape.options[0], refer=pick)
            else:
                pick(picked)

        own_first = [*(Option(path, path) for path in files), *options]
        open_gallery(self.aids.late, self.subject.catalog, own_first, pick=take, further=further)

    def _options(self, shape: Shape) -> list[Option]:
        if shape.kind != "file":
            return definition_options(self.subject, shape.options)
        if shape.options == ("picture",):
            return picture_options(self.subject)
        return [Option(path, path) for path in self.subject.files(shape.options[0])]

    def _add_thumbnail(self, shape: Shape, value: str) -> None:
        subject = self.subject
        key = None if shape.kind == "file" else subject.key_of(value, *shape.options)
        shown = option_for(subject, key, id=value) if key else Option(value, value, art=subject.file_ref(value))
        if shown.art and shape.options[0] not in ("sound", "font"):
            image = dpg.add_image(self.aids.late.pictures.blank, width=_THUMBNAIL_SIDE, height=_THUMBNAIL_SIDE)
            self.aids.late.fill(image, subject.catalog, shown.art, _THUMBNAIL_PIXELS, tint=shown.tint)


def _is_heard(shape: Shape) -> bool:
    """Whether a key names a sound or music, which a file can be made into."""
    return shape.kind != "file" and len(shape.options) == 1 and shape.options[0] in _AUDIBLE
