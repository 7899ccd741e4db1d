"""Playing a composed piece into samples. Only `instruments` and `mixing` need numpy, which is slow to import."""
