package example;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** An ordinary JMH benchmark, which knows nothing of orchestrate. */
@State(Scope.Thread)
public class Sieve {
  @Param({"5000", "50000"})
  public int n;

  /** Counts the primes up to n. */
  @Benchmark
  public int run() {
    boolean[] composite = new boolean[n + 1];
    int primes = 0;
    for (int i = 2; i <= n; i++) {
      if (!composite[i]) {
        primes++;
        for (long multiple = (long) i * i; multiple <= n; multiple += i) {
          composite[(int) multiple] = true;
        }
      }
    }
    return primes;
  }
}
