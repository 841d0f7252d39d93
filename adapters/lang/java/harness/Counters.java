package orchestrate;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** Adds up what the VM did between each start and stop. Reading allocates nothing. */
final class Counters {
  /** Beans for which each collection is one pause. */
  private static final List<String> STOP_THE_WORLD =
      List.of(
          "Copy",
          "MarkSweepCompact",
          "PS Scavenge",
          "PS MarkSweep",
          "G1 Young Generation",
          "G1 Old Generation",
          "Epsilon Heap");

  /** The VM's CPU time moves in steps of 10 ms. On Linux the orchestrator reads a better one. */
  private final OperatingSystemMXBean system =
      System.getProperty("os.name").equals("Linux")
          ? null
          : (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();

  private final MethodHandle allocated = findAllocated();
  private final CompilerWatch compiler = new CompilerWatch();
  private final GarbageCollectorMXBean[] collecting;
  private final GarbageCollectorMXBean[] pausing;

  private long gcCount;
  private long gcPauseMs;
  private long allocBytes;
  private long cpuNs;

  /**
   * ZGC and Shenandoah show each collection twice: as a cycle, whose time is mostly concurrent, and
   * as several pauses. G1's concurrent bean holds pauses that are no collections of their own.
   */
  Counters() {
    List<GarbageCollectorMXBean> collections = new ArrayList<>();
    List<GarbageCollectorMXBean> pauses = new ArrayList<>();
    for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
      String name = bean.getName();
      boolean both = STOP_THE_WORLD.contains(name);
      if (both || name.endsWith(" Cycles")) {
        collections.add(bean);
      }
      if (both || name.endsWith(" Pauses") || name.equals("G1 Concurrent GC")) {
        pauses.add(bean);
      }
    }
    collecting = collections.toArray(new GarbageCollectorMXBean[0]);
    pausing = pauses.toArray(new GarbageCollectorMXBean[0]);
  }

  void clear() {
    gcCount = 0;
    gcPauseMs = 0;
    allocBytes = 0;
    cpuNs = 0;
  }

  void start() throws Throwable {
    readCounters(-1);
  }

  void stop() throws Throwable {
    readCounters(1);
  }

  /** The VM rounds its running totals, so single batches are coarse and their sums are not. */
  void writeTotals(Channel channel) {
    if (collecting.length > 0) {
      channel.number("gc_count", gcCount).number("gc_pause_ns", gcPauseMs * 1_000_000);
    }
    if (allocated != null && allocBytes >= 0) {
      channel.number("alloc_bytes", allocBytes);
    }
    if (system != null) {
      channel.number("cpu_ns", cpuNs);
    }
  }

  void writeCompiled(Channel channel) throws Throwable {
    channel.number("compiled", compiler.read());
  }

  private void readCounters(int sign) throws Throwable {
    for (GarbageCollectorMXBean bean : collecting) {
      gcCount += sign * bean.getCollectionCount();
    }
    for (GarbageCollectorMXBean bean : pausing) {
      gcPauseMs += sign * bean.getCollectionTime();
    }
    if (allocated != null) {
      allocBytes += sign * (long) allocated.invokeExact();
    }
    if (system != null) {
      cpuNs += sign * system.getProcessCpuTime();
    }
  }

  /** Returns null on early updates of JDK 17, which have no total over all threads. */
  private static MethodHandle findAllocated() {
    try {
      MethodType type = MethodType.methodType(long.class);
      return MethodHandles.lookup()
          .findVirtual(ThreadMXBean.class, "getTotalThreadAllocatedBytes", type)
          .bindTo(ManagementFactory.getThreadMXBean());
    } catch (ReflectiveOperationException absent) {
      return null;
    }
  }

  /** Names the collector as the flag that selects it does. */
  static void describeHeap(Channel channel) {
    List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
    String word = collectors.isEmpty() ? "" : collectors.get(0).getName().split(" ")[0];
    String name =
        switch (word) {
          case "Copy", "MarkSweepCompact" -> "Serial";
          case "PS" -> "Parallel";
          default -> word;
        };
    long limit = Runtime.getRuntime().maxMemory();
    channel.text("collector", name).number("heap_limit_bytes", limit == Long.MAX_VALUE ? 0 : limit);
  }
}
