package orchestrate;

/** The VM is told to treat these as using their argument, and to emit no code for them. */
final class Blackhole {
  private Blackhole() {}

  static void consume(long value) {}

  static void consume(double value) {}

  static void consume(boolean value) {}

  static void consume(Object value) {}
}
