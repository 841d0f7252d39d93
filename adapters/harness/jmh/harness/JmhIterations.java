package orchestrate;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.infra.ThreadParams;
import org.openjdk.jmh.results.AverageTimeResult;
import org.openjdk.jmh.results.BenchmarkTaskResult;
import org.openjdk.jmh.results.ResultRole;
import org.openjdk.jmh.runner.FailureAssistException;
import org.openjdk.jmh.runner.InfraControl;

/**
 * Runs iterations of JMH's generated method, which holds the set-ups, the blackholes and the timed
 * loop. The thread that serves requests is the first worker, so that a turn starts where the
 * orchestrator wakes it.
 */
final class JmhIterations {
  private final JmhTarget target;
  private final List<Worker> workers = new ArrayList<>();
  private final JmhAlarm alarm = new JmhAlarm();
  private final Field allReady = InfraControl.class.getField("warmupDone");
  private final Field allDone = InfraControl.class.getField("warmdownDone");
  private final Method standIn = getClass().getMethod("standIn", InfraControl.class, ThreadParams.class);
  private boolean first = true;
  private InfraControl control;

  JmhIterations(JmhTarget target) throws ReflectiveOperationException {
    this.target = target;
    for (int i = 0; i < target.threads; i++) {
      workers.add(new Worker(i));
    }
    allReady.setAccessible(true);
    allDone.setAccessible(true);
    alarm.start();
  }

  /** Adds an iteration to the tally. With no time, each thread makes one call. Counters may be null. */
  void run(long timeNs, Counters counters, JmhTally tally) throws Throwable {
    prepare(timeNs, counters, false);
    for (BenchmarkTaskResult result : work()) {
      if (result != null) {
        tally.add(result);
      }
    }
  }

  /** Only an iteration that is marked as the last one runs the trial's tear-down. */
  void runLast() throws Throwable {
    prepare(0, null, true);
    work();
  }

  /**
   * Goes through the motions of an iteration without the benchmark. What they use of the JDK would
   * otherwise be compiled bit by bit during warm-up, and pass for the benchmark's own code.
   */
  void rehearse(Counters counters) throws Throwable {
    prepare(1, counters, false);
    List<BenchmarkTaskResult> results = new ArrayList<>();
    results.add((BenchmarkTaskResult) standIn.invoke(this, control, workers.get(0).params));
    JmhTally tally = new JmhTally();
    for (BenchmarkTaskResult result : results) {
      tally.add(result);
    }
  }

  /** Does what the generated method does around its loop. */
  public BenchmarkTaskResult standIn(InfraControl control, ThreadParams params) {
    for (int i = 0; i < target.threads; i++) {
      control.preSetupForce();
      control.announceWarmupReady();
      control.announceWarmdownReady();
      control.preTearDownForce();
    }
    control.preSetup();
    BenchmarkTaskResult result = new BenchmarkTaskResult(1, 1);
    result.add(new AverageTimeResult(ResultRole.PRIMARY, "", 1, 1, TimeUnit.NANOSECONDS));
    return result;
  }

  /** The two latches open after the last set-up and before the first tear-down. A single shot passes neither. */
  private void prepare(long timeNs, Counters counters, boolean last) throws Throwable {
    control = target.control(first, last);
    first = false;
    allReady.set(control, new Edge(true, timeNs, counters));
    allDone.set(control, new Edge(false, 0, counters));
  }

  private List<BenchmarkTaskResult> work() throws Exception {
    List<Future<BenchmarkTaskResult>> others = new ArrayList<>();
    for (int i = 1; i < target.threads; i++) {
      others.add(workers.get(i).thread.submit(workers.get(i)));
    }
    List<BenchmarkTaskResult> results = new ArrayList<>();
    results.add(workers.get(0).call());
    for (Future<BenchmarkTaskResult> other : others) {
      results.add(other.get());
    }
    return results;
  }

  /** One end of the timed loop. */
  private final class Edge extends CountDownLatch {
    private final boolean opens;
    private final long timeNs;
    private final Counters counters;

    Edge(boolean opens, long timeNs, Counters counters) {
      super(1);
      this.opens = opens;
      this.timeNs = timeNs;
      this.counters = counters;
    }

    @Override
    public void countDown() {
      if (opens) {
        alarm.set(control, timeNs);
      }
      try {
        if (counters != null && opens) {
          counters.start();
        } else if (counters != null) {
          counters.stop();
        }
      } catch (Throwable failure) {
        throw new IllegalStateException(failure);
      }
      super.countDown();
    }
  }

  /** Keeps to one thread, as its state of thread scope must. */
  private final class Worker implements Callable<BenchmarkTaskResult> {
    private final Object instance = target.method.getDeclaringClass().getConstructor().newInstance();
    private final ThreadParams params;
    private final ExecutorService thread;

    Worker(int index) throws ReflectiveOperationException {
      params = target.threadParams(index);
      thread = index == 0 ? null : Executors.newSingleThreadExecutor();
    }

    /** Returns null if it only gave up because another thread failed. */
    @Override
    public BenchmarkTaskResult call() throws Exception {
      try {
        return (BenchmarkTaskResult) target.method.invoke(instance, control, params);
      } catch (ReflectiveOperationException failure) {
        releaseOthers();
        if (failure.getCause() instanceof FailureAssistException) {
          return null;
        }
        throw failure;
      }
    }

    private void releaseOthers() {
      control.isFailing = true;
      control.warmupShouldWait = false;
      control.warmdownShouldWait = false;
      control.announceDone();
      control.preSetupForce();
      control.preTearDownForce();
    }
  }
}
