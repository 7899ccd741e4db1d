"""What the rule language may say: expressions, selectors, effects, counters, goals and mechanics."""
