"""A board model for each game: what a gesture does to a level's data. There is no GUI in them."""
