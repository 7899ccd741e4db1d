"""Keeping each line's own end, in a file that mixes CRLF, LF and CR."""

import re
from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher

from editor.model.shared_ends import shared_ends

_LINE_END = re.compile(r"\r\n|\r|\n")


def with_lf(text: str) -> str:
    """A text whose lines all end in LF."""
    return _LINE_END.sub("\n", text)


@dataclass(frozen=True)
class LineEnds:
    """How the lines of one text end."""

    usual: str
    each: tuple[str, ...] = ()
    """Every line's end, if they are not all the usual one."""

    @classmethod
    def of(cls, text: str) -> "LineEnds":
        """Those of a text as it is stored."""
        ends = _LINE_END.findall(text)
        counts = Counter(ends)
        usual = max(sorted(counts), key=counts.__getitem__, default="\n")
        return cls(usual, tuple(ends) if len(counts) > 1 else ())

    def restored(self, text: str) -> str:
        """Their text, which is given with LF, as it is stored."""
        if not self.each:
            return text.replace("\n", self.usual)
        *lines, last = text.split("\n")
        stored = [""]
        for line, end in zip(lines, self.each, strict=True):
            would_join = stored[-1].endswith("\r") and line + end == "\n"  # CR and then LF would read as one end.
            stored.append("\r" if would_join else line + end)
        return "".join(stored) + last

    def carried(self, old_text: str, new_text: str) -> "LineEnds":
        """Those of their text after an edit. A line keeps its end even if it is changed."""
        if not self.each:
            return self
        old = old_text.split("\n")[:-1]
        new = new_text.split("\n")[:-1]
        ends = [self.usual] * len(new)
        for old_start, new_start, count in _matching_runs(old, new):
            ends[new_start : new_start + count] = self.each[old_start : old_start + count]
        return LineEnds(self.usual, tuple(ends))


def _matching_runs(old: list[str], new: list[str]) -> list[tuple[int, int, int]]:
    """The runs of lines that stayed or were changed in place: where each was, where it is, and its length."""
    head, tail = shared_ends(old, new)
    old_middle = old[head : len(old) - tail]
    new_middle = new[head : len(new) - tail]
    matcher = SequenceMatcher(None, old_middle, new_middle, autojunk=False)
    if len(old) == len(new):
        # The matcher would slide the equal rows of a grid past each other.
        in_place = sum(before == after for before, after in zip(old_middle, new_middle, strict=True))
        if in_place >= sum(block.size for block in matcher.get_matching_blocks()):
            return [(0, 0, len(old))]
    runs = [(0, 0, head), (len(old) - tail, len(new) - tail, tail)]
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        runs.append((head + old_start, head + new_start, min(old_end - old_start, new_end - new_start)))
    return runs
