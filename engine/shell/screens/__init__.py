"""The screens round the games, and the navigator that leads from one to another."""
