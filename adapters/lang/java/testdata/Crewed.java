package example;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;

/** Its twin is Crewed.cs, and package crewtest says what both must do. */
public final class Crewed {
  private static final Set<Thread> CALLERS = ConcurrentHashMap.newKeySet();
  private static final Set<State> STATES = ConcurrentHashMap.newKeySet();
  private static final AtomicInteger CALLS = new AtomicInteger();
  private static final AtomicInteger STRANGERS = new AtomicInteger();
  private static final ReentrantLock LOCK = new ReentrantLock();
  private static final Thread FIRST = Thread.currentThread();
  private static CountDownLatch arrivals;

  private Crewed() {}

  public static final class State {
    private final Thread maker = Thread.currentThread();
  }

  public static State setup(int threads) {
    arrivals = new CountDownLatch(threads);
    return new State();
  }

  public static State setupOnce(int threads) {
    if (Thread.currentThread() != FIRST) {
      throw new IllegalStateException("no luck");
    }
    return setup(threads);
  }

  public static String meet(State state) throws InterruptedException {
    if (CALLS.incrementAndGet() > 1 && CALLERS.add(Thread.currentThread())) {
      STATES.add(state);
      STRANGERS.addAndGet(state.maker == Thread.currentThread() ? 0 : 1);
      arrivals.countDown();
      arrivals.await();
    }
    return CALLS + " calls, " + CALLERS.size() + " threads, " + STATES.size() + " states, " + STRANGERS + " strangers";
  }

  public static void failHoldingALock(State state) throws InterruptedException {
    boolean isFirst = Thread.currentThread() == FIRST;
    if (!isFirst) {
      LOCK.lock();
    }
    meet(state);
    if (!isFirst) {
      throw new IllegalStateException("no luck");
    }
    LOCK.lock();
    LOCK.unlock();
  }

  public static long[] fill(State state) {
    long[] squares = new long[1000];
    for (int i = 1; i < squares.length && Thread.currentThread() != FIRST; i++) {
      squares[i] = next(squares[i - 1]);
    }
    return squares;
  }

  private static long next(long x) {
    return (x * x + 1) % 1_000_003;
  }
}
