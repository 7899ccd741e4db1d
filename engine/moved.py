"""The one table of modules that have moved since a release. Each keeps its old import path through it."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

MOVES = {
    "editor.canvases.base": "editor.canvases.canvas",
    "editor.edits": "editor.model.toml_edits",
    "editor.files": "editor.model.open_file",
    "editor.forms": "editor.widgets.forms",
    "editor.look": "editor.widgets.look",
    "editor.operations": "editor.model.operations",
    "editor.panels.easel": "editor.panels.canvas_panel",
    "editor.panels.findings": "editor.panels.problem_list",
    "editor.panels.sheet": "editor.panels.table_page",
    "editor.panels.source": "editor.panels.text_page",
    "editor.panels.window": "editor.panels.main_window",
    "editor.place": "editor.model.last_place",
    "editor.subject": "editor.model.subject",
    "editor.verdicts": "editor.model.verdicts",
    "editor.workspace": "editor.model.workspace",
    "engine.art.inspection": "engine.art.media_checks",
    "engine.core.stored": "engine.core.stored_file",
    "engine.games.brood.board": "engine.games.brood.rules.board",
    "engine.games.brood.bounds": "engine.games.brood.rules.lower_bounds",
    "engine.games.brood.checks": "engine.games.brood.rules.checks",
    "engine.games.brood.extra": "engine.games.brood.view.new_puzzle",
    "engine.games.brood.figures": "engine.games.brood.view.piece_drawing",
    "engine.games.brood.flights": "engine.games.brood.rules.flights",
    "engine.games.brood.menu": "engine.games.brood.view.level_menu",
    "engine.games.brood.panels": "engine.games.brood.view.panels",
    "engine.games.brood.requests": "engine.games.brood.generator.requests",
    "engine.games.brood.solver": "engine.games.brood.rules.solver",
    "engine.games.brood.turn": "engine.games.brood.rules.turn",
    "engine.games.brood.view": "engine.games.brood.view.game_view",
    "engine.games.falldown.checks": "engine.games.falldown.rules.checks",
    "engine.games.falldown.mazes": "engine.games.falldown.rules.mazes",
    "engine.games.falldown.meshes": "engine.games.falldown.view.meshes",
    "engine.games.falldown.physics": "engine.games.falldown.rules.physics",
    "engine.games.falldown.scene": "engine.games.falldown.view.scene",
    "engine.games.falldown.state": "engine.games.falldown.rules.state",
    "engine.games.falldown.view": "engine.games.falldown.view.game_view",
    "engine.games.linx.aiming": "engine.games.linx.bot.aiming",
    "engine.games.linx.balls": "engine.games.linx.view.balls",
    "engine.games.linx.checks": "engine.games.linx.rules.checks",
    "engine.games.linx.clearing": "engine.games.linx.rules.clearing",
    "engine.games.linx.course": "engine.games.linx.rules.board",
    "engine.games.linx.curve": "engine.games.linx.rules.curve",
    "engine.games.linx.deflectors": "engine.games.linx.rules.deflectors",
    "engine.games.linx.events": "engine.games.linx.rules.events",
    "engine.games.linx.flight": "engine.games.linx.rules.shot_flight",
    "engine.games.linx.hand": "engine.games.linx.view.input",
    "engine.games.linx.hud": "engine.games.linx.view.hud",
    "engine.games.linx.landing": "engine.games.linx.rules.shot_landing",
    "engine.games.linx.puzzling": "engine.games.linx.bot.puzzle_search",
    "engine.games.linx.rolling": "engine.games.linx.rules.rolling",
    "engine.games.linx.runs": "engine.games.linx.rules.colour_runs",
    "engine.games.linx.scenery": "engine.games.linx.view.scenery",
    "engine.games.linx.shooter": "engine.games.linx.rules.shooter",
    "engine.games.linx.sketch": "engine.games.linx.view.thumbnail",
    "engine.games.linx.state": "engine.games.linx.rules.state",
    "engine.games.linx.view": "engine.games.linx.view.game_view",
    "engine.games.monsters.cabinet": "engine.games.monsters.rules.board",
    "engine.games.monsters.cascade": "engine.games.monsters.rules.cascade",
    "engine.games.monsters.checks": "engine.games.monsters.rules.checks",
    "engine.games.monsters.dealing": "engine.games.monsters.rules.dealing",
    "engine.games.monsters.frame": "engine.games.monsters.rules.bit_grid",
    "engine.games.monsters.guides": "engine.games.monsters.view.move_previews",
    "engine.games.monsters.hand": "engine.games.monsters.view.input",
    "engine.games.monsters.hud": "engine.games.monsters.view.hud",
    "engine.games.monsters.patterns": "engine.games.monsters.rules.move_patterns",
    "engine.games.monsters.state": "engine.games.monsters.rules.events",
    "engine.games.monsters.view": "engine.games.monsters.view.game_view",
    "engine.games.paddletail.checks": "engine.games.paddletail.rules.checks",
    "engine.games.paddletail.coins": "engine.games.paddletail.view.tile_drawing",
    "engine.games.paddletail.dealing": "engine.games.paddletail.rules.dealing",
    "engine.games.paddletail.extra": "engine.games.paddletail.view.free_play",
    "engine.games.paddletail.faces": "engine.games.paddletail.view.tile_pictures",
    "engine.games.paddletail.foraging": "engine.games.paddletail.rules.foraging",
    "engine.games.paddletail.hud": "engine.games.paddletail.view.hud",
    "engine.games.paddletail.island": "engine.games.paddletail.rules.board",
    "engine.games.paddletail.tiling": "engine.games.paddletail.rules.tiling",
    "engine.games.paddletail.view": "engine.games.paddletail.view.game_view",
    "engine.packs.document": "engine.packs.toml_document",
    "engine.packs.files": "engine.packs.pack_files",
    "engine.packs.harm": "engine.packs.patch_damage",
    "engine.packs.order": "engine.packs.load_order",
    "engine.packs.positions": "engine.packs.toml_positions",
    "engine.packs.showing": "engine.packs.definition_text",
    "engine.packs.wording": "engine.packs.validation_messages",
    "engine.packs.writing": "engine.packs.toml_writing",
    "engine.shell.atlas": "engine.shell.render.atlas",
    "engine.shell.audio": "engine.shell.platform.audio",
    "engine.shell.cards": "engine.shell.widgets.cards",
    "engine.shell.cinema": "engine.shell.screens.replay_screen",
    "engine.shell.controls": "engine.shell.platform.controls",
    "engine.shell.daily": "engine.shell.screens.daily_screen",
    "engine.shell.driver": "engine.shell.play.scripted_moves",
    "engine.shell.easing": "engine.shell.render.easing",
    "engine.shell.gamepads": "engine.shell.platform.gamepads",
    "engine.shell.halls": "engine.shell.widgets.score_cards",
    "engine.shell.launcher": "engine.shell.screens.launcher",
    "engine.shell.layout": "engine.shell.render.layout",
    "engine.shell.ledger": "engine.shell.play.run_recorder",
    "engine.shell.levels": "engine.shell.screens.level_menu",
    "engine.shell.menu": "engine.shell.widgets.menu",
    "engine.shell.notices": "engine.shell.widgets.notices",
    "engine.shell.packs": "engine.shell.screens.packs_screen",
    "engine.shell.pages": "engine.shell.screens.paged_screen",
    "engine.shell.painter": "engine.shell.render.painter",
    "engine.shell.particles": "engine.shell.render.particles",
    "engine.shell.play": "engine.shell.play.play_screen",
    "engine.shell.prompts": "engine.shell.play.play_cards",
    "engine.shell.screen": "engine.shell.platform.screen",
    "engine.shell.settings": "engine.shell.screens.settings_screen",
    "engine.shell.shaders": "engine.shell.render.shaders",
    "engine.shell.shapes": "engine.shell.render.shapes",
    "engine.shell.squares": "engine.shell.render.square_grid",
    "engine.shell.terms": "engine.shell.play_options",
    "engine.shell.timeline": "engine.shell.render.timeline",
    "engine.shell.toolbar": "engine.shell.play.toolbar",
    "engine.shell.view": "engine.shell.play.game_view",
    "engine.shell.wallpaper": "engine.shell.render.wallpaper",
    "engine.shell.window": "engine.shell.platform.window",
}
"""Each old path, and where its module is now."""


class OldPaths:
    """An import hook. Python asks it last, so it costs nothing unless an old path is used."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Takes on the import of an old path."""
        return ModuleSpec(name, self) if name in MOVES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Lets Python make a blank module, which `exec_module` replaces."""

    def exec_module(self, module: ModuleType) -> None:
        """Has the old path give the very module that the new one does."""
        sys.modules[module.__name__] = import_module(MOVES[module.__name__])


def names_of_former_module(package: str) -> Callable[[str], Any]:
    """The `__getattr__` of a package that took a module's path. It gives that module's classes and constants."""

    def find(name: str) -> Any:
        if not name[:1].isupper():  # Python also asks here for a submodule, before it imports it.
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(MOVES[package]), name)

    return find
