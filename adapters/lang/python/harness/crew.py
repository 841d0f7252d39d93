"""Calls the function from several threads. The one that serves requests is the first."""

from __future__ import annotations

import copy
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

# Lets all threads end together, whichever of them is the slowest.
CHUNKS_PER_THREAD = 64


class Crew:
    def __init__(self, benchmark: Any, threads: int, shares_state: bool) -> None:
        self.workers = [benchmark]
        self.others = [ThreadPoolExecutor(1) for _ in range(threads - 1)]
        self.shares_state = shares_state
        self.claiming = threading.Lock()
        self.left = 0

    def setup(self, params: list[Any]) -> None:
        """Follows the first thread's own setup."""
        for thread in self.others:
            worker = copy.copy(self.workers[0])
            worker.events, worker.loops = None, {}
            if not self.shares_state:
                thread.submit(worker.setup, params).result()
            self.workers.append(worker)

    def loop(self, ops: int) -> None:
        """Makes that many calls in all."""
        self.left = ops
        chunk = max(1, ops // (CHUNKS_PER_THREAD * len(self.workers)))
        pending = [thread.submit(self.work, worker, chunk) for thread, worker in zip(self.others, self.workers[1:])]
        self.work(self.workers[0], chunk)
        for other in pending:
            other.result()

    def work(self, worker: Any, chunk: int) -> None:
        worker.is_async = self.workers[0].is_async
        while calls := self.claim(chunk):
            worker.run_loop(calls, empty=False)

    def claim(self, chunk: int) -> int:
        with self.claiming:
            calls = min(self.left, chunk)
            self.left -= calls
        return calls
