"""Erasing, selecting and pasting on Linx's field."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple, Self

from editor.model.boards.board import Point, copy_of
from editor.model.boards.linx import FIELD, PATHS, THINGS, LinxBoard
from editor.model.boards.linx_paths import nearest_place
from editor.model.boards.reorienting import Reorientation, centre_of, minus, plus, shift_to_fit
from editor.tools.gestures import EVERYTHING, Changed, Gesture, Outline, Press, Stretching, box_round
from editor.tools.kit import Clip
from editor.tools.linx import within
from editor.tools.linx_gestures import SNAP, Dragging, grip_under, snapped, twins_of
from editor.tools.toolbox import Toolbox
from engine.core.errors import UserError
from engine.core.grids import Step
from schemas.linx import BALL

_SORTS = {PATHS: ("path",), THINGS: ("rail", "prop", "deflector", "shooter")}
_NUDGE = 2
_MARGIN = BALL / 2
_MOST_MARKED = 200


class _Part(NamedTuple):
    """A stretch of a path, a prop or a deflector."""

    of: str
    offsets: list[Point]
    table: dict[str, Any]


@dataclass(frozen=True)
class FieldClip(Clip):
    """A level has only one shooter and one rail, so those are never copied."""

    parts: list[_Part]

    @property
    def offsets(self) -> list[Point]:
        """Of all its points, from their middle."""
        return [offset for part in self.parts for offset in part.offsets]

    def reoriented(self, how: Reorientation) -> Self:
        parts = []
        for of, offsets, table in self.parts:
            turned = {"degrees": how.of_heading(table.get("degrees", 0))} if of == "deflector" else {}
            parts.append(_Part(of, [how.of_point(offset) for offset in offsets], table | turned))
        return replace(self, parts=parts)


class _Rubbing(Gesture):
    """Takes away all that can be dragged, wherever the pointer passes."""

    def __init__(self, toolbox: "LinxToolbox", press: Press) -> None:
        self._toolbox = toolbox
        self._press = press

    def drag(self, to: Point) -> Changed:
        self._toolbox.rub_out(replace(self._press, at=to))
        return EVERYTHING


class LinxToolbox(Toolbox[LinxBoard]):
    """What is selected is a set of grips."""

    can_snap = True

    def forget_what_is_gone(self) -> None:
        self.kit.selected = frozenset(filter(self.board.has, self.kit.selected))

    def erase(self, press: Press) -> Gesture:
        """Where there is nothing to drag, it takes a scripted ball, or else a tunnel."""
        if self.rub_out(press) or not self.kit.works_on(PATHS):
            return _Rubbing(self, press)
        place = nearest_place(self.board.paths, press.at)
        if place and place.away < BALL / 2 and place.path.ball_at(place.along) is not None:
            place.path.script(place.along, None)
        elif place and place.away < BALL:
            place.path.remove_tunnels(place.along)
        return _Rubbing(self, press)

    def rub_out(self, press: Press) -> bool:
        """Takes away what is under the pointer and could be dragged, and says whether there was any."""
        if grip := grip_under(self.board, press, *self._sorts):
            self.board.remove({grip, *twins_of(self.board, grip, self.kit)})
        return grip is not None

    def select(self, press: Press) -> Gesture:
        kit = self.kit
        grip = grip_under(self.board, press, *self._sorts)
        if grip and press.shift:
            kit.selected ^= {grip}
            return Gesture()
        if grip is None and kit.selected and not press.shift and within(press.at, *self._selected_box()):
            grip = min(kit.selected)
        if grip:
            return Dragging(self.board, grip, kit, pressed_at=press.at)
        kit.selected = kit.selected if press.shift else frozenset()

        def finish(start: Point, end: Point) -> None:
            boxed = (grip for grip, handle in self.board.grips() if within(handle, start, end))
            kit.selected |= {grip for grip in boxed if kit.works_on(grip.layer)}

        return Stretching(press.at, outlines=lambda *corners: [box_round(corners)], finish=finish)

    def select_all(self) -> None:
        self.kit.selected = frozenset(grip for grip, _ in self.board.grips() if self.kit.works_on(grip.layer))

    def copy(self) -> FieldClip:
        board = self.board
        centre = centre_of(self._places())
        parts = []
        for (of, number), grips in groupby(sorted(self.kit.selected), key=lambda grip: (grip.of, grip.number)):
            offsets = [minus(board.place(grip), centre) for grip in grips]
            if of == "prop":
                parts.append(_Part(of, offsets, board.props[number].table))
            elif of == "deflector":
                parts.append(_Part(of, offsets, board.deflectors[number].table))
            elif of == "path" and len(offsets) > 1:
                path = board.paths[number]
                parts.append(_Part(of, offsets, path.table if len(offsets) == len(path.points) else {}))
        if not parts:
            raise UserError("select a prop, a deflector, or at least two points of a path, to copy them")
        return FieldClip(parts)

    def takes(self, clip: Clip) -> bool:
        return isinstance(clip, FieldClip)

    def put_down(self, clip: Clip, at: Point) -> None:
        assert isinstance(clip, FieldClip)
        centre = self._landing(clip, at)
        grips = []
        for of, offsets, table in clip.parts:
            places = [plus(centre, offset) for offset in offsets]
            if of == "path":
                grips += self.board.add_path(places, like=copy_of(table))
            elif of == "prop":
                grips.append(self.board.add_prop(table["kind"], places[0]))
            else:
                grips.append(self.board.add_deflector(places[0], table.get("degrees", 0)))
        self.kit.selected = frozenset(grips)

    def delete(self) -> None:
        self.board.remove(self.kit.selected)
        self.kit.let_go()

    def nudge(self, step: Step, *, far: bool) -> None:
        length = SNAP if far or self.kit.snaps else _NUDGE
        for grip in self.kit.selected:
            self.board.move(grip, plus(self.board.place(grip), (length * step.across, length * step.down)))

    def reorient(self, how: Reorientation) -> None:
        board = self.board
        centre = centre_of(self._places())
        goals = {grip: plus(centre, how.of_point(minus(board.place(grip), centre))) for grip in self.kit.selected}
        shift = shift_to_fit(goals.values(), FIELD) if how is Reorientation.TURN else (0, 0)
        for grip, goal in goals.items():
            board.move(grip, plus(goal, shift))
            if grip.of == "deflector":
                bar = board.deflectors[grip.number]
                bar.turn_to(how.of_heading(bar.degrees))
        if sum(grip.of == "rail" for grip in goals) == len(board.rail):
            board.reorient_shooter(how)

    def selection_outlines(self) -> list[Outline]:
        places = self._places()
        marks = [box_round([place], _MARGIN) for place in places[:_MOST_MARKED]]
        return [*marks, box_round(places, _MARGIN)] if len(places) > 1 else marks

    def pointer_outlines(self, at: Point) -> list[Outline]:
        if not isinstance(stamp := self.kit.stamp, FieldClip):
            return []
        centre = self._landing(stamp, at)
        parts = ([plus(centre, offset) for offset in part.offsets] for part in stamp.parts)
        return [places if len(places) > 1 else box_round(places, _MARGIN) for places in parts]

    @property
    def _sorts(self) -> list[str]:
        return [sort for layer, sorts in _SORTS.items() if self.kit.works_on(layer) for sort in sorts]

    def _places(self) -> list[Point]:
        return [self.board.place(grip) for grip in self.kit.selected]

    def _selected_box(self) -> tuple[Point, Point]:
        top_left, _, bottom_right, *_ = box_round(self._places(), _MARGIN)
        return top_left, bottom_right

    def _landing(self, clip: FieldClip, at: Point) -> Point:
        centre = snapped(at, self.kit)
        return plus(centre, shift_to_fit((plus(centre, offset) for offset in clip.offsets), FIELD))
