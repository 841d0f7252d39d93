package orchestrate;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** What Kotlin compiles its functions to. Its library is reached by name, as it may be absent. */
final class Kotlin {
  private static final Set<String> UNFINISHED =
      Set.of(
          "kotlin.sequences.Sequence",
          "kotlinx.coroutines.Deferred",
          "kotlinx.coroutines.Job",
          "kotlinx.coroutines.flow.Flow");

  /** Holds the arguments of resumeWith. A thread has only one call under way. */
  private static final ThreadLocal<BlockingQueue<Object[]>> RESUMED = new ThreadLocal<>();

  private static Object suspended;

  private Kotlin() {}

  /** The fields that hold the object that a class is, or its companion. */
  static List<Field> objects(Class<?> owner) {
    List<Field> candidates = new ArrayList<>(List.of(owner.getFields()));
    if (owner.getDeclaringClass() != null) {
      candidates.addAll(List.of(owner.getDeclaringClass().getFields()));
    }
    List<Field> objects = new ArrayList<>();
    for (Field field : candidates) {
      Class<?> type = field.getType();
      boolean named =
          field.getName().equals("INSTANCE") || field.getName().equals(type.getSimpleName());
      boolean own = type == owner || type.getDeclaringClass() == owner;
      if (named && own && Modifier.isStatic(field.getModifiers())) {
        objects.add(field);
      }
    }
    return objects;
  }

  /** A suspend function takes a continuation after its own arguments. */
  static boolean suspends(Method method) {
    Class<?>[] types = method.getParameterTypes();
    return types.length > 0
        && types[types.length - 1].getName().equals("kotlin.coroutines.Continuation");
  }

  /** Like that of a suspend main, this continuation has no dispatcher. It serves the thread that makes it. */
  static Object continuation(Class<?> type) throws ReflectiveOperationException {
    suspended =
        Class.forName("kotlin.coroutines.intrinsics.CoroutineSingletons")
            .getField("COROUTINE_SUSPENDED")
            .get(null);
    Object context =
        Class.forName("kotlin.coroutines.EmptyCoroutineContext").getField("INSTANCE").get(null);
    Method getContext = type.getMethod("getContext");
    if (RESUMED.get() == null) {
      RESUMED.set(new ArrayBlockingQueue<>(1));
    }
    BlockingQueue<Object[]> resumed = RESUMED.get();
    return Proxy.newProxyInstance(
        type.getClassLoader(),
        new Class<?>[] {type},
        (self, method, arguments) -> {
          if (method.getReturnType() == getContext.getReturnType()) {
            return context;
          }
          if (method.getDeclaringClass() == Object.class) {
            return method.invoke(resumed, arguments);
          }
          resumed.add(arguments);
          return null;
        });
  }

  /** Takes what a suspend function returned, and gives its result. */
  static Object await(Object returned) throws Throwable {
    if (returned != suspended) {
      return returned;
    }
    Object result = RESUMED.get().take()[0];
    if (result != null && result.getClass().getName().equals("kotlin.Result$Failure")) {
      throw (Throwable) result.getClass().getField("exception").get(result);
    }
    return result;
  }

  static boolean isUnit(Object result) {
    return result != null && result.getClass().getName().equals("kotlin.Unit");
  }

  /** Timing such a function would leave out its work. */
  static void refuseUnfinished(Method method) throws Mistake {
    if (UNFINISHED.contains(method.getReturnType().getName())) {
      throw new Mistake(
          method.getName()
              + " returns a "
              + method.getReturnType().getSimpleName()
              + " before its work is done; time a function that awaits or collects it");
    }
  }
}
