package workloads;

import java.util.Arrays;

/** The Java side of the accuracy benchmark; the Go side explains the workloads. */
public final class Workloads {
  private static final int LIVE_TREES = 1 << 14;
  private static final int TREE_DEPTH = 6;

  private Workloads() {}

  public record Sieves(int rounds, boolean[] composite) {}

  public static Sieves newSieves() {
    return new Sieves(Integer.parseInt(System.getenv("ROUNDS")), new boolean[5001]);
  }

  public static int runSieves(Sieves s) {
    int total = 0;
    for (int round = 0; round < s.rounds; round++) {
      total += sieve(s.composite);
    }
    return total / s.rounds;
  }

  private static int sieve(boolean[] composite) {
    Arrays.fill(composite, false);
    int primes = 0;
    for (int i = 2; i < composite.length; i++) {
      if (!composite[i]) {
        primes++;
        for (int multiple = 2 * i; multiple < composite.length; multiple += i) {
          composite[multiple] = true;
        }
      }
    }
    return primes;
  }

  private record Node(Node left, Node right, long payload) {}

  public static final class Heap {
    private final Node[] trees = new Node[LIVE_TREES];
    private int next;

    private Heap() {}
  }

  public static Heap newHeap() {
    Heap h = new Heap();
    Arrays.setAll(h.trees, i -> grow(TREE_DEPTH));
    return h;
  }

  public static int churn(Heap h) {
    h.next = (h.next + 7919) % LIVE_TREES;
    for (int i = 0; i < 8; i++) {
      h.trees[h.next] = grow(TREE_DEPTH);
    }
    return h.trees.length;
  }

  private static Node grow(int depth) {
    return depth == 0 ? new Node(null, null, 0) : new Node(grow(depth - 1), grow(depth - 1), depth);
  }
}
