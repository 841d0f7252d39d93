"""The user's function with its optional setup and reset, and the loop that times it."""

from __future__ import annotations

import itertools
import os
import sys
import time
from collections.abc import Callable
from types import AsyncGeneratorType, FunctionType, GeneratorType, ModuleType
from typing import Any

from source import load

IS_PYPY = sys.implementation.name == "pypy"

LAZY = (GeneratorType, AsyncGeneratorType, map, filter, zip, enumerate)

Function = Callable[..., Any]

# Taken now, in case the benchmark replaces the clock.
now = time.perf_counter_ns


class Mistake(Exception):
    """A suite that does not fit its code. The message is all that the user needs to see."""


class Benchmark:
    def __init__(self, source: str, function_name: str, setup_name: str, reset_name: str) -> None:
        self.source = source
        self.function_name, self.setup_name, self.reset_name = function_name, setup_name, reset_name
        self.module: ModuleType | None = None
        self.function: Function = nothing
        self.reset: Function | None = None
        self.arguments: list[Any] = []
        self.keeps_state = False
        self.has_result = True
        self.is_async = False
        self.events: Any = None
        self.crew: Any = None
        self.profiler: Any = None
        self.loops: dict[bool, Function] = {}

    def setup(self, params: list[Any]) -> None:
        """A setup that returns nothing leaves the function with the params."""
        self.module = self.module or load(self.source)
        self.arguments = params
        if self.setup_name:
            state = self.finish(self.find(self.setup_name)(*params))
            if state is not None:
                self.arguments = [state]
            self.keeps_state = state is not None and not self.reset_name
        self.function = self.find(self.function_name)
        self.reset = self.find(self.reset_name) if self.reset_name else None

    def call(self) -> tuple[object, int]:
        if self.reset:
            self.finish(self.reset(*self.arguments))
        start = now()
        result = self.function(*self.arguments)
        self.is_async = self.is_async or is_awaitable(type(result))
        result = self.finish(result)
        elapsed_ns = now() - start
        self.check_finished(type(result))
        return result, elapsed_ns

    def time(self, ops: int) -> int:
        if self.crew:
            start = now()
            self.crew.loop(ops)
            return now() - start
        if not self.reset:
            return self.run_loop(ops, empty=False)
        elapsed_ns = 0
        for _ in range(ops):
            self.finish(self.reset(*self.arguments))
            elapsed_ns += self.run_loop(1, empty=False)
        return elapsed_ns

    def time_nothing(self, ops: int) -> int:
        if not self.reset:
            return self.run_loop(ops, empty=True)
        return sum(self.run_loop(1, empty=True) for _ in range(ops))

    def run_loop(self, calls: int, empty: bool) -> int:
        if empty not in self.loops:
            self.loops[empty] = make_loop(len(self.arguments), self.is_async)
        function = self.function if not empty else nothing_later if self.is_async else nothing
        elapsed_ns, result_type = self.finish(self.loops[empty](function, calls, 0, *self.arguments))
        self.check_finished(result_type)
        return int(elapsed_ns)

    def finish(self, result: Any) -> Any:
        """Awaits what can be awaited, always on the same event loop."""
        if not is_awaitable(type(result)):
            return result
        if self.events is None:
            import asyncio

            self.events = asyncio.new_event_loop()
            asyncio.set_event_loop(self.events)
        return self.events.run_until_complete(result)

    def check_finished(self, result_type: type) -> None:
        """Refuses a result that stands for work which has not been done yet."""
        name = self.function_name
        if is_awaitable(result_type):
            raise Mistake(f"{name} returned something that was not awaited; declare it async, and await that")
        if issubclass(result_type, LAZY) or result_type.__module__ == "itertools":
            raise Mistake(
                f"{name} returns a lazy {result_type.__name__}, which does no work until it is iterated; "
                "time a function that loops over it"
            )

    def find(self, name: str) -> Function:
        found: Any = self.module
        for part in name.split("."):
            found = getattr(found, part, None)
        if not callable(found):
            offer = ", ".join(key for key, value in vars(self.module).items() if isinstance(value, FunctionType))
            raise Mistake(f"{os.path.basename(self.source)} has no function {name}; it has {offer or 'none'}")
        function: Function = found
        return function


def is_awaitable(kind: type) -> bool:
    return hasattr(kind, "__await__")


def nothing(*_: object) -> None:
    pass


async def nothing_later(*_: object) -> None:
    pass


def make_loop(argument_count: int, is_async: bool) -> Function:
    """Generates the loop, because spreading arguments costs as much as a small function does.

    It returns the time and the type of the last result, which it frees while the clock runs.
    On PyPy the index is always 0, but the compiler cannot know: it must load the arguments
    and store the result in every iteration. CPython neither hoists nor drops a call.
    """
    inputs = [f"input{i}" for i in range(argument_count)]
    call = "await function" if is_async else "function"
    if IS_PYPY:
        before = "".join(f"{name} = [{name}]; " for name in inputs) + "sink = []"
        loop = f"""
    sink.append({call}({", ".join(name + "[0]" for name in inputs)}))
    for i in range(1, calls):
        slot = i & mask
        sink[slot] = {call}({", ".join(name + "[slot]" for name in inputs)})"""
        last = "sink[0]"
    else:
        before = "steps = repeat(None, calls)"
        loop = f"""
    for _ in steps:
        sink = {call}({", ".join(inputs)})"""
        last = "sink"
    text = f"""
{"async " if is_async else ""}def timed_loop(function, calls, mask, {", ".join(inputs)}):
    {before}
    start = now(){loop}
    result_type = type({last})
    del sink
    return now() - start, result_type"""
    names: dict[str, Any] = {"now": now, "repeat": itertools.repeat}
    exec(compile(text, "<timed>", "exec"), names)  # noqa: S102 - the text is our own
    made: Function = names["timed_loop"]
    return made
