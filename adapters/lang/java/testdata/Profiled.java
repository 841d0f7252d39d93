package example;

import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

public final class Profiled {
  private static final ExecutorService POOL = Executors.newSingleThreadExecutor();

  private Profiled() {}

  public static int[] numbers() {
    return new int[10_000];
  }

  public static void shuffle(int[] numbers) {
    int[] fresh = new Random().ints(numbers.length).toArray();
    System.arraycopy(fresh, 0, numbers, 0, numbers.length);
  }

  public static CompletableFuture<long[]> run(int[] numbers) {
    Runnable sort = () -> Arrays.sort(numbers);
    sort.run();
    return CompletableFuture.supplyAsync(Inner::squares, POOL);
  }

  public static long[] descend(int depth) {
    return depth == 0 ? Inner.squares() : descend(depth - 1);
  }

  private static final class Inner {
    static long[] squares() {
      long[] squares = new long[20_000];
      for (int i = 1; i < squares.length; i++) {
        squares[i] = (squares[i - 1] * squares[i - 1] + i) % 1_000_003;
      }
      return squares;
    }
  }
}
