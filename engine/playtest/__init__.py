"""Bots that playtest: whether a level can be won, how hard it is, and making one to order."""
