import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * As much JSON as the service needs: records, lists, integers and strings without escapes. The JDK
 * has none, and a real service would use a library.
 */
final class Json {
  private static final ClassValue<RecordComponent[]> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
          return type.getRecordComponents();
        }
      };

  private final String text;
  private int at;

  private Json(String text) {
    this.text = text;
  }

  static Object parse(String text) {
    return new Json(text).value();
  }

  static String write(Object value) {
    StringBuilder out = new StringBuilder();
    try {
      write(value, out);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(e);
    }
    return out.toString();
  }

  private static void write(Object value, StringBuilder out) throws ReflectiveOperationException {
    String separator = "";
    if (value instanceof List<?> list) {
      out.append('[');
      for (Object item : list) {
        write(item, out.append(separator));
        separator = ",";
      }
      out.append(']');
    } else if (value instanceof Record) {
      out.append('{');
      for (RecordComponent component : COMPONENTS.get(value.getClass())) {
        out.append(separator).append('"').append(component.getName()).append("\":");
        write(component.getAccessor().invoke(value), out);
        separator = ",";
      }
      out.append('}');
    } else if (value instanceof String string) {
      out.append('"').append(string).append('"');
    } else {
      out.append(value);
    }
  }

  private Object value() {
    if (take('{')) {
      Map<Object, Object> members = new HashMap<>();
      for (; !take('}'); take(',')) {
        Object name = value();
        take(':');
        members.put(name, value());
      }
      return members;
    }
    if (take('[')) {
      List<Object> items = new ArrayList<>();
      for (; !take(']'); take(',')) {
        items.add(value());
      }
      return items;
    }
    if (take('"')) {
      String string = text.substring(at, text.indexOf('"', at));
      at += string.length() + 1;
      return string;
    }
    int start = at;
    while (text.charAt(at) == '-' || Character.isDigit(text.charAt(at))) {
      at++;
    }
    return Integer.parseInt(text, start, at, 10);
  }

  private boolean take(char expected) {
    while (Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    boolean found = text.charAt(at) == expected;
    at += found ? 1 : 0;
    return found;
  }
}
