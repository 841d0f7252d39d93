package orchestrate;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedStackTrace;
import jdk.jfr.consumer.RecordedThread;
import jdk.jfr.consumer.RecordingFile;

/**
 * Sums a flight recording up by stack. A function is given as the VM knows it, with its class as
 * "where"; the adapter names it and tells whose it is. A stack that was cut starts with a nameless one.
 */
final class Stacks {
  static final String NATIVE = "jdk.NativeMethodSample";
  static final String ALLOCATION = "jdk.ObjectAllocationSample";

  private static final int CUT = 0;
  private static final int HIDDEN = -1;

  private final List<String> functions = new ArrayList<>(List.of("{}"));
  // The reader gives one object for each method and stack, however often they recur.
  private final Map<RecordedMethod, Integer> indexes = new IdentityHashMap<>();
  private final Map<RecordedStackTrace, String> frames = new IdentityHashMap<>();
  private final Map<String, Long> running = new HashMap<>();
  private final Map<String, Long> inNative = new HashMap<>();
  private final Map<Long, RecordedEvent> earliest = new HashMap<>();
  private long ofThisThread;

  private Stacks() {}

  static Stacks read(Path file) throws IOException {
    Stacks stacks = new Stacks();
    try (RecordingFile events = new RecordingFile(file)) {
      while (events.hasMoreEvents()) {
        stacks.add(events.readEvent());
      }
    }
    return stacks;
  }

  /** The number of samples that were taken of the thread that read them. */
  long ofThisThread() {
    return ofThisThread;
  }

  /** The members "functions" and "stacks" of a profile. */
  String json() {
    StringJoiner sums = new StringJoiner(",", "[", "]");
    write(running, false, sums);
    write(inNative, true, sums);
    return "\"functions\":" + functions + ",\"stacks\":" + sums;
  }

  private static void write(Map<String, Long> weights, boolean isNative, StringJoiner json) {
    for (Map.Entry<String, Long> stack : weights.entrySet()) {
      json.add("{\"frames\":" + stack.getKey() + ",\"weight\":" + stack.getValue() + ",\"native\":" + isNative + "}");
    }
  }

  private void add(RecordedEvent event) {
    String type = event.getEventType().getName();
    boolean allocates = type.equals(ALLOCATION);
    // A recording of the user's own may add events of any type.
    if (!allocates && !type.equals(NATIVE) && !type.equals("jdk.ExecutionSample")) {
      return;
    }
    RecordedThread thread = event.getThread(allocates ? "eventThread" : "sampledThread");
    if (thread == null || event.getStackTrace() == null || String.valueOf(thread.getJavaName()).startsWith("JFR ")) {
      return;
    }
    if (allocates) {
      event = holdBackEarliest(thread, event);
      if (event == null) {
        return;
      }
    }
    if (Thread.currentThread().getName().equals(thread.getJavaName())) {
      ofThisThread++;
    }
    RecordedStackTrace trace = event.getStackTrace();
    if (!frames.containsKey(trace)) {
      frames.put(trace, framesOf(trace));
    }
    Map<String, Long> weights = type.equals(NATIVE) ? inNative : running;
    String stack = frames.get(trace);
    weights.put(stack, weights.getOrDefault(stack, 0L) + (allocates ? Math.max(0, event.getLong("weight")) : 1));
  }

  /**
   * A thread's earliest sample weighs all that it allocated before the recording, and need not come
   * first in the file. This returns the sample that is now known to be a later one, or null.
   */
  private RecordedEvent holdBackEarliest(RecordedThread thread, RecordedEvent event) {
    RecordedEvent held = earliest.get(thread.getId());
    if (held != null && held.getLong("startTime") <= event.getLong("startTime")) {
      return event;
    }
    return earliest.put(thread.getId(), event);
  }

  private String framesOf(RecordedStackTrace trace) {
    StringJoiner json = new StringJoiner(",", "[", "]");
    if (trace.isTruncated()) {
      json.add(String.valueOf(CUT));
    }
    List<RecordedFrame> innermostFirst = trace.getFrames();
    for (int i = innermostFirst.size() - 1; i >= 0; i--) {
      int index = indexOf(innermostFirst.get(i).getMethod());
      if (index != HIDDEN) {
        json.add(String.valueOf(index));
      }
    }
    return json.toString();
  }

  private int indexOf(RecordedMethod method) {
    Integer index = indexes.get(method);
    if (index == null) {
      index = method == null || method.isHidden() ? HIDDEN : functions.size();
      indexes.put(method, index);
      if (index != HIDDEN) {
        functions.add("{\"name\":" + quote(method.getName()) + ",\"where\":" + quote(method.getType().getName()) + "}");
      }
    }
    return index;
  }

  private static String quote(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (char c : text.toCharArray()) {
      if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
        json.append(c);
      } else {
        json.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
      }
    }
    return json.append('"').toString();
  }
}
