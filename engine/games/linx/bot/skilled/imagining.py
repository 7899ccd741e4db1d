"""A skilled bot's choice in a level with rules of its own: it tries shots on what it can see of the game."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import cycle, islice

from engine.core.parts import THINKING
from engine.games.linx.bot.aiming import aims_at_prop
from engine.games.linx.bot.ruled_choice import has_rules_as_a_shot, imagined, worth_of_outcome
from engine.games.linx.bot.skilled.habits import Habits
from engine.games.linx.bot.skilled.run_spotting import Idea, best_at_runs
from engine.games.linx.bot.skilled.sights import Sights, mark_on_prop, mark_on_string
from engine.games.linx.bot.trials import LOOKAHEAD, Thought, Turn, rolled_on, try_turn
from engine.games.linx.rules.board import Board
from engine.games.linx.rules.game import Linx
from engine.games.linx.rules.state import Ball, Section, State, Track
from engine.rules.state import RunningChange
from schemas.linx_language import BALL_LAYER

_BALLS_IMAGINED = 12
"""Of those still to enter, no more than these can matter to a trial, unless a rule counts them."""
_PROMISE_WORTH = 0.3
_AT_ONCE = RunningChange("", number="shot_speed", way="to", amount=1_000_000, unit="for good", left=0, whole=0)
"""Most of a trial's work is the shot's flight, and a shot at the string can be imagined without it."""


def as_seen(game: Linx, state: State) -> State:
    """A copy of a state with nothing in it that a player cannot know."""
    board = game.board
    tracks = [_with_guesses(board, track) for track in state.tracks]
    return imagined(board, game.copy(replace(state, tracks=tracks, bars=[])))


def needs_trials(board: Board) -> bool:
    """Whether what a shot is worth may depend on more than its run and that run's specials."""
    book = board.book
    has_triggers = bool(book.general or book.of_kinds.keys() - {"on_clear", "on_enter"})
    fires_specials = not board.specials.keys().isdisjoint(board.spec.ammo)
    has_stakes = bool(book.goals or book.fails or book.counters or book.own_counters or board.props)
    return has_stakes or has_triggers or fires_specials


def best_by_trial(game: Linx, state: State, habits: Habits, balls: Mapping[str, list[str]]) -> Thought[Turn]:
    """The shot that leaves the imagined game best, if any leaves it better than it is."""
    board = game.board
    seen = as_seen(game, state)
    sights = Sights(board, seen, habits)
    ideas = yield from best_at_runs(board, seen, habits, sights, balls=balls, most=habits.skill.trials)
    ideas += yield from ideas_by_rules(board, seen, habits, sights, balls=balls, most=habits.skill.trials)
    best_worth = worth_of_outcome(game, seen)
    best_turn: Turn = []
    for idea in ideas:
        after = yield from try_turn(game, _start_of_trial(seen, idea), idea.turn, most_ticks=LOOKAHEAD)
        worth = worth_of_outcome(game, after) + _PROMISE_WORTH * idea.promise
        if worth > best_worth:
            best_worth = worth
            best_turn = idea.turn
    return best_turn


def ideas_by_rules(
    board: Board, state: State, habits: Habits, sights: Sights, *, balls: Mapping[str, list[str]], most: int
) -> Thought[list[Idea]]:
    """Shots that only a trial can judge: at props, at balls that feel a hit, and of balls that do more than match."""
    ideas = []
    for sort in (_at_props, _at_balls):
        found = []
        for lined_up in sort(board, state, habits, sights, balls):
            if lined_up:
                found.append(lined_up)
            if len(found) == most:
                break
            yield THINKING
        ideas += [idea for variants in found for idea in variants]
    return ideas


def _at_props(
    board: Board, state: State, habits: Habits, sights: Sights, balls: Mapping[str, list[str]]
) -> Iterator[list[Idea]]:
    for prop in habits.chance.shuffled(state.props):
        if board.props[prop.kind].shots == "ignore" or not habits.notices():
            continue
        mark = mark_on_prop(prop)
        line = sights.straight(mark) or sights.banked(mark)
        if line is None:
            yield []
            continue
        lines = [line._replace(target=target) for target in aims_at_prop(board, prop, line.target)]
        yield [Idea(0, loading, one) for loading in balls.values() for one in lines]


def _at_balls(
    board: Board, state: State, habits: Habits, sights: Sights, balls: Mapping[str, list[str]]
) -> Iterator[list[Idea]]:
    sensitive = board.book.of_kinds.get("on_hit", {})
    of_specials = [loading for kind, loading in balls.items() if has_rules_as_a_shot(board, kind)]
    places = [
        (path, section, index)
        for path, track in enumerate(state.tracks)
        for section in track.sections
        for index in range(section.entered if of_specials or sensitive else 0)
        if of_specials or (BALL_LAYER, section.balls[index].kind) in sensitive
    ]
    for path, section, index in habits.chance.shuffled(places):
        mark = mark_on_string(board, state, path, section, range(index, index + 2), index=index)
        line = sights.straight(mark) if habits.notices() else None
        yield [Idea(0, loading, line) for loading in of_specials or balls.values()] if line else []


def _start_of_trial(seen: State, idea: Idea) -> State:
    """Unless a prop may move meanwhile, the string has already rolled on, and the shot takes no time."""
    if idea.line.flight.prop:
        return seen
    tracks = [rolled_on(track, idea.line.rolled) for track in seen.tracks]
    return replace(seen, tracks=tracks, rules=replace(seen.rules, changes=(*seen.rules.changes, _AT_ONCE)))


def _with_guesses(board: Board, track: Track) -> Track:
    """Made-up balls stand for those still to enter. Where a goal counts kinds, the HUD tells how many are left."""
    if not track.waiting or "count" in board.book.judging_reads:
        return track
    *ahead, home = track.sections
    is_counted = not board.book.reads.isdisjoint({"waiting", "count"})
    unseen = home.balls[home.entered : None if is_counted else home.entered + _BALLS_IMAGINED]
    colours = islice(cycle(board.spec.colours), len(unseen))
    guesses = [Ball(ball.id, colour) for ball, colour in zip(unseen, colours, strict=True)]
    guessed = Section(home.front, home.balls[: home.entered] + guesses)
    left_out = len(home.balls) - len(guessed.balls)
    return replace(track, sections=[*ahead, guessed], unseen=track.unseen - left_out)
