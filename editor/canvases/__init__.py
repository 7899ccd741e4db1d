"""A canvas for each game, on which its levels are built by mouse."""
