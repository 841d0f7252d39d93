package orchestrate;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;
import sun.management.HotspotCompilationMBean;
import sun.management.HotspotThreadMBean;
import sun.management.ManagementFactoryHelper;

/**
 * A total that rises while the compiler works. The public figure, whole milliseconds of finished
 * work, misses both a small compilation and a long one that is still under way. So this counts
 * compilations, and watches the CPU time of the compiler's threads, where the VM allows it.
 */
final class CompilerWatch {
  /** More than idle threads spend when their process is suspended and resumed. */
  private static final long BUSY_NS = 500_000;

  private static final int MAX_THREADS = 1024;

  private final CompilationMXBean published = ManagementFactory.getCompilationMXBean();
  private final String[] names = new String[MAX_THREADS];
  private final long[] cpuNs = new long[MAX_THREADS];
  private final boolean[] compiles = new boolean[MAX_THREADS];
  private HotspotCompilationMBean compilations;
  private MethodHandle readThreads;
  private int threads;
  private long lastCpuNs;
  private long busyReadings;

  CompilerWatch() {
    try {
      compilations = ManagementFactoryHelper.getHotspotCompilationMBean();
      HotspotThreadMBean bean = ManagementFactoryHelper.getHotspotThreadMBean();
      // Its public method fills a HashMap, whose profile the benchmark may share.
      Method method =
          bean.getClass().getMethod("getInternalThreadTimes0", String[].class, long[].class);
      method.setAccessible(true);
      readThreads = MethodHandles.lookup().unreflect(method).bindTo(bean);
    } catch (ReflectiveOperationException | LinkageError | RuntimeException unavailable) {
      readThreads = null;
    }
  }

  long read() throws Throwable {
    if (readThreads == null) {
      // With -Xint there is no compiler at all.
      return published == null ? 0 : published.getTotalCompilationTime();
    }
    long now = compilerCpuNs();
    if (now - lastCpuNs > BUSY_NS) {
      busyReadings++;
    }
    lastCpuNs = now;
    return compilations.getTotalCompileCount() + busyReadings;
  }

  private long compilerCpuNs() throws Throwable {
    int found = (int) readThreads.invokeExact(names, cpuNs);
    long total = 0;
    for (int i = 0; i < found; i++) {
      if (found != threads) {
        compiles[i] = names[i].contains("CompilerThread");
      }
      total += compiles[i] ? cpuNs[i] : 0;
    }
    threads = found;
    return total;
  }
}
