"""What content may say: pydantic models, a module for each game."""
