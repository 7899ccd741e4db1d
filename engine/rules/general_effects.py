"""The shared effects that need no piece: counting, judging, grouping, timing and showing."""

from typing import Literal

from engine.core.game import TICKS
from engine.rules.compiler import Action, Compiler, Makers
from engine.rules.counters import change_counter
from engine.rules.events import Said, Scored, Sounded, Sparked
from engine.rules.expressions import Reader
from engine.rules.state import MOST_WAITING, RunningChange, Waiting
from engine.rules.world import Frame, Step
from schemas.rules import effects
from schemas.rules.values import MOST


def _count(effect: effects.Add | effects.Set, compiler: Compiler) -> Step:
    book = compiler.book
    slot = book.counters.get(effect.counter) or book.own_counters[effect.counter]
    adding = isinstance(effect, effects.Add)
    amount = compiler.amount(effect.amount if isinstance(effect, effects.Add) else effect.to)
    return lambda frame: change_counter(frame, slot, amount(frame), adding=adding)


def _score(effect: effects.Score, compiler: Compiler) -> Step:
    amount = compiler.amount(effect.points)

    def score(frame: Frame) -> None:
        if points := max(-MOST, min(MOST, int(amount(frame) // 1))):
            frame.world.add_points(points)
            frame.world.tell(Scored(at=frame.point, points=points))

    return score


def _win(effect: effects.Win, compiler: Compiler) -> Step:
    def win(frame: Frame) -> None:
        rules = frame.world.rules
        rules.verdict = rules.verdict or "won"

    return win


def _lose(effect: effects.Lose, compiler: Compiler) -> Step:
    def lose(frame: Frame) -> None:
        rules = frame.world.rules
        if rules.verdict != "lost":
            rules.verdict = "lost"
            rules.reason = effect.reason

    return lose


def _group(effect: effects.Group, compiler: Compiler) -> Action:
    run = compiler.inside("effects").effects(effect.effects)
    times = compiler.amount(effect.times)

    def repeat(frame: Frame) -> None:
        world = frame.world
        for _ in range(max(0, int(times(frame)))):
            world.steps_left -= 1
            if world.steps_left < 0:
                return
            run(frame)

    otherwise = compiler.inside("else").effects(effect.otherwise) if effect.otherwise else None
    return Action(each=run if effect.times == 1 else repeat, otherwise=otherwise)


def _one_of(effect: effects.OneOf, compiler: Compiler) -> Step:
    weights = [compiler.amount(option.weight) for option in effect.options]
    runs = [compiler.inside("options", n, "effects").effects(option.effects) for n, option in enumerate(effect.options)]

    def choose(frame: Frame) -> None:
        odds = {number: value for number, weight in enumerate(weights) if (value := weight(frame)) > 0}
        if odds and (chance := frame.world.rules.chance):
            runs[chance.weighted(odds)](frame)

    return choose


def _time_of(effect: effects.Lasts, compiler: Compiler) -> tuple[Literal["ticks", "moves"], Reader]:
    """What an effect's time is counted in, and a function that gives how many of those."""
    if effect.seconds is not None:
        seconds = compiler.amount(effect.seconds)
        return "ticks", lambda frame: max(1, round(seconds(frame) * TICKS))
    moves = compiler.amount(effect.moves or 0)
    return "moves", lambda frame: max(0, int(moves(frame)))


def _later(effect: effects.Later, compiler: Compiler) -> Step:
    source = str(compiler.source)
    compiler.book.postponed[source] = compiler.inside("effects").effects(effect.effects)
    unit, length = _time_of(effect, compiler)

    def postpone(frame: Frame) -> None:
        rules = frame.world.rules
        if len(rules.waiting) >= MOST_WAITING:
            frame.world.run_away(source)
            return
        layer = frame.piece.layer if frame.piece else ""
        rules.waiting += (Waiting(source, unit, left=length(frame), layer=layer, at=frame.point),)

    return postpone


def _change(effect: effects.Change, compiler: Compiler) -> Step:
    source = str(compiler.source)
    compiler.book.change_titles[source] = effect.title
    way: Literal["to", "by", "times"] = "to" if effect.to is not None else "by" if effect.by is not None else "times"
    amount = compiler.amount(getattr(effect, way))
    unit, length = _time_of(effect, compiler)
    is_for_good = effect.seconds is None and effect.moves is None

    def change(frame: Frame) -> None:
        rules = frame.world.rules
        lasts = length(frame)
        running = RunningChange(
            source=source,
            number=effect.number,
            way=way,
            amount=amount(frame),
            unit="for good" if is_for_good else unit,
            left=lasts,
            whole=lasts,
        )
        others = tuple(other for other in rules.changes if other.source != source)
        if effect.title and len(others) == len(rules.changes):
            frame.world.tell(Said(at=frame.point, text=effect.title))
        rules.changes = (*others, running)

    return change


def _say(effect: effects.Say, compiler: Compiler) -> Step:
    return lambda frame: frame.world.tell(Said(at=frame.point, text=effect.text))


def _sound(effect: effects.Sound, compiler: Compiler) -> Step:
    return lambda frame: frame.world.tell(Sounded(at=frame.point, sound=effect.sound, semitones=effect.semitones))


def _burst(effect: effects.Burst, compiler: Compiler) -> Action:
    def burst(frame: Frame) -> None:
        frame.world.tell(Sparked(at=frame.point, tint=effect.tint, size=effect.size))

    return Action(each=burst, on_places=True)


GENERAL_EFFECTS: Makers = {
    effects.Add: _count,
    effects.Set: _count,
    effects.Score: _score,
    effects.Win: _win,
    effects.Lose: _lose,
    effects.Group: _group,
    effects.OneOf: _one_of,
    effects.Later: _later,
    effects.Change: _change,
    effects.Say: _say,
    effects.Sound: _sound,
    effects.Burst: _burst,
}
