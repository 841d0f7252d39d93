package orchestrate;

/** A suite that does not fit its code. The message is all that the user needs to see. */
final class Mistake extends Exception {
  private static final long serialVersionUID = 1;

  Mistake(String message) {
    super(message);
  }
}
