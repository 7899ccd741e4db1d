"""The one list of games."""

from engine.core.game import GameEntry, Games

GAMES: Games = {
    entry.name: entry
    for entry in (
        GameEntry("linx", "Linx", "Shoot marbles into the rolling string.", "#5fd39a"),
        GameEntry("monsters", "Monsters", "Line up three monsters, in six ways.", "#c58bff"),
        GameEntry("falldown", "Falldown 3D", "Roll down through the mazes, and hurry.", "#ff7d8a"),
        GameEntry("paddletail", "Paddletail", "Turn tiles over, and fill the basket.", "#ffd35e", "Free play"),
        GameEntry("brood", "Brood", "Fly birds onto eggs, and hatch them all.", "#7cc8ff", "New puzzle"),
    )
}
