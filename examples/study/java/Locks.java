import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Increments a field safely, with no other thread competing. */
public final class Locks {
    private final Object gate = new Object();
    private final Lock writer = new ReentrantReadWriteLock().writeLock();
    private final AtomicInteger atomicCount = new AtomicInteger();
    private int count;

    public static Locks create() {
        return new Locks();
    }

    public static int lock(Locks state) {
        synchronized (state.gate) {
            return ++state.count;
        }
    }

    public static int writeLock(Locks state) {
        state.writer.lock();
        try {
            return ++state.count;
        } finally {
            state.writer.unlock();
        }
    }

    public static int atomic(Locks state) {
        return state.atomicCount.incrementAndGet();
    }
}
