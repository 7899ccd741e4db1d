"""Making the Play screen for a level or for a saved game, with the card that it opens on."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from engine.core.errors import UserError
from engine.core.game import GameEntry
from engine.core.level import Level
from engine.core.replay import Replay
from engine.core.words import phrase
from engine.shell.app import App
from engine.shell.play.generated_levels import stage_of
from engine.shell.play.play_screen import Play
from engine.shell.play_options import USUAL, PlayOptions, script_of


def play_level(app: App, level: Level, options: PlayOptions = USUAL, *, bot: bool = False) -> Play:
    """A run of a level. A player who comes by a menu is offered the one that they left, if there is one."""
    if bot:
        think = app.library.games[level.game].parts.bot()
        options = replace(options, script=script_of(think), tag=phrase("Bot"))
    came_by_a_menu = app.has_shown_a_screen and options.by_hand
    can_be_continued = options.follows_content or options.day
    if not (came_by_a_menu and can_be_continued):
        return _afresh(app, level, options)
    left = app.saves.latest(app.saves.held(level.game, level.id, options.day), app.library.games)
    if left is None:
        return _afresh(app, level, options)
    slot, saved = left
    play = _resumed(app, slot, saved, options)

    def start_again() -> None:
        play.restart()
        if not play.run.options.follows_content:
            app.show(_afresh(app, level, options))

    play.cards.offer_resuming(start_again=start_again)
    return play


def play_saved_game(app: App, slot: Path, saved: Replay) -> Play:
    """A saved game, by the rules that it was saved with."""
    is_listed = any(listing.id == saved.level.id for listing in app.catalog.listings)
    options = USUAL
    if saved.day and is_listed:
        options = PlayOptions(tag=phrase("Daily"), day=saved.day, seed=saved.seed)
    elif saved.day:
        options = daily_options(app, saved.level.id, day=saved.day)
    elif not is_listed and (stage := stage_of(saved.level.id)):
        options = endless_options(app, saved.entry, stage=stage)
    elif not is_listed and saved.entry.extra:
        options = replace(options, sequel=partial(app.go.to_extra, saved.entry))
    play = _resumed(app, slot, saved, options)
    if play.run.session.game.realtime:
        play.cards.pause(wary=True)
    return play


def daily_options(app: App, level_id: str, *, day: str) -> PlayOptions:
    """Those of a day's challenge."""
    scored_as = f"{level_id}@{day}"
    return PlayOptions(day=day, scored_as=scored_as, ranked=False, follows_content=False, sequel=app.go.to_daily)


def endless_options(app: App, game: GameEntry, *, stage: int) -> PlayOptions:
    """Those of a stage of a climb."""
    tag = phrase("Stage {stage}", stage=stage)
    sequel = partial(app.go.to_endless, game)
    return PlayOptions(tag=tag, stage=stage, ranked=False, follows_content=False, sequel=sequel)


def _afresh(app: App, level: Level, options: PlayOptions) -> Play:
    rules = app.library.games[level.game].rules
    play = Play(app, options.session_for(rules(level)), options)
    if options.by_hand and options.opening and play.run.session.game.realtime:
        play.cards.pause(wary=True)
    elif options.by_hand:
        play.cards.greet(by_menu=app.has_shown_a_screen)
    return play


def _resumed(app: App, slot: Path, saved: Replay, options: PlayOptions) -> Play:
    """If the level's rules have changed since, the run still counts as it would have, but a retry of it does not."""
    session = saved.resume()
    today = _todays_level(app, saved.level.id)
    unchanged = today is not None and today.plays_like(saved.level)
    if today and unchanged:
        session.redress(saved.entry.rules(today))
    play = Play(app, session, replace(options, ranked=unchanged, follows_content=unchanged))
    play.run.recorder.slot = slot
    play.run.recorder.scored_as = saved.scored_as
    return play


def _todays_level(app: App, level_id: str) -> Level | None:
    try:
        return app.catalog.level(level_id)
    except UserError:  # It is broken or gone, and the save holds its own copy.
        return None
