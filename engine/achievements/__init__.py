"""Achievements and statistics: what a player's finished runs add up to."""
