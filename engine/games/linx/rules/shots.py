"""A shot's life, which is one move: it is fired, flies, strikes, and lands or is gone."""

from engine.core.game import TICKS
from engine.games.linx.rules import shooter
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.clearing import find
from engine.games.linx.rules.curve import Point
from engine.games.linx.rules.events import Bounced, PropStruck, RemovedBall, Vanished
from engine.games.linx.rules.facts import STRUCK, shot_facts
from engine.games.linx.rules.pieces import LinxPiece
from engine.games.linx.rules.places import OnPath, compass_of
from engine.games.linx.rules.shot_flight import Strike, fly, get_past
from engine.games.linx.rules.shot_landing import land
from engine.games.linx.rules.state import Prop, Shot, State
from engine.games.linx.rules.world import LinxWorld
from engine.rules import phases
from schemas.linx_language import HOMEWARD, ONWARD


def fire(world: LinxWorld, target: Point) -> None:
    """Fires the loaded ball at a point."""
    state = world.state
    world.happened.append(shooter.shoot(world.board, state, target))
    shot = state.shots[-1]
    phases.begin_move(world.book, state.rules)
    world.restock()
    if world.book.listens("on_fire") and _is_flying(world, shot):
        world.fire("on_fire", world.handles.of_shot(shot), shot_facts(shot))
        shot.cleared += world.removed


def fly_shots(world: LinxWorld) -> None:
    """Moves each shot on, in firing order, and lands those that strike."""
    reach = world.board.number(world.state, "shot_speed") / TICKS
    for shot in tuple(world.state.shots):
        if _is_flying(world, shot):
            _fly_by_rules(world, shot, reach)
            end_spent_moves(world)


def fly_plain_shots(board: Board, state: State) -> LinxWorld | None:
    """The same in a level with no rules of its own. It makes a World only if something happens."""
    world = None
    for shot in state.shots:
        flight = fly(board, state, shot, reach=board.rules.shot_speed / TICKS)
        if not (flight.strike or flight.gone or flight.bounces):
            continue
        world = world or LinxWorld(board, state)
        world.happened += map(Bounced, flight.bounces)
        if flight.strike and state.status == "playing":
            _take_from_the_air(world, shot)
            land(world, shot, flight.strike)
        elif flight.gone:
            _take_from_the_air(world, shot)
    return world


def end_spent_moves(world: LinxWorld) -> None:
    """Ends the move of each shot that has gone without landing."""
    while world.spent:
        shot = world.spent.pop(0)
        _end_move(world, shot, world.handles.of_shot(shot), landed=False)


def _fly_by_rules(world: LinxWorld, shot: Shot, reach: float) -> None:
    """A shot may meet many things in a tick. It flies on only past what is gone or passed, so this ends."""
    removed_before = world.removed
    end = shot.flown + reach
    landed = None
    while _is_flying(world, shot):
        flight = fly(world.board, world.state, shot, reach=max(0.0, end - shot.flown))
        world.happened += map(Bounced, flight.bounces)
        if flight.prop:
            _meet_prop(world, shot, flight.prop)
        elif flight.strike:
            landed = _meet_ball(world, shot, flight.strike)
        elif flight.gone:
            _miss(world, shot)
        for _ in flight.bounces:
            world.fire("on_bounce", landed or world.handles.of_shot(shot), shot_facts(shot))
        if not (flight.prop or flight.strike):
            break
    shot.cleared += world.removed - removed_before
    if landed:
        _end_move(world, shot, landed, landed=True)


def _meet_ball(world: LinxWorld, shot: Shot, strike: Strike) -> LinxPiece | None:
    """The shot lands, unless rules have taken or moved it or the ball that it struck. Gives its ball if it does."""
    ball = strike.section.balls[strike.number]
    place = OnPath(strike.path, strike.section.place(strike.number))
    struck_from = (shot.x, shot.y)
    removed_before = world.removed
    _strike(world, shot, world.handles.of_ball(ball, place), ball.id, HOMEWARD if strike.ahead else ONWARD)
    if world.removed > removed_before:
        world.state.chain = 0
    found = find(world, ball)
    is_still_flying = _is_flying(world, shot) and (shot.x, shot.y) == struck_from and ball.id not in shot.passed
    if not (found and found.has_entered and is_still_flying):
        return None
    _take_from_the_air(world, shot)
    world.needs_restock = True
    return land(world, shot, Strike(*found, ahead=strike.ahead))


def _meet_prop(world: LinxWorld, shot: Shot, prop: Prop) -> None:
    """The prop meets the shot as it stood when it was struck, whatever its rules then do to it."""
    as_it_stood = Prop(prop.id, prop.kind, prop.x, prop.y)
    struck_from = (shot.x, shot.y)
    world.happened.append(PropStruck(prop.id, at=struck_from))
    _strike(world, shot, world.handles.of_prop(prop), prop.id, compass_of((shot.dx, shot.dy)))
    if not _is_flying(world, shot) or (shot.x, shot.y) != struck_from or prop.id in shot.passed:
        return
    bounces = shot.bounces
    if not get_past(world.board, world.state, shot, as_it_stood):
        _take_from_the_air(world, shot)
        world.happened.append(Vanished((RemovedBall(shot.ball.kind, struck_from),)))
        world.spent.append(shot)
    elif shot.bounces > bounces:
        world.happened.append(Bounced(struck_from))
        world.fire("on_bounce", world.handles.of_shot(shot), shot_facts(shot))


def _strike(world: LinxWorld, shot: Shot, struck: LinxPiece, struck_id: int, direction: str) -> None:
    shot.hits += 1
    flying = world.handles.of_shot(shot)
    facts = {**shot_facts(shot), STRUCK: (shot, struck_id)}
    world.fire("on_strike", flying, facts, other=struck)
    if world.book.listens("on_hit") and not struck.gone:
        world.fire("on_hit", struck, {**facts, "cause": "shot", "direction": direction}, other=flying)


def _miss(world: LinxWorld, shot: Shot) -> None:
    _take_from_the_air(world, shot)
    world.fire("on_miss", world.handles.of_shot(shot), shot_facts(shot))
    world.spent.append(shot)


def _end_move(world: LinxWorld, shot: Shot, piece: LinxPiece, *, landed: bool) -> None:
    facts = {**shot_facts(shot), "landed": landed, "hits": shot.hits, "cleared": shot.cleared}
    phases.end_move(world, piece, facts)


def _is_flying(world: LinxWorld, shot: Shot) -> bool:
    return shot in world.state.shots


def _take_from_the_air(world: LinxWorld, shot: Shot) -> None:
    world.state.shots = [other for other in world.state.shots if other is not shot]
