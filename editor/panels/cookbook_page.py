"""The cookbook, as a gallery to add from."""

from itertools import groupby

import dearpygui.dearpygui as dpg

from editor.model import cookbook
from editor.scale import px
from editor.state.commands import Commands
from editor.state.context import Context
from editor.widgets import look
from editor.widgets.callbacks import on
from editor.widgets.flow import Flow
from editor.widgets.game_pictures import Thumbnails
from engine.packs.pack_places import cookbook_folder

_THUMBNAIL_WIDTH = px(206)
_THUMBNAIL_HEIGHT = px(116)
_CARD_WIDTH = px(224)
_CARD_HEIGHT = px(228)
_ABOUT_ROOM = px(520)
"""About three lines of a card."""


def build_cookbook(context: Context, commands: Commands, thumbnails: Thumbnails, width: int) -> None:
    """Fills the present container. The game that is being worked on comes first."""
    context.studio.further_packs = [str(cookbook_folder().resolve())]
    key = context.selection.key
    recipes = sorted(cookbook.recipes(), key=lambda recipe: not key or recipe.level.name.game != key.name.game)
    words = "Add copies a mechanic into your pack, with its art and a small level that shows it. It is then yours."
    dpg.add_text(words, color=look.MUTED, wrap=0)
    for game, group in groupby(recipes, key=lambda recipe: recipe.level.name.game):
        look.heading(context.work.catalog.games[game].title, look.ACCENT)
        flow = Flow(width - look.SCROLLBAR)
        for recipe in group:
            with flow.room("", _CARD_WIDTH):
                _add_card(recipe, commands, thumbnails)


def _add_card(recipe: cookbook.Recipe, commands: Commands, thumbnails: Thumbnails) -> None:
    ref = recipe.level.ref
    with dpg.child_window(width=_CARD_WIDTH, height=_CARD_HEIGHT, no_scrollbar=True, no_scroll_with_mouse=True):
        image = dpg.add_image(thumbnails.texture(ref), width=_THUMBNAIL_WIDTH, height=_THUMBNAIL_HEIGHT)
        thumbnails.fill(image, ref, catalog=None)
        with dpg.group(horizontal=True):
            add = dpg.add_button(label="Add", callback=on(commands.add_recipe, recipe), user_data=f"add {ref}")
            dpg.bind_item_theme(add, "primary")
            dpg.add_text(recipe.title)
        look.explain(dpg.add_text(look.cut_to(recipe.about, _ABOUT_ROOM), color=look.MUTED, wrap=0), recipe.about)
