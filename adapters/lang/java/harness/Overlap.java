package orchestrate;

import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;

/** Keeps several calls in flight. One thread starts them, and the function's own pool ends them. */
final class Overlap {
  private record End(long call, long ns, Throwable failure) {}

  private Overlap() {}

  /** Writes as the elapsed time that in which every lane was in use. */
  static void time(Benchmark benchmark, Counters counters, Channel channel) throws Throwable {
    Call call = benchmark.function();
    if (!CompletionStage.class.isAssignableFrom(call.method().getReturnType()) || benchmark.hasReset()) {
      throw new Mistake(
          "--concurrency needs a function that returns a CompletionStage and has no reset;"
              + " for a plain one, use --threads");
    }
    String[] words = channel.arguments();
    long calls = Long.parseLong(words[0]);
    long lanes = Long.parseLong(words[1]);
    long[] callsNs = new long[words[2].equals("timed") ? Math.toIntExact(calls) : 0];
    BlockingQueue<End> ends = new LinkedBlockingQueue<>();
    long started = 0;
    long elapsed = 0;
    long busy = 0;
    counters.clear();
    counters.start();
    for (long ended = 1; ended <= calls; ended++) {
      for (; started < Math.min(calls, ended - 1 + lanes); started++) {
        start(call, started, ends);
      }
      End end = ends.take();
      if (end.failure != null) {
        boolean wrapped = end.failure instanceof CompletionException && end.failure.getCause() != null;
        throw wrapped ? end.failure.getCause() : end.failure;
      }
      if (callsNs.length > 0) {
        callsNs[(int) end.call] = end.ns;
      }
      busy += lanes <= end.call && end.call < calls - lanes ? end.ns : 0;
      if (ended == lanes || ended == calls - lanes) {
        elapsed = System.nanoTime() - elapsed;
      }
    }
    counters.stop();
    channel.number("ops", calls).number("elapsed_ns", elapsed).number("busy_ns", busy);
    channel.literal("calls_ns", Arrays.toString(callsNs));
    counters.writeTotals(channel);
    counters.writeCompiled(channel);
  }

  private static void start(Call call, long index, BlockingQueue<End> ends) throws ReflectiveOperationException {
    long start = System.nanoTime();
    CompletionStage<?> pending = (CompletionStage<?>) call.method().invoke(call.receiver(), call.arguments());
    pending.whenComplete((result, failure) -> ends.add(new End(index, System.nanoTime() - start, failure)));
  }
}
