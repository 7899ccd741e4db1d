"""What a game is to the engine: its rules' protocol, and its entry in the registry."""

from engine.core.game_entry import Bot, GameEntry, Games
from engine.core.game_rules import TICKS, Event, Game, Outcome, Status, clock_text

__all__ = ["TICKS", "Bot", "Event", "Game", "GameEntry", "Games", "Outcome", "Status", "clock_text"]
