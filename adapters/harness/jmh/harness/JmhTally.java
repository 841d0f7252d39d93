package orchestrate;

import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.openjdk.jmh.results.BenchmarkTaskResult;
import org.openjdk.jmh.results.Result;

/** Adds up what JMH measured, over the threads and iterations of one batch. */
final class JmhTally {
  long ops;
  double elapsedNs;
  private final Map<String, Double> auxCounts = new TreeMap<>();

  void add(BenchmarkTaskResult task) {
    double ns = 0;
    for (Result<?> result : task.getResults()) {
      if (result.getRole().isPrimary()) {
        ns = result.getScore() * task.getMeasuredOps();
      }
    }
    ops += task.getMeasuredOps();
    elapsedNs += ns;
    for (Result<?> result : task.getResults()) {
      if (!result.getRole().isPrimary()) {
        // A counter of events is given as it is, and one of operations as the time for each.
        double count = result.getScoreUnit().equals("#") ? result.getScore() : ns / result.getScore();
        auxCounts.put(result.getLabel(), auxCounts.getOrDefault(result.getLabel(), 0.0) + count);
      }
    }
  }

  /** The names are Java identifiers, which need no escapes. */
  void writeMetrics(Channel channel) {
    if (auxCounts.isEmpty()) {
      return;
    }
    StringJoiner json = new StringJoiner(",", "{", "}");
    for (Map.Entry<String, Double> counter : auxCounts.entrySet()) {
      if (Double.isFinite(counter.getValue())) {
        json.add("\"" + counter.getKey() + "/op\":" + counter.getValue() / ops);
      }
    }
    channel.literal("metrics", json.toString());
  }
}
