/** Each new string is stored in the state, so it has to be made. */
public final class Strings {
    private static final int BUILDER_LIMIT = 1000;

    private final String[] words = {"bench", "land"};
    private final StringBuilder builder = new StringBuilder(BUILDER_LIMIT);
    // A final field would be a constant to javac.
    private String suffix = "mark";
    private String text = "";
    private int turn;

    public static Strings create() {
        return new Strings();
    }

    public static int assign(Strings state) {
        state.text = state.nextWord();
        return state.text.length();
    }

    public static int concat(Strings state) {
        state.text = state.nextWord() + state.suffix;
        return state.text.length();
    }

    public static int append(Strings state) {
        if (state.builder.length() == BUILDER_LIMIT) {
            state.builder.setLength(0);
        }
        return state.builder.append(state.suffix).length();
    }

    /** Cycles through more seven-digit numbers than a runtime caches, and returns the last digit. */
    public static int format(Strings state) {
        state.text = Integer.toString(1_000_000 + (++state.turn & 0xFFFFF));
        return state.text.charAt(6) - '0';
    }

    private String nextWord() {
        return words[turn++ & 1];
    }
}
