package orchestrate;

import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Calls the function from several threads at once. The one that serves requests is thread 0. */
final class Crew {
  /** Each thread claims about this many chunks of a batch, so that all end together. */
  private static final int CHUNKS = 64;

  private final Benchmark benchmark;
  private final boolean sharesState;
  private final Profiler profiler;
  private final Consumer<Throwable> abort;
  private final Thread first = Thread.currentThread();
  private final Thread[] threads;
  private final Call[] calls;
  private final long[] elapsedNs;
  private final AtomicLong unclaimed = new AtomicLong();
  private final AtomicLong busy = new AtomicLong();

  /** Raising this releases the threads, and shows them the fields below. */
  private volatile long round;

  private long start;
  private long chunk;
  private boolean empty;

  /**
   * Takes the words of the request. A thread that fails may hold a lock that the others wait for, so
   * it reports the failure itself: abort sends the reply, and does not return.
   */
  Crew(Benchmark benchmark, String[] words, Profiler profiler, Consumer<Throwable> abort) throws Mistake {
    if (benchmark.hasReset()) {
      throw new Mistake("a function with a reset cannot be called from several threads; leave out one or the other");
    }
    this.benchmark = benchmark;
    this.profiler = profiler;
    this.abort = abort;
    sharesState = words[1].equals("shared");
    threads = new Thread[Integer.parseInt(words[0])];
    calls = new Call[threads.length];
    elapsedNs = new long[threads.length];
  }

  /** Follows the setup of thread 0. The others take turns, since a setup need not be safe for threads. */
  void setup(String[] words) {
    calls[0] = benchmark.function();
    for (int i = 1; i < threads.length; i++) {
      busy.set(1);
      threads[i] = new Member(i, words);
      threads[i].start();
      awaitOthers();
    }
  }

  /** Gives the driver each thread's call, and has the JDK's share of a claim compiled. */
  void prepare() {
    Driver.Source.crew = calls;
    for (int i = 0; i < 2 * Driver.CALLS_TO_COMPILE; i++) {
      unclaimed.set(unclaimed.getAndAdd(0) + busy.get());
    }
  }

  /** Returns the time from the release of the threads until the last call has ended. */
  long time(long ops, boolean withoutCalls) {
    empty = withoutCalls;
    chunk = ops / CHUNKS / threads.length + 1;
    unclaimed.set(ops);
    busy.set(threads.length - 1);
    start = System.nanoTime();
    round++;
    for (int i = 1; i < threads.length; i++) {
      LockSupport.unpark(threads[i]);
    }
    work(0);
    awaitOthers();
    long longest = 0;
    for (long elapsed : elapsedNs) {
      longest = elapsed > longest ? elapsed : longest;
    }
    return longest;
  }

  private void work(int thread) {
    boolean worked = false;
    try {
      for (long left = unclaimed.getAndAdd(-chunk); left > 0; left = unclaimed.getAndAdd(-chunk)) {
        if (profiler != null) {
          profiler.stir();
        }
        if (!empty) {
          Driver.crewLoop(thread, left < chunk ? left : chunk);
        }
        worked = true;
      }
    } catch (Throwable failure) {
      abort.accept(failure);
    }
    // A thread that wakes when all is done has held nothing up.
    elapsedNs[thread] = worked ? System.nanoTime() - start : 0;
  }

  private void awaitOthers() {
    while (busy.get() > 0) {
      rest();
    }
  }

  /** A thread that the benchmark has left interrupted would spin. */
  private static void rest() {
    LockSupport.park();
    Thread.interrupted();
  }

  /** One of the other threads. */
  private final class Member extends Thread {
    private final int index;
    private final String[] words;

    Member(int index, String[] words) {
      super("orchestrate-crew-" + index);
      this.index = index;
      this.words = words;
    }

    @Override
    public void run() {
      try {
        calls[index] = benchmark.another(words, sharesState);
      } catch (Throwable failure) {
        abort.accept(failure);
      }
      for (long done = round; ; done++) {
        busy.getAndAdd(-1);
        LockSupport.unpark(first);
        while (round == done) {
          rest();
        }
        work(index);
      }
    }
  }
}
