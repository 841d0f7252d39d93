package target;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;

/** Each benchmark throws if it is not run as its annotations ask. */
public class Cases {
  @State(Scope.Thread)
  public static class Size {
    @Param({"10", "20"})
    public int n;

    @Param("a,b")
    public String text;
  }

  @Benchmark
  @Fork(
      jvmArgsPrepend = "-Dfirst=1",
      jvmArgs = {"-Dours=0", "-XX:+UseParallelGC"},
      jvmArgsAppend = {"-Dlast=a b", "-Dours=1"})
  @BenchmarkMode({Mode.SingleShotTime, Mode.Throughput})
  public byte[] allocate(Size size) throws InterruptedException {
    String seen = System.getProperty("first") + System.getProperty("ours") + System.getProperty("last") + size.text;
    require(seen.equals("12a ba,b"), seen);
    Thread.sleep(2);
    return new byte[size.n];
  }

  @Benchmark
  public void broken() {
    require(false, "broken on purpose");
  }

  @State(Scope.Thread)
  public static class Fresh {
    int trials;
    int calls;
    byte[] ballast;

    @Setup
    public void start() {
      require(++trials == 1, "a second trial");
      List<String> args = ManagementFactory.getRuntimeMXBean().getInputArguments();
      require(args.toString().contains("CompileCommandFile") || args.toString().contains("_ss_jmhStub"), "no hints");
    }

    @Setup(Level.Iteration)
    public void refresh() {
      calls = 0;
      ballast = new byte[5_000_000];
    }

    @TearDown
    public void finish() throws IOException {
      Files.writeString(Path.of("torn-down"), "yes");
    }
  }

  @Benchmark
  @BenchmarkMode(Mode.SingleShotTime)
  @Measurement(batchSize = 2)
  public void shot(Fresh fresh) throws InterruptedException {
    require(++fresh.calls <= 2, "a shot without its set-up");
    Thread.sleep(2);
  }

  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.EVENTS)
  public static class Events {
    public int hits;
  }

  @State(Scope.Thread)
  @AuxCounters(AuxCounters.Type.OPERATIONS)
  public static class Steps {
    public int steps;
  }

  @Benchmark
  @OperationsPerInvocation(10)
  public void count(Events events, Steps steps, Fresh fresh) throws InterruptedException {
    events.hits += 30;
    steps.steps += 5;
    Thread.sleep(1);
  }

  @State(Scope.Benchmark)
  public static class Shared {
    final AtomicInteger threads = new AtomicInteger();
  }

  @State(Scope.Thread)
  public static class Own {
    Thread owner;
    boolean ready;

    @Setup
    public void join(Shared shared) {
      owner = Thread.currentThread();
      shared.threads.incrementAndGet();
    }

    @Setup(Level.Invocation)
    public void prepare() {
      ready = true;
    }
  }

  @Benchmark
  @Threads(2)
  public void pair(Shared shared, Own own) throws InterruptedException {
    require(shared.threads.get() == 2 && own.owner == Thread.currentThread() && own.ready, "wrong threads or state");
    own.ready = false;
    Thread.sleep(1);
  }

  @Benchmark
  @Group("queue")
  public void put() throws InterruptedException {
    Thread.sleep(1);
  }

  @Benchmark
  @Group("queue")
  public void take() throws InterruptedException {
    Thread.sleep(5);
  }

  @State(Scope.Thread)
  public static class Shuffled {
    int[] numbers;

    @Setup(Level.Iteration)
    public void beforeIteration() {
      beforeCall();
    }

    @Setup(Level.Invocation)
    public void beforeCall() {
      numbers = new Random().ints(10_000).toArray();
    }
  }

  @Benchmark
  public int[] sort(Shuffled shuffled) {
    Arrays.sort(shuffled.numbers);
    return Arrays.copyOf(shuffled.numbers, 20_000);
  }

  @State(Scope.Thread)
  public static class Books {
    int entries;

    @TearDown
    public void audit() {
      require(entries == 0, "the books do not add up");
    }
  }

  @Benchmark
  public void unbalanced(Books books) {
    books.entries = 1;
  }

  @Benchmark
  @Fork(jvmArgsAppend = "-Djmh.executor=FJP")
  public void withExecutor() {
    require(Thread.currentThread() instanceof ForkJoinWorkerThread, "a thread of another executor");
  }

  private static void require(boolean holds, String complaint) {
    if (!holds) {
      throw new IllegalStateException(complaint);
    }
  }
}
