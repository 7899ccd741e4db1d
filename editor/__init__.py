"""The visual editor: a separate process that talks to the game through files alone."""
