"""The editor's state and actions, with no window."""

from editor.actions.menus import Actions
from editor.model.workspace import Workspace
from editor.state.context import Context
from engine.packs.library import Library
from engine.registry import GAMES
from tests.desk import until
from tests.editor.drafts import Draft


class Bench:
    """With a folder it is on a level of a pack of one file. With none, nothing is chosen."""

    def __init__(self, folder=None, game="brood", **keys):
        self.draft = Draft(folder, game, **keys) if folder else None
        self.work = self.draft.work if folder else Workspace(Library(GAMES))
        self.context = Context(self.work)
        self.selection = self.context.selection
        self.actions = Actions(self.context, set_clipboard=lambda text: None)
        if folder:
            self.selection.choose(self.draft.key)

    @property
    def question(self):
        return self.context.questions.current

    def run(self, item_id):
        self.actions.commands.items[item_id].run()
        self.finish_job()

    def answer(self, button_id, **given):
        """Fields that are not given keep their defaults."""
        defaults = {field.id: field.default for field in self.question.fields}
        firsts = {
            field.id: next(iter(field.options))
            for field in self.question.fields
            if isinstance(getattr(field, "options", None), dict)
        }
        answers = {name: default or firsts.get(name, "") for name, default in defaults.items()}
        self.context.questions.answer(button_id, answers | given)
        self.finish_job()

    def finish_job(self):
        while self.context.job.busy:
            self.context.job.carry_on()

    def ask_studio(self, do, **arguments):
        answers = []
        self.context.studio.ask(do, answers.append, **arguments)
        until(lambda: self.context.studio.carry_on() and answers, "the studio")
        return answers[0]
