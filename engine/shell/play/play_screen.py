"""The screen on which any game is played: its clock, its moves and its reloading."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from engine.art.palette import ACCENT, GOOD
from engine.core.errors import IllegalMove, UserError
from engine.core.game import TICKS
from engine.core.level import Level
from engine.core.replay import Replay
from engine.core.session import Session
from engine.packs.diagnostics import ContentError, in_order
from engine.shell.app import App
from engine.shell.platform.controls import Action, Click
from engine.shell.play import play_cards as prompts
from engine.shell.play.game_view import GameView
from engine.shell.play.play_options import Terms
from engine.shell.play.run_recorder import Ledger
from engine.shell.play.script_driver import Driver
from engine.shell.play.toolbar import draw_title, toolbar
from engine.shell.render.layout import Point
from engine.shell.render.painter import Painter
from engine.shell.widgets.cards import AwayCard, Card
from engine.shell.widgets.screen import Screen
from schemas.common import Music, Sound
from schemas.faults import counted

_MOST_QUEUED = 8
_USUAL = Terms()


class Play(Screen):
    """Plays a session, on some terms."""

    def __init__(self, app: App, session: Session[Any], terms: Terms = _USUAL) -> None:
        self.app, self.session, self.terms = app, session, terms
        self.entry = app.library.games[self.level.game]
        self.by_hand = terms.script is None
        self.card: Card | None = None
        self.ledger = Ledger(app, session, terms)
        self._queue: deque[str] = deque()
        self._pointer: Point | None = None
        self._owed = 0.0
        self._abandoned: tuple[Session[Any], Ledger] | None = None
        self.renew_view(None)
        app.audio.prepare(self.level.every(Sound).values())

    @classmethod
    def of_level(cls, app: App, level: Level, terms: Terms = _USUAL, bot: bool = False) -> "Play":
        """A run of a level. A player who comes by a menu is offered the one that they left, if there is one."""
        entry, by_menu = app.library.games[level.game], type(app.screen) is not Screen
        if bot:
            terms = replace(terms, script=lambda run: entry.bot(run.game, run.state, run.seed), tag="Bot")

        def afresh() -> "Play":
            play = cls(app, Session(entry.rules(level), terms.seed_for(level)), terms)
            if play.by_hand:
                prompts.greet(play, by_menu)
            return play

        offers = by_menu and not bot and terms.follows_content
        left = app.saves.held(level.game, level.id, terms.day) if offers else ()
        if (found := app.saves.latest(left, app.library.games)) is None:
            return afresh()
        play = cls._resumed(app, *found, terms)
        prompts.offer_resuming(play, afresh)
        return play

    @classmethod
    def of_save(cls, app: App, slot: Path, saved: Replay) -> "Play":
        """A saved game, on the level as it was saved."""
        terms = Terms(tag="Daily", day=saved.day, seed=saved.seed) if saved.day else _USUAL
        if saved.entry.extra and all(row.id != saved.level.id for row in app.catalog.listings):
            terms = replace(terms, sequel=lambda: saved.entry.part("extra").start(app))
        play = cls._resumed(app, slot, saved, terms)
        if play.session.game.realtime:
            prompts.pause(play, wary=True)
        return play

    @classmethod
    def _resumed(cls, app: App, slot: Path, saved: Replay, terms: Terms) -> "Play":
        """If the level has changed since, the run still counts as it would have, but a retry of it does not."""
        unchanged = False
        with suppress(UserError):
            unchanged = app.catalog.level(saved.level.id) == saved.level
        play = cls(app, saved.resume(), replace(terms, ranked=unchanged, follows_content=unchanged))
        play.ledger.slot, play.ledger.scored_as = slot, saved.scored_as
        return play

    @property
    def level(self) -> Level:
        """The level as it is being played."""
        return self.session.game.level

    @property
    def won(self) -> bool:
        """Whether the run has ended well."""
        return self.session.status == "won" or self._retired

    @property
    def _stopped(self) -> bool:
        return self.session.status != "playing" or self._retired or bool(self._driver and self._driver.finished)

    def move(self, text: str) -> None:
        """Takes the player's move: now, or as soon as the view is ready for it."""
        if self.by_hand and not self._stopped and len(self._queue) < _MOST_QUEUED:
            self._queue.append(text)
            self._make_moves()

    def update(self, seconds: float) -> None:
        self._tools.update(seconds)
        self.view.interactive = self.by_hand and self.card is None
        if self.card:
            self.card.update(seconds)
            if self._ended is None:
                self.view.idle(seconds)
                return
        self.view.update(seconds)
        if self._driver and not self.view.busy:
            self._driver.rest(seconds)
        self._make_moves()
        if self.session.game.realtime:
            self._run_clock(seconds)
        if not self._stopped:
            self.ledger.save()
        elif not self.view.busy:
            self._wind_up(seconds)

    def draw(self, painter: Painter) -> None:
        self.view.draw(painter)
        self.view.particles.draw(painter)
        draw_title(painter, self.level.spec.title, self.terms.tag or "Edited" * self.session.reloaded)
        self._tools.draw(painter)
        if self.card:
            self.card.draw(painter)

    def point(self, at: Point) -> None:
        self._pointer = at
        if self.card:
            self.card.point(at)
        else:
            self._tools.point(at)
            if self.by_hand:
                self.view.point(at)

    def press(self, at: Point, click: Click) -> None:
        self.point(at)
        if self.card or self._tools.at(at):
            (self.card or self._tools).press(at, click)
        elif self.by_hand:
            self.view.press(at, click)

    def release(self, at: Point, click: Click) -> None:
        if self.card:
            self.card.release(at, click)
            return
        if self.by_hand:
            self.view.release(at, click)
        self._tools.release(at, click)

    def scroll(self, steps: float) -> None:
        if self.view.interactive:
            self.view.scroll(steps)

    def act(self, action: Action) -> None:
        offered = action in self.view.tools and self.by_hand
        if offered and action in ("undo", "restart") and (self.card is None or self._ended is not None):
            self.restart() if action == "restart" else self.undo()
        elif self.card:
            self.card.act(action)
        elif action == "pause":
            if not self._stopped and not self.view.cancel():
                prompts.pause(self)
        elif action == "restart" and not self._stopped:
            prompts.pause(self, "Restart")  # With no undo, a slip of the finger must not cost the run.
        elif action == "help":
            prompts.explain(self, self.resume)
        elif action == "redo" and offered:
            self._redo()
        elif self.by_hand:
            self.view.act(action)

    def type(self, letters: str) -> None:
        if self.card:
            self.card.type(letters)

    def lose_focus(self) -> None:
        # A designer in another window needs to see the level, so this card keeps out of the way.
        if self.session.game.realtime and self.card is None and not self._stopped and self.by_hand:
            self.open(AwayCard(self.app.audio, self.resume))

    def content_changed(self) -> None:
        if not self.terms.follows_content:
            return
        notices = self.app.notices
        try:
            level = self.app.catalog.level(self.level.id)
        except ContentError as error:
            notices.faults = in_order([*notices.faults, *error.diagnostics])
            return
        except UserError:
            notices.tell("This level is no longer in its pack. Playing on with the last good one.", ACCENT)
            return
        if level.game != self.level.game:
            self.app.show(Play.of_level(self.app, level))
        elif level != self.level:
            self._adopt(level)

    def leave(self) -> None:
        self._settle()
        if not self._stopped:
            self.ledger.save(always=True)
        self.view.leave()

    def resume(self) -> None:
        """Closes the card."""
        self.open(None)

    def restart(self) -> None:
        """Starts the level again. A run that has no end of its own keeps its score."""
        self._retired |= self.session.game.open_ended and bool(self.session.log)
        self._settle()
        if not self._stopped:
            self.ledger.drop_save()
            self._abandoned = (self.session, self.ledger) if self.session.log else self._abandoned
        self.session = Session(self.session.game, self.terms.seed_for(self.level))
        self.ledger = Ledger(self.app, self.session, self.terms)
        self.renew_view(self.view)
        self.resume()

    def undo(self) -> None:
        """Takes back a move or, before any move, a restart."""
        if not self.session.undo():
            if not self._abandoned:
                return
            self.ledger.drop_save()
            (self.session, self.ledger), self._abandoned = self._abandoned, None
        self.app.log("undo")
        self.renew_view(self.view)
        self.resume()

    def to_menu(self) -> None:
        """Goes to the game's levels, or to the day's."""
        from engine.shell.screens.daily_screen import DailyScreen
        from engine.shell.screens.level_menu import level_menu

        self.app.notices.note = ""
        self.leave()  # The menu marks the runs that are saved.
        self.app.show(DailyScreen(self.app) if self.terms.day else level_menu(self.app, self.entry, self.level.id))

    def retire(self) -> None:
        """Ends a run that has no end of its own."""
        self._retired = True
        self.resume()

    def open(self, card: Card | None) -> None:
        """Shows a card over the game, or none."""
        self.card, self.typing = card, bool(card and card.typing)
        self.app.controls.stop_repeating()
        if card and self.view.arcade_style:
            card.dimming = 0.0
        self.view.interactive = self.by_hand and card is None
        self.app.log(f"card {card.title}" if card else "card closed")
        if self._pointer and card is None:
            self.point(self._pointer)

    def next_level(self) -> Callable[[], None] | None:
        """What goes on to the game's next sound level, if there is one."""
        catalog = self.app.catalog
        ids = [listing.id for listing in catalog.listings if listing.game == self.level.game]
        later = ids[ids.index(self.level.id) + 1 :] if self.level.id in ids and self.terms.ranked else []
        if (level := next((catalog.level(ref) for ref in later if catalog.problem(ref) is None), None)) is None:
            return None
        return lambda: self.app.show(Play.of_level(self.app, level, bot=not self.by_hand))

    def renew_view(self, old: GameView[Any] | None) -> None:
        """Starts the view afresh, as the state has jumped."""
        self.view: GameView[Any] = self.entry.part("view").VIEW(self.app, self.session, self.move)
        self.view.interactive, self.notes_at_top = self.by_hand, self.view.notes_at_top
        if old:
            self.view.carry_on_from(old)
            old.leave()
        script = self.terms.script
        self._driver: Driver | None = script and Driver(self.session, script(self.session))
        self._queue.clear()
        self._ended: float | None = None
        self._retired = False
        actions: list[Action] = [*(self.view.tools if self.by_hand else ()), "pause"]
        able = {"undo": lambda: bool(self.session.log or self._abandoned), "redo": lambda: self.session.can_redo}
        self._tools = toolbar(self.app, actions, self.act, able)
        self.music = self.level.get(Music, self.level.spec.music) if self.level.spec.music else None

    def _adopt(self, level: Level) -> None:
        if level.spec.seed != self.level.spec.seed:
            self.session.seed = self.terms.seed_for(level)
        driver, self._abandoned = self._driver, None
        resumed = self.session.reload(self.entry.rules(level))
        if self._ended is not None:
            self.resume()
        self.renew_view(self.view)
        if driver and self._driver and not resumed.dropped:
            self._driver.keep_pace(driver)
        if resumed.dropped:
            lost = counted(resumed.dropped, "move")
            self.app.notices.tell(f"Reloaded, and went back {lost}: {resumed.reason}", ACCENT)
        else:
            self.app.notices.tell("Reloaded", GOOD)

    def _redo(self) -> None:
        if self.session.can_redo:
            self.view.cancel()
            self.view.show(self.session.redo())

    def _make_moves(self) -> None:
        while not self.view.busy and self.session.status == "playing":
            move = self._queue.popleft() if self._queue else self._driver and self._driver.due()
            if not move:
                return
            try:
                self.view.show(self.session.play(move))
                self.app.log(f"move {move}")
            except IllegalMove as error:
                self._queue.clear()
                self.view.refuse(str(error))
                self.app.log(f"illegal {move}: {error}")

    def _run_clock(self, seconds: float) -> None:
        self._owed += seconds * TICKS
        while self._owed >= 1:
            if self.view.busy or self._stopped:
                self._owed = 1.0
                break
            self._owed -= 1
            self.view.before_tick()
            self.view.show(self.session.step())
            self._make_moves()
        self.view.between = self._owed

    def _settle(self) -> None:
        """Records a run that has ended, once, even if the player leaves while its last move is still shown."""
        if self._stopped and self._ended is None:
            self._ended = 0.0
            self.ledger.close(self.won)

    def _wind_up(self, seconds: float) -> None:
        if self._ended is None:
            self._settle()
            self.app.log(f"{self.session.status} with {self.session.game.score(self.session.state):g}")
            self.app.audio.play("won" if self.won else "lost")
            if self.won:
                self.view.particles.confetti()
        self._ended = (self._ended or 0.0) + seconds
        if self._ended >= self.view.flourish and self.card is None:
            prompts.conclude(self)
