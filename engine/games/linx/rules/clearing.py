"""The moments at which balls go and specials act: a run is cleared, sections join, and a ball enters."""

from typing import NamedTuple

from engine.games.linx.rules.colour_runs import Run, first_colour, run_across
from engine.games.linx.rules.events import Cleared, Made, RemovedBall
from engine.games.linx.rules.facts import ALONG, ALREADY_TAKEN, NO_RUN
from engine.games.linx.rules.pieces import LinxPiece
from engine.games.linx.rules.places import OnPath
from engine.games.linx.rules.removal import Removal
from engine.games.linx.rules.rolling import Join
from engine.games.linx.rules.state import Ball, Section
from engine.games.linx.rules.world import LinxWorld
from schemas.linx_language import BALL_LAYER
from schemas.rules.language import NONE


class Found(NamedTuple):
    """A ball of the string, and where it is."""

    path: int
    section: Section
    number: int

    @property
    def ball(self) -> Ball:
        """The ball itself."""
        return self.section.balls[self.number]

    @property
    def has_entered(self) -> bool:
        """Whether it is on the field."""
        return self.number < self.section.entered

    @property
    def place(self) -> OnPath:
        """Its place."""
        return OnPath(self.path, self.section.place(self.number))


def find(world: LinxWorld, ball: Ball) -> Found | None:
    """Where a ball is, unless it has gone."""
    for path, track in enumerate(world.state.tracks):
        if found := track.find(ball):
            return Found(path, *found)
    return None


def clear_run(world: LinxWorld, completed_by: Found, run: Run, *, chain: int = 0, through_gap: bool = False) -> None:
    """Removes a run with all that its specials take, and leaves a new special if it was long enough."""
    state = world.state
    path, section, _ = completed_by
    state.chain = chain
    state.longest_chain = max(state.longest_chain, chain)
    if through_gap:
        state.gap_shots += 1
    prize = _draw_prize(world, run)
    prize_place = OnPath(path, section.place(run.last))
    completer = world.handles.of_ball(completed_by.ball, completed_by.place)

    removal = Removal(world.board, state, path, section, run)
    removal.take(run.first, run.last)
    gone = _carry_out(world, removal, prize=prize, chain=chain, through_gap=through_gap)
    neighbours = world.neighbours_of(gone)
    facts = {**ALONG, "length": run.size, "wave": chain + 1, "through_gap": through_gap}
    facts["run_colour"] = run.colour or NONE
    world.fire("on_match", completer, facts, involved=gone)
    facts = {**facts, ALREADY_TAKEN: True, "cause": "match"}
    for piece in gone:
        world.set_off("on_clear", piece, facts, involved=gone)
    world.hit(neighbours)
    if prize is not None and (found := find(world, prize)):
        world.happened.append(Made(ball=prize.id, at=world.geometry.on_field(prize_place)))
        world.fire("on_appear", world.handles.of_ball(prize, found.place), {**ALONG, "cause": "match"})
        enter(world, prize, colour=run.colour)
    world.restock()


def meet(world: LinxWorld, join: Join) -> None:
    """Two sections have met. If a pull closed the gap and a run spans the join, that is a chain reaction."""
    if world.book.listens("on_join") and (found := find(world, join.ball_behind)):
        world.fire("on_join", world.handles.of_ball(found.ball, found.place), {**ALONG, "pulled": join.pulled})
    if not join.pulled or (found := find(world, join.ball_behind)) is None:
        return
    run = run_across(world.board, found.section, found.number)
    if run is not None and run.size >= world.board.number(world.state, "run"):
        clear_run(world, found, run, chain=world.state.chain + 1)


def enter(world: LinxWorld, ball: Ball, colour: str = "") -> None:
    """What a ball does when it enters the string. Out of home, its colour is that of the ball ahead."""
    board = world.board
    if not world.book.listens_to("on_enter", (BALL_LAYER, ball.kind)) or (found := find(world, ball)) is None:
        return
    path, section, index = found
    colour = colour or first_colour(board, reversed(section.balls[:index]))
    newcomer = world.handles.of_ball(ball, found.place)

    gone = []
    if special := board.specials.get(ball.kind):
        removal = Removal(board, world.state, path, section, Run(colour, first=index, last=index, size=0))
        removal.widen_by(special.on_enter)
        gone = _carry_out(world, removal)
    neighbours = world.neighbours_of(gone)
    facts = {**ALONG, ALREADY_TAKEN: True, "run_colour": colour or NONE}
    if newcomer not in gone:
        world.set_off("on_enter", newcomer, facts)
    for piece in gone:  # Effects apply lead first.
        if piece is newcomer:
            world.set_off("on_enter", newcomer, facts)
        world.set_off("on_clear", piece, {**NO_RUN, **facts}, involved=gone)
    world.hit(neighbours)
    world.restock()


def _draw_prize(world: LinxWorld, run: Run) -> Ball | None:
    """The special that a run earns, if it is long enough."""
    board = world.board
    state = world.state
    if run.size < board.number(state, "special_run") or not board.prize_weights:
        return None
    return state.new_ball(state.special_stream.weighted(board.prize_weights))


def _carry_out(
    world: LinxWorld, removal: Removal, *, prize: Ball | None = None, chain: int = 0, through_gap: bool = False
) -> list[LinxPiece]:
    """Works out all that goes together, and removes and scores it."""
    board = world.board
    state = world.state
    gone = removal.remove(prize)
    world.string_changed()
    world.removed += len(gone)

    points = len(gone) * int(board.number(state, "ball_points"))
    if chain:
        points += int(board.number(state, "chain_points"))
    if through_gap:
        points += int(board.number(state, "gap_points"))
    state.score += points

    if gone:
        balls = tuple(RemovedBall(ball.kind, at=board.point(path, along)) for ball, path, along in gone)
        world.happened.append(Cleared(balls, at=removal.middle, points=points, chain=chain, through_gap=through_gap))
    return [world.handles.of_ball(ball, OnPath(path, along)) for ball, path, along in gone]
