"""Speaks the child protocol. Usage: harness.py FILE FUNCTION [SETUP [RESET]]."""

import asyncio
import base64
import inspect
import itertools
import json
import os
import platform
import runpy
import sys
import time
import traceback
from collections.abc import Callable, Collection, Iterator
from typing import Any

Reply = dict[str, Any]

SKETCH_ELEMENTS, SKETCH_DEPTH, SKETCH_LENGTH = 64, 12, 50_000


class Benchmark:
    """A function with its optional setup and reset."""

    def __init__(self, file: str, function: str, setup: str = "", reset: str = "") -> None:
        names = runpy.run_path(file)
        self.function = blocking(names[function])
        self.prepare = blocking(names[setup]) if setup else None
        self.reset = blocking(names[reset]) if reset else None
        self.args: list[Any] = []

    def setup(self, params: list[Any]) -> None:
        self.args = [self.prepare(*params)] if self.prepare else params

    def call(self) -> Reply:
        if self.reset:
            self.reset(*self.args)
        start = time.perf_counter_ns()
        result = self.function(*self.args)
        elapsed_ns = time.perf_counter_ns() - start
        if inspect.isgenerator(result) or inspect.isasyncgen(result):
            return {"error": "a generator does no work until it is iterated; time a loop over it"}
        return {"elapsed_ns": elapsed_ns, **describe(result)}

    def time_batch(self, ops: int) -> int:
        if not self.reset:
            return self.loop(ops)
        elapsed_ns = 0
        for _ in range(ops):
            self.reset(*self.args)
            elapsed_ns += self.loop(1)
        return elapsed_ns

    def loop(self, calls: int) -> int:
        function, args = self.function, self.args
        start = time.perf_counter_ns()
        for _ in range(calls):
            function(*args)
        return time.perf_counter_ns() - start


def blocking(function: Callable[..., Any]) -> Callable[..., Any]:
    if not inspect.iscoroutinefunction(function):
        return function
    events = asyncio.new_event_loop()
    return lambda *args: events.run_until_complete(function(*args))


def parse_argument(word: str) -> object:
    kind, _, text = word.partition(":")
    if kind == "string":
        return base64.b64decode(text).decode()
    if kind == "bool":
        return text == "true"
    return int(text) if kind == "int" else float(text)


def describe(result: object) -> Reply:
    if isinstance(result, str):
        return {"value": {"type": "string", "text": result}}
    if type(result) in (bool, int, float):
        return {"value": {"type": type(result).__name__, "text": json.dumps(result)}}
    return {}


def sketch(value: object, depth: int = 0) -> Iterator[int]:
    """Yields numbers that stand for what a state holds."""
    if value is None or depth > SKETCH_DEPTH:
        return
    if isinstance(value, (int, float, str, bytes)):
        yield hash(value)
        return
    content = value if isinstance(value, Collection) else getattr(value, "__dict__", {})
    parts = list(content.values() if isinstance(content, dict) else content)
    yield len(parts)
    taken = min(len(parts), SKETCH_ELEMENTS)
    for i in range(taken):
        yield from sketch(parts[i * len(parts) // taken], depth + 1)


def handle(benchmark: Benchmark, verb: str, *words: str) -> Reply:
    if verb == "setup":
        benchmark.setup([parse_argument(word) for word in words])
        return {"keeps_state": bool(benchmark.prepare and not benchmark.reset)}
    if verb in ("call", "again"):
        return benchmark.call()
    if verb == "state":
        numbers = list(itertools.islice(sketch(benchmark.args[0]), SKETCH_LENGTH + 1))
        return {"state": numbers if len(numbers) <= SKETCH_LENGTH else None}
    if verb == "run":
        ops = int(words[0])
        return {"ops": ops, "elapsed_ns": benchmark.time_batch(ops)}
    return {"unsupported": True}


def serve(benchmark: Benchmark) -> None:
    with (
        open(os.environ["ORCHESTRATE_REQUESTS"], encoding="utf-8") as requests,
        open(os.environ["ORCHESTRATE_REPLIES"], "w", encoding="utf-8") as replies,
    ):

        def reply(answer: Reply) -> None:
            print(json.dumps(answer), file=replies, flush=True)

        reply({"protocol": 1, "harness_version": "1", "runtime_version": platform.python_version()})
        for request in requests:
            try:
                reply(handle(benchmark, *request.split()))
            except Exception:  # noqa: BLE001 - whatever the benchmark raises is reported
                reply({"error": traceback.format_exc()})


if __name__ == "__main__":
    serve(Benchmark(*sys.argv[1:]))
    os._exit(0)  # Returning would wait for the benchmark's threads.
