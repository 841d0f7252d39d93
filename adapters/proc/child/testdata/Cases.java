public final class Cases {
  public static final class State {
    int calls;
    boolean clean;
  }

  private static boolean called;

  public static String echo(int i, double f, boolean b, String s) {
    return i == -12 && f == 0.1 && b ? s : "wrong";
  }

  public static long big() {
    return -9007199254740993L;
  }

  public static double multiply(double a, double b) {
    return a * b;
  }

  public static State prepare(int n) {
    State state = new State();
    state.calls = n;
    return state;
  }

  public static void clean(State state) {
    state.clean = true;
  }

  public static int step(State state) {
    if (!state.clean) {
      throw new IllegalStateException("not reset");
    }
    state.clean = false;
    return ++state.calls;
  }

  public static java.util.concurrent.CompletableFuture<Integer> later() {
    return java.util.concurrent.CompletableFuture.supplyAsync(() -> 7);
  }

  public static int bump(State state) {
    return ++state.calls;
  }

  public static String broken() {
    return "\ud800";
  }

  public static void fragile() {
    if (called) {
      throw new IllegalStateException("second call");
    }
    called = true;
  }

  public static boolean noisy() {
    System.out.println("{\"error\":\"printed\"}");
    new Thread(() -> java.util.concurrent.locks.LockSupport.parkNanos(Long.MAX_VALUE)).start();
    return true;
  }

  public static byte[] allocate(int n) {
    return new byte[n];
  }

  public static double divide(double x) {
    return x / (x / (x / (x / (x / (x / (x / (x + 1) + 1) + 1) + 1) + 1) + 1) + 1);
  }
}
