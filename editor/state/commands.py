"""All that panels can ask the actions to do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from editor.model.cookbook import Recipe
from editor.state.menus import Menu, MenuItem


@dataclass(frozen=True, kw_only=True)
class Commands:
    """The menus, and the few actions that need to be told what to act on."""

    menus: Sequence[Menu]
    offered_for: Callable[[], Sequence[MenuItem]]
    """What is offered beside the chosen definition's pages, for that definition alone."""
    open_path: Callable[[Path], object]
    add_recipe: Callable[[Recipe], object]
    new_level_in_chapter: Callable[[int], object]
    play_from: Callable[[int, Sequence[str]], object]
    """Plays the chosen level with a seed, after some moves."""
    import_file: Callable[[str, Callable[[str], object]], object]
    """Asks for a picture, a sound or a font, and hands on its path within the chosen pack."""

    @cached_property
    def items(self) -> dict[str, MenuItem]:
        """By their ids."""
        return {item.id: item for menu in self.menus for item in menu.items}
