package orchestrate;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.ExecutionException;

/** Serves one JMH benchmark over the child protocol. */
final class JmhHarness {
  /** A batch that a pause has cut below this share of its operations is topped up. */
  private static final double ENOUGH = 0.8;

  /** Past the count at which the JDK's own methods are first compiled, even with a long queue. */
  private static final int REHEARSALS = 400;

  private static final long SHORTEST_STIRRED_NS = 500_000;

  private final Channel channel = new Channel();
  private final Profiler profiler = System.getenv("ORCHESTRATE_PROFILE") == null ? null : Profiler.start();
  private final String[] args;
  private JmhTarget target;
  private JmhIterations iterations;
  private Counters counters;
  private double nsPerOp;
  private long stirredNs = SHORTEST_STIRRED_NS;

  private JmhHarness(String[] args) throws IOException {
    this.args = args;
  }

  /** Takes what {@link JmhTarget} does. */
  public static void main(String[] args) {
    try {
      new JmhHarness(args).serve();
    } catch (Throwable failure) {
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
    System.exit(0);
  }

  private void serve() throws Throwable {
    channel.number("protocol", 1).text("harness_version", "JMH " + JmhTarget.jmhVersion());
    channel.text("runtime_version", System.getProperty("java.version")).reply();
    while (channel.readRequest()) {
      try {
        handle();
      } catch (Throwable failure) {
        iterations = null;
        channel.clear().text("error", describe(failure));
      }
      channel.reply();
    }
    try {
      if (iterations != null) {
        iterations.runLast();
      }
    } catch (Throwable failure) {
      channel.text("error", describe(failure)).reply();
    }
  }

  private void handle() throws Throwable {
    switch (channel.verb()) {
      case "setup" -> {
        target = new JmhTarget(args);
        iterations = new JmhIterations(target);
      }
      case "call" -> iterations.run(0, null, new JmhTally());
      case "run" -> timeBatch(channel.count());
      case "collect" -> System.gc();
      case "heap" -> Counters.describeHeap(channel);
      case "profile", "stacks" -> profile();
      default -> channel.literal("unsupported", "true");
    }
  }

  private void profile() throws IOException {
    if (profiler == null) {
      channel.literal("unsupported", "true");
    } else {
      profiler.handle(channel);
    }
  }

  /** Runs after the first call, so that the cold start is the benchmark's alone. */
  private void prepare() throws Throwable {
    counters = new Counters();
    for (int i = 0; i < REHEARSALS; i++) {
      iterations.rehearse(counters);
      counters.writeCompiled(channel);
      channel.rehearse();
    }
  }

  private void timeBatch(long ops) throws Throwable {
    if (counters == null) {
      prepare();
    }
    counters.clear();
    Counters counting = target.counted ? counters : null;
    JmhTally tally = new JmhTally();
    while (tally.ops < (target.singleShot ? ops : ENOUGH * ops)) {
      if (profiler != null && profiler.samplesAllocations()) {
        runStirred(timeFor(ops - tally.ops), counting, tally);
      } else {
        iterations.run(timeFor(ops - tally.ops), counting, tally);
      }
    }
    nsPerOp = tally.elapsedNs / tally.ops;
    channel.number("ops", ops).number("actual_ops", tally.ops);
    channel.number("elapsed_ns", (long) (tally.elapsedNs + 0.5));
    tally.writeMetrics(channel);
    if (target.counted) {
      counters.writeTotals(channel);
    }
    counters.writeCompiled(channel);
  }

  /** Cuts an iteration short, though not so short that its fixtures would take most of the time. */
  private void runStirred(long timeNs, Counters counting, JmhTally tally) throws Throwable {
    profiler.stir();
    long slice = Math.min(timeNs, stirredNs);
    long start = System.nanoTime();
    iterations.run(slice, counting, tally);
    stirredNs = Math.max(SHORTEST_STIRRED_NS, System.nanoTime() - start - slice);
  }

  /** The call under way is always finished, so this aims at the middle of the last one. */
  private long timeFor(long ops) {
    double calls = (double) ops / target.threads / target.opsPerCall;
    return calls < 1.5 ? 0 : (long) ((calls - 0.5) * target.opsPerCall * nsPerOp);
  }

  private static String describe(Throwable failure) {
    if (failure instanceof InvocationTargetException || failure instanceof ExecutionException) {
      return describe(failure.getCause());
    }
    failure.printStackTrace();
    return failure.toString();
  }
}
