"""Which card opens over a game, and what it offers: at the start, in a pause, and at the end."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from engine.art.palette import GOOD, TEXT
from engine.core.profile import Progress
from engine.core.replay import replay_of
from engine.core.scores import Score
from engine.core.words import tr, translated
from engine.packs.campaigns import campaign_with
from engine.shell.app import App
from engine.shell.play.game_view import GameView
from engine.shell.play.level_legend import legend_of
from engine.shell.play.run import Run
from engine.shell.play.sequels import chapters_opened_by, sequel_to
from engine.shell.widgets.cards import Card, ListCard, Option
from engine.shell.widgets.guide_card import GuideCard
from engine.shell.widgets.legend_card import LegendCard, LegendEntry
from engine.shell.widgets.result_card import ResultCard
from engine.shell.widgets.score_cards import NameCard, ScoresCard
from schemas.common import Guide


class CardHolder(Protocol):
    """What the cards need of the screen that they open on."""

    app: App
    run: Run

    @property
    def view(self) -> GameView[Any]:
        """The game's view."""

    def open(self, card: Card | None) -> None:
        """Shows a card, or none."""

    def resume(self) -> None:
        """Closes the card."""

    def restart(self) -> None:
        """Starts the level again."""

    def undo(self) -> None:
        """Takes back a move."""

    def leave(self) -> None:
        """Keeps the run."""

    def renew_view(self) -> None:
        """Starts the view afresh."""

    def content_changed(self) -> None:
        """Catches up with the content."""


class PlayCards:
    """Opens the cards of one screen."""

    def __init__(self, screen: CardHolder) -> None:
        self._screen = screen
        self._app = screen.app
        self._run = screen.run

    def greet(self, *, by_menu: bool) -> None:
        """Opens the level's how-to-play card if it is new to a player who came by a menu. Others get a note."""
        app = self._app
        spec = self._run.level.spec
        view = self._screen.view
        about = translated(spec.about) if view.tells_about else ""
        if by_menu and (basics := self._unseen_basics()):
            self._screen.open(GuideCard(app.audio, app.controls, basics, dismiss=self._greet_after_basics))
        elif spec.guide and by_menu and app.profile.first_sight(_sighting_of(spec.guide)):
            self.explain(then=self._screen.resume)
        elif view.arcade_style and by_menu:
            self.pause()
        elif spec.guide and _sighting_of(spec.guide) not in app.profile.progress.seen:
            advice = tr("Press {key} to see how to play.", key=app.controls.label("help"))
            app.notices.tell(f"{about} {advice}".strip(), gives_way=True)
        elif about:
            app.notices.tell(about, gives_way=True)

    def _unseen_basics(self) -> Guide | None:
        """A generated level's own card adds to its game's first one, and no campaign has shown that before it."""
        catalog = self._app.catalog
        level = self._run.level
        usual = catalog.usual_guide(level.game)
        if level.spec.guide in (None, usual) or campaign_with(catalog, level.id):
            return None
        guide = catalog.every(level.game, Guide).get(usual)
        return guide if guide and self._app.profile.first_sight(_sighting_of(usual)) else None

    def _greet_after_basics(self) -> None:
        self._screen.resume()
        self.greet(by_menu=True)

    def offer_resuming(self, *, start_again: Callable[[], None]) -> None:
        """Asks whether to carry on with a run that was left unfinished."""
        options = [
            Option("continue", tr("Continue"), "@play", self._screen.resume),
            Option("start-again", tr("Start again"), "@retry", start_again),
            Option("levels", tr("Levels"), "@menu", self._to_menu),
        ]
        self._open_list(tr("Carry on?"), options).wary = True

    def explain(self, *, then: Callable[[], None]) -> None:
        """Opens the level's how-to-play card, if it has one."""
        level = self._run.level
        if level.spec.guide:
            guide = level.get(Guide, level.spec.guide)
            self._screen.open(GuideCard(self._app.audio, self._app.controls, guide, dismiss=then))

    def explain_all(self, *, then: Callable[[], None]) -> None:
        """Opens the legend of all that is in the level or, if nothing needs explaining, its how-to-play card."""
        level = self._run.level
        entries = self._legend()
        if not entries:
            self.explain(then=then)
            return
        show_guide = partial(self.explain, then=then) if level.spec.guide else None
        card = LegendCard(self._app.audio, entries, idea=level.spec.about, dismiss=then, show_guide=show_guide)
        self._screen.open(card)

    def _legend(self) -> list[LegendEntry]:
        return legend_of(self._run.level, self._screen.view.features())

    def pause(self, *, focus: str = "", wary: bool = False) -> None:
        """Opens the pause menu, with the focus on the option of that id."""
        unstarted = self._screen.view.arcade_style and not self._run.session.tick
        title = translated(self._run.level.spec.title) if unstarted else tr("Paused")
        card = self._open_list(title, self._pause_options(unstarted=unstarted))
        if unstarted:  # Escape means back, and there is no run to go back to.
            card.dismiss = self._to_menu
        card.focus_on(focus)
        card.wary = wary

    def conclude(self) -> None:
        """Opens the result, after asking for a name where the game is one that does."""

        def sign(name: str) -> None:
            self._run.recorder.sign(name)
            self._show_result()

        if opened := chapters_opened_by(self._app, self._run):
            self._app.notices.tell(tr("A chapter has opened: {title}", title=translated(opened[-1].title)), GOOD)
            self._app.log(f"opened {opened[-1].title}")
        score = self._run.recorder.score
        # A player who has a name is not stopped for it after every level that they win.
        if score and self._screen.view.arcade_style and (not self._run.won or score.name == Progress().name):
            self._screen.open(NameCard(self._app.audio, title=tr("A high score!"), name=score.name, done=sign))
        else:
            self._show_result(wary=True)

    def _pause_options(self, *, unstarted: bool) -> list[Option]:
        screen = self._screen
        run = self._run
        if unstarted:
            options = [Option("start", tr("Start"), "@play", screen.resume)]
        else:
            options = [
                Option("resume", tr("Resume"), "@play", screen.resume),
                Option("restart", tr("Restart"), "@retry", screen.restart),
            ]
        if run.recorder.scored_as:
            show_scores = partial(self._show_scores, then=partial(self.pause, focus="scores"))
            options.append(Option("scores", tr("High scores"), "@star", show_scores))
        if run.level.spec.guide or self._legend():
            explain = partial(self.explain_all, then=partial(self.pause, focus="guide"))
            options.append(Option("guide", tr("How to play"), "@help", explain))
        options.append(Option("settings", tr("Settings"), "@cog", self._to_settings))
        if run.session.game.open_ended and run.options.by_hand:
            options.append(Option("finish", tr("Finish"), "@check", self._retire))
        if screen.view.arcade_style:
            options.append(Option("levels", tr("Quit"), "@close", self._to_menu))
        else:
            options.append(Option("levels", tr("Levels"), "@menu", self._to_menu))
        return options

    def _open_list(self, title: str, options: list[Option]) -> ListCard:
        card = ListCard(self._app.audio, title, options, aside=self._screen.view.arcade_style)
        self._screen.open(card)
        return card

    def _show_result(self, *, wary: bool = False) -> None:
        run = self._run
        card = ResultCard(
            self._app.audio,
            outcome=run.session.outcome,
            won=run.won,
            remark=translated(run.recorder.remark),
            options=self._result_options(),
        )
        if run.session.status == "playing" and not run.won:
            card.title = tr("The run stops here")
            card.title_colour = TEXT
        card.wary = wary
        self._screen.open(card)

    def _result_options(self) -> list[Option]:
        run = self._run
        retry = Option("retry", tr("Retry"), "@retry", self._screen.restart)
        options = [retry]
        if run.options.stage and run.options.sequel:
            onward = Option("next", tr("Next") if run.won else tr("Start again"), "@next", run.options.sequel)
            options = [retry if run.recorder.may_try_again else onward]
        elif run.won and (sequel := sequel_to(self._app, run)):
            options = [sequel, retry]
        elif not run.won and "undo" in self._screen.view.tools and run.options.by_hand and run.session.log:
            options = [Option("undo", tr("Undo"), "@undo", self._screen.undo), retry]
        if run.recorder.scored_as:
            show_scores = partial(self._show_scores, then=self._show_result)
            options.append(Option("scores", tr("Scores"), "@star", show_scores))
        if run.options.by_hand and not run.session.reloaded:
            options.append(Option("replay", tr("Replay"), "@play", self._watch_again))
        return [*options, Option("levels", tr("Menu"), "@menu", self._to_menu)]

    def _watch_again(self) -> None:
        self._app.go.to_run(replay_of(self._run.entry, self._run.session))

    def _show_scores(self, *, then: Callable[[], None]) -> None:
        scores = self._app.scores

        def watch(score: Score) -> None:
            self._app.go.to_replay(scores.replay_of(score))

        table = scores.table(self._run.recorder.scored_as)
        self._screen.open(ScoresCard(self._app.audio, table, watch=watch, dismiss=then))

    def _retire(self) -> None:
        self._run.retire()
        self._screen.resume()

    def _to_settings(self) -> None:
        shown = self._app.screen

        def come_back() -> None:
            self._app.show(shown)
            self._screen.renew_view()
            self._screen.content_changed()

        self._app.go.to_settings(back=come_back)

    def _to_menu(self) -> None:
        run = self._run
        self._app.notices.note = ""
        self._screen.leave()  # The menu marks the runs that are saved.
        if run.options.day:
            self._app.go.to_daily()
        elif run.options.stage:
            self._app.go.to_launcher(focus=f"endless {run.entry.name}")
        else:
            self._app.go.to_levels(run.entry, current=run.level.id)


def _sighting_of(guide: str) -> str:
    """What a profile stores once its player has seen a how-to-play card."""
    return f"guide {guide}"
