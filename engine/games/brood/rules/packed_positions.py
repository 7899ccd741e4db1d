"""Positions as single integers, so that the solver can hold millions of them."""

from collections.abc import Iterable

from engine.games.brood.rules.board import Board
from engine.games.brood.rules.lower_bounds import Bound, Prospects
from engine.games.brood.rules.positions import FACINGS, NOWHERE, AnyPosition, Bird, Nests
from engine.games.brood.rules.powers import Powers, powers_of

Key = int
"""A packed position. From the lowest bit: its setting's number, then a field for each bird that is on the board.

A bird's field is its cell, then its look. A look stands for a kind and a facing, and is never 0.
"""

SETTING_BITS = 22
_SETTING_MASK = (1 << SETTING_BITS) - 1
_LOOKS_OF_A_KIND = len(FACINGS)

# About how many bytes each part of a setting takes.
_SETTING_BYTES = 1750
_NEST_BYTES = 330
_EGG_BYTES = 30
_BAR_BYTES = 100


class Setting:
    """All of a position but where its birds stand. Many positions share one, and what is known of it."""

    __slots__ = (
        "_bound_mask",
        "_bounds",
        "_prospects",
        "_works",
        "barred",
        "hatched",
        "nest_mask",
        "nested",
        "nests",
        "number",
    )

    def __init__(self, number: int, board: Board, position: AnyPosition, prospects: Prospects) -> None:
        self.number = number
        self.nests = position.nests
        self.hatched = position.hatched
        self.nested = frozenset(dict(self.nests))
        self.nest_mask = 0
        for cell in self.nested:
            self.nest_mask |= 1 << cell
        self._bound_mask = self.nest_mask | self.nest_mask << len(board.active)
        """The bits of `occupied` that a bound depends on: the nests, and the same again for `LayerProspects`."""
        self.barred = board.barred(self.nests) or ()  # An empty tuple takes no memory.
        self._prospects = prospects
        self._bounds: dict[int, Bound] = {}
        self._works: dict[int, int] = {}

    def bound(self, occupied: int) -> Bound:
        """The fewest turns to a win, with birds on the cells of this mask."""
        sat_on = occupied & self._bound_mask
        bound = self._bounds.get(sat_on)
        if bound is None:
            bound = self._prospects.bound(sat_on)
            self._bounds[sat_on] = bound
        return bound

    def work_left(self, occupied: int) -> int:
        """How hard a win looks, with birds on the cells of this mask."""
        sat_on = occupied & self.nest_mask
        work = self._works.get(sat_on)
        if work is None:
            work = self._prospects.work_left(sat_on)
            self._works[sat_on] = work
        return work


class Packer:
    """Packs and unpacks the positions of one board."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.cell_bits = len(board.active).bit_length()
        look_bits = (_LOOKS_OF_A_KIND * (len(board.birds) + 1)).bit_length()
        self.bird_bits = self.cell_bits + look_bits
        self.presence = [1] * len(board.birds)
        """For each kind of bird, the bits that it sets in a mask of occupied cells, if it is in cell 0."""
        self.bytes_held = 0
        self._settings: list[Setting] = []
        self._settings_by_content: dict[tuple[Nests, int, int], Setting] = {}
        self._powers: dict[tuple[int, frozenset[int]], tuple[Powers, set[int]]] = {}
        """For the looks of some birds and the kinds of some eggs: their powers, and the birds' facings."""
        self._birds_by_field: dict[int, Bird] = {}

    def pack(self, position: AnyPosition) -> tuple[Key, Setting, int]:
        """A position's key, its setting, and a mask of the cells that hold birds."""
        fields = 0
        looks = 0
        occupied = 0
        presence = self.presence
        for kind, cell, facing in reversed(position.birds):
            if cell != NOWHERE:
                look = _LOOKS_OF_A_KIND * kind + facing + 1
                fields = fields << self.bird_bits | look << self.cell_bits | cell
                looks |= 1 << look
                occupied |= presence[kind] << cell
        content = (position.nests, position.hatched, looks)
        setting = self._settings_by_content.get(content) or self._new_setting(position, looks)
        return fields << SETTING_BITS | setting.number, setting, occupied

    def unpack(self, key: Key) -> tuple[tuple[Bird, ...], Setting, int]:
        """A key's birds, its setting, and a mask of the cells that hold birds."""
        birds = []
        occupied = 0
        field_mask = (1 << self.bird_bits) - 1
        fields = key >> SETTING_BITS
        while fields:
            field = fields & field_mask
            bird = self._birds_by_field.get(field) or self._new_bird(field)
            birds.append(bird)
            occupied |= self.presence[bird.kind] << bird.cell
            fields >>= self.bird_bits
        return tuple(birds), self._settings[key & _SETTING_MASK], occupied

    def forget_settings(self, count: int) -> None:
        """Frees the newest settings. Their keys can no longer be unpacked."""
        for _ in range(min(count, len(self._settings))):
            self._settings.pop()
            self._settings_by_content.popitem()

    def prospects(self, position: AnyPosition, powers: Powers, facings: Iterable[int]) -> Prospects:
        """What gives the bounds of a position's setting."""
        need = self.board.goal - position.hatched
        return Prospects(self.board, position.nests, need=need, powers=powers, facings=facings)

    def _new_bird(self, field: int) -> Bird:
        look, cell = divmod(field, 1 << self.cell_bits)
        kind, facing = divmod(look - 1, _LOOKS_OF_A_KIND)
        self._birds_by_field[field] = Bird(kind, cell, facing)
        return self._birds_by_field[field]

    def _new_setting(self, position: AnyPosition, looks: int) -> Setting:
        board = self.board
        nests = position.nests
        hatched = position.hatched
        kinds = [kind for _, stack in nests for kind, _ in stack]
        egg_kinds = frozenset(kinds)
        if (looks, egg_kinds) not in self._powers:
            present = [bird for bird in position.birds if bird.cell != NOWHERE]
            powers = powers_of(board, (bird.kind for bird in present), egg_kinds)
            self._powers[looks, egg_kinds] = (powers, {bird.facing for bird in present})
        powers, facings = self._powers[looks, egg_kinds]
        setting = Setting(len(self._settings), board, position, self.prospects(position, powers, facings))
        self._settings.append(setting)
        self._settings_by_content[nests, hatched, looks] = setting
        nest_bytes = _NEST_BYTES * len(nests) + _EGG_BYTES * len(kinds)
        self.bytes_held += _SETTING_BYTES + nest_bytes + _BAR_BYTES * len(setting.barred)
        return setting
