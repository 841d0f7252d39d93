"""Tells what a revision needs beside the packages of this interpreter. It imports none of them."""

from __future__ import annotations

import compileall
import importlib
import importlib.util
import json
import os
import re
import sys
from collections.abc import Callable, Iterator
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import urlparse
from urllib.request import url2pathname

LOCKS = ("uv.lock", "poetry.lock", "pdm.lock")


def normal(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def name_in(requirement: str) -> str:
    """Gives the package that a line asks for by name, or as a wheel or archive."""
    if requirement.endswith((".whl", ".tar.gz")) and " @ " not in requirement:
        return normal(re.split(r"-\d", requirement.rpartition("/")[2])[0])
    return normal(re.split(r"[^\w.-]", requirement)[0])


def inside(top: Path, path: str) -> str | None:
    real = Path(path).resolve()
    is_own = real.is_relative_to(top) and "site-packages" not in real.parts
    return real.relative_to(top).as_posix() if is_own else None


def upwards(folder: str) -> list[Path]:
    return [Path(folder), *Path(folder).parents]


def text_of(file: Path) -> str:
    content = file.read_bytes() if file.is_file() else b""
    # PowerShell writes the output of pip freeze as UTF-16.
    return content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")


def own(checkout: str, folder: str, manifests: list[str] | None) -> dict[str, object]:
    """Finds the packages that were installed from the repository, or under the name of its project."""
    top = Path(checkout)
    found: list[dict[str, object]] = []
    named = {
        normal(name): Path(manifest).parent
        for manifest in sorted(manifests or [], key=len, reverse=True)
        for name in re.findall(r"""\bname\s*=\s*["']?([\w.-]+)["']?\s*[,)\r\n]""", text_of(top / manifest))[:1]
    }
    searched = [inner for entry in sys.path[1:] if (inner := inside(top, entry)) and not entry.startswith(sys.prefix)]
    for distribution in metadata.distributions():
        origin = json.loads(distribution.read_text("direct_url.json") or "{}")
        source = inside(top, url2pathname(urlparse(origin["url"]).path)) if "dir_info" in origin else None
        namesake = named.get(normal(distribution.metadata["Name"] or ""))
        # Away from the benchmarks, a namesake of a published package may be just a copy of it.
        project = source or (namesake.as_posix() if namesake and (origin or namesake in upwards(folder)) else None)
        if project is None or any(project == other["folder"] for other in found):
            continue
        imports = []
        if source and origin["dir_info"].get("editable"):
            imports = [entry for entry in searched if Path(entry).is_relative_to(project)]
            imports = imports or list(dict.fromkeys(mapped(top, distribution)))
        found.append({"folder": project, "version": distribution.version, "imports": imports if all(imports) else []})
    return {"prefix": sys.prefix, "hasPip": importlib.util.find_spec("pip") is not None, "own": found}


def mapped(top: Path, distribution: metadata.Distribution) -> Iterator[str]:
    """Yields the folder above each package that an import hook leads to, or "" if none would serve."""
    for name in (distribution.read_text("top_level.txt") or "").split():
        spec = importlib.util.find_spec(name)
        origin = Path(spec.origin or "") if spec else Path()
        module = origin.parent if origin.stem == "__init__" else origin
        yield module.stem == name and inside(top, str(module.parent)) or ""


def toml_of(file: Path) -> Any:
    if not file.is_file():
        return {}
    for parser in ("tomllib", "tomli", "pip._vendor.tomli"):
        try:
            return importlib.import_module(parser).loads(text_of(file))
        except ImportError:
            continue
    sys.exit(f"this Python cannot read {file.name}, which differs between the revisions; install tomli")


def lines_of(file: Path, seen: tuple[Path, ...] = ()) -> Iterator[str]:
    for line in re.sub(r"\\\r?\n", " ", text_of(file)).splitlines():
        line = re.sub(r"(^|\s)#.*|\s--hash[= ]\S+", "", line).strip()
        if (included := re.fullmatch(r"(?:-r|--requirement)[= ]*(.+)", line)) and file.resolve() not in seen:
            yield from lines_of(file.parent / included[1], (*seen, file.resolve()))
        elif line and not re.match(r"-[erc]|--(editable|req|constraint)", line):
            yield line


def pins_of(lock: Path) -> Iterator[str]:
    for package in toml_of(lock).get("package", []):
        name, source = package["name"], package.get("source", {})
        markers = " or ".join(f"({marker})" for marker in package.get("resolution-markers", []))
        markers = markers and " ; " + markers
        if "git" in source:
            yield f"{name} @ git+{re.split('[?#]', source['git'])[0]}@{source['git'].rpartition('#')[2]}{markers}"
        elif source.get("type") == "git":
            yield f"{name} @ git+{source['url']}@{source['resolved_reference']}"
        elif "path" in source or source.get("type") == "file":
            yield "./" + (source.get("path") or source["url"])
        elif "url" in source and source.get("type", "url") == "url":
            yield f"{name} @ {source['url']}{markers}"
        elif not {"editable", "virtual", "directory"} & source.keys() and source.get("type") != "directory":
            yield f"{name}=={package['version']}{markers}"


def files_of(root: Path, folders: list[Path]) -> list[Path]:
    patterns = ("*requirements*.txt", "requirements/*.txt", "pyproject.toml", "*.dist-info/METADATA", *LOCKS)
    return [file for folder in folders for pattern in patterns for file in sorted((root / folder).glob(pattern))]


def declared(files: list[Path]) -> tuple[set[str], set[str]]:
    """Gives what is asked for, and what lock files pin."""
    wanted: set[str] = set()
    pins: set[str] = set()
    for file in files:
        if file.name in LOCKS:
            pins.update(pins_of(file))
        elif file.name == "pyproject.toml":
            manifest = toml_of(file)
            project = manifest.get("project", {})
            groups = [
                *project.get("optional-dependencies", {}).values(),
                *manifest.get("dependency-groups", {}).values(),
            ]
            lines = [line for group in (project.get("dependencies", []), *groups) for line in group]
            wanted.update(line for line in lines if isinstance(line, str))
        elif file.name == "METADATA":
            wanted.update(metadata.PathDistribution(file.parent).requires or [])
        else:
            wanted.update(lines_of(file))
    return wanted, pins


def needs(folder: str, trees: list[dict[str, Any]]) -> dict[str, list[str]]:
    """Gives the first tree's requirements on which the trees differ. The second is the checkout."""
    folders = [list(dict.fromkeys([*upwards(folder), *map(Path, tree["Projects"] or [])])) for tree in trees]
    files = [files_of(Path(tree["Root"]), own) for tree, own in zip(trees, folders)]
    if len({tuple(map(text_of, own)) for own in files}) == 1:
        return {}
    every = [declared(own) for own in files]
    (wanted, pins), today = every[0], {name_in(line) for line in set.union(*every[1])}
    stated = [a | b for a, b in every]
    differing = {line for lines in stated for line in lines if not all(line in other for other in stated)}
    # A lock file that did not change with what is asked for may be out of date.
    unchanged = pins.intersection(*(locked for _, locked in every))
    pins = pins - {pin for pin in unchanged if name_in(pin) in map(name_in, differing)}
    installed = {normal(distribution.metadata["Name"] or "") for distribution in metadata.distributions()}
    # What today's code does without, although it declares it, is a tool for something else.
    names = {name_in(line) for line in differing if line[0] != "-"}
    names = names & installed | (names - today) & set(map(name_in, wanted))
    root = Path(trees[0]["Root"])
    lines = sorted(line for line in wanted | pins if name_in(line) in names and not (root / line).is_dir())
    archives = [line for line in lines if (root / line).is_file()]
    if not lines:
        return {}
    exact = [line for line in wanted | pins if re.match(r"[\w.-]+==", line)]
    options = [line for line in wanted if line[0] == "-"]
    return {
        "requirements": [*sorted(options), *lines],
        "constraints": sorted(line for line in exact if len({x for x in exact if name_in(x) == name_in(line)}) == 1),
        "files": [str(root / line) for line in archives],
    }


def bytecode(checkout: str, root: str, files: list[str] | None) -> None:
    """Compiles the modules that need no compiling in the checkout, so that an import costs both the same."""
    for name in files or []:
        source = Path(checkout, name)
        if source.suffix == ".py" and source.is_file():
            cached, status = Path(importlib.util.cache_from_source(str(source))), source.stat()
            stamp = b"".join(
                (part & 0xFFFFFFFF).to_bytes(4, "little") for part in (int(status.st_mtime), status.st_size)
            )
            if cached.is_file() and cached.read_bytes()[8:16] == stamp:
                compileall.compile_file(os.path.join(root, name), quiet=2)


def main(message: Path) -> None:
    questions: dict[str, Callable[..., object]] = {"own": own, "needs": needs, "bytecode": bytecode}
    question, *arguments = json.loads(message.read_bytes())
    message.write_text(json.dumps(questions[question](*arguments)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
