"""Which card opens over a game, and what it offers: at the start, in a pause, and at the end."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from engine.art.palette import TEXT
from engine.core.level import Level
from engine.core.profile import Progress
from engine.core.scores import Score
from engine.shell.app import App
from engine.shell.play.game_view import GameView
from engine.shell.play.run import Run
from engine.shell.widgets.cards import Card, ListCard, Option
from engine.shell.widgets.guide_card import GuideCard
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
        about = spec.about if view.tells_about else ""
        guide_sighting = f"guide {spec.guide}"
        if spec.guide and by_menu and app.profile.first_sight(guide_sighting):
            self.explain(then=self._screen.resume)
        elif view.arcade_style and by_menu:
            self.pause()
        elif spec.guide and guide_sighting not in app.profile.progress.seen:
            app.notices.tell(f"{about} Press {app.controls.label('help')} to see how to play.".strip())
        elif about:
            app.notices.tell(about)

    def offer_resuming(self, *, start_again: Callable[[], None]) -> None:
        """Asks whether to carry on with a run that was left unfinished."""
        options = [
            Option("continue", "Continue", "@play", self._screen.resume),
            Option("start-again", "Start again", "@retry", start_again),
            Option("levels", "Levels", "@menu", self._to_menu),
        ]
        self._open_list("Carry on?", options).wary = True

    def explain(self, *, then: Callable[[], None]) -> None:
        """Opens the level's how-to-play card, if it has one."""
        level = self._run.level
        if level.spec.guide:
            guide = level.get(Guide, level.spec.guide)
            self._screen.open(GuideCard(self._app.audio, self._app.controls, guide, dismiss=then))

    def pause(self, *, focus: str = "", wary: bool = False) -> None:
        """Opens the pause menu, with the focus on the option of that id."""
        unstarted = self._screen.view.arcade_style and not self._run.session.tick
        title = self._run.level.spec.title if unstarted else "Paused"
        card = self._open_list(title, self._pause_options(unstarted=unstarted))
        card.focus_on(focus)
        card.wary = wary

    def conclude(self) -> None:
        """Opens the result, after asking for a name where the game is one that does."""

        def sign(name: str) -> None:
            self._run.recorder.sign(name)
            self._show_result()

        score = self._run.recorder.score
        # A player who has a name is not stopped for it after every level that they win.
        if score and self._screen.view.arcade_style and (not self._run.won or score.name == Progress().name):
            self._screen.open(NameCard(self._app.audio, title="A high score!", name=score.name, done=sign))
        else:
            self._show_result(wary=True)

    def _pause_options(self, *, unstarted: bool) -> list[Option]:
        screen = self._screen
        run = self._run
        if unstarted:
            options = [Option("start", "Start", "@play", screen.resume)]
        else:
            options = [
                Option("resume", "Resume", "@play", screen.resume),
                Option("restart", "Restart", "@retry", screen.restart),
            ]
        if run.recorder.scored_as:
            show_scores = partial(self._show_scores, then=partial(self.pause, focus="scores"))
            options.append(Option("scores", "High scores", "@star", show_scores))
        if run.level.spec.guide:
            explain = partial(self.explain, then=partial(self.pause, focus="guide"))
            options.append(Option("guide", "How to play", "@help", explain))
        options.append(Option("settings", "Settings", "@cog", self._to_settings))
        if run.session.game.open_ended and run.options.by_hand:
            options.append(Option("finish", "Finish", "@check", self._retire))
        if screen.view.arcade_style:
            options.append(Option("levels", "Quit", "@close", self._to_menu))
        else:
            options.append(Option("levels", "Levels", "@menu", self._to_menu))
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
            remark=run.recorder.remark,
            options=self._result_options(),
        )
        if run.session.status == "playing" and not run.won:
            card.title = f"The {run.options.tag.lower()} stops here"
            card.title_colour = TEXT
        card.wary = wary
        self._screen.open(card)

    def _result_options(self) -> list[Option]:
        run = self._run
        retry = Option("retry", "Retry", "@retry", self._screen.restart)
        menu = Option("levels", "Menu", "@menu", self._to_menu)
        if run.won and (sequel := self._sequel()):
            return [Option("next", "Next", "@next", sequel), retry, menu]
        if not run.won and "undo" in self._screen.view.tools and run.options.by_hand and run.session.log:
            return [Option("undo", "Undo", "@undo", self._screen.undo), retry, menu]
        if run.recorder.scored_as:
            show_scores = partial(self._show_scores, then=self._show_result)
            return [retry, Option("scores", "Scores", "@star", show_scores), menu]
        return [retry, menu]

    def _sequel(self) -> Callable[[], None] | None:
        """What Next does, if there is anything to go on to."""
        options = self._run.options
        if options.sequel:
            return options.sequel
        if options.ranked and (level := self._next_level()):
            return partial(self._app.go.to_level, level, bot=not options.by_hand)
        return None

    def _next_level(self) -> Level | None:
        catalog = self._app.catalog
        level = self._run.level
        ids = [listing.id for listing in catalog.listings if listing.game == level.game]
        later = ids[ids.index(level.id) + 1 :] if level.id in ids else []
        return next((catalog.level(ref) for ref in later if catalog.problem(ref) is None), None)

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
        else:
            self._app.go.to_levels(run.entry, current=run.level.id)
