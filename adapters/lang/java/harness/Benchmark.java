package orchestrate;

import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** The user's function, with its optional setup and reset. */
final class Benchmark {
  private final String packageName;
  private final String functionName;
  private final String setupName;
  private final String resetName;
  private Object[] inputs;
  private Call function;
  private Call reset;
  private boolean keepsState;

  Benchmark(String packageName, String functionName, String setupName, String resetName) {
    this.packageName = packageName;
    this.functionName = functionName;
    this.setupName = setupName;
    this.resetName = resetName;
  }

  void setup(String[] words) throws Throwable {
    if (System.getProperty("java.vm.name").contains("OpenJ9")) {
      throw new Mistake("OpenJ9 has no compiler blackholes; use a JDK that is based on HotSpot");
    }
    inputs = runSetup(words);
    function = Call.find(packageName, functionName, inputs);
    Kotlin.refuseUnfinished(function.method());
    if (hasReset()) {
      reset = Call.find(packageName, resetName, inputs);
    }
  }

  /** Returns the call for a further thread, and must be called on that thread. */
  Call another(String[] words, boolean sharesState) throws Throwable {
    Call call = Call.find(packageName, functionName, sharesState ? inputs : runSetup(words));
    if (!call.method().equals(function.method())) {
      throw new Mistake("the threads' states fit different overloads of " + functionName + "; let setup give one type");
    }
    return call;
  }

  /** Whether every call gets what setup returned, as the call before left it. */
  boolean keepsState() {
    return keepsState;
  }

  boolean hasReset() {
    return !resetName.isEmpty();
  }

  Call function() {
    return function;
  }

  Call reset() {
    return reset;
  }

  /** A setup that returns nothing leaves the function with the params. */
  private Object[] runSetup(String[] words) throws Throwable {
    Object[] arguments = new Object[words.length];
    for (int i = 0; i < words.length; i++) {
      arguments[i] = parse(words[i]);
    }
    if (!setupName.isEmpty()) {
      Call setup = Call.find(packageName, setupName, arguments);
      Object state = setup.invoke();
      if (setup.method().getReturnType() != void.class && !Kotlin.isUnit(state)) {
        keepsState = !hasReset();
        return new Object[] {state};
      }
    }
    return arguments;
  }

  private static Object parse(String word) throws Mistake {
    int colon = word.indexOf(':');
    String text = word.substring(colon + 1);
    return switch (word.substring(0, colon)) {
      case "int" -> Long.valueOf(text);
      case "float" -> Double.valueOf(text);
      case "bool" -> Boolean.valueOf(text);
      case "string" -> new String(Base64.getDecoder().decode(text), StandardCharsets.UTF_8);
      default -> throw new Mistake("unknown kind of argument: " + word);
    };
  }
}
