"""The editor's window and its loop."""

import gc
import json
from collections.abc import Callable
from functools import partial

import dearpygui.dearpygui as dpg

from editor.actions.failures import Failures
from editor.actions.menus import Actions
from editor.model.workspace import Workspace
from editor.pacing import Pacing
from editor.panels.command_list import CommandList
from editor.panels.dialogs import Dialogs
from editor.panels.main_window import Sizes
from editor.panels.workbench import TITLE, Workbench
from editor.scale import px, unscaled, within_screen
from editor.shortcuts import item_pressed
from editor.state.context import Context
from editor.state.judge_of_chosen import JudgeOfChosen
from editor.widget_places import widget_places
from editor.widgets import look, start_files
from editor.widgets.callbacks import on
from editor.widgets.keys import escape_pressed
from editor.widgets.late_pictures import LatePictures
from editor.widgets.pictures import Pictures
from engine.packs.names import Key
from engine.packs.watching import Watcher

_LEAST_WIDTH = px(800)
_LEAST_HEIGHT = px(560)
_LARGEST_SIDE = 8192
_READY_FRAME = 3
"""By this frame, everything has been laid out."""


class Editor:
    """In each frame, input changes the state, and then the panels follow the state."""

    def __init__(self, work: Workspace, *, verbose: bool) -> None:
        self.work = work
        self.context = Context(work, verbose=verbose)
        self._judge = JudgeOfChosen(self.context)
        self._actions = Actions(self.context, set_clipboard=dpg.set_clipboard_text)
        self._failures = Failures(self.context, self._actions.definitions)
        self._pacing = Pacing()
        self._place = self.context.place

    @property
    def is_catching_up(self) -> bool:
        """Whether some panel or picture has yet to show the last edit."""
        return self._late.is_busy or self.workbench.is_building

    def run(self, first: Key | None = None, file: str = "") -> None:
        """Opens the window, and returns when it is closed."""
        self.open(first, file)
        watcher = Watcher(self.work.library)
        while dpg.is_dearpygui_running() and not self._actions.files.quitting:
            with self._pacing.frame():
                self._try_to_show(partial(self._follow_files, watcher))
                self.frame()
                if dpg.get_frame_count() == _READY_FRAME:
                    self.context.status.log("ready")
        watcher.stop()
        self.close()

    def open(self, first: Key | None, file: str = "") -> None:
        """Builds the window, on what was asked for or else on what was last open."""
        self._create_viewport()
        look.dress()
        self._late = LatePictures(Pictures())
        self._dialogs = Dialogs(self.context, self._late)
        self._command_list = CommandList(self.context, self._actions.commands)
        self.workbench = Workbench(self.context, self._actions.commands, self._judge, self._late)
        with dpg.handler_registry():
            for add_handler in (dpg.add_mouse_move_handler, dpg.add_mouse_down_handler, dpg.add_key_down_handler):
                add_handler(callback=on(self._pacing.wake))
            dpg.add_mouse_wheel_handler(callback=lambda _, steps: self._turn_wheel(steps))
        dpg.setup_dearpygui()
        self.context.studio.when_answered = self._pacing.ring
        with start_files.at_hand():
            dpg.show_viewport()
            dpg.render_dearpygui_frame()
        selection = self.context.selection
        if first:
            self._actions.files.meant.add(first.pack)
            selection.choose(first)
        elif file:
            selection.open_text(file)
        elif (last := self._place.data.key) and self.work.table(last):
            selection.choose(last)
        self._try_to_show(self._actions.files.offer_recovery)
        gc.freeze()  # Otherwise every full collection walks all that has been loaded, and drops some frames.

    def close(self) -> None:
        """Ends on purpose, and remembers the place."""
        # On Windows a window is made by its outer size, so the inner one would shrink it at each start.
        size = unscaled(dpg.get_viewport_width()), unscaled(dpg.get_viewport_height())
        panels = Sizes(*map(unscaled, self.workbench.window.sizes))
        self.context.close()
        self._judge.close()
        dpg.destroy_context()
        self._place.change(lambda place: place.note(self.context.selection.key, size, panels=panels))

    def frame(self) -> None:
        """Takes input, brings the window up to date, and draws it."""
        self._try_to_edit(self.workbench.take_finished_edits)
        for callback in dpg.get_callback_queue() or ():
            self._try_to_edit(partial(dpg.run_callbacks, [callback]))
        if self.context.questions.current:
            self._try_to_edit(self._dialogs.update)
        elif self.context.is_listing_commands:
            self._try_to_edit(self._command_list.update)
        else:
            self._try_to_edit(self._follow_keys_and_mouse)
        self._try_to_edit(self._carry_on_job)
        self._try_to_edit(self._save_if_live)
        self._try_to_show(self._log_places)
        self._try_to_show(self._keep_up)
        self._try_to_show(self._paint)
        self._try_to_show(self.workbench.show_news)
        self._try_to_show(self._fill_in)
        self._pacing.render()

    def _create_viewport(self) -> None:
        width, height = within_screen(*map(px, self._place.data.window))
        dpg.create_context()
        dpg.configure_app(manual_callback_management=True)
        dpg.create_viewport(
            title=TITLE,
            width=min(_LARGEST_SIDE, max(_LEAST_WIDTH, width)),
            height=min(_LARGEST_SIDE, max(_LEAST_HEIGHT, height)),
            small_icon=start_files.ICON,
            large_icon=start_files.ICON,
            x_pos=0,
            y_pos=0,
            min_width=_LEAST_WIDTH,
            min_height=_LEAST_HEIGHT,
            disable_close=True,
        )
        dpg.set_exit_callback(on(self._ask_to_close))

    def _try_to_edit(self, step: Callable[[], object]) -> None:
        """The workspace takes an edit whole or not at all, so after a failure only the widgets are out of step."""
        try:
            step()
        except Exception as error:
            self.workbench.drop_drafts()
            self._failures.report(error)

    def _try_to_show(self, step: Callable[[], object]) -> None:
        """What fails here is not built again, as it would only fail again."""
        try:
            step()
        except Exception as error:
            self._failures.report(error)

    def _follow_files(self, watcher: Watcher) -> None:
        if changed := watcher.changes():
            # What is being typed must count as an edit, or it would undo the other program's save.
            self._try_to_edit(self.workbench.commit_text_page)
            self.work.changed_outside(changed)

    def _follow_keys_and_mouse(self) -> None:
        if self.workbench.pages.canvas_panel.mouse.gesture:
            self._pacing.wake()
            if escape_pressed():
                self.workbench.drop_drafts()
        elif item := item_pressed(self._actions.menus, typing=self.workbench.typing):
            self.workbench.finish_typing()
            item.run()
        self.workbench.follow_mouse()
        self._actions.files.raise_concerns()

    def _turn_wheel(self, steps: float) -> None:
        self._pacing.wake()
        self.workbench.pages.canvas_panel.mouse.turn_wheel(steps)

    def _carry_on_job(self) -> None:
        job = self.context.job
        if job.busy:
            self._pacing.wake()
            if escape_pressed():
                job.stop()
            job.carry_on()

    def _paint(self) -> None:
        if self.workbench.pages.canvas_panel.paint():
            self._pacing.hurry()

    def _fill_in(self) -> None:
        """Pictures and ratings, a little at a time."""
        is_at_work = [self._late.carry_on(), self.context.ratings.carry_on(), self.context.studio.carry_on()]
        if any(is_at_work):
            self._pacing.hurry()

    def _save_if_live(self) -> None:
        window = self.workbench.window
        if window.live and self.work.unsaved and not self.context.questions.current:
            window.live = False  # It stays off if saving fails.
            self._actions.files.save()
            window.live = True

    def _log_places(self) -> None:
        if self.context.status.verbose and dpg.is_key_pressed(dpg.mvKey_F12):
            self.context.status.log(f"places {json.dumps(widget_places(self.workbench.pages.canvas_panel))}")

    def _keep_up(self) -> None:
        if self.workbench.keep_up():
            self._pacing.wake()

    def _ask_to_close(self) -> None:
        if not self.context.questions.current:
            self.workbench.finish_typing()
            self._actions.files.quit()
