"""The page of a campaign: its chapters, and their levels as thumbnails to drag."""

from functools import partial

import dearpygui.dearpygui as dpg

from editor.model.campaign_edits import Chapters, Stop
from editor.model.operations import title_of
from editor.panels.verdict_lines import VerdictLines
from editor.scale import px
from editor.state.commands import Commands
from editor.state.context import Context
from editor.state.menus import MenuItem
from editor.state.questions import Option
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.flow import Flow
from editor.widgets.form_aids import FormAids
from editor.widgets.forms import Form
from editor.widgets.gallery import open_gallery
from editor.widgets.game_pictures import Thumbnails
from editor.widgets.popups import open_context_menu
from engine.packs.names import Key

_LEVEL_PAYLOAD = "level"
"""What is dragged is a level's `pack:name`."""
_THUMBNAIL = (px(128), px(72))
_CARD_WIDTH = px(134)
_BOXES = (("title", "", 170), ("stars", "Stars to open", 46), ("scene", "Scene", 110))
"""A chapter's keys that are edited on the page, with their labels and widths."""
_BUTTONS_WIDTH = px(120)
_MOST_CARDS = 600


class CampaignPage:
    """A click opens a level. A level that is dropped on another takes its place."""

    def __init__(self, context: Context, commands: Commands, thumbnails: Thumbnails, lines: VerdictLines) -> None:
        self._context = context
        self._commands = commands
        self._thumbnails = thumbnails
        self._lines = lines
        self._menus: dict[int, list[MenuItem]] = {}

    def clear(self) -> None:
        """Its widgets are about to go."""
        self._menus = {}

    def build(self, chapters: Chapters, aids: FormAids, width: int) -> Form:
        """Fills the present container, and gives the form of its boxes."""
        form = Form(chapters.subject, aids=aids)
        stops = chapters.stops()
        room = width - look.SCROLLBAR
        for chapter in range(len(chapters.tables)):
            self._add_heading(chapters, form, chapter, room)
            flow = Flow(room)
            for number, (stop, key) in enumerate(stops.items(), 1):
                if stop.chapter == chapter and number <= _MOST_CARDS:
                    self._add_card(flow, chapters, key, stop=stop, number=number)
            self._add_end(flow, chapters, chapter, aids)
            dpg.add_separator()
        dpg.add_button(label="Add a chapter", callback=on(chapters.add_chapter))
        if left_out := chapters.left_out():
            words = "Not in this campaign. Drag a level into a chapter, from here or from the tree."
            dpg.add_text(words, color=look.MUTED, wrap=0)
            flow = Flow(room)
            for key in left_out[:_MOST_CARDS]:
                self._add_card(flow, chapters, key, stop=None, number=0)
        return form

    def follow_mouse(self) -> None:
        """The right button opens a card's menu."""
        if dpg.is_mouse_button_released(dpg.mvMouseButton_Right):
            for card in filter(dpg.is_item_hovered, self._menus):
                open_context_menu(self._menus[card])

    def _add_heading(self, chapters: Chapters, form: Form, chapter: int, room: int) -> None:
        keys = chapters.subject.shape.keys["chapters"].items[0].keys
        table = chapters.tables[chapter]
        called = f"chapter {chapter + 1}"
        flow = Flow(room)
        for name, label, width in _BOXES:
            with flow.room(label or "00.", width + look.SPACING):
                words = dpg.add_text(label or f"{chapter + 1}.", color=look.MUTED if label else look.ACCENT)
                look.explain(words, keys[name].help)
                change = partial(form.change, ("chapters", chapter, name))
                form.widgets.add(
                    keys[name], table.get(name, keys[name].default), change, width=width, name=f"{called} {name}"
                )
        with flow.room("", _BUTTONS_WIDTH):
            for way, direction, to in (("earlier", dpg.mvDir_Up, chapter - 1), ("later", dpg.mvDir_Down, chapter + 1)):
                move = on(partial(chapters.move_chapter, chapter, to=to))
                can_move = 0 <= to < len(chapters.tables)
                button = dpg.add_button(
                    arrow=True, direction=direction, callback=move, enabled=can_move, user_data=f"{called} {way}"
                )
                look.explain(button, f"Moves the chapter {way}.")
            remove = dpg.add_button(
                label="×", callback=on(chapters.remove_chapter, chapter), user_data=f"{called} remove"
            )
            look.explain(remove, "Removes the chapter. Its levels stay in the pack.")

    def _add_card(self, flow: Flow, chapters: Chapters, key: Key | None, *, stop: Stop | None, number: int) -> None:
        context = self._context
        title = title_of(context.work, key) if key else str(chapters.names(stop.chapter)[stop.place] if stop else "")
        ref = key.ref if key else ""
        width, height = _THUMBNAIL
        with flow.room("", _CARD_WIDTH), dpg.group() as card:
            button = dpg.add_image_button(
                self._thumbnails.texture(ref), width=width, height=height, user_data=f"card {ref}"
            )
            dpg.add_text(look.cut_short(f"{number}. {title}" if stop else title, _CARD_WIDTH))
            if key:
                self._lines.add(ref)
            else:
                dpg.add_text("No such level", color=look.DANGER)
        dpg.bind_item_theme(card, "tight")
        self._menus[button] = []
        if key:
            self._thumbnails.fill(button, ref, context.work.catalog)
            self._menus[button].append(MenuItem("open", "Open", partial(context.selection.choose, key)))
            dpg.configure_item(button, callback=on(context.selection.choose, key))
            offer_to_drag(button, ref, title)
        if stop:
            self._take_drops(button, chapters, stop)
            self._menus[button].append(
                MenuItem("take-out", "Take out of the campaign", partial(chapters.take_out, stop))
            )

    def _add_end(self, flow: Flow, chapters: Chapters, chapter: int, aids: FormAids) -> None:
        catalog = self._context.work.catalog
        end = chapters.end_of(chapter)

        def choose() -> None:
            listed = set(chapters.stops().values())
            keys = [key for key in chapters.subject.own_first("level") if key not in listed]
            options = [Option(key.ref, title_of(self._context.work, key), help=key.ref) for key in keys]
            open_gallery(aids.late, catalog, options, pick=lambda ref: chapters.put(catalog.level_key(ref), end))

        _, height = _THUMBNAIL
        called = f"chapter {chapter + 1}"
        with flow.room("", _CARD_WIDTH), dpg.group():
            new = on(self._commands.new_level_in_chapter, chapter)
            button = dpg.add_button(
                label="+ New level",
                width=_CARD_WIDTH,
                height=height + look.SPACING,
                callback=new,
                user_data=f"{called} new",
            )
            look.explain(button, "Makes a level at the end of this chapter. You can also drop one here.")
            other = dpg.add_button(
                label="From any pack…", width=_CARD_WIDTH, callback=choose, user_data=f"{called} add"
            )
        for widget in (button, other):
            dpg.bind_item_theme(widget, "slot")
            self._take_drops(widget, chapters, end)
        if (width := flow.room_left - look.SPACING) > 0:
            with flow.room("", width):
                rest_of_row = dpg.add_button(width=width, height=height, user_data=f"{called} rest")
            dpg.bind_item_theme(rest_of_row, "unseen")
            self._take_drops(rest_of_row, chapters, end)

    def _take_drops(self, widget: int, chapters: Chapters, stop: Stop) -> None:
        def drop(_: int, ref: str) -> None:
            chapters.put(self._context.work.catalog.level_key(ref), stop)

        dpg.configure_item(widget, payload_type=_LEVEL_PAYLOAD, drop_callback=drop)


def offer_to_drag(widget: int, ref: str, title: str) -> None:
    """Lets a level be dragged from a widget into a chapter."""
    with dpg.drag_payload(parent=widget, drag_data=ref, payload_type=_LEVEL_PAYLOAD):
        dpg.add_text(title)
