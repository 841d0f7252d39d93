package example;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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

  public static Object result(String kind) {
    List<Object> endless = new ArrayList<>();
    endless.add(endless);
    return switch (kind) {
      case "bytes" -> new byte[] {97, 98, 99};
      case "view" -> ByteBuffer.wrap(new byte[] {0, 97, 98, 99, 0}, 1, 3);
      case "numbers" -> new double[] {1, -2, 3};
      case "mixed" -> Arrays.asList(1.5000000000000002, true, null, "é", new byte[][] {{-1}});
      case "objects" -> List.of(1, new Object());
      default -> endless;
    };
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
