"""Monsters, the match-three game with rule sets mixed from five choices."""
