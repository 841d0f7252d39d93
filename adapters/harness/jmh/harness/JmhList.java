package orchestrate;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.CompilerHints;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.Optional;

/** Writes, as JSON, what JMH knows of its benchmarks and how it would launch a fork. */
final class JmhList {
  private static final String HINTS_FILE = "-XX:CompileCommandFile=";

  private JmhList() {}

  /** Takes the file to write. */
  public static void main(String[] args) throws IOException {
    List<Object> entries = new ArrayList<>();
    var silent = OutputFormatFactory.createFormatInstance(System.out, VerboseMode.SILENT);
    for (BenchmarkListEntry entry : BenchmarkList.defaultList().getAll(silent, List.of())) {
      entries.add(describe(entry));
    }
    Map<String, Object> listing =
        Map.of(
            "version", JmhTarget.jmhVersion(), "steppable", JmhTarget.fitsJmh(), "hints", hints(), "entries", entries);
    Files.writeString(Path.of(args[0]), json(listing));
  }

  /** JMH's file of hints is a temporary one, so its lines become arguments. */
  private static List<String> hints() throws IOException {
    List<String> given = new ArrayList<>();
    CompilerHints.addCompilerHints(given);
    List<String> args = new ArrayList<>();
    for (String arg : given) {
      if (!arg.startsWith(HINTS_FILE)) {
        args.add(arg);
        continue;
      }
      for (String line : Files.readAllLines(Path.of(arg.substring(HINTS_FILE.length())))) {
        args.add("-XX:CompileCommand=" + line);
      }
    }
    return args;
  }

  private static Map<String, Object> describe(BenchmarkListEntry entry) {
    List<String> jvmArgs = new ArrayList<>();
    for (Optional<Collection<String>> part :
        List.of(entry.getJvmArgsPrepend(), entry.getJvmArgs(), entry.getJvmArgsAppend())) {
      jvmArgs.addAll(part.orElse(List.of()));
    }
    String target = entry.generatedTarget();
    String generated = target.substring(0, target.lastIndexOf('.'));
    Map<String, Object> fields = new TreeMap<>();
    fields.put("name", entry.getUsername());
    fields.put("class", generated);
    fields.put("method", target.substring(generated.length() + 1, target.lastIndexOf('_')));
    fields.put("mode", entry.getMode().name());
    fields.put("threads", entry.getThreads().orElse(1));
    fields.put("groupThreads", Arrays.stream(entry.getThreadGroups()).sum());
    fields.put("opsPerCall", entry.getOperationsPerInvocation().orElse(1));
    fields.put("batchSize", entry.getMeasurementBatchSize().orElse(1));
    fields.put("jvmArgs", jvmArgs);
    fields.put("params", entry.getParams().orElse(Map.of()));
    fields.put("levels", levels(generated));
    return fields;
  }

  /** Returns null if a class cannot be loaded without the arguments of its fork. */
  private static Set<String> levels(String generated) {
    Set<String> levels = new TreeSet<>();
    try {
      Class<?> test = Class.forName(generated, false, JmhList.class.getClassLoader());
      for (Field state : test.getDeclaredFields()) {
        addLevels(state.getType(), levels);
      }
      // A state of group scope is kept in a map, but its initializer names it.
      for (Method method : test.getDeclaredMethods()) {
        addLevels(method.getReturnType(), levels);
      }
    } catch (ClassNotFoundException | LinkageError unknown) {
      return null;
    }
    return levels;
  }

  private static void addLevels(Class<?> state, Set<String> levels) {
    if (!state.getName().endsWith("_jmhType")) {
      return;
    }
    for (Class<?> type = state; type != null; type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (method.isAnnotationPresent(Setup.class)) {
          levels.add(method.getAnnotation(Setup.class).value().name());
        }
        if (method.isAnnotationPresent(TearDown.class)) {
          levels.add(method.getAnnotation(TearDown.class).value().name());
        }
      }
    }
  }

  private static String json(Object value) {
    if (value instanceof Map<?, ?> map) {
      StringJoiner members = new StringJoiner(",", "{", "}");
      map.forEach((name, member) -> members.add(json(name) + ":" + json(member)));
      return members.toString();
    }
    if (value instanceof Collection<?> items) {
      return items.stream().map(JmhList::json).toList().toString();
    }
    if (value instanceof Object[] items) {
      return json(Arrays.asList(items));
    }
    if (value instanceof String text) {
      StringBuilder quoted = new StringBuilder("\"");
      for (char c : text.toCharArray()) {
        boolean plain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
        quoted.append(plain ? String.valueOf(c) : String.format("\\u%04x", (int) c));
      }
      return quoted + "\"";
    }
    return String.valueOf(value);
  }
}
