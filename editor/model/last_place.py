"""Where the designer was when the editor last closed."""

from pydantic import Field

from engine.core.storage import home
from engine.core.stored_file import Stored, StoredFile
from engine.packs.names import Key
from engine.packs.pack import Name


class Place(Stored):
    """What `editor.json` holds."""

    format: int = 1
    window: tuple[int, int] = (1366, 800)
    chosen: tuple[str, ...] = Field((), description="A pack, a game, a type and a name.")

    @property
    def key(self) -> Key | None:
        """The definition that was open."""
        match self.chosen:
            case (pack, game, kind, name):
                return Key(pack, Name(game, kind, name))
        return None

    def note(self, key: Key | None, window: tuple[int, int]) -> None:
        """Takes the present place."""
        self.chosen = (key.pack, *key.name) if key else ()
        self.window = window


def last_place() -> StoredFile[Place]:
    """The file."""
    return StoredFile(home() / "editor.json", Place, "editor's place")
