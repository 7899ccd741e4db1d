"""All the panels, kept up to date with the workspace and with what is chosen."""

from collections.abc import Sequence

import dearpygui.dearpygui as dpg

from editor.canvases.by_type import has_board
from editor.canvases.pen import Viewing
from editor.model.subject import Subject
from editor.model.verdicts import Referee, Verdict
from editor.panels.canvas_panel import MOUSE_BUTTONS
from editor.panels.inspector import Inspector
from editor.panels.main_window import MainWindow
from editor.panels.pages import Offers, Pages
from editor.panels.tree import Tree
from editor.panels.verdict_and_problems import ProblemList, VerdictPanel
from editor.state.context import Context
from editor.state.menus import Menu
from editor.state.problems import Problems, find_problems
from editor.state.selection import Page
from editor.widgets.entry_menu import close_menu
from editor.widgets.forms import Form
from editor.widgets.pictures import Pictures
from engine.core.level import Level
from engine.packs.names import Key

TITLE = "Tumblebox editor"


class Workbench:
    """Packs on the left, the canvas in the middle, the inspector on the right, the verdict and problems below."""

    def __init__(self, context: Context, referee: Referee, menus: Sequence[Menu], offered_for: Offers) -> None:
        self._work = context.work
        self._selection = context.selection
        self._status = context.status
        self._referee = referee
        pictures = Pictures()
        items = {item.id: item for menu in menus for item in menu.items}
        self.window = MainWindow(menus)
        self.pages = Pages(self.window.middle, context, pictures, offered_for)
        with dpg.group(parent=self.window.left):
            self._tree = Tree(self._work, self._selection, [items["new-counter"], items["new-mechanic"]])
        with dpg.group(parent=self.window.below, horizontal=True):
            self._verdict_panel = VerdictPanel()
            self._problem_list = ProblemList(self._selection.lead_to)
        self._inspector = Inspector(self.window.right, pictures, items["duplicate"].run)
        self._forms: list[Form] = []
        self._built_for: object = None
        self._checked_version: int | None = None
        self._visited_key: Key | None = None
        self._visits = 0
        self._judged: Level | None = None
        self._verdict = Verdict("")

    @property
    def typing(self) -> bool:
        """Whether the keys belong to a box."""
        return self._typing_an_edit or self._tree.typing

    @property
    def _typing_an_edit(self) -> bool:
        text_page = self.pages.text_page
        return any(form.widgets.typing for form in self._forms) or bool(text_page and text_page.typing)

    def take_finished_edits(self) -> None:
        """Takes what was typed in a box that has been left."""
        if dpg.is_key_pressed(dpg.mvKey_Escape):
            close_menu()
        for form in self._forms:
            form.poll()
        if self.pages.text_page:
            self.pages.text_page.poll()

    def finish_typing(self) -> None:
        """Takes what has been typed so far, in any box. A menu is closed, as its form may be about to change."""
        close_menu()
        for form in self._forms:
            form.widgets.finish_typing()
        self.commit_text_page()

    def commit_text_page(self) -> None:
        """Takes what has been typed so far on the Text page."""
        if self.pages.text_page:
            self.pages.text_page.commit()

    def drop_drafts(self) -> None:
        """Has the panels built again from the workspace, after an edit that failed or was refused."""
        self.pages.canvas_panel.clear()
        self._built_for = None

    def keep_up(self) -> bool:
        """Brings the panels up to date, and says whether they were built again."""
        # Widgets that are built again under a held button, or an open list, never hear of the click.
        if any(map(dpg.is_mouse_button_down, MOUSE_BUTTONS)) or any(form.widgets.choosing for form in self._forms):
            return False
        selection = self._selection
        self._follow_visit()
        room = self.window.fit(wide_inspector=self._is_mostly_rules())
        views = (selection.page, self.pages.table_page.sorting, self._inspector.memory.turns)
        shown = (self._work.version, selection.visits, views, room)
        rebuilding = shown != self._built_for and not self._typing_an_edit
        if rebuilding:
            self._built_for = shown
            self._build()
        elif self._work.version != self._checked_version:
            self._check()
        self._tree.update()
        return rebuilding

    def show_news(self) -> None:
        """Shows the status, and any verdict that has come."""
        self.window.show_status(self._status.message)
        if verdict := self._referee.answer():
            self._show_verdict(verdict)

    def _is_mostly_rules(self) -> bool:
        """Whether the chosen definition holds rules, and has no board that needs the room."""
        key = self._selection.key
        if key is None or self._selection.page is not Page.CANVAS or has_board(key):
            return False
        return self._work.shape_of(key.name).language is not None

    def _follow_visit(self) -> None:
        if self._visits == self._selection.visits:
            return
        self._visits = self._selection.visits
        key = self._selection.key
        if key != self._visited_key:
            self._visited_key = key
            self.pages.canvas_panel.clear()
            self.pages.canvas_panel.viewing = Viewing()
            self._inspector.forget_folds()
        if key:
            self._tree.reveal(key)

    def _check(self) -> Problems:
        self._checked_version = self._work.version
        problems = find_problems(self._work, self._selection)
        self._problem_list.show(problems.all, problems.own)
        self._tree.faulty = problems.faulty_tables
        dpg.set_viewport_title(f"{TITLE} *" if self._work.unsaved else TITLE)
        return problems

    def _build(self) -> None:
        self._forms = []
        self.pages.clear()
        self._inspector.clear()
        problems = self._check()
        subject = self._selection.subject()
        self._verdict_panel.set_width(self.window.middle_width // 2)
        try:
            self.pages.build(subject, problems, self.window.middle_width)
        finally:  # If a page fails, the inspector is the way to mend what it failed on.
            self._forms = list(self.pages.forms)
            if subject:
                self._forms.append(self._inspector.build(subject, problems.own, self._selection.sought))
            self._selection.sought = None
            self._ask_for_verdict(subject)

    def _ask_for_verdict(self, subject: Subject | None) -> None:
        level = subject.level if subject else None
        if level is None or level != self._judged:
            self._judged = level
            self._referee.ask(level)
            self._verdict = Verdict("Thinking…" if level else self._why_no_verdict())
        self._show_verdict(self._verdict)

    def _why_no_verdict(self) -> str:
        key = self._selection.key
        is_a_level = key is not None and key.name.type == "level" and self._selection.table is not None
        return "Mend the problems to get a verdict" if is_a_level else "Levels get a verdict here"

    def _show_verdict(self, verdict: Verdict) -> None:
        self._verdict = verdict
        self._verdict_panel.show(verdict)
        self.pages.canvas_panel.show_verdict(verdict)
        self._status.log(f"verdict {verdict.headline}")
