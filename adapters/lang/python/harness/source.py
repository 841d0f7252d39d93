"""Gives a source file the place among modules that its own project would."""

from __future__ import annotations

import importlib.util
import os
import sys
from types import ModuleType


def enter(source: str) -> str:
    """Puts the folder above the source's packages first on the search path, and returns the module's name."""
    folder, file = os.path.split(source)
    names = [] if file == "__init__.py" else [os.path.splitext(file)[0]]
    while os.path.isfile(os.path.join(folder, "__init__.py")) and os.path.basename(folder):
        folder, package = os.path.split(folder)
        names.insert(0, package)
    harness = os.path.realpath(os.path.dirname(__file__))
    sys.path[:] = [folder, *(path for path in sys.path if os.path.realpath(path) != harness)]
    # A script in a package may also import its neighbours by their bare names.
    if folder != os.path.dirname(source):
        sys.path.append(os.path.dirname(source))
    return ".".join(names)


def load(source: str) -> ModuleType:
    """Runs the file itself, even if a module of its name, such as json, is already loaded."""
    name = enter(source)
    # Or else every process that multiprocessing spawns would begin by running the harness.
    sys.modules["__main__"].__spec__ = importlib.util.spec_from_loader("__main__", None)
    spec = importlib.util.spec_from_file_location(name, source)
    if spec is None:
        raise ImportError(f"the name of {source} must end in .py")
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    with open(source, "rb") as file:
        code = compile(file.read(), source, "exec", dont_inherit=True)
    exec(code, module.__dict__)  # noqa: S102 - running the benchmark is the point
    return module
