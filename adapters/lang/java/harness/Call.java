package orchestrate;

import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;

/**
 * A method with arguments that have been converted to its parameter types. The receiver is null
 * unless the method belongs to a Kotlin object.
 */
record Call(Method method, Object receiver, Object[] arguments) {
  /** Finds the one method called Class.method that accepts the arguments. */
  static Call find(String packageName, String name, Object[] arguments)
      throws Mistake, ReflectiveOperationException {
    int dot = name.lastIndexOf('.');
    Class<?> owner = findClass(packageName, name.substring(0, dot));
    List<Call> named = callsNamed(owner, name.substring(dot + 1));
    List<Call> fitting = new ArrayList<>();
    for (Call call : named) {
      Object[] converted = convertAll(call.completed(arguments), call.method.getParameterTypes());
      if (converted != null) {
        call.method.setAccessible(true);
        fitting.add(new Call(call.method, call.receiver, converted));
      }
    }
    if (fitting.size() > 1) {
      throw new Mistake(name + " has several overloads that fit; give one a name of its own");
    }
    if (fitting.isEmpty()) {
      throw new Mistake(
          named.get(0).method
              + " cannot take "
              + describe(arguments)
              + "; a function takes the params in order, or else what its setup returns");
    }
    return fitting.get(0);
  }

  Object invoke() throws Throwable {
    Object result = method.invoke(receiver, arguments);
    if (Kotlin.suspends(method)) {
      return Kotlin.await(result);
    }
    return isAsync() ? await(result) : result;
  }

  boolean isAsync() {
    Class<?> type = method.getReturnType();
    return CompletionStage.class.isAssignableFrom(type) || Future.class.isAssignableFrom(type);
  }

  static Object await(Object pending) throws InterruptedException, ExecutionException {
    return pending instanceof Future<?> future
        ? future.get()
        : ((CompletionStage<?>) pending).toCompletableFuture().get();
  }

  /** Adds what a suspend function takes unseen. */
  private Object[] completed(Object[] given) throws ReflectiveOperationException {
    if (!Kotlin.suspends(method)) {
      return given;
    }
    Object[] all = Arrays.copyOf(given, given.length + 1);
    Class<?> last = method.getParameterTypes()[method.getParameterCount() - 1];
    all[given.length] = Kotlin.continuation(last);
    return all;
  }

  private static Class<?> findClass(String packageName, String name) throws Mistake {
    for (String candidate : new String[] {packageName + "." + name, name}) {
      // Each dot, from the right, may stand before a nested class.
      for (StringBuilder binary = new StringBuilder(candidate); ; ) {
        try {
          return Class.forName(binary.toString(), false, Call.class.getClassLoader());
        } catch (ClassNotFoundException absent) {
          int dot = binary.lastIndexOf(".");
          if (dot < 0) {
            break;
          }
          binary.setCharAt(dot, '$');
        }
      }
    }
    throw new Mistake(
        "there is no class " + name + " in the sources or their libraries; write Class.method");
  }

  /** The calls lack their arguments. Static methods hide those of a Kotlin object. */
  private static List<Call> callsNamed(Class<?> owner, String name)
      throws Mistake, IllegalAccessException {
    List<Call> named = new ArrayList<>();
    TreeSet<String> others = new TreeSet<>();
    for (Method method : owner.getMethods()) {
      if (Modifier.isStatic(method.getModifiers())) {
        others.add(method.getName());
        if (method.getName().equals(name)) {
          named.add(new Call(method, null, null));
        }
      }
    }
    for (Field object : named.isEmpty() ? Kotlin.objects(owner) : List.<Field>of()) {
      for (Method method : object.getType().getMethods()) {
        if (method.getDeclaringClass() != Object.class && !method.isSynthetic()) {
          others.add(method.getName());
          if (method.getName().equals(name)) {
            object.setAccessible(true);
            named.add(new Call(method, object.get(null), null));
          }
        }
      }
    }
    if (named.isEmpty()) {
      String offer = others.isEmpty() ? "none" : String.join(", ", others);
      throw new Mistake(
          owner.getName() + " has no public static method " + name + "; it has " + offer);
    }
    return named;
  }

  /** Returns null if the arguments do not fit. */
  private static Object[] convertAll(Object[] arguments, Class<?>[] types) {
    if (arguments.length != types.length) {
      return null;
    }
    Object[] converted = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      Class<?> boxed = MethodType.methodType(types[i]).wrap().returnType();
      converted[i] = convert(arguments[i], boxed);
      if (converted[i] == null ? types[i].isPrimitive() : !boxed.isInstance(converted[i])) {
        return null;
      }
    }
    return converted;
  }

  /** Narrows an integer only where it keeps its value. */
  private static Object convert(Object value, Class<?> type) {
    if (value instanceof Number number && type == Double.class) {
      return number.doubleValue();
    }
    if (value instanceof Number number && type == Float.class) {
      return number.floatValue();
    }
    if (value instanceof Long || value instanceof Integer) {
      long whole = ((Number) value).longValue();
      if (type == Long.class) {
        return whole;
      }
      if (type == Integer.class && whole == (int) whole) {
        return (int) whole;
      }
      if (type == Short.class && whole == (short) whole) {
        return (short) whole;
      }
      if (type == Byte.class && whole == (byte) whole) {
        return (byte) whole;
      }
    }
    return value;
  }

  private static String describe(Object[] arguments) {
    List<String> shown = new ArrayList<>();
    for (Object argument : arguments) {
      boolean plain = argument == null || argument instanceof Number || argument instanceof Boolean;
      shown.add(plain ? String.valueOf(argument) : argument.getClass().getSimpleName());
    }
    return "(" + String.join(", ", shown) + ")";
  }
}
