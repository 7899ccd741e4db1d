"""Making levels of Falldown 3D from recipes."""
