/** Adds one to a number that lives in different places. */
public final class Increments {
    private static int shared;

    private int count;

    public static Increments create() {
        return new Increments();
    }

    public static int nothing() {
        return 0;
    }

    public static int local(Increments state) {
        int local = state.count;
        local++;
        return local;
    }

    public static int field(Increments state) {
        return ++state.count;
    }

    public static int staticField() {
        return ++shared;
    }
}
