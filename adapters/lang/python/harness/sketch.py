"""Answers a state request with numbers that stand for what the state holds."""

from __future__ import annotations

import io
import itertools
from collections import deque
from collections.abc import Iterator

ELEMENTS, DEPTH, LENGTH = 64, 12, 50_000


def sketch_of(state: object) -> list[int] | None:
    """Gives nothing for a state that is too large. It advances no iterator."""
    numbers = list(itertools.islice(walk(state, 0), LENGTH + 1))
    return numbers if len(numbers) <= LENGTH else None


def walk(value: object, depth: int) -> Iterator[int]:
    if value is None or depth > DEPTH:
        return
    if isinstance(value, (int, float, str, bytes)):
        yield hash(value)
    elif isinstance(value, (io.BytesIO, io.StringIO)):
        yield -1 if value.closed else value.tell()
    else:
        parts = parts_of(value)
        yield len(parts)
        taken = min(len(parts), ELEMENTS)
        for i in range(taken):
            yield from walk(parts[i * len(parts) // taken], depth + 1)


def parts_of(value: object) -> list[object]:
    if isinstance(value, (list, tuple, set, frozenset, deque, bytearray)):
        return list(value)
    return list((value if isinstance(value, dict) else getattr(value, "__dict__", {})).values())
