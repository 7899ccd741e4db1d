"""Which card opens over a game, and what it offers: at the start, in a pause, and at the end."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engine.art.palette import TEXT
from engine.core.profile import Progress
from engine.shell.render.layout import WIDTH
from engine.shell.screens.settings_screen import SettingsScreen
from engine.shell.widgets.cards import GuideCard, ListCard, Option, ResultCard
from engine.shell.widgets.score_cards import NameCard, ScoresCard
from schemas.common import Guide

if TYPE_CHECKING:
    from engine.shell.play.play_screen import Play

_ASIDE = 214
"""Where a menu stands, across, when the game stays in sight beside it."""


def greet(play: "Play", by_menu: bool) -> None:
    """Opens the level's how-to-play card if it is new to a player who came by a menu. Others get a note."""
    app, spec = play.app, play.level.spec
    about = spec.about * play.view.tells_about
    if spec.guide and by_menu and app.profile.first_sight(f"guide {spec.guide}"):
        explain(play, play.resume)
    elif play.view.arcade_style and by_menu:
        pause(play)
    elif spec.guide and f"guide {spec.guide}" not in app.profile.progress.seen:
        app.notices.tell(f"{about} Press {app.controls.label('help')} to see how to play.".strip())
    elif about:
        app.notices.tell(about)


def offer_resuming(play: "Play", afresh: Callable[[], "Play"]) -> None:
    """Asks whether to carry on with a run that was left unfinished, or to play the level as it is now."""

    def start_again() -> None:
        play.restart()
        if not play.terms.follows_content:
            play.app.show(afresh())

    options: list[Option] = [
        ("Continue", "@play", play.resume),
        ("Start again", "@retry", start_again),
        ("Levels", "@menu", play.to_menu),
    ]
    _list(play, "Carry on?", options).wary = True


def explain(play: "Play", then: Callable[[], None]) -> None:
    """Opens the level's how-to-play card, if it has one."""
    if guide := play.level.spec.guide:
        play.open(GuideCard(play.app.audio, play.app.controls, play.level.get(Guide, guide), then))


def pause(play: "Play", focus: str = "", wary: bool = False) -> None:
    """Opens the pause menu, with the focus on the option of that label."""
    arcade_style = play.view.arcade_style
    options: list[Option] = [("Resume", "@play", play.resume), ("Restart", "@retry", play.restart)]
    if unstarted := arcade_style and not play.session.tick:
        options = [("Start", "@play", play.resume)]
    if play.ledger.scored_as:
        options.append(("High scores", "@star", partial(_show_scores, play, partial(pause, play, "High scores"))))
    if play.level.spec.guide:
        options.append(("How to play", "@help", partial(explain, play, partial(pause, play, "How to play"))))
    options.append(("Settings", "@cog", partial(_adjust, play)))
    if play.session.game.open_ended and play.by_hand:
        options.append(("Finish", "@check", play.retire))
    options.append(("Quit", "@close", play.to_menu) if arcade_style else ("Levels", "@menu", play.to_menu))
    card = _list(play, play.level.spec.title if unstarted else "Paused", options)
    card.focus, card.wary = next((n for n, option in enumerate(options) if option[0] == focus), 0), wary


def _list(play: "Play", title: str, options: list[Option]) -> ListCard:
    play.open(card := ListCard(play.app.audio, title, options, _ASIDE if play.view.arcade_style else WIDTH / 2))
    return card


def _adjust(play: "Play") -> None:
    def back() -> None:
        play.app.show(play)
        play.renew_view(play.view)
        play.content_changed()

    play.app.show(SettingsScreen(play.app, back))


def conclude(play: "Play") -> None:
    """Opens the result, after asking for a name where the game is one that does."""

    def signed(name: str) -> None:
        play.ledger.sign(name)
        _show_result(play)

    # A player who has a name is not stopped for it after every level that they win.
    score = play.ledger.score
    if score and play.view.arcade_style and (not play.won or score.name == Progress().name):
        play.open(NameCard(play.app.audio, "A high score!", score.name, signed))
    else:
        _show_result(play, wary=True)


def _show_result(play: "Play", wary: bool = False) -> None:
    session, won = play.session, play.won
    options: list[Option] = [("Retry", "@retry", play.restart), ("Menu", "@menu", play.to_menu)]
    if won and (sequel := play.terms.sequel or play.next_level()):
        options.insert(0, ("Next", "@next", sequel))
    elif not won and "undo" in play.view.tools and play.by_hand and session.log:
        options.insert(0, ("Undo", "@undo", play.undo))
    elif play.ledger.scored_as:
        options.insert(1, ("Scores", "@star", partial(_show_scores, play, partial(_show_result, play))))
    card = ResultCard(play.app.audio, won, session.game.outcome(session.state), play.ledger.remark, options)
    if session.status == "playing" and not won:
        card.title, card.title_colour = f"The {play.terms.tag.lower()} stops here", TEXT
    card.wary = wary
    play.open(card)


def _show_scores(play: "Play", then: Callable[[], None]) -> None:
    from engine.shell.screens.replay_screen import watch

    scores = play.app.scores
    table = scores.table(play.ledger.scored_as)
    play.open(ScoresCard(play.app.audio, table, lambda score: watch(play.app, scores.replay_of(score)), then))
