/** One guarded call, which the state makes pass or throw. Passes count up and catches down. */
public final class Exceptions {
    private final boolean fails;
    private int count;

    private Exceptions(boolean fails) {
        this.fails = fails;
    }

    public static Exceptions passing() {
        return new Exceptions(false);
    }

    public static Exceptions failing() {
        return new Exceptions(true);
    }

    public static int attempt(Exceptions state) {
        try {
            return state.next();
        } catch (IllegalStateException refused) {
            return --state.count;
        }
    }

    private int next() {
        if (fails) {
            throw new IllegalStateException("refused");
        }
        return ++count;
    }
}
