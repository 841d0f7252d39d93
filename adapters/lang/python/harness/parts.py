"""Prints the project's files and the installed packages that a source imports, without running any of them."""

from __future__ import annotations

import ast
import json
import os
import site
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from importlib import metadata
from importlib.machinery import ModuleSpec
from types import ModuleType

from source import enter

INSTALLED = (*site.getsitepackages(), site.getusersitepackages())
STANDARD = (sysconfig.get_path("stdlib"), os.path.dirname(os.__file__))


def imported_by(file: str, package: str) -> Iterator[str]:
    """Yields every name that could be a module's, since only running the file would tell."""
    with open(file, "rb") as content:
        tree = ast.parse(content.read(), file)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package.rsplit(".", node.level - 1)[0] if node.level else ""
            yield from (".".join(filter(None, (above, node.module, alias.name))) for alias in node.names)


def specs_along(name: str) -> Iterator[ModuleSpec]:
    """Finds a, a.b and a.b.c for a.b.c, as far as they exist."""
    words = name.split(".")
    path: Sequence[str] | None = None
    for length in range(1, len(words) + 1):
        try:
            found = (finder.find_spec(".".join(words[:length]), path) for finder in sys.meta_path)
            spec = next(filter(None, found), None)
        except (KeyError, AttributeError):  # A namespace package looks for a parent that is not imported.
            spec = None
        if spec is None:
            folders = [os.path.join(folder, words[length - 1]) for folder in path or []]
            path = list(filter(os.path.isdir, folders))
        else:
            yield spec
            path = list(spec.submodule_search_locations or [])
        if not path:
            return


def is_under(folders: Sequence[str], file: str) -> bool:
    return any(os.path.realpath(file).startswith(os.path.realpath(folder) + os.sep) for folder in folders)


def is_installed(file: str) -> bool:
    return is_under(INSTALLED, file) or "site-packages" in file.split(os.sep)


def follow(source: str) -> tuple[list[str], set[str]]:
    """Returns the project's files and the installed ones."""
    name = enter(source)
    files, installed = [source], set()
    names = [name, *imported_by(source, name if source.endswith("__init__.py") else name.rpartition(".")[0])]
    seen = set()
    while names:
        for spec in specs_along(names.pop()):
            file = spec.origin
            if not file or not spec.has_location or file in seen or file == source or not os.path.isfile(file):
                continue
            seen.add(file)
            if is_installed(file):
                installed.add(file)
            elif not is_under(STANDARD, file):
                files.append(file)
                try:
                    names.extend(imported_by(file, spec.parent or "") if file.endswith(".py") else [])
                except SyntaxError:
                    pass  # It may never be imported. If it is, the import says so.
    return files, installed


def owns(distribution: metadata.Distribution, files: list[str]) -> bool:
    if record := distribution.read_text("RECORD"):
        return not {line.rsplit(",", 2)[0] for line in record.splitlines()}.isdisjoint(files)
    # A system's package manager leaves no record of the files.
    top_level = (distribution.read_text("top_level.txt") or "").split()
    return any(file.split("/")[0].split(".")[0] in top_level for file in files)


def libraries_of(installed: set[str]) -> list[dict[str, str]]:
    libraries = []
    for distribution in metadata.distributions() if installed else []:
        root = str(distribution.locate_file("")) + os.sep
        inside = [file[len(root) :].replace(os.sep, "/") for file in installed if file.startswith(root)]
        if owns(distribution, inside):
            libraries.append({"name": distribution.metadata["Name"], "version": distribution.version})
    return sorted(libraries, key=lambda library: library["name"])


def loaded() -> dict[str, object]:
    """Gives the same answer for a process that has run its imports."""
    paths = (vars(module).get("__file__") for module in list(sys.modules.values()) if isinstance(module, ModuleType))
    files = {os.path.abspath(path) for path in paths if isinstance(path, str) and os.path.isfile(path)}
    installed = set(filter(is_installed, files))
    own = [file for file in files - installed if not is_under((*STANDARD, os.path.dirname(__file__)), file)]
    return {"files": sorted(own), "libraries": libraries_of(installed)}


def main(source: str) -> None:
    search_path = list(sys.path)
    try:
        files, installed = follow(source)
    except SyntaxError as failure:
        sys.exit(f"{source}:{failure.lineno}: {failure.msg}")
    sys.path[:] = search_path + sys.path  # What we import from here on must not be a file of the user's.
    print("\n" + json.dumps({"files": files, "libraries": libraries_of(installed)}))


if __name__ == "__main__":
    main(sys.argv[1])
