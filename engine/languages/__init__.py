"""Languages: putting one together from the packs, and writing one out to be translated."""
