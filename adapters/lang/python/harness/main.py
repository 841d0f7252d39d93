"""Speaks the child protocol for one function. Takes the source, then the names of the function, setup and reset."""

from __future__ import annotations

import json
import os
import sys
import time
from typing import Any

from benchmark import IS_PYPY, Benchmark, Mistake
from overlap import time_overlap
from profiler import CAN_SAMPLE, Profiler
from sketch import sketch_of
from values import parse_argument, to_value

VERSION = "1"
BYTES_HEADER = 33

Reply = dict[str, Any]


def handle(benchmark: Benchmark, verb: str, *words: str) -> Reply:
    if verb == "threads":
        benchmark.crew = hire(benchmark, int(words[0]), shares_state=words[1] == "shared")
        return {}
    if verb in ("empty", "latency") and benchmark.crew:
        return {"unsupported": True}
    if verb == "setup":
        params = [parse_argument(word) for word in words]
        benchmark.setup(params)
        if benchmark.crew:
            benchmark.crew.setup(params)
        return {"keeps_state": benchmark.keeps_state}
    if verb in ("call", "again"):
        result, elapsed_ns = benchmark.call()
        return {"value": to_value(result) if benchmark.has_result else None, "elapsed_ns": elapsed_ns}
    if verb == "state":
        return {"state": sketch_of(benchmark.arguments[0])}
    if verb in ("run", "empty"):
        return time_batch(benchmark, int(words[0]), empty=verb == "empty")
    if verb == "latency":
        return {"calls_ns": [benchmark.time(1) for _ in range(int(words[0]))]}
    if verb == "overlap":
        return {**time_overlap(benchmark, int(words[0]), int(words[1]), words[2] == "timed"), "compiled": compiled()}
    if verb == "collect":
        import gc

        gc.collect()
        return {}
    if verb == "heap":
        return {"collector": "tracing"} if IS_PYPY else {"collector": "reference counting", "heap_limit_bytes": 0}
    if (verb, *words) == ("profile", "cpu") and CAN_SAMPLE:
        benchmark.profiler = Profiler()
        return {}
    if verb == "stacks":
        return {"profile": benchmark.profiler.stop()}
    return {"unsupported": True}


def hire(benchmark: Benchmark, threads: int, shares_state: bool) -> object:
    """Loads threading only now, since it would add to every cold start."""
    if benchmark.reset_name:
        raise Mistake("a reset function cannot be left untimed while other threads go on; remove it, or --threads")
    from crew import Crew

    del sys.modules["crew"]
    return Crew(benchmark, threads, shares_state)


def time_batch(benchmark: Benchmark, ops: int, empty: bool) -> Reply:
    cpu_before = time.process_time_ns()
    elapsed_ns = benchmark.time_nothing(ops) if empty else benchmark.time(ops)
    cpu_ns = None if benchmark.reset else time.process_time_ns() - cpu_before
    return {"ops": ops, "elapsed_ns": elapsed_ns, "cpu_ns": cpu_ns, "compiled": compiled()}


def compiled() -> int | None:
    """Counts what PyPy has compiled. CPython's optional compiler does not tell."""
    if IS_PYPY:
        counters = __import__("pypyjit").get_stats_snapshot().counters
        return int(counters["TOTAL_COMPILED_LOOPS"] + counters["TOTAL_COMPILED_BRIDGES"])
    jit = getattr(sys, "_jit", None)
    return None if jit and jit.is_enabled() else 0


def describe(failure: BaseException) -> str:
    """Says what was raised and where, without the frames of the harness."""
    if isinstance(failure, Mistake):
        return str(failure)
    import traceback

    what = traceback.format_exception_only(type(failure), failure)[-1].strip()
    if isinstance(failure, ModuleNotFoundError):
        what += f" in {sys.executable}; activate the virtual environment that has it, or make that the runtime's path"
    frames = reversed(traceback.extract_tb(failure.__traceback__))
    own = (os.path.dirname(__file__), "<")
    places = [f"    at {f.name} ({f.filename}:{f.lineno})" for f in frames if not f.filename.startswith(own)]
    return "\n".join([what, *places[:5]])


def runtime_version() -> str:
    version = ".".join(map(str, sys.version_info[:3]))
    return f"{version} (PyPy {'.'.join(map(str, sys.implementation.version[:3]))})" if IS_PYPY else version


def serve(benchmark: Benchmark, version: str = VERSION) -> None:
    incoming = os.open(os.environ["ORCHESTRATE_REQUESTS"], os.O_RDONLY)
    outgoing = os.open(os.environ["ORCHESTRATE_REPLIES"], os.O_WRONLY)
    with open(incoming, "rb") as requests, open(outgoing, "wb") as replies:

        def reply(fields: Reply) -> None:
            replies.write(json.dumps(fields).encode() + b"\n")
            replies.flush()

        reply({"protocol": 1, "harness_version": version, "runtime_version": runtime_version()})
        for request in requests:
            try:
                reply(handle(benchmark, *request.decode().split()))
            except (Exception, SystemExit) as failure:  # noqa: BLE001 - whatever the benchmark raises is reported
                reply({"error": describe(failure)})


def shift_heap() -> list[object]:
    """Gives objects of every small size, in random numbers, for the caller to keep.

    Where CPython puts an object follows from all that came before, down to the length of a path. That can move
    a time by 5% in every process of one side alike, which would pass for a change in the code.
    """
    counts = iter(os.urandom(64))
    kept: list[object] = [kind() for kind in (object, complex) for _ in range(4 * next(counts))]
    for size in range(48, 513, 16):
        kept += [bytes(size - BYTES_HEADER) for _ in range(next(counts) * 64 // size)]
    return [*kept, bytes(1024 + 16 * next(counts))]


def forget_harness() -> None:
    """The user's modules may have the names of ours."""
    for name, module in list(sys.modules.items()):
        if name != "__main__" and os.path.dirname(getattr(module, "__file__", None) or "") == os.path.dirname(__file__):
            del sys.modules[name]


if __name__ == "__main__":
    forget_harness()
    padding = shift_heap()
    served = Benchmark(*sys.argv[1:])
    sys.argv = sys.argv[1:2]
    serve(served)
    os._exit(0)  # Returning would wait for the benchmark's threads.
