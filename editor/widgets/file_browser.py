"""A box for a path, over a list of what is in its folder."""

import os
from pathlib import Path

import dearpygui.dearpygui as dpg
import platformdirs

from editor.scale import px
from editor.state.questions import FileField
from editor.widgets import icons, look
from editor.widgets.callbacks import on
from editor.widgets.late_pictures import LatePictures
from engine.art.file_kinds import ENDINGS
from engine.art.media_checks import flaw_in
from engine.art.pictures import rasterise
from engine.packs.library import player_folder

_LIST_HEIGHT = px(230)
_MOST_LISTED = 400
_THUMBNAIL_SIDE = px(26)
_THUMBNAIL_PIXELS = px(52)
_LARGEST_PREVIEWED = 2**21
"""A larger file would hold the window up while it is drawn."""


def _places() -> dict[str, Path]:
    places = {
        "Home": Path.home(),
        "Desktop": platformdirs.user_desktop_path(),
        "Downloads": platformdirs.user_downloads_path(),
        "Pictures": platformdirs.user_pictures_path(),
        "My packs": player_folder(),
    }
    return {label: path for label, path in places.items() if path.is_dir()}


class FileBrowser:
    """It builds in the present container. The list follows whatever is in the box."""

    def __init__(self, field: FileField, text: str, late: LatePictures, *, width: int) -> None:
        self._field = field
        self._late = late
        self.box: int = dpg.add_input_text(
            default_value=text, width=width, auto_select_all=True, elide_left=True, user_data=f"field.{field.id}"
        )
        with dpg.group(horizontal=True):
            dpg.add_button(label="Up", callback=lambda: self._enter(self._folder().parent), user_data="folder ..")
            for label, path in _places().items():
                dpg.add_button(label=label, callback=on(self._enter, path))
        self._list = dpg.add_child_window(width=width, height=_LIST_HEIGHT)
        self._listed: Path | None = None
        self._rows: dict[int, str] = {}

    @property
    def text(self) -> str:
        """The path as it stands."""
        return str(dpg.get_value(self.box))

    def update(self) -> None:
        """Lists the folder if it has changed, and marks the file that the box names."""
        folder = self._folder()
        if folder != self._listed:
            self._listed = folder
            self._fill(folder)
        for row, path in self._rows.items():
            dpg.set_value(row, path == self.text)

    def _folder(self) -> Path:
        """The nearest that is there. Unlike Path's, these functions take any text."""
        typed = Path(os.path.abspath(os.path.expanduser(self.text.strip().strip('"'))))  # noqa: PTH100, PTH111
        return next((path for path in (typed, *typed.parents) if os.path.isdir(path)), Path.home())  # noqa: PTH112

    def _enter(self, folder: Path) -> None:
        keeps_its_name = self._field.is_new and not os.path.isdir(self.text)  # noqa: PTH112
        name = Path(self.text).name if keeps_its_name else ""
        dpg.set_value(self.box, os.path.join(folder, name))  # noqa: PTH118 - it keeps the separator at a folder's end.

    def _fill(self, folder: Path) -> None:
        dpg.delete_item(self._list, children_only=True)
        self._rows = {}
        try:
            with os.scandir(folder) as entries:
                found = [
                    (not entry.is_dir(), entry.name.lower(), Path(entry)) for entry in entries if self._is_listed(entry)
                ]
        except OSError as error:
            dpg.add_text(f"This folder cannot be read: {error.strerror}.", color=look.DANGER, parent=self._list)
            return
        for is_file, _, path in sorted(found)[:_MOST_LISTED]:
            self._add_row(path, is_file=is_file)
        if len(found) > _MOST_LISTED:
            dpg.add_text("There are more. Type a name to choose one of those.", color=look.MUTED, parent=self._list)
        elif not found:
            dpg.add_text("There is nothing here to choose.", color=look.MUTED, parent=self._list)

    def _is_listed(self, entry: os.DirEntry[str]) -> bool:
        """Dear PyGui cannot take a name that is not text."""
        is_wanted = entry.is_dir() or entry.name.lower().endswith(self._field.endings)
        return is_wanted and entry.name.isprintable() and not entry.name.startswith(".")

    def _add_row(self, path: Path, *, is_file: bool) -> None:
        sort = "file" if is_file else "folder"
        with dpg.group(horizontal=True, parent=self._list):
            image = dpg.add_image(icons.icon(self._late.pictures, sort), width=_THUMBNAIL_SIDE, height=_THUMBNAIL_SIDE)
            row = dpg.add_selectable(
                label=look.label_text(path.name),
                height=_THUMBNAIL_SIDE,
                disable_popup_close=True,
                callback=on(dpg.set_value, self.box, str(path)) if is_file else on(self._enter, path),
                user_data=f"{sort} {path.name}",
            )
        self._rows[row] = str(path)
        if is_file and path.name.lower().endswith(ENDINGS["picture"]):
            self._late.fill_with(image, lambda: self._thumbnail(path))

    def _thumbnail(self, path: Path) -> int:
        """A file that cannot be shown keeps the plain icon. Importing it says why."""
        pictures = self._late.pictures
        try:
            data = path.read_bytes() if path.is_file() and path.stat().st_size <= _LARGEST_PREVIEWED else b""
        except OSError:
            data = b""
        if not data or flaw_in("picture", data):
            return icons.icon(pictures, "file")
        key = (path, hash(data))
        return pictures.known(key) or pictures.add(key, rasterise(data, _THUMBNAIL_PIXELS, _THUMBNAIL_PIXELS))
