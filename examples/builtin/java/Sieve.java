public final class Sieve {
    /** Counts the primes up to n. */
    public static int run(int n) {
        boolean[] composite = new boolean[n + 1];
        int primes = 0;
        for (int i = 2; i <= n; i++) {
            if (composite[i]) {
                continue;
            }
            primes++;
            for (int multiple = i + i; multiple <= n; multiple += i) {
                composite[multiple] = true;
            }
        }
        return primes;
    }
}
