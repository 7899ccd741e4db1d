"""Tools, and the brushes that they draw with: objects over a board model, with no GUI."""
