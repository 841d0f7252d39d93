package workloads;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The same function under JMH. */
@State(Scope.Thread)
public class SievesBenchmark {
  private Workloads.Sieves sieves = Workloads.newSieves();

  @Benchmark
  public int run() {
    return Workloads.runSieves(sieves);
  }
}
