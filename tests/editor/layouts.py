"""Commented TOML files in random layouts. Each line knows whose it is, so a test can say which must survive an edit."""

import json
from itertools import count
from typing import NamedTuple


def paths_in(value, path=()):
    if isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, step)
            yield from paths_in(item, (*path, step))


class Line(NamedTuple):
    text: str
    owner: tuple | None
    """The path of what it belongs to, or None for a blank line or a heading."""


class Writer:
    """Every comment is different, and reads `# cN;`."""

    def __init__(self, random):
        self.random = random
        self.numbers = count(100)

    def chance(self, share):
        return self.random.random() < share

    def value(self, depth=0):
        number = next(self.numbers)
        sizes = range(self.random.randrange(4))
        shape = self.random.choice(["plain", "plain", "list", "table", "tables"]) if depth < 3 else "plain"
        if shape == "list":
            return [self.value(depth + 2) for _ in sizes]
        if shape == "tables":
            return [self.table(depth + 1) for _ in sizes]
        if shape == "table":
            return self.table(depth + 1)
        return self.random.choice([number, number + 0.5, f"t{number}", f"a # ] }}, {number}", f"[x]\n# {number}\n"])

    def table(self, depth=0):
        return {self.name(): self.value(depth) for _ in range(self.random.randrange(4))}

    def name(self):
        return self.random.choice(["k", "k", "k", "é", "a.b ", "# "]) + str(next(self.numbers))

    def comment(self):
        return f"# c{next(self.numbers)};" + self.random.choice(["", " it's [not] a {key} = 1,", ' "'])

    def key(self, names):
        words = []
        for name in names:
            spellings = [f'"{name}"', f"'{name}'"]
            words.append(
                name if name.isalnum() and name.isascii() and self.chance(0.8) else self.random.choice(spellings)
            )
        return self.random.choice([".", ".", " . "]).join(words)

    def pair_start(self, names):
        return self.key(names) + self.random.choice([" = ", " = ", "=", "  =\t"])

    def commented(self, lines, owner, indent=""):
        """Lines with comments above them, and one after the last."""
        above = [Line(indent + self.comment(), owner) for _ in range(self.random.choice([0, 1, 1, 2]))]
        lines[0] = lines[0]._replace(text=indent + lines[0].text)
        if self.chance(0.5):
            lines[-1] = lines[-1]._replace(text=f"{lines[-1].text}  {self.comment()}")
        return above + lines

    def one_line(self, value):
        if isinstance(value, dict):
            pairs = [self.pair_start(names) + self.one_line(item) for names, item in self.dotted(value)]
            return "{ " + ", ".join(pairs) + " }"
        if isinstance(value, list):
            return "[" + self.random.choice([", ", ","]).join(map(self.one_line, value)) + "]"
        return json.dumps(value)

    def dotted(self, table):
        for name, value in table.items():
            if isinstance(value, dict) and value and self.chance(0.4):
                yield from (((name, *names), item) for names, item in self.dotted(value))
            else:
                yield (name,), value

    def value_lines(self, start, value, path):
        if isinstance(value, str) and "\n" in value:
            quotes = self.random.choice(["'''", '"""'])
            return [Line(f"{start}{quotes}\n{value}{quotes}", path)]
        if not isinstance(value, dict | list) or self.chance(0.4):
            return [Line(start + self.one_line(value), path)]
        if isinstance(value, dict):
            opening, closing = "{}"
            items = [(self.pair_start(names), item, path + names) for names, item in self.dotted(value)]
        else:
            opening, closing = "[]"
            items = [("", item, (*path, index)) for index, item in enumerate(value)]
        lines = [Line(start + opening + (f" {self.comment()}" if self.chance(0.3) else ""), path)]
        for item in items:
            inner = self.value_lines(*item)
            if item is not items[-1] or self.chance(0.6):
                inner[-1] = inner[-1]._replace(text=inner[-1].text + ",")
            lines += self.commented(inner, item[2], indent="  ")
        return [*lines, Line(closing, path)]

    def sections(self, table, path):
        """A table's own section, and then those of the tables within it."""
        own = {}
        runs = []
        for name, value in table.items():
            is_array = isinstance(value, list) and value and all(isinstance(item, dict) for item in value)
            if is_array and self.chance(0.7):
                runs.append([part for n, item in enumerate(value) for part in self.sections(item, (*path, name, n))])
            elif isinstance(value, dict) and self.chance(0.85 if len(path) < 3 else 0.4):
                runs.append(self.sections(value, (*path, name)))
            else:
                own[name] = value
        lines = self.header(path) if path else []
        for names, value in self.dotted(own):
            lines += self.commented(self.value_lines(self.pair_start(names), value, path + names), path + names)
        is_implied = path and runs and not own and isinstance(path[-1], str) and self.chance(0.8)
        return ([] if is_implied else [lines]) + self.interleaved(runs)

    def header(self, path):
        key = self.key([step for step in path if isinstance(step, str)])
        text = f"[[{key}]]" if isinstance(path[-1], int) else self.random.choice([f"[{key}]", f"[ {key} ]"])
        heading = [Line("", None), Line(self.comment(), None), Line("", None)]
        above = self.random.choice([[], [Line("", None)], [Line("", None)], heading])
        return above + self.commented([Line(text, path)], path, indent=self.random.choice(["", "", "\t"]))

    def interleaved(self, runs):
        sections = []
        while runs := [run for run in runs if run]:
            sections.append(self.random.choice(runs).pop(0))
        return sections

    def file(self):
        """Its data, its lines and its text."""
        data = {
            "brood": {"level": {"one": self.table(), "two": self.table()}, "bird": {"owl": self.table()}},
            "linx": {"level": {"three": self.table()}},
        }
        lines = [line for section in self.sections(data, ()) for line in section]
        if self.chance(0.2):
            lines.append(Line(self.comment(), None))
        return data, lines, "\n".join(line.text for line in lines) + ("\n" if self.chance(0.7) else "")
