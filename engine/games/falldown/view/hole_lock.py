"""A hole that has needs: its lid, and the rows of the HUD that say what would open it."""

from engine.core.words import phrase
from engine.games.falldown.rules.game import Falldown
from engine.games.falldown.rules.state import State
from engine.rules.standing import CriterionStanding, Standing
from engine.rules.world import Frame
from engine.shell.play.rule_panel import RulePanel
from engine.shell.render.easing import clamp

_LID_SECONDS = 0.3
_REFRESH_SECONDS = 0.1


class HoleLock:
    """Progress is measured from the furthest that each need has been, on this floor."""

    def __init__(self, game: Falldown, state: State) -> None:
        self._game = game
        self._widest_gaps: dict[int, float] = {}
        self._depth = state.depth
        self._refreshed_at = 0.0
        self.shut = 0.0 if state.hole_open else 1.0
        """How much of the hole the lid covers."""
        self.panel = RulePanel(self._standing(state))

    def update(self, state: State, *, now: float, seconds: float) -> None:
        """Slides the lid, and keeps the rows true."""
        self.shut = clamp(self.shut + (-seconds if state.hole_open else seconds) / _LID_SECONDS)
        if state.status == "playing" and abs(now - self._refreshed_at) >= _REFRESH_SECONDS:
            self._refreshed_at = now
            self.panel.update(now, self._standing(state))

    def _standing(self, state: State) -> Standing:
        if state.depth != self._depth:
            self._depth = state.depth
            self._widest_gaps = {}
        frame = Frame(self._game.world(state))
        rows = []
        for index, need in enumerate(self._game.board.hole_needs):
            gap = need.gap(frame)
            self._widest_gaps[index] = max(gap, self._widest_gaps.get(index, 0))
            if not self._widest_gaps[index]:  # This floor has never asked for it.
                continue
            share = 1 - gap / self._widest_gaps[index] if gap else 1
            words = need.written.text or phrase("Open the hole")
            rows.append(CriterionStanding(words, share, need.tally(frame), holds=gap == 0))
        return Standing(goals=rows, near_fails=[], counters=[], changes=[])
