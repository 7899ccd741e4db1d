"""Making levels of Linx from recipes."""
