"""What every game shares, with no window: levels, sessions, replays and the profile."""
