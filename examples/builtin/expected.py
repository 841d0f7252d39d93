"""Prints the results that the built-in suites expect where none is published.

It shares no code with the benchmarks, and leaves the work to Python's library.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

DATA = Path(__file__).parent / "data"


def pseudo_random(count: int) -> Iterator[int]:
    seed = 1
    for _ in range(count):
        seed = (seed * 25173 + 13849) % 65536
        yield seed


def main() -> None:
    counts = Counter(number // 32 for number in pseudo_random(3000))
    print("hash-map", sum(key * count**2 for key, count in counts.items()))

    text = "".join(f"<li>item {i}</li>\n" for i in range(1000))
    print("string-building", len(text) + sum(text[::61].encode()))

    orders = json.loads((DATA / "orders.json").read_bytes())
    items = [item for order in orders if order["paid"] for item in order["items"]]
    print("json", round(sum(item["quantity"] * item["price"] for item in items), 2))

    log = (DATA / "access.log").read_bytes()
    requests = [line.split() for line in log.decode().splitlines()]
    served = [words for words in requests if words[5] in ('"GET', '"POST') and words[8] == "200"]
    print("regex", sum(int(words[9]) for words in served))
    print("sha256", hashlib.sha256(log).hexdigest())

    for n in (500, 2000, 8000):
        ranked = enumerate(sorted(pseudo_random(n)))
        print(f"sort n={n}", sum(rank * number for rank, number in ranked))


if __name__ == "__main__":
    main()
