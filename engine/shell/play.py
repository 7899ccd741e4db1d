"""The screen on which any game is played: its clock, its moves, its cards and its reloading."""

import secrets
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from engine.art.palette import ACCENT, DANGER, GOOD, TEXT
from engine.core.errors import IllegalMove, UserError
from engine.core.game import TICKS
from engine.core.level import Level
from engine.core.replay import Replay, read_replay
from engine.core.scores import Score
from engine.core.session import Session
from engine.packs.diagnostics import ContentError, in_order
from engine.shell.app import App
from engine.shell.cards import AwayCard, Card, GuideCard, ListCard, Option, ResultCard, figure_text
from engine.shell.controls import Action, Click
from engine.shell.driver import Driver
from engine.shell.halls import NameCard, ScoresCard
from engine.shell.layout import WIDTH, Point
from engine.shell.painter import Painter
from engine.shell.screen import Screen
from engine.shell.toolbar import draw_title, toolbar
from engine.shell.view import GameView
from schemas.common import Guide, Music, Sound
from schemas.faults import counted

_MOST_QUEUED = 8
_SAVE_EVERY = 3 * TICKS

Script = Callable[[Session[Any]], Iterator[str]]


class Play(Screen):
    """Plays a session. With a `script`, a bot or a replay makes the moves, and the player watches."""

    def __init__(
        self, app: App, session: Session[Any], script: Script | None = None, tag: str = "", posing: bool = False
    ) -> None:
        self.app, self.session = app, session
        self.entry = app.library.games[self.level.game]
        self.card: Card | None = None
        self.follows_content = True
        self.fixed_seed: int | None = None
        self.sequel: Callable[[], None] | None = None
        """What Next does, for a level that is in no pack."""
        self.ranked = script is None
        self.scored_as = app.catalog.score_key(self.level.id)
        self._script, self.tag = script, tag
        self._queue: deque[str] = deque()
        self._pointer: Point | None = None
        self._owed, self._kept = 0.0, False
        self._saves, self._saved = script is None and not posing, -1
        self.renew_view(None)
        app.audio.prepare(self.level.every(Sound).values())
        if not posing and script is None:
            self._greet()

    @classmethod
    def of_level(cls, app: App, level: Level, seed: int | None = None, bot: bool = False) -> "Play":
        """A new run of a level, with the given seed, the level's own, or a fresh one."""
        entry = app.library.games[level.game]
        session = Session(entry.rules(level), _seed_for(level, seed))
        script = (lambda run: entry.bot(run.game, run.state, run.seed)) if bot else None
        play = cls(app, session, script, "Bot" * bot)
        play.fixed_seed = seed
        return play

    @classmethod
    def of_save(cls, app: App, saved: Replay) -> "Play":
        """A saved game, on the level as it was saved."""
        play = cls(app, saved.resume(), posing=True)
        play.scored_as, play.ranked, play._saves = saved.scored_as, bool(saved.scored_as), True
        play.follows_content, play._kept = False, True
        with suppress(UserError):
            play.follows_content = app.catalog.level(saved.level.id) == saved.level
        if play.session.game.realtime:
            play.pause()
        return play

    @property
    def level(self) -> Level:
        """The level as it is being played."""
        return self.session.game.level

    @property
    def _stopped(self) -> bool:
        return self.session.status != "playing" or self._retired or bool(self._driver and self._driver.finished)

    def move(self, text: str) -> None:
        """Takes the player's move: now, or as soon as the view is ready for it."""
        if self._script is None and not self._stopped and len(self._queue) < _MOST_QUEUED:
            self._queue.append(text)
            self._make_moves()

    def update(self, seconds: float) -> None:
        self._tools.update(seconds)
        self.view.interactive = self._script is None and self.card is None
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
        if not self.view.busy and self._stopped:
            self._wind_up(seconds)
        self._save()

    def draw(self, painter: Painter) -> None:
        self.view.draw(painter)
        self.view.particles.draw(painter)
        draw_title(painter, self.level.spec.title, self.tag or "Edited" * self.session.reloaded)
        self._tools.draw(painter)
        if self.card:
            self.card.draw(painter)

    def point(self, at: Point) -> None:
        self._pointer = at
        if self.card:
            self.card.point(at)
        else:
            self._tools.point(at)
            if self._script is None:
                self.view.point(at)

    def press(self, at: Point, click: Click) -> None:
        self.point(at)
        if self.card or self._tools.at(at):
            (self.card or self._tools).press(at, click)
        elif self._script is None:
            self.view.press(at, click)

    def release(self, at: Point, click: Click) -> None:
        if self.card:
            self.card.release(at, click)
            return
        if self._script is None:
            self.view.release(at, click)
        self._tools.release(at, click)

    def scroll(self, steps: float) -> None:
        if self.view.interactive:
            self.view.scroll(steps)

    def act(self, action: Action) -> None:
        offered = action in self.view.tools and self._script is None
        if offered and action in ("undo", "restart") and (self.card is None or self._ended is not None):
            self.restart() if action == "restart" else self._undo()
        elif self.card:
            self.card.act(action)
        elif action == "pause":
            if self._ended is None and not self.view.cancel():
                self.pause()
        elif action == "help":
            self._explain(self.resume)
        elif action == "redo" and offered:
            self._redo()
        elif self._script is None:
            self.view.act(action)

    def type(self, letters: str) -> None:
        if self.card:
            self.card.type(letters)

    def lose_focus(self) -> None:
        # A designer in another window needs to see the level, so this card keeps out of the way.
        if self.session.game.realtime and self.card is None and self._ended is None and self._script is None:
            self._open(AwayCard(self.app.audio, self.resume))

    def content_changed(self) -> None:
        if not self.follows_content:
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
        self._save(always=True)
        self.view.leave()

    def pause(self) -> None:
        """Opens the pause menu."""
        options: list[Option] = [("Resume", "@play", self.resume), ("Restart", "@retry", self.restart)]
        if unstarted := self.view.arcade_style and not self.session.tick:
            options = [("Start", "@play", self.resume)]
        if self.ranked:
            options.append(("High scores", "@star", partial(self.show_scores, self.pause)))
        if self.level.spec.guide:
            options.append(("How to play", "@help", partial(self._explain, self.pause)))
        options += [("Sound", "@sound-on", self.app.toggle_sound), ("Levels", "@menu", self.to_menu)]
        if self.session.game.open_ended and self._script is None:
            options[-1] = ("Finish", "@check", self._retire)
        if self.view.arcade_style:
            options[-1] = ("Quit", "@close", self.to_menu)
        title = self.level.spec.title if unstarted else "Paused"
        self._open(ListCard(self.app.audio, title, options, 214 if self.view.arcade_style else WIDTH / 2))

    def show_scores(self, then: Callable[[], None]) -> None:
        """Opens the level's high scores."""
        self._open(
            ScoresCard(
                self.app.audio,
                self.app.scores.table(self.scored_as),
                lambda score: watch(self.app, self.app.scores.replay_of(score)),
                then,
            )
        )

    def resume(self) -> None:
        """Closes the card."""
        self._open(None)

    def restart(self) -> None:
        """Starts the level again."""
        self._settle()
        self.session = Session(self.session.game, _seed_for(self.level, self.fixed_seed))
        self.renew_view(self.view)
        self.resume()

    def to_menu(self) -> None:
        """Goes to the game's levels."""
        from engine.shell.levels import level_menu

        self.app.notices.note = ""
        self.app.show(level_menu(self.app, self.entry, self.level.id))

    def _retire(self) -> None:
        self._retired = True
        self.resume()

    def _open(self, card: Card | None) -> None:
        self.card, self.typing = card, bool(card and card.typing)
        if card and self.view.arcade_style:
            card.dimming = 0.0
        self.view.interactive = self._script is None and card is None
        self.app.log(f"card {card.title}" if card else "card closed")
        if self._pointer and card is None:
            self.point(self._pointer)

    def _greet(self) -> None:
        """Opens the level's how-to-play card if it is new to the player, who came by a menu."""
        guide = self.level.spec.guide
        if guide and type(self.app.screen) is not Screen and self.app.profile.first_sight(f"guide {guide}"):
            self._explain(self.resume)
        elif self.view.arcade_style and type(self.app.screen) is not Screen:
            self.pause()
        elif guide and f"guide {guide}" not in self.app.profile.progress.seen:
            about = f"{self.level.spec.about} " * self.view.tells_about
            self.app.notices.tell(f"{about}Press {self.app.controls.label('help')} to see how to play.".strip())
        elif self.level.spec.about and self.view.tells_about:
            self.app.notices.tell(self.level.spec.about)

    def _explain(self, then: Callable[[], None]) -> None:
        if self.level.spec.guide:
            self._open(GuideCard(self.app.audio, self.app.controls, self.level.get(Guide, self.level.spec.guide), then))

    def renew_view(self, old: GameView[Any] | None) -> None:
        """Starts the view afresh, as the state has jumped."""
        self.view: GameView[Any] = self.entry.part("view").VIEW(self.app, self.session, self.move)
        self.view.interactive, self.notes_at_top = self._script is None, self.view.notes_at_top
        if old:
            self.view.carry_on_from(old)
            old.leave()
        self._driver: Driver | None = self._script and Driver(self.session, self._script(self.session))
        self._queue.clear()
        self._ended: float | None = None
        self._remark = ""
        self._retired = False
        self._score: Score | None = None
        actions: list[Action] = [*(self.view.tools if self._script is None else ()), "pause"]
        self._tools = toolbar(self.app, self.session, actions, self.act)
        self.music = self.level.get(Music, self.level.spec.music) if self.level.spec.music else None

    def _save(self, always: bool = False) -> None:
        """Keeps a run that has begun, after each move or every few seconds, so that it can be continued."""
        session = self.session
        moment = session.tick // _SAVE_EVERY if session.game.realtime else len(session.log)
        if (
            self._saves
            and (always or moment != self._saved)
            and (session.log or moment)
            and not self._stopped
            and not session.reloaded
        ):
            self._saved, self._kept = moment, True
            self.app.saves.keep(self.entry, session, self.scored_as * self.ranked)

    def _adopt(self, level: Level) -> None:
        self.scored_as = self.app.catalog.score_key(level.id)
        if level.spec.seed != self.level.spec.seed:
            self.session.seed = _seed_for(level, self.fixed_seed)
        driver = self._driver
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

    def _undo(self) -> None:
        if self.session.undo():
            self.app.log("undo")
            self.renew_view(self.view)
            self.resume()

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
            self._ended, self._remark = 0.0, self._record(self.session.status == "won" or self._retired)
            if self._kept:
                self.app.saves.forget(self.entry.name)

    def _wind_up(self, seconds: float) -> None:
        won = self.session.status == "won" or self._retired
        if self._ended is None:
            self._settle()
            self.app.log(f"{self.session.status} with {self.session.game.score(self.session.state):g}")
            self.app.audio.play("won" if won else "lost")
            if won:
                self.view.particles.confetti()
        self._ended = (self._ended or 0.0) + seconds
        if self._ended >= self.view.flourish and self.card is None:
            if self._score and self.view.arcade_style:
                self._open(NameCard(self.app.audio, self._score.name, partial(self._sign, self._score)))
            else:
                self._show_result()

    def _sign(self, score: Score, name: str) -> None:
        self.app.scores.rename(self.scored_as, score, name)
        with self.app.profile.changing() as progress:
            progress.name = name
        self._show_result()

    def _show_result(self) -> None:
        won = self.session.status == "won" or self._retired
        options: list[Option] = [("Retry", "@retry", self.restart), ("Menu", "@menu", self.to_menu)]
        if won and (sequel := self.sequel or self._next_level()):
            options.insert(0, ("Next", "@next", sequel))
        elif not won and "undo" in self.view.tools and self._script is None and self.session.log:
            options.insert(0, ("Undo", "@undo", self._undo))
        elif self.ranked:
            options.insert(1, ("Scores", "@star", partial(self.show_scores, self._show_result)))
        card = ResultCard(self.app.audio, won, self.session.game.outcome(self.session.state), self._remark, options)
        if self.session.status == "playing" and not won:
            card.title, card.title_colour = f"The {self.tag.lower()} stops here", TEXT
        self._open(card)

    def _record(self, won: bool) -> str:
        """Notes the result in the profile, and gives a remark on it."""
        if self.session.reloaded:
            return "The level was edited during this run, so it sets no record"
        if not self.ranked:
            return ""
        self._score = self.app.scores.add(self.scored_as, self.entry, self.session, self.app.profile.progress.name)
        before = self.app.profile.record(self.scored_as).best
        if self.app.profile.finish(self.scored_as, won, self.session.game.outcome(self.session.state)):
            return "" if before is None else "A new best!"
        return "" if before is None else f"Your best: {figure_text(before)}"

    def _next_level(self) -> Callable[[], None] | None:
        catalog = self.app.catalog
        ids = [listing.id for listing in catalog.listings if listing.game == self.level.game]
        later = ids[ids.index(self.level.id) + 1 :] if self.level.id in ids and self.follows_content else []
        if (level := next((catalog.level(ref) for ref in later if catalog.problem(ref) is None), None)) is None:
            return None
        return lambda: self.app.show(Play.of_level(self.app, level, bot=self._script is not None))


def watch(app: App, path: Path) -> None:
    """Shows a replay, or says what is wrong with it."""
    from engine.shell.cinema import Cinema

    try:
        app.show(Cinema(app, read_replay(path, app.library.games)))
    except UserError as error:
        app.notices.tell(str(error), DANGER)


def _seed_for(level: Level, chosen: int | None) -> int:
    return next(seed for seed in (chosen, level.spec.seed, secrets.randbelow(10**9)) if seed is not None)
