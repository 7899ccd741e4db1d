"""What a piece of music may say, and the notation of its chords and lines."""
