"""The kinds of help that mark a run as assisted. They change no rule, so they are no part of a state or a digest."""

HINT = "hint"
SLOW_SPEED = "slow-speed"
