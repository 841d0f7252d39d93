package orchestrate;

import java.io.File;
import java.io.IOException;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;

/** Samples this VM with its flight recorder. A process that is measured never loads this class. */
final class Profiler {
  /** The recorder takes nothing shorter. */
  private static final Duration PERIOD = Duration.ofMillis(1);

  /** A thread that runs all the time gets some 0.85 samples in each millisecond. */
  private static final double FEWEST_SAMPLES_PER_MS = 0.55;

  private static final String GAPS =
      "The flight recorder missed over a third of the time. Either the machine was busy, or that time went to"
          + " routines of the JVM that it cannot see, such as array copies, whose callers then get too small a share.";

  private static final int MAX_STIR_BYTES = 512;

  private final CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private Recording recording;
  private volatile boolean allocations;
  private volatile Object stirred;
  private long compiledBeforeMs;
  private long cpuBeforeNs;

  private Profiler() {}

  /** Returns null if this JDK has no recorder. */
  static Profiler start() {
    if (ModuleLayer.boot().findModule("jdk.jfr").isEmpty() || !FlightRecorder.isAvailable()) {
      return null;
    }
    // The first recording discards compiled code on JDK 17, so it must come before warm-up.
    Profiler profiler = new Profiler();
    profiler.begin("cpu");
    profiler.recording.close();
    return profiler;
  }

  /** Answers the requests "profile" and "stacks". */
  void handle(Channel channel) throws IOException {
    if (channel.verb().equals("profile")) {
      begin(channel.arguments()[0]);
    } else {
      end(channel);
    }
  }

  boolean samplesAllocations() {
    return allocations;
  }

  /**
   * Allocations are sampled at even distances, so in a loop the same few would be met every time.
   * A little garbage of a random size, every so often, breaks the pattern.
   */
  void stir() {
    if (allocations) {
      stirred = new byte[ThreadLocalRandom.current().nextInt(MAX_STIR_BYTES)];
    }
  }

  private void begin(String kind) {
    allocations = kind.equals("alloc");
    recording = new Recording();
    recording.setToDisk(false);
    if (!allocations) {
      recording.enable("jdk.ExecutionSample").withPeriod(PERIOD);
      recording.enable(Stacks.NATIVE).withPeriod(PERIOD);
    } else {
      recording.enable(Stacks.ALLOCATION).withStackTrace().with("throttle", "off");
    }
    recording.start();
    compiledBeforeMs = compiledMs();
    cpuBeforeNs = threads.getCurrentThreadCpuTime();
  }

  private void end(Channel channel) throws IOException {
    long compileNs = (compiledMs() - compiledBeforeMs) * 1_000_000;
    double cpuMs = (threads.getCurrentThreadCpuTime() - cpuBeforeNs) / 1e6;
    Path file = Files.createTempFile("orchestrate-", ".jfr");
    try {
      recording.setDestination(file);
      recording.stop();
      recording.close();
      Stacks stacks = Stacks.read(file);
      String caveat = !allocations && stacks.ofThisThread() < FEWEST_SAMPLES_PER_MS * cpuMs ? GAPS : "";
      channel.literal(
          "profile", "{\"compile_ns\":" + compileNs + ",\"caveat\":\"" + caveat + "\"," + stacks.json() + "}");
    } finally {
      allocations = false;
      Files.deleteIfExists(file);
      // A VM that is killed would leave this folder behind. One that is still in use is not empty, and stays.
      new File(System.getProperty("jdk.jfr.repository", "")).delete();
    }
  }

  private long compiledMs() {
    return compiler == null ? 0 : compiler.getTotalCompilationTime();
  }
}
