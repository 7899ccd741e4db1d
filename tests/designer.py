"""The editor under Xvfb, worked by real clicks. F12 has it say where its widgets are."""

import json


class Designer:
    def __init__(self, desk, *arguments):
        self.desk, self.editor = desk, desk.start("edit", *arguments)

    def places(self):
        self.desk.xdotool("sleep", 0.25, "keydown", "F12", "sleep", 0.05, "keyup", "F12")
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

    def pick(self, combo, index):
        x, y = self.place(combo)
        self.press(x, y)
        self.places()  # A list takes some frames to open, however slow they are.
        self.places()
        self.press(x, y + 29 + 23 * index)

    def keys(self, *chords):
        for chord in chords:
            self.desk.xdotool("sleep", 0.15, "keydown", *chord.split("+"), "sleep", 0.08, "keyup", *chord.split("+"))

    def write(self, text):
        self.places()
        self.desk.xdotool("type", "--delay", 40, text)

    def on_canvas(self, *points):
        left, top, zoom = self.place("canvas")
        return [(left + x * zoom, top + y * zoom) for x, y in points]

    def new(self, button, title, kind):
        self.click(button)
        self.place("Kind")
        self.write(title)
        self.pick("Kind", kind)
        self.click("Create")
        self.editor.expect("chose")
