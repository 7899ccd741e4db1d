"""Keeps the source plain, in the ways that ruff has no rule for."""

import ast

import pytest

from tests.desk import ROOT

SOURCES = sorted(path for package in ("engine", "editor", "schemas") for path in (ROOT / package).rglob("*.py"))
MOST_POSITIONAL = 5
LONGEST_FILE = 400


def is_swap(targets, values):
    return sorted(map(ast.unparse, targets.elts)) == sorted(map(ast.unparse, values.elts))


def is_truth(node):
    calls_bool = isinstance(node, ast.Call) and ast.unparse(node.func) == "bool"
    negates = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
    return calls_bool or negates or isinstance(node, ast.Compare)


def golf_in(node):
    match node:
        case ast.Assign(targets=[_, _, *_]):
            return "several names are assigned in a chain"
        case ast.Assign(targets=[ast.Tuple() as targets], value=ast.Tuple() as values) if not is_swap(targets, values):
            return "several things are assigned on one line"
        case ast.Call(args=arguments) if len(arguments) > MOST_POSITIONAL:
            return f"a call has more than {MOST_POSITIONAL} arguments with no name"
        case ast.BinOp(op=ast.Mult(), left=left, right=right) if is_truth(left) or is_truth(right):
            return "something is multiplied by a truth"
    return None


def golf(source):
    return [f"line {node.lineno}: {fault}" for node in ast.walk(ast.parse(source)) if (fault := golf_in(node))]


@pytest.mark.parametrize("line", ["a = b = 0", "a, b = 1, 2", "f(1, 2, 3, 4, 5, 6)", "'s' * (n > 1)", "(not a) * 2"])
def test_golf_is_seen(line):
    assert len(golf(line)) == 1


def test_a_swap_and_unpacking_are_one_idea():
    assert golf("a, b = b, a\nrow, column = cell") == []


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_a_file_is_plain(path):
    source = path.read_text(encoding="utf-8")
    assert golf(source) == []
    assert ast.get_docstring(ast.parse(source)), "a module opens with a line on its one job"
    assert source.count("\n") <= LONGEST_FILE, "split it by job"
