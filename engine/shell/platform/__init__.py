"""The window, keys, gamepads and audio devices: all that differs by system."""
