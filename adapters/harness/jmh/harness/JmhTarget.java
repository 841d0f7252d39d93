package orchestrate;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.Control;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.infra.ThreadParams;
import org.openjdk.jmh.runner.InfraControl;
import org.openjdk.jmh.runner.IterationType;
import org.openjdk.jmh.runner.WorkloadParams;
import org.openjdk.jmh.runner.options.TimeValue;

/** The method that JMH generated for a benchmark, and the objects that it takes. */
final class JmhTarget {
  final Method method;
  final boolean singleShot;
  final int threads;
  final int opsPerCall;

  /** False if the VM's counters cannot be read without taking in a set-up. */
  final boolean counted;

  private final BenchmarkParams benchmark;
  private final IterationParams iteration;
  private final Constructor<?> newControl = InfraControl.class.getConstructors()[0];
  private final int controlFlags = countOf(boolean.class, newControl);

  /**
   * Takes the benchmark's name, its generated class and method, its mode, threads, operations per
   * call, batch size and whether to count. Each param's name and value follow, in Base64.
   */
  JmhTarget(String[] args) throws IOException, ReflectiveOperationException {
    Mode mode = Mode.valueOf(args[3]);
    method =
        Class.forName(args[1]).getMethod(args[2] + "_" + mode, InfraControl.class, ThreadParams.class);
    singleShot = mode == Mode.SingleShotTime;
    threads = Integer.parseInt(args[4]);
    opsPerCall = Integer.parseInt(args[5]);
    counted = Boolean.parseBoolean(args[7]);
    WorkloadParams params = new WorkloadParams();
    for (int i = 8; i < args.length; i += 2) {
      params.put(decode(args[i]), decode(args[i + 1]), 0);
    }
    TimeValue time = TimeValue.seconds(1);
    iteration = new IterationParams(IterationType.MEASUREMENT, 1, time, Integer.parseInt(args[6]));
    List<Object> values =
        new ArrayList<>(
            List.of(
                args[0], args[1] + "." + method.getName(), true, threads, new int[] {1}, List.of(), 1, 0,
                iteration, iteration, mode, params, TimeUnit.NANOSECONDS, opsPerCall,
                System.getProperty("java.home") + "/bin/java", List.of(), System.getProperty("java.version"),
                System.getProperty("java.vm.name"), System.getProperty("java.vm.version"),
                jmhVersion()));
    // Later versions of JMH take more of these descriptions of the VM. The timeout is always last.
    Constructor<?> constructor = BenchmarkParams.class.getConstructors()[0];
    values.subList(constructor.getParameterCount() - 1, values.size()).clear();
    values.add(TimeValue.minutes(10));
    benchmark = (BenchmarkParams) constructor.newInstance(values.toArray());
  }

  /** Old versions have no method for it. */
  static String jmhVersion() throws IOException {
    Properties properties = new Properties();
    try (InputStream file = Mode.class.getResourceAsStream("/jmh.properties")) {
      if (file != null) {
        properties.load(file);
      }
    }
    return properties.getProperty("jmh.version", "of an unknown version");
  }

  /** Says whether this version of JMH is built as this class expects. */
  static boolean fitsJmh() {
    int values = BenchmarkParams.class.getConstructors()[0].getParameterCount();
    Constructor<?> control = InfraControl.class.getConstructors()[0];
    int flags = countOf(boolean.class, control);
    return (values == 20 || values == 21) && flags <= 3 && control.getParameterCount() == 5 + flags;
  }

  /** Without groups, each thread is a group of one. */
  ThreadParams threadParams(int index) {
    return new ThreadParams(index, threads, index, threads, 0, 1, 0, 1, 0, 1);
  }

  /** Over the versions of JMH, this constructor has gained a flag before and one after "last". */
  InfraControl control(boolean first, boolean last) throws ReflectiveOperationException {
    List<Object> values = new ArrayList<>();
    values.add(benchmark);
    values.add(iteration);
    values.add(new CountDownLatch(threads));
    values.add(new CountDownLatch(threads));
    if (controlFlags > 1) {
      values.add(first);
    }
    values.add(last);
    if (controlFlags > 2) {
      values.add(false);
    }
    values.add(new Control());
    return (InfraControl) newControl.newInstance(values.toArray());
  }

  private static int countOf(Class<?> type, Constructor<?> constructor) {
    int count = 0;
    for (Class<?> parameter : constructor.getParameterTypes()) {
      count += parameter == type ? 1 : 0;
    }
    return count;
  }

  private static String decode(String text) {
    return new String(Base64.getDecoder().decode(text), StandardCharsets.UTF_8);
  }
}
