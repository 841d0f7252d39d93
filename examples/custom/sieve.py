"""The benchmark of this example."""


def sieve(n: int) -> int:
    """Counts the primes up to n."""
    composite = [False] * (n + 1)
    primes = 0
    for candidate in range(2, n + 1):
        if not composite[candidate]:
            primes += 1
            for multiple in range(2 * candidate, n + 1, candidate):
                composite[multiple] = True
    return primes
