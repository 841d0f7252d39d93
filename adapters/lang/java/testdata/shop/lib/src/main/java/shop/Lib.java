package shop;

public final class Lib {
  private Lib() {}

  public static int twice(int n) {
    return 2 * n;
  }
}
