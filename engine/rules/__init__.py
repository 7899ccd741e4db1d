"""The one interpreter of the rule language. A game gives it triggers, a World and its few effects of its own."""
