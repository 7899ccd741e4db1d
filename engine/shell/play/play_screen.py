"""The screen on which any game is played. It joins a run, its playback, the toolbar and the cards."""

from typing import Any

from engine.core.session import Session
from engine.core.words import tr, translated
from engine.shell.app import App
from engine.shell.platform.controls import Action
from engine.shell.play.game_view import GameView
from engine.shell.play.input_layers import InputLayers
from engine.shell.play.play_cards import PlayCards
from engine.shell.play.playback import Playback
from engine.shell.play.rehearsal import Rehearsal
from engine.shell.play.reloading import Change, draw_progress, follow_content, go_on_reloading
from engine.shell.play.run import Run
from engine.shell.play.target_display import TargetDisplay
from engine.shell.play.toolbar import draw_title, strip_beside, toolbar
from engine.shell.play_options import USUAL, PlayOptions
from engine.shell.render.painter import Painter
from engine.shell.widgets.cards import AwayCard, Card, ListCard
from schemas.common import Music, Sound


class Play(InputLayers):
    """Plays a session."""

    is_menu = False

    def __init__(self, app: App, session: Session[Any], options: PlayOptions = USUAL) -> None:
        self.app = app
        self.run = Run(app, session, options)
        self.cards = PlayCards(self)
        self.playback = Playback(app, self.run)
        self._ended_for: float | None = None
        """Seconds since the run's last move finished showing."""
        self._targets = TargetDisplay()
        self._fit_to_view()
        app.audio.prepare(self.run.level.every(Sound).values())

    @property
    def view(self) -> GameView[Any]:
        return self.playback.view

    def update(self, seconds: float) -> None:
        self.toolbar.update(seconds)
        if reload := self.run.reload:
            if reload.age:  # The frame in which it began has had its share.
                self._go_on_reloading()
            reload.age += seconds
        self.app.is_catching_up = self.run.reload is not None
        if self.card:
            self.card.update(seconds)
            if self._ended_for is None:
                self.view.idle(seconds)
                return
        if self.run.reload:
            return
        self.playback.update(seconds)
        if not self.run.stopped:
            self.run.recorder.save_if_due()
            self.run.recorder.count_time(seconds)
        elif not self.view.busy:
            self._wind_up(seconds)

    def draw(self, painter: Painter) -> None:
        self.view.draw(painter)
        self.view.particles.draw(painter)
        self.view.draw_rules(painter)
        draw_title(painter, translated(self.run.level.spec.title), tag=self._tag)
        self._targets.draw_meter(painter, self.run.session)
        self.toolbar.draw(painter)
        is_paused = isinstance(self.card, ListCard)
        if self.card:
            self.card.draw(painter)
        if is_paused or not self.card:
            self._targets.draw_list(painter, pointer=self.pointer, paused=is_paused)
        if self.run.reload:
            draw_progress(painter, self.run.reload)
        else:
            self._rehearsal.go_on(painter)

    def act(self, action: Action) -> None:
        offered = self.run.options.by_hand and action in self.view.tools
        paused = self.card is not None and self._ended_for is None
        if offered and not paused and action == "restart":
            self.restart()
        elif offered and not paused and action == "undo":
            self.undo()
        elif self.card:
            self.card.act(action)
        elif offered and action == "redo" and not self.run.reload:
            self.playback.redo()
        else:
            self._act_in_play(action)

    def lose_focus(self) -> None:
        # A designer in another window needs to see the level, so this card keeps out of the way.
        in_hand = self.run.options.by_hand and self.card is None
        if self.run.session.game.realtime and in_hand and not self.run.stopped:
            self.open(AwayCard(self.app.audio, dismiss=self.resume))

    def content_changed(self) -> None:
        match follow_content(self.app, self.run):
            case Change.GAME:
                self.app.go.to_level(self.app.catalog.level(self.run.level.id))
            case Change.RULES:
                self.view.interactive = False
                self._go_on_reloading()
            case Change.LOOKS:
                self.renew_view()

    def leave(self) -> None:
        self.run.leave()
        self.view.leave()

    def open(self, card: Card | None) -> None:
        """Shows a card over the game, or none."""
        self.card = card
        self.typing = card is not None and card.typing
        self.app.controls.stop_repeating()
        if card:
            self.app.notices.give_way()
        if card and self.view.arcade_style:
            card.dimming = 0.0
        self.view.interactive = self._takes_moves
        self.app.log(f"card {card.title}" if card else "card closed")
        if self.pointer and card is None:
            self.point(self.pointer)

    def resume(self) -> None:
        """Closes the card."""
        self.open(None)

    def restart(self) -> None:
        """Starts the level again."""
        self.run.restart()
        self.show_jump()
        self.resume()

    def undo(self) -> None:
        """Takes back a move or a restart, if there is one."""
        if self.run.undo():
            self.app.log("undo")
            self.show_jump()
            self.resume()

    def show_jump(self) -> None:
        """Shows the run where it now stands, as one that has not ended."""
        self._ended_for = None
        self.renew_view()

    def renew_view(self) -> None:
        """Starts the view afresh."""
        old = self.view
        self.playback = Playback(self.app, self.run)
        self._fit_to_view()
        self.view.carry_on_from(old)
        old.leave()

    @property
    def _tag(self) -> str:
        session = self.run.session
        why_unranked = tr("Head start") if self.run.options.opening else tr("Edited")
        edited = why_unranked if session.reloaded else ""
        assisted = tr("Assisted") if session.assists else ""
        return " · ".join(filter(None, [translated(self.run.options.tag) or edited, assisted]))

    @property
    def _takes_moves(self) -> bool:
        return self.run.options.by_hand and self.card is None and self.run.reload is None

    def _go_on_reloading(self) -> None:
        if not go_on_reloading(self.app, self.run):
            return
        if self._ended_for is not None:
            self.resume()
        self.show_jump()

    def _fit_to_view(self) -> None:
        run = self.run
        by_hand = run.options.by_hand
        self.view.interactive = self._takes_moves
        if self.view.races_best_run and (best := run.recorder.best_run):
            self.view.race(best)
        self._rehearsal = Rehearsal(self.view.rehearse)
        tools = self.view.tools if by_hand else ()
        enabled = {"undo": lambda: run.can_undo, "redo": lambda: run.session.can_redo}
        self.toolbar = toolbar(self.app, actions=[*tools, "pause"], act=self.act, enabled=enabled)
        leftmost = min(button.rect for button in self.toolbar.buttons)
        self._targets.fit(run.entry.parts.star_targets(run.session.game), beside=leftmost)
        top_strip = strip_beside(translated(run.level.spec.title), tag=self._tag, until=self._targets.left)
        self.note_room = self.view.room_for_notes(top_strip)
        music = run.level.spec.music
        self.music = run.level.get(Music, music) if music else None

    def _act_in_play(self, action: Action) -> None:
        if action == "pause":
            if self.run.stopped and not self.run.reload:
                self._skip_to_result()
            elif not self.view.cancel():
                self.cards.pause()
        elif action == "restart" and not self.run.stopped:
            self.cards.pause(focus="restart")  # With no undo, a slip of the finger must not cost the run.
        elif action == "help":
            self.cards.explain_all(then=self.resume)
        elif self._takes_moves:
            self.view.act(action)

    def _skip_to_result(self) -> None:
        """Cuts short the last move's animation and the flourish."""
        if self.view.busy:
            self.renew_view()
        self._wind_up(self.view.flourish)

    def _wind_up(self, seconds: float) -> None:
        run = self.run
        if self._ended_for is None:
            self._ended_for = 0.0
            run.record()
            self.app.log(f"{run.session.status} with {run.session.game.score(run.session.state):g}")
            self.app.audio.play("won" if run.won else "lost")
            if run.won:
                self.view.particles.confetti()
        self._ended_for += seconds
        if self._ended_for >= self.view.flourish and self.card is None:
            self.cards.conclude()
