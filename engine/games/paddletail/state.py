"""The released path of Paddletail's state and its events."""

from engine.games.paddletail.rules.events import Dealt, Fell, Gathered, Turned
from engine.games.paddletail.rules.state import NOTHING, ROTTEN, SOUND, SPOILED, State, Tile

__all__ = ["NOTHING", "ROTTEN", "SOUND", "SPOILED", "Dealt", "Fell", "Gathered", "State", "Tile", "Turned"]
