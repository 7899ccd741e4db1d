"""The editor's window and its loop."""

import json
import sys
import time
from contextlib import suppress
from pathlib import Path

import dearpygui.dearpygui as dpg

from editor.actions import Actions
from editor.canvases.base import Viewing
from editor.model.last_place import last_place
from editor.model.subject import Subject
from editor.model.verdicts import Referee, Verdict
from editor.model.workspace import ReadOnly, Workspace
from editor.panels.canvas_panel import Easel
from editor.panels.dialogs import Dialogs
from editor.panels.inspector import Inspector
from editor.panels.main_window import Window
from editor.panels.table_page import Sheet
from editor.panels.text_page import Source
from editor.panels.tree import Tree
from editor.panels.verdict_and_problems import Findings
from editor.shortcuts import follow_shortcuts, places
from editor.widgets import look
from editor.widgets.forms import Form, on
from engine.core.errors import UserError, plain
from engine.packs.diagnostics import Diagnostic, errors_in
from engine.packs.names import Key
from engine.packs.watching import Watcher
from schemas.faults import Fault

_AWAKE, _DOZING = 1 / 60, 0.12
"""Seconds between frames: in use, and at least when idle."""
_CHECKED_WHOLE = 200
"""In a pack of more definitions than this, only the open file is checked after an edit."""
_IDLE_SHARE = 0.08
"""Where frames are costly, as in software, an idle editor draws so few that it uses this much of a core."""


class Editor:
    """Packs on the left, the canvas in the middle, the inspector on the right, the findings below."""

    def __init__(self, work: Workspace, verbose: bool) -> None:
        self.work, self.verbose, self.running = work, verbose, True
        self.referee, self.dialogs = Referee(), Dialogs()
        self.actions = Actions(self)
        self.key: Key | None = None
        self.subject: Subject | None = None
        self.page, self.text_file = "Canvas", ""
        self._forms: list[Form] = []
        self._source: Source | None = None
        self._sought: Diagnostic | None = None
        self._built: object = None
        self._judged: object = ()
        self._verdict = Verdict("")
        self._active = time.monotonic()
        self._told = self._checked = -1
        """The versions that the status and the problems speak of."""
        self._problems: list[Diagnostic] = []
        self._place = last_place()

    def run(self, first: Key | None = None, file: str = "") -> None:
        """Opens the window, and returns when it is closed."""
        self.open(first, file)
        watcher = Watcher(self.work.library)
        while self.running and dpg.is_dearpygui_running():
            began, cpu = time.monotonic(), time.process_time()
            if changed := watcher.changes():
                with suppress(UserError):
                    if self._source:  # What is being typed must count as an edit, or it would undo their save.
                        self._source.commit()
                self.work.changed_outside(changed)
            self.frame()
            if dpg.get_frame_count() == 3:
                self.log("ready")
            doze = min(0.8, max(_DOZING, (time.process_time() - cpu) / _IDLE_SHARE))
            time.sleep(
                max(0.0, (_AWAKE if time.monotonic() - self._active < 2.5 else doze) - (time.monotonic() - began))
            )
        watcher.stop()
        self._place.change(lambda place: place.note(self.key, self.window.size))
        self.work.close()
        self.referee.close()
        dpg.destroy_context()

    def open(self, first: Key | None, file: str = "") -> None:
        """Builds the window, on what was asked for or else on what was last open."""
        self.actions.meant = {first.pack} if first else set()
        width, height = (max(least, side) for least, side in zip((800, 560), self._place.data.window, strict=True))
        dpg.create_context()
        dpg.configure_app(manual_callback_management=True)
        dpg.create_viewport(
            title="Tumblebox editor",
            width=min(width, 8192),
            height=min(height, 8192),
            x_pos=0,
            y_pos=0,
            min_width=800,
            min_height=560,
            disable_close=True,
        )
        dpg.set_exit_callback(self._close)
        look.dress()
        self.pictures = look.Pictures()
        self.easel, self.sheet = Easel(self.pictures), Sheet(self.pictures, self.choose, self.rebuild)
        self.window = Window(self.actions)
        with dpg.group(parent=self.window.left):
            self.tree = Tree(self.work, self.choose, self.open_text)
        with dpg.group(parent=self.window.below):
            self.findings = Findings(self._lead_to)
        self.inspector = Inspector(self.window.right, self.pictures, self.actions.duplicate)
        with dpg.handler_registry():
            for add in (dpg.add_mouse_move_handler, dpg.add_mouse_down_handler, dpg.add_key_down_handler):
                add(callback=lambda: setattr(self, "_active", time.monotonic()))
            dpg.add_mouse_wheel_handler(
                callback=lambda _, steps: setattr(self.easel, "wheel", self.easel.wheel + steps)
            )
        dpg.setup_dearpygui()
        dpg.show_viewport()
        if first:
            self.choose(first)
        elif file:
            self.open_text(file)
        elif (last := self._place.data.key) and self.work.table(last):
            self.choose(last)
        self.actions.offer_recovery()

    def frame(self) -> None:
        """Takes input, brings the window up to date, and draws it."""
        try:
            typing = self._take_input()
        except ReadOnly as error:
            typing = False
            self.rebuild()
            self.actions.offer_copy(str(error))
        except UserError as error:
            typing, self.actions.job = False, None
            self.rebuild()
            self.log(f"refused {error}")
            self.dialogs.ask("That cannot be done", str(error), {"OK": None})
        # Widgets that are built again under a held button never hear of its click.
        if not any(map(dpg.is_mouse_button_down, range(3))) and not any(form.choosing for form in self._forms):
            self._keep_up(typing)
        if verdict := self.referee.answer():
            self._show_verdict(verdict)
        dpg.render_dearpygui_frame()

    def choose(self, key: Key) -> None:
        """Goes to a definition."""
        if key != self.key:
            self.easel.viewing, self.inspector.opened = Viewing(), set()
        self.key, self.text_file = key, ""
        self.page = "Canvas" if self.page == "Text" or key.name.type == "level" else self.page
        self.tree.reveal(key)
        self.rebuild()
        self.log(f"chose {key.ref}")

    def open_text(self, file: str) -> None:
        """Goes to a file that holds no definition, or that does not parse."""
        self.key, self.text_file, self.page = None, file, "Text"

    def rebuild(self) -> None:
        """Has the panels built again."""
        self._built = None

    def tell(self, words: str, log: bool = True) -> None:
        """Says what has happened, in the toolbar."""
        dpg.set_value(self.window.status, words)
        self._told = self.work.version
        if log:
            self.log(words)

    def log(self, line: str) -> None:
        """Writes a line for `--verbose`."""
        if self.verbose:
            print(f"[editor] {plain(line)}", file=sys.stderr, flush=True)

    def _close(self) -> None:
        if not self.dialogs.busy:
            self._commit_typing()
            self.actions.quit()

    def _take_input(self) -> bool:
        typing = any([form.poll() for form in self._forms])  # noqa: C419 - every form must be polled.
        typing |= bool(self._source and self._source.poll())
        for job in dpg.get_callback_queue() or ():
            if job[0]:
                dpg.run_callbacks([job])
        if self.dialogs.busy:
            self.dialogs.update()
        else:
            follow_shortcuts(self.actions, typing or self.tree.typing, self._commit_typing)
            if self.page == "Canvas":
                self.easel.update()
            if self.work.warnings and not self.dialogs.busy:
                self.dialogs.ask("Warning", self.work.warnings.pop(0), {"OK": None})
            for path in self.work.conflicts[:1]:
                self.actions.ask_about_conflict(path)
            for pack in self.actions.unmeant()[:1]:
                self.actions.ask_about_built_in(pack)
        if self.verbose and dpg.is_key_pressed(dpg.mvKey_F12):
            self.log(f"places {json.dumps(places(self.easel))}")
        if self.actions.job:
            self._active, until = time.monotonic(), time.monotonic() + 0.04
            while self.actions.job and time.monotonic() < until:
                if next(self.actions.job, True) or dpg.is_key_pressed(dpg.mvKey_Escape):
                    self.actions.job = None
        if dpg.get_value(self.window.live) and self.work.unsaved and not self.dialogs.busy:
            dpg.set_value(self.window.live, False)  # It stays off if saving fails.
            self.actions.save()
            dpg.set_value(self.window.live, True)
        return typing

    def _commit_typing(self) -> None:
        for commit in (commit for form in self._forms for box, commit in form.boxes.items() if dpg.is_item_active(box)):
            commit()
        if self._source:
            self._source.commit()

    def _keep_up(self, typing: bool) -> None:
        """Brings the panels up to date. While a box is typed in, only those that hold no box."""
        version = self.work.version
        now = version, self.key, self.page, self.text_file, self.window.fit()
        if not typing and now != self._built:
            self._built, self._active = now, time.monotonic()
            self._show()
        elif version != self._checked:
            self._check()
        self.tree.update(self.key)

    def _check(self) -> list[Diagnostic]:
        """Lists the problems of the open file's pack, and gives those of the chosen definition."""
        catalog, table = self.work.catalog, self.work.table(self.key) if self.key else None
        self._file = table.document.file if table else self.text_file
        packs = [pack for pack in catalog.packs.values() if self._file and Path(self._file).is_relative_to(pack.root)]
        whole = sum(len(pack.tables) for pack in packs) < _CHECKED_WHOLE
        found = catalog.diagnostics(packs, None if whole else [self._file])
        own = [fault for fault in found if table and (fault.file, fault.path[:3]) == (self._file, table.path)]
        self._problems = sorted(found, key=lambda fault: (fault not in own, fault.file != self._file))
        self._checked = self.work.version
        self.findings.show_problems(self._problems, own)
        self.tree.faulty = frozenset((fault.file, fault.path[:3]) for fault in errors_in(found))
        dpg.set_viewport_title("Tumblebox editor" + " *" * bool(self.work.unsaved))
        if self._told != self.work.version:
            self.tell("Not saved" if self.work.unsaved else "", log=False)
        return own

    def _show(self) -> None:
        table, own = self.work.table(self.key) if self.key else None, self._check()
        self.subject = subject = Subject(self.work, self.key) if self.key and table and table.data is not None else None
        dpg.configure_item(self.findings.left, width=self.window.middle_width // 2)
        self._forms, self._source, self.easel.canvas = [], None, None
        dpg.delete_item(self.window.middle, children_only=True)
        self.inspector.clear()
        with dpg.group(parent=self.window.middle):
            self._show_page(self.page if subject else "Text", own)
        if subject:
            self._forms.append(self.inspector.build(subject, own, self._sought))
        level = subject.level if subject else None
        if level is None or level != self._judged:
            self._judged = level
            self.referee.ask(level)
            broken = table is not None and self.key is not None and self.key.name.type == "level"
            self._verdict = Verdict(
                "Thinking…"
                if level
                else "Mend the problems to get a verdict"
                if broken
                else "Levels get a verdict here"
            )
        self._show_verdict(self._verdict)
        self._sought = None

    def _show_page(self, page: str, own: list[Diagnostic]) -> None:
        subject = self.subject
        if not self._file:
            look.heading("Build a level", look.ACCENT)
            dpg.add_text(
                "Press New level to start a pack of your own, or open one on the left to see how it is made.", wrap=0
            )
            return
        with dpg.group(horizontal=True):
            for name in ("Canvas", "Table", "Text") if subject else ():
                dpg.bind_item_theme(
                    dpg.add_button(label=name, callback=on(setattr, self, "page", name)),
                    "primary" if name == page else 0,
                )
            if subject and subject.key.name[:2] == ("brood", "level"):
                dpg.add_button(label="Generate", callback=on(self.actions.generate))
            dpg.add_text(Path(self._file).name, color=look.MUTED)
        if subject and page == "Canvas":
            self.easel.build(subject, self.window.middle_width, own, self._sought)
        elif subject and page == "Table":
            self._forms += self.sheet.build(subject)
        else:
            fault = self._sought or next((found for found in self._problems if found.file == self._file), None)
            top = fault or (subject and subject.table.place(Fault("")))
            self._source = Source(self.work, self._file, fault, top.line if top else 0)

    def _show_verdict(self, verdict: Verdict) -> None:
        self._verdict = verdict
        self.findings.show_verdict(verdict)
        self.log(f"verdict {verdict.headline}")
        if self.easel.canvas and verdict.moves:
            self.easel.canvas.verdict, self.easel.canvas.stale = verdict, True

    def _lead_to(self, problem: Diagnostic) -> None:
        tables = (
            (Key(pack.id, name), table)
            for pack in self.work.catalog.packs.values()
            for name, table in pack.tables.items()
        )
        found = next(
            ((key, t) for key, t in tables if t.document.file == problem.file and t.path == problem.path[:3]), None
        )
        if found is None:
            self.open_text(problem.file)
        else:
            self.choose(found[0])
        self._sought = problem
        self.rebuild()
