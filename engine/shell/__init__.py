"""The window, and every screen that the games share."""
