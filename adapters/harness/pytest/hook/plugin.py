"""Runs a test file under pytest, and takes over where its benchmark plugin would begin to measure.

Takes a mode, its subject, the file and further arguments for pytest. The mode serve speaks the child protocol for the
test that is named. The modes collect and try take a JSON file that lists the tests, and write their answer over it.
"""

from __future__ import annotations

import contextlib
import functools
import importlib
import json
import os
import subprocess
import sys
import traceback
from collections.abc import Generator
from importlib import metadata
from pathlib import Path
from typing import Any

from fixture_call import FixtureCall, Unreached
from main import forget_harness, serve, shift_heap
from parts import loaded

try:
    import pytest
except ImportError:
    sys.exit("this Python has no pytest")

CHECK_OUTPUT = subprocess.check_output
FIXTURES = {"pytest-benchmark": "pytest_benchmark.fixture", "pytest-codspeed": "pytest_codspeed.plugin"}

# What addopts may ask for that would slow a benchmark, move it to another process, hide it or write into the project.
OVERRULED = {
    "cov_source": [], "numprocesses": 0, "dist": "no", "tx": [], "forked": False, "reruns": 0, "memray": False,
    "markexpr": "", "keyword": "", "maxfail": 0, "lf": False, "stepwise": False, "cacheclear": False, "usepdb": False,
    "benchmark_skip": False, "benchmark_disable": False, "benchmark_compare": [], "benchmark_compare_fail": None,
    "benchmark_storage": os.path.dirname(__file__), "codspeed": False,
}  # fmt: skip


def name_of(item: pytest.Item) -> str:
    return item.nodeid.partition("::")[2]


def overrule(options: object) -> None:
    vars(options).update((name, value) for name, value in OVERRULED.items() if hasattr(options, name))


def spare_git() -> None:
    """pytest-benchmark runs git at every start, to name a file, and a process that runs another cannot be shown unchanged."""
    with contextlib.suppress(ImportError):
        utils = importlib.import_module("pytest_benchmark.utils")
        vars(utils)["get_tag"] = lambda *_: "unsaved"
        # Or pytest warns that they were imported before it could rewrite their assertions.
        utils.__doc__ = sys.modules["pytest_benchmark"].__doc__ = "PYTEST_DONT_REWRITE"


class Plugin:
    def __init__(self, mode: str, subject: str, source: str) -> None:
        self.mode, self.subject, self.source = mode, subject, Path(source)
        self.wanted = json.loads(Path(subject).read_bytes()) if mode == "try" else [subject]
        self.versions: dict[str, str] = {}
        self.running = ""
        self.reached: set[str] = set()
        self.failures: dict[str, str] = {}

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self, early_config: pytest.Config) -> Generator[None, None, None]:
        overrule(early_config.known_args_namespace)
        yield

    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> Generator[None, None, None]:
        overrule(config.option)
        yield

    @pytest.hookimpl(optionalhook=True, tryfirst=True)
    def pytest_timeout_set_timer(self) -> bool:
        """Keeps pytest-timeout from ending a test that waits for its turn."""
        return True

    def pytest_sessionstart(self) -> None:
        subprocess.check_output = CHECK_OUTPUT
        for package, module in FIXTURES.items():
            if package.replace("-", "_") + ".plugin" in sys.modules:
                self.versions[package] = metadata.version(package)
                self.take_over(importlib.import_module(module).BenchmarkFixture, codspeed=package == "pytest-codspeed")

    def take_over(self, fixture_class: Any, codspeed: bool) -> None:
        def pedantic(fixture: Any, /, *args: Any, **kwargs: Any) -> object:
            fixture._mode = "stepped"  # Or pytest-benchmark warns that it was not used.
            return self.measure(FixtureCall(codspeed, getattr(fixture, "_disable_gc", False), *args, **kwargs))

        def call(fixture: Any, function: Any, /, *args: Any, **kwargs: Any) -> object:
            return pedantic(fixture, function, args, kwargs)

        fixture_class.__call__, fixture_class.pedantic = call, pedantic
        if not codspeed:
            fixture_class.stats = property(self.end_at_stats, lambda *_: None)

    def end_at_stats(self, _: object) -> None:
        """There are no figures to assert on, so a test that has benchmarked ends where it asks for them."""
        if self.running in self.reached:
            pytest.skip("measured elsewhere")

    def measure(self, call: FixtureCall) -> object:
        if self.running in self.reached:
            raise RuntimeError("the benchmark fixture can be used only once in a test")
        self.reached.add(self.running)
        if self.mode != "serve":
            return call.call()[0]
        serve(call, ", ".join(f"{package} {version}" for package, version in self.versions.items()))
        return pytest.skip("measured")

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self, collection_path: Path) -> bool:
        """Keeps pytest from looking at the file's neighbours, which would then seem to be its inputs."""
        return collection_path not in self.source.parents and collection_path != self.source

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [
            item
            for item in items
            if (self.has_fixture(item) or self.is_marked(item)) and (self.mode == "collect" or name_of(item) in self.wanted)
        ]

    @staticmethod
    def has_fixture(item: pytest.Item) -> bool:
        return not {"benchmark", "codspeed_benchmark"}.isdisjoint(getattr(item, "fixturenames", ()))

    def is_marked(self, item: pytest.Item) -> bool:
        """To pytest-codspeed, a marker makes the whole of a test a benchmark."""
        marked = any(map(item.get_closest_marker, ("benchmark", "codspeed_benchmark")))
        return marked and "pytest-codspeed" in self.versions

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_runtest_call(self, item: Any) -> Generator[None, None, None]:
        self.running = name_of(item)
        if not self.has_fixture(item):
            item.runtest = functools.partial(self.measure, FixtureCall(True, True, item.runtest))
        yield

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        name = report.nodeid.partition("::")[2]
        if report.failed:
            self.failures.setdefault(name, report.longreprtext)
        elif hasattr(report, "wasxfail"):
            self.reached.discard(name)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.failures[""] = report.longreprtext

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, None, None]:
        """Ends the process before any plugin saves a cache or a result."""
        names = list(map(name_of, session.items))
        if self.mode != "collect":
            yield
            names = [name for name in names if name in self.reached or name in self.failures]
        if self.mode != "serve":
            answer = {"names": names, "failures": self.failures, "plugins": self.versions}
            Path(self.subject).write_text(json.dumps({**answer, **(loaded() if self.mode == "try" else {})}))
        elif not self.reached:
            serve(Unreached("\n".join(self.failures.values()) or "the test was skipped or not found this time"))
        elif self.failures:
            print(*self.failures.values(), file=sys.__stderr__, flush=True)
            os._exit(1)
        os._exit(0)


def unless_for_a_label(*args: Any, **kwargs: Any) -> Any:
    """Keeps pytest-benchmark from starting programs to label a result. They would pass for the benchmark's own."""
    if any(frame.f_globals.get("__name__") == "pytest_benchmark.utils" for frame, _ in traceback.walk_stack(sys._getframe())):
        raise OSError("not asked")
    return CHECK_OUTPUT(*args, **kwargs)


if __name__ == "__main__":
    subprocess.check_output = unless_for_a_label
    plugin, root = Plugin(*sys.argv[1:4]), os.getcwd()
    forget_harness()
    padding = shift_heap()
    # As under python -m pytest, and with src for a project that is not installed.
    others = [path for path in sys.path if os.path.realpath(path) != os.path.dirname(os.path.realpath(__file__))]
    sys.path[:] = [root, *others, os.path.join(root, "src")]
    spare_git()
    os.environ.pop("CODSPEED_ENV", None)
    sys.exit(pytest.main([*sys.argv[3:], "--tb=short", "--color=no", "-o", "faulthandler_timeout=0"], plugins=[plugin]))
