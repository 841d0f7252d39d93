"""Runs a script, and writes a sum of each of the project's modules as far as it was used.

A sum leaves out comments, and the functions that did not run and that no remaining code names.
Takes the file to write, then the script and its arguments.
"""

from __future__ import annotations

import ast
import functools
import hashlib
import json
import os
import runpy
import sys
import threading
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import NoReturn

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
# Any other decorator may compile a function, which then does its work without being entered.
PLAIN_DECORATORS = ("property", "staticmethod", "classmethod", "pytest.mark.")
NOT_OWN = (os.path.dirname(os.path.realpath(__file__)) + os.sep, os.path.dirname(os.path.realpath(os.__file__)) + os.sep)

# Code objects of different files can be equal, so they are kept by identity.
entered: dict[int, CodeType] = {}


def note(frame: FrameType, event: str, _: object) -> None:
    if event == "call":
        entered[id(frame.f_code)] = frame.f_code


def outer_functions(node: ast.Module | ast.ClassDef) -> Iterator[ast.FunctionDef | ast.AsyncFunctionDef]:
    for statement in node.body:
        if isinstance(statement, ast.ClassDef):
            yield from outer_functions(statement)
        elif isinstance(statement, FUNCTIONS):
            yield statement


def names_in(nodes: list[ast.stmt]) -> set[str]:
    """Gives what code could use. An import only passes a name on, unless it changes it."""
    names: set[str] = set()
    for node in (inner for outer in nodes for inner in ast.walk(outer)):
        if isinstance(node, ast.Name):
            names.add(node.id)
        elif isinstance(node, ast.Attribute):
            names.add(node.attr)
        elif isinstance(node, ast.alias) and node.asname:
            names.add(node.name)
    return names


def sums() -> dict[str, str]:
    ran: dict[str, set[str]] = {}
    resolve = functools.cache(os.path.realpath)  # Each system call is slow while it is watched.
    for code in list(entered.values()):
        path = resolve(code.co_filename)
        if path.endswith(".py") and not path.startswith(NOT_OWN) and "site-packages" not in path:
            ran.setdefault(path, set()).add(code.co_name)
    trees, dormant = {}, {}
    for path, names in ran.items():
        # By this path, whoever watches does not take the source for the benchmark's data.
        with open("/proc/self/root" + path, "rb") as source:
            trees[path] = ast.parse(source.read())
        for function in outer_functions(trees[path]):
            if function.name not in names and all(ast.unparse(d).startswith(PLAIN_DECORATORS) for d in function.decorator_list):
                dormant[function], function.body = function.body, []
    # A short process may not take a rare path.
    named = names_in([statement for tree in trees.values() for statement in tree.body])
    while woken := [function for function in dormant if function.name in named]:
        for function in woken:
            function.body = dormant.pop(function)
            named |= names_in(function.body)
    for tree in trees.values():
        tree.body = [statement for statement in tree.body if statement not in dormant or has_effect(statement)]
    return {path: hashlib.sha256(ast.dump(tree).encode()).hexdigest() for path, tree in trees.items()}


def has_effect(definition: ast.stmt) -> bool:
    """Says whether to define a function does more than bind its name."""
    return any(isinstance(node, ast.Call) for node in ast.walk(definition))


def main() -> None:
    answer, end = sys.argv[1], os._exit

    def write_and_end(status: int) -> NoReturn:
        try:
            undisturbed = sys.getprofile() is note
            sys.setprofile(None)
            if undisturbed:
                with open(answer, "w") as file:
                    json.dump(sums(), file)
        finally:
            end(status)

    os._exit = write_and_end
    del sys.argv[:2]
    threading.setprofile(note)
    sys.setprofile(note)
    runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()
