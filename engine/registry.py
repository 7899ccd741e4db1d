"""The one list of games."""

from engine.core.game import Games
from engine.games import brood, falldown, linx, monsters, paddletail

GAMES: Games = {
    entry.name: entry for entry in (linx.ENTRY, monsters.ENTRY, falldown.ENTRY, paddletail.ENTRY, brood.ENTRY)
}
