/** Does no I/O, but keeps the collector busy. */
public final class Churn {
  private static Object[] kept;

  private Churn() {}

  public static int run() {
    kept = new Object[1000];
    for (int i = 0; i < kept.length; i++) {
      kept[i] = new Object();
    }
    return kept.length;
  }
}
