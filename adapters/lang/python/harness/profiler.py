"""Samples the stack of the thread that serves requests."""

from __future__ import annotations

import os
import time
from types import CodeType, FrameType

CAN_SAMPLE = os.name == "posix"
INTERVAL = 0.0005
CAVEAT = (
    "Python looks up only at calls and loops, so the last lines of a very short function count as its caller's, "
    "and so does code in C."
)


class Profiler:
    def __init__(self) -> None:
        import signal  # Only now, since it would add to every cold start.

        self.weights: dict[tuple[CodeType, ...], float] = {}
        self.sampling = False
        self.sampled_at = time.thread_time()
        signal.signal(signal.SIGALRM, self.sample)
        signal.setitimer(signal.ITIMER_REAL, INTERVAL, INTERVAL)

    def sample(self, _: int, frame: FrameType | None) -> None:
        """Weighs by processor time, since all the signals during a long call into C arrive as one."""
        if self.sampling:
            return
        self.sampling = True
        weight = (time.thread_time() - self.sampled_at) / INTERVAL
        if frame and frame.f_lasti <= 0:
            frame = frame.f_back  # It has only just been entered.
        codes = []
        while frame:
            codes.append(frame.f_code)
            frame = frame.f_back
        stack = tuple(reversed(codes))
        self.weights[stack] = self.weights.get(stack, 0) + weight
        self.sampled_at, self.sampling = time.thread_time(), False

    def stop(self) -> dict[str, object]:
        import signal

        signal.setitimer(signal.ITIMER_REAL, 0)
        indexes: dict[CodeType, int] = {}
        stacks = [
            {"frames": [indexes.setdefault(code, len(indexes)) for code in stack], "weight": weight}
            for stack, weight in list(self.weights.items())
        ]
        return {"functions": list(map(describe, indexes)), "stacks": stacks, "sees_collector": True, "caveat": CAVEAT}


def describe(code: CodeType) -> dict[str, object]:
    file, name = code.co_filename, getattr(code, "co_qualname", code.co_name)
    if file == "<timed>" or os.path.dirname(file) == os.path.dirname(__file__):
        return {"name": "", "origin": "loop" if code.co_name == "timed_loop" else "harness"}
    _, installed, within = file.rpartition("-packages" + os.sep)
    if installed:
        return {"name": name, "where": within, "origin": "library"}
    if file.startswith((os.path.dirname(os.__file__), "<frozen")):
        return {"name": name, "where": os.path.basename(file), "origin": "library"}
    place = {"file": os.path.relpath(file).replace(os.sep, "/"), "line": code.co_firstlineno}
    return {"name": name, "where": os.path.basename(file), "origin": "own", **place}
