package orchestrate;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Modifier;

/**
 * The timed code. The compiler takes a method handle in a static final field for a constant, and
 * turns its invocation into a direct call that it may inline.
 */
final class Driver {
  /** More than the calls after which HotSpot's last tier has compiled a method. */
  static final int CALLS_TO_COMPILE = 8000;

  private static final MethodHandle CALL = step(Source.benchmark.function());
  private static final MethodHandle RESET = step(Source.benchmark.reset());
  private static final MethodHandle NOTHING = step(null);

  /** Reading a volatile in each iteration makes the compiler load the arguments anew. */
  private static volatile int stride = 1;

  private Driver() {}

  /** Hands the benchmark to the initializers above. */
  static final class Source {
    static Benchmark benchmark;
    static Call[] crew;

    private Source() {}
  }

  /** Is loaded only for a crew. Its call takes the number of the thread. */
  private static final class Crewed {
    static final MethodHandle CALL = crewStep(Source.crew);

    private Crewed() {}
  }

  static void loop(long ops) throws Throwable {
    for (long i = 0; i < ops; i += stride) {
      CALL.invokeExact();
    }
  }

  static void crewLoop(int thread, long ops) throws Throwable {
    for (long i = 0; i < ops; i += stride) {
      Crewed.CALL.invokeExact(thread);
    }
  }

  static void emptyLoop(long ops) throws Throwable {
    for (long i = 0; i < ops; i += stride) {
      NOTHING.invokeExact();
    }
  }

  static void reset() throws Throwable {
    RESET.invokeExact();
  }

  static long timeCall() throws Throwable {
    long start = System.nanoTime();
    loop(1);
    return System.nanoTime() - start;
  }

  static long timeEmptyCall() throws Throwable {
    long start = System.nanoTime();
    emptyLoop(1);
    return System.nanoTime() - start;
  }

  /** Returns a handle that loads the arguments, makes the call and consumes its result. */
  private static MethodHandle step(Call call) {
    if (call == null) {
      return MethodHandles.empty(MethodType.methodType(void.class));
    }
    MethodHandle handle = direct(call);
    Class<?>[] types = call.method().getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      handle = MethodHandles.collectArguments(handle, 0, opaque(types[i], call.arguments()[i]));
    }
    return finished(call, handle);
  }

  /** As step, with the arguments in arrays that have an element for each thread, and are only read. */
  private static MethodHandle crewStep(Call[] calls) {
    MethodHandle handle = direct(calls[0]);
    Class<?>[] types = calls[0].method().getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      Object cells = Array.newInstance(types[i], calls.length);
      for (int thread = 0; thread < calls.length; thread++) {
        Array.set(cells, thread, calls[thread].arguments()[i]);
      }
      MethodHandle getter = MethodHandles.arrayElementGetter(cells.getClass()).bindTo(cells);
      handle = MethodHandles.filterArguments(handle, i, getter);
    }
    MethodType byThread = MethodType.methodType(handle.type().returnType(), int.class);
    return finished(calls[0], MethodHandles.permuteArguments(handle, byThread, new int[types.length]));
  }

  private static MethodHandle direct(Call call) {
    try {
      MethodHandle handle = MethodHandles.lookup().unreflect(call.method()).asFixedArity();
      return Modifier.isStatic(call.method().getModifiers()) ? handle : handle.bindTo(call.receiver());
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private static MethodHandle finished(Call call, MethodHandle handle) {
    try {
      if (Kotlin.suspends(call.method())) {
        return consumed(awaited(handle, Kotlin.class));
      }
      return consumed(call.isAsync() ? awaited(handle, Call.class) : handle);
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  /** An array's element is never a constant, and needs neither a box nor a cast. */
  private static MethodHandle opaque(Class<?> type, Object value) {
    Object cell = Array.newInstance(type, 1);
    Array.set(cell, 0, value);
    MethodHandle getter = MethodHandles.arrayElementGetter(cell.getClass());
    return MethodHandles.insertArguments(getter, 0, cell, 0);
  }

  private static MethodHandle awaited(MethodHandle handle, Class<?> waiter)
      throws ReflectiveOperationException {
    return andThen(handle, waiter, "await", MethodType.genericMethodType(1));
  }

  private static MethodHandle consumed(MethodHandle handle) throws ReflectiveOperationException {
    Class<?> type = handle.type().returnType();
    if (type == void.class) {
      return handle;
    }
    if (!type.isPrimitive()) {
      type = Object.class;
    } else if (type == float.class || type == double.class) {
      type = double.class;
    } else if (type != boolean.class) {
      type = long.class;
    }
    return andThen(handle, Blackhole.class, "consume", MethodType.methodType(void.class, type));
  }

  private static MethodHandle andThen(
      MethodHandle handle, Class<?> owner, String name, MethodType type)
      throws ReflectiveOperationException {
    MethodHandle widened = handle.asType(handle.type().changeReturnType(type.parameterType(0)));
    return MethodHandles.filterReturnValue(
        widened, MethodHandles.lookup().findStatic(owner, name, type));
  }
}
