"""Making Monsters levels from recipes."""
