"""The editor under Xvfb, worked by real clicks. F12 has it say where its widgets are."""

import json

from tests.desk import until

PLACES = "[editor] places "
FIRST_OPTION = 29
OPTION_PITCH = 23


class Designer:
    def __init__(self, desk, *arguments):
        self.desk = desk
        self.editor = desk.start("edit", *arguments)
        self.tolerates_tracebacks = False

    @classmethod
    def at(cls, desk, editor):
        """At an editor that is running already."""
        hand = cls.__new__(cls)
        hand.desk = desk
        hand.editor = editor
        hand.tolerates_tracebacks = False
        return hand

    def places(self):
        heard = len(self.editor.lines)
        self.desk.xdotool("sleep", 0.15, "keydown", "F12", "sleep", 0.05, "keyup", "F12")
        if self.tolerates_tracebacks:
            lines = until(lambda: [line for line in self.editor.lines[heard:] if line.startswith(PLACES)], "places")
            return json.loads(lines[-1].removeprefix(PLACES))
        return json.loads(self.editor.expect(r"places (.*)")[1])

    def place(self, name):
        for _ in range(20):
            if name in (places := self.places()):
                return places[name]
        raise AssertionError(f"there is no {name} among {list(places)}")

    def click(self, name):
        self.press(*self.place(name))

    def press(self, x, y, button=1):
        self.desk.xdotool(
            "mousemove", round(x), round(y), "sleep", 0.15, "mousedown", button, "sleep", 0.1, "mouseup", button
        )

    def drag(self, *points):
        """Waits for a frame at each step, however slow frames are."""
        first, *rest = points
        self.desk.point(*first)
        self.places()
        self.desk.xdotool("mousedown", 1)
        for point in rest:
            self.places()
            self.desk.point(*point)
        self.places()
        self.desk.xdotool("mouseup", 1)

    def pick(self, combo, index):
        x, y = self.place(combo)
        self.press(x, y)
        self.places()  # A list takes some frames to open, however slow they are.
        self.places()
        self.press(x, y + FIRST_OPTION + OPTION_PITCH * index)

    def keys(self, *chords):
        for chord in chords:
            self.desk.xdotool("sleep", 0.15, "keydown", *chord.split("+"), "sleep", 0.08, "keyup", *chord.split("+"))

    def write(self, text):
        self.places()
        self.desk.xdotool("type", "--delay", 40, text)

    def command(self, words):
        self.keys("ctrl+p")
        self.place("command")
        self.write(words)
        self.keys("Return")

    def answer(self, title):
        self.place("field.title")
        self.write(title)
        self.keys("Return")

    def on_canvas(self, *points):
        left, top, zoom = self.place("canvas")
        return [(left + x * zoom, top + y * zoom) for x, y in points]

    def new(self, button, title, kind):
        self.click(button)
        self.place("field.kind")
        self.write(title)
        self.pick("field.kind", kind)
        self.click("answer.create")
        self.editor.expect("chose")
