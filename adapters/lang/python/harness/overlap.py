"""Keeps several calls in flight on the event loop."""

from __future__ import annotations

from typing import Any

from benchmark import Benchmark, Mistake, now


def time_overlap(benchmark: Benchmark, calls: int, lanes: int, timed: bool) -> dict[str, Any]:
    """The elapsed time is that in which every lane was in use."""
    if not benchmark.is_async or benchmark.reset:
        raise Mistake("--concurrency needs an async function that has no reset; for a plain one, use --threads")
    import asyncio

    function, arguments = benchmark.function, benchmark.arguments
    calls_ns = [0] * calls if timed else []
    unstarted = iter(range(calls))
    ended = elapsed_ns = busy_ns = 0

    async def work() -> None:
        nonlocal ended, elapsed_ns, busy_ns
        for call in unstarted:
            start = now()
            await function(*arguments)
            call_ns = now() - start
            if timed:
                calls_ns[call] = call_ns
            if lanes <= call < calls - lanes:
                busy_ns += call_ns
            ended += 1
            if ended in (lanes, calls - lanes):
                elapsed_ns = now() - elapsed_ns

    benchmark.finish(asyncio.gather(*(work() for _ in range(lanes))))
    return {"ops": calls, "elapsed_ns": elapsed_ns, "busy_ns": busy_ns, "calls_ns": calls_ns}
