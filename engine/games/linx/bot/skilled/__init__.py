"""Bots that play Linx as people of different skills do."""
