"""What a test hands to the benchmark fixture, timed as the fixture's own loop would."""

from __future__ import annotations

import gc
import itertools
import random
from typing import Any

from benchmark import Benchmark, Function, Mistake, nothing, now


class FixtureCall(Benchmark):
    """From target on, the parameters are those of benchmark.pedantic."""

    def __init__(
        self,
        codspeed: bool,
        disable_gc: bool,
        target: Function,
        args: tuple[Any, ...] = (),
        kwargs: dict[str, Any] | None = None,
        setup: Function | None = None,
        teardown: Function | None = None,
        rounds: int = 1,
        warmup_rounds: int = 0,
        iterations: int = 1,
    ) -> None:
        super().__init__("", "", "", "")
        self.function, self.args, self.kwargs = target, args, kwargs or {}
        self.before, self.after = setup or nothing, teardown
        self.reset = nothing if setup or teardown else None
        self.calls_per_round = iterations
        self.has_result = False
        self.codspeed, self.disable_gc = codspeed, disable_gc or codspeed

    def setup(self, params: list[Any]) -> None:
        if self.codspeed:
            random.seed(0)

    def call(self) -> tuple[object, int]:
        args, kwargs = self.before() or (self.args, self.kwargs)
        start = now()
        result = self.function(*args, **kwargs)
        elapsed_ns = now() - start
        if self.after:
            self.after(*args, **kwargs)
        return result, elapsed_ns

    def time(self, ops: int) -> int:
        if not self.reset:
            return self.timed_loop(self.function, ops, self.args, self.kwargs)
        elapsed_ns = 0
        for done in range(0, ops, self.calls_per_round):
            args, kwargs = self.before() or (self.args, self.kwargs)
            elapsed_ns += self.timed_loop(self.function, min(self.calls_per_round, ops - done), args, kwargs)
            if self.after:
                self.after(*args, **kwargs)
        return elapsed_ns

    def time_nothing(self, ops: int) -> int:
        if not self.reset:
            return self.timed_loop(nothing, ops, (), {})
        return sum(self.timed_loop(nothing, 1, (), {}) for _ in range(ops))

    def timed_loop(self, function: Function, calls: int, args: tuple[Any, ...], kwargs: dict[str, Any]) -> int:
        pauses_gc = self.disable_gc and gc.isenabled()
        if pauses_gc:
            gc.disable()
        steps = itertools.repeat(None, calls)
        start = now()
        for _ in steps:
            function(*args, **kwargs)
        elapsed_ns = now() - start
        if pauses_gc:
            gc.enable()
        return elapsed_ns


class Unreached(Benchmark):
    """Stands for a test that ended before it came to its benchmark."""

    def __init__(self, reason: str) -> None:
        super().__init__("", "", "", "")
        self.reason = reason

    def setup(self, params: list[Any]) -> None:
        raise Mistake(self.reason)
