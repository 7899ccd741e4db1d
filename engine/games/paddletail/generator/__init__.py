"""Making Paddletail's islands from recipes."""
