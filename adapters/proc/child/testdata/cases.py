"""The conformance test's benchmarks, and children that misbehave."""

import asyncio
import ctypes
import os
import resource
import signal
import subprocess
import sys
import threading
import time

calls: list[None] = []


def echo(i: int, f: float, b: bool, s: str) -> str:
    return s if (i, f, b) == (-12, 0.1, True) else "wrong"


def big() -> int:
    return -9007199254740993


def multiply(a: float, b: float) -> float:
    return a * b


def prepare(n: int) -> dict[str, int]:
    return {"calls": n}


def clean(state: dict[str, int]) -> None:
    state["clean"] = 1


def step(state: dict[str, int]) -> int:
    state["calls"] += state.pop("clean")
    return state["calls"]


def bump(state: dict[str, int]) -> int:
    state["calls"] += 1
    return state["calls"]


def broken() -> str:
    return "\ud800"


async def later() -> int:
    await asyncio.sleep(0)
    return 7


def fragile() -> None:
    if calls:
        raise RuntimeError("second call")
    calls.append(None)


def noisy() -> bool:
    print('{"error":"printed"}')
    threading.Thread(target=threading.Event().wait).start()
    return True


def allocate(n: int) -> bytearray:
    return bytearray(n)


def divide(x: float) -> float:
    return x / (x / (x / (x / (x / (x / (x / (x + 1) + 1) + 1) + 1) + 1) + 1) + 1)


def crash(*_: object) -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    ctypes.string_at(0)


def exhaust(*_: object) -> None:
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    bytearray(2 << 30)


def fail_later(how: str) -> None:
    if calls:
        globals()[how]()
    calls.append(None)


def spin() -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    while True:
        time.sleep(0.01)


def spawn() -> int:
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    return subprocess.Popen(["sleep", "300"]).pid


def flood() -> None:
    block = b"x" * (1 << 20)
    for _ in range(1024):
        sys.stdout.buffer.write(block)
    sys.stdout.buffer.write(b"the end")


def read_input() -> str:
    return sys.stdin.read()


def leak() -> None:
    print(os.environ["TOKEN"] * 2000)
    raise RuntimeError(os.environ["TOKEN"])
