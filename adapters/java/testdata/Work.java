package example;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

public final class Work {
  private Work() {}

  public static int twice(int n) {
    return 2 * n;
  }

  public static CompletionStage<Integer> twiceLater(int n) {
    return CompletableFuture.supplyAsync(() -> twice(n));
  }

  public static void fail() {
    throw new IllegalStateException("no luck");
  }

  public static double roots(double x) {
    return fourRoots(fourRoots(fourRoots(x)));
  }

  private static double fourRoots(double x) {
    return Math.sqrt(Math.sqrt(Math.sqrt(Math.sqrt(x))));
  }

  public static long[] pair(long n) {
    return new long[] {n, n};
  }

  public static void collect() {
    System.gc();
  }

  static final class Inner {
    private Inner() {}

    public static long twice(long n) {
      return 2 * n;
    }
  }
}
