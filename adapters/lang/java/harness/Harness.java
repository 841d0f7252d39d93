package orchestrate;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;

/** Serves one benchmark over the child protocol. */
final class Harness {
  private static final String VERSION = "1";

  /** A batch is cut into this many calls of the loop, so that the loop soon is a hot method. */
  private static final int CHUNKS = 64;

  /** With a reset, counters are read around each call, but only for this many. */
  private static final int MAX_COUNTED_CALLS = 100;

  private final Benchmark benchmark;
  private final Channel channel;
  private final Profiler profiler = System.getenv("ORCHESTRATE_PROFILE") == null ? null : Profiler.start();
  private Counters counters;
  private Crew crew;

  private Harness(Benchmark benchmark, Channel channel) {
    this.benchmark = benchmark;
    this.channel = channel;
  }

  /** Takes a package that names may omit, then the function, setup and reset. */
  public static void main(String[] args) {
    try {
      Channel channel = new Channel();
      new Harness(new Benchmark(args[0], args[1], args[2], args[3]), channel).serve();
    } catch (Throwable failure) {
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
    // Returning would wait for the benchmark's threads.
    System.exit(0);
  }

  private void serve() throws IOException {
    channel.number("protocol", 1).text("harness_version", VERSION);
    channel.text("runtime_version", System.getProperty("java.version")).reply();
    while (channel.readRequest()) {
      try {
        handle();
      } catch (Throwable failure) {
        channel.clear().text("error", describe(failure));
      }
      channel.reply();
    }
  }

  private void handle() throws Throwable {
    switch (channel.verb()) {
      case "threads" -> crew = new Crew(benchmark, channel.arguments(), profiler, this::abort);
      case "setup" -> {
        benchmark.setup(channel.arguments());
        if (crew != null) {
          crew.setup(channel.arguments());
        }
        channel.literal("keeps_state", String.valueOf(benchmark.keepsState()));
      }
      case "call", "again" -> call();
      case "state" -> channel.literal("state", Sketch.of(benchmark.function().arguments()[0]));
      case "run" -> timeBatch(channel.count(), false);
      case "empty" -> {
        if (supports(crew == null)) {
          timeBatch(channel.count(), true);
        }
      }
      case "latency" -> {
        if (supports(crew == null)) {
          timeCalls(Math.toIntExact(channel.count()));
        }
      }
      case "overlap" -> {
        prepare();
        Overlap.time(benchmark, counters, channel);
      }
      case "collect" -> System.gc();
      case "heap" -> Counters.describeHeap(channel);
      case "profile", "stacks" -> {
        if (supports(profiler != null)) {
          profiler.handle(channel);
        }
      }
      default -> supports(false);
    }
  }

  /** Answers a request that is not possible. */
  private boolean supports(boolean possible) {
    if (!possible) {
      channel.literal("unsupported", "true");
    }
    return possible;
  }

  /** Answers the request under way from any thread. The lock keeps a second failure from doing so too. */
  private synchronized void abort(Throwable failure) {
    try {
      channel.clear().text("error", describe(failure)).reply();
    } catch (IOException unheard) {
      failure.printStackTrace();
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }

  private void call() throws Throwable {
    if (benchmark.hasReset()) {
      benchmark.reset().invoke();
    }
    long start = System.nanoTime();
    Object result = benchmark.function().invoke();
    channel.number("elapsed_ns", System.nanoTime() - start);
    writeValue(result);
  }

  /** Runs after the first call, so that the cold start is the benchmark's alone. */
  private void prepare() throws Throwable {
    if (counters != null) {
      return;
    }
    Driver.Source.benchmark = benchmark;
    counters = new Counters();
    if (crew != null) {
      crew.prepare();
    }
    for (int i = 0; i < Driver.CALLS_TO_COMPILE; i++) {
      Driver.timeEmptyCall();
      Driver.emptyLoop(CHUNKS);
    }
    // What the JDK does for a batch gets compiled now, not amid the samples.
    for (int i = 0; i < 520; i++) {
      timeBatch(1, true);
      channel.rehearse();
    }
  }

  private void timeBatch(long ops, boolean empty) throws Throwable {
    prepare();
    counters.clear();
    boolean counted = !benchmark.hasReset() || ops <= MAX_COUNTED_CALLS;
    long elapsed;
    if (crew != null) {
      elapsed = timeCrew(ops, empty);
    } else {
      elapsed = profiler != null && profiler.samplesAllocations() ? timeStirred(ops) : time(ops, empty, counted);
    }
    channel.number("ops", ops).number("elapsed_ns", elapsed);
    if (counted) {
      counters.writeTotals(channel);
    }
    counters.writeCompiled(channel);
  }

  private long time(long ops, boolean empty, boolean counted) throws Throwable {
    return benchmark.hasReset() ? timeSingly(ops, empty, counted) : timeLoop(ops, empty);
  }

  private long timeCrew(long ops, boolean empty) throws Throwable {
    counters.start();
    long elapsed = crew.time(ops, empty);
    counters.stop();
    return elapsed;
  }

  private long timeStirred(long ops) throws Throwable {
    long piece = ops / CHUNKS + 1;
    long elapsed = 0;
    for (long left = ops; left > 0; left -= piece) {
      profiler.stir();
      elapsed += time(Math.min(left, piece), false, true);
    }
    return elapsed;
  }

  private long timeLoop(long ops, boolean empty) throws Throwable {
    long chunk = ops / CHUNKS + 1;
    counters.start();
    long start = System.nanoTime();
    for (long left = ops; left > 0; left -= chunk) {
      if (empty) {
        Driver.emptyLoop(left < chunk ? left : chunk);
      } else {
        Driver.loop(left < chunk ? left : chunk);
      }
    }
    long elapsed = System.nanoTime() - start;
    counters.stop();
    return elapsed;
  }

  private long timeSingly(long ops, boolean empty, boolean counted) throws Throwable {
    long elapsed = 0;
    for (long i = 0; i < ops; i++) {
      if (!empty) {
        Driver.reset();
      }
      if (counted) {
        counters.start();
      }
      elapsed += empty ? Driver.timeEmptyCall() : Driver.timeCall();
      if (counted) {
        counters.stop();
      }
    }
    return elapsed;
  }

  private void timeCalls(int calls) throws Throwable {
    prepare();
    long[] times = new long[calls];
    for (int i = 0; i < calls; i++) {
      Driver.reset();
      times[i] = Driver.timeCall();
    }
    channel.literal("calls_ns", Arrays.toString(times));
  }

  private void writeValue(Object value) throws NoSuchAlgorithmException {
    if (value instanceof Double || value instanceof Float) {
      channel.value("float", Double.toString(((Number) value).doubleValue()));
    } else if (Digest.isInteger(value)) {
      channel.value("int", value.toString());
    } else if (value instanceof Boolean) {
      channel.value("bool", value.toString());
    } else if (value instanceof String text) {
      channel.value("string", text);
    } else {
      Digest.write(value, channel);
    }
  }

  /** Says what was thrown and where, without the frames of the harness and the JDK. */
  private static String describe(Throwable failure) {
    if (failure instanceof Mistake) {
      return failure.getMessage();
    }
    if (failure instanceof InvocationTargetException) {
      return describe(failure.getCause());
    }
    StringBuilder text = new StringBuilder(failure.toString());
    int shown = 0;
    for (StackTraceElement frame : failure.getStackTrace()) {
      boolean foreign =
          frame.getModuleName() != null || frame.getClassName().startsWith("orchestrate.");
      if (!foreign && shown++ < 5) {
        text.append("\n  at ").append(frame);
      }
    }
    if (failure.getCause() != null) {
      text.append("\ncaused by ").append(failure.getCause());
    }
    return text.toString();
  }
}
