package orchestrate;

import java.io.ByteArrayInputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The reply to a state request: numbers that stand for what the state holds. */
final class Sketch {
  private static final int ELEMENTS = 64;
  private static final int DEPTH = 12;
  private static final int LENGTH = 50_000;

  private final List<Integer> numbers = new ArrayList<>();
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());

  private Sketch() {}

  /** Returns JSON, which is null for a state that is too large to sketch. */
  static String of(Object state) throws IllegalAccessException {
    Sketch sketch = new Sketch();
    sketch.add(state, 0);
    return sketch.numbers.size() > LENGTH ? "null" : sketch.numbers.toString();
  }

  private void add(Object value, int depth) throws IllegalAccessException {
    if (value == null || depth > DEPTH || numbers.size() > LENGTH) {
      return;
    }
    if (value instanceof AtomicInteger || value instanceof AtomicLong) {
      numbers.add(((Number) value).intValue());
    } else if (value instanceof Boolean truth) {
      numbers.add(truth ? 1 : 0);
    } else if (value instanceof Number || value instanceof Character) {
      numbers.add(value.hashCode());
    } else if (value instanceof String text) {
      numbers.add(text.length());
      numbers.add(text.substring(0, Math.min(text.length(), ELEMENTS)).hashCode());
    } else if (value instanceof Buffer buffer) {
      numbers.add(buffer.remaining());
    } else if (value instanceof ByteArrayInputStream stream) {
      numbers.add(stream.available());
    } else if (!seen.add(value)) {
      numbers.add(1);
    } else {
      Object parts = partsOf(value);
      int length = Array.getLength(parts);
      numbers.add(length);
      int taken = Math.min(length, ELEMENTS);
      for (long i = 0; i < taken; i++) {
        add(Array.get(parts, (int) (i * length / taken)), depth + 1);
      }
    }
  }

  /** Returns an array. The JDK's own fields are closed to us, so its collections are asked. */
  private static Object partsOf(Object value) throws IllegalAccessException {
    if (value.getClass().isArray()) {
      return value;
    }
    if (value.getClass().getModule().isNamed()) {
      Object content = value instanceof Map<?, ?> map ? map.values() : value;
      if (content instanceof Collection<?> collection) {
        return collection.toArray();
      }
    }
    List<Object> parts = new ArrayList<>();
    for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && field.trySetAccessible()) {
          parts.add(field.get(value));
        }
      }
    }
    return parts.toArray();
  }
}
