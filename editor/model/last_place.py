"""Where the designer was when the editor last closed."""

from pydantic import Field

from engine.core.storage import home
from engine.core.stored_file import Stored, StoredFile
from engine.packs.names import Key
from engine.packs.pack import Name

_MOST_RECENT = 8


class Place(Stored):
    """What `editor.json` holds."""

    format: int = 1
    window: tuple[int, int] = (1366, 800)
    chosen: tuple[str, ...] = Field((), description="A pack, a game, a type and a name.")
    recent: tuple[str, ...] = Field((), description="The packs that were opened by their path, the latest first.")
    published: dict[str, str] = Field({}, description="Where each pack was last published, by its id.")
    folder: str = Field("", description="Where a file was last imported from.")
    panels: tuple[int, int, int] = Field(
        (232, 372, 196), description="The tree's and inspector's widths; the height below."
    )

    @property
    def key(self) -> Key | None:
        """The definition that was open."""
        match self.chosen:
            case (pack, game, kind, name):
                return Key(pack, Name(game, kind, name))
        return None

    def note(self, key: Key | None, window: tuple[int, int], *, panels: tuple[int, int, int] | None = None) -> None:
        """Takes the present place."""
        self.chosen = (key.pack, *key.name) if key else ()
        self.window = window
        if panels:
            tree, inspector, below = panels
            self.panels = tree, inspector, below

    def note_opened(self, path: str) -> None:
        """Puts a pack first among the recent ones."""
        self.recent = tuple(dict.fromkeys([path, *self.recent]))[:_MOST_RECENT]


def last_place() -> StoredFile[Place]:
    """The file."""
    return StoredFile(home() / "editor.json", Place, "editor's place")
