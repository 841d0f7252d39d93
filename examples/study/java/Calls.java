import java.util.function.IntSupplier;

/** Reaches a method that counts its calls, by each kind of dispatch. */
public final class Calls {
    private final Ones exact = new Ones();
    private final Counter derived = new Ones();
    private final Sequence[] mixed = {new Ones(), new Twos(), new Threes(), new Fours()};
    private final Sequence implementation = mixed[0];
    private final IntSupplier function = exact::next;
    private int turn;

    public static Calls create() {
        return new Calls();
    }

    public static int direct(Calls state) {
        return state.exact.next();
    }

    public static int notInlined(Calls state) {
        return state.exact.nextNotInlined();
    }

    public static int virtual(Calls state) {
        return state.derived.next();
    }

    public static int viaInterface(Calls state) {
        return state.implementation.next();
    }

    public static int mixed(Calls state) {
        return state.mixed[state.turn++ & 3].next();
    }

    public static int delegate(Calls state) {
        return state.function.getAsInt();
    }

    private interface Sequence {
        int next();
    }

    private abstract static class Counter implements Sequence {
        int count;

        @Override
        public abstract int next();
    }

    private static final class Ones extends Counter {
        @Override
        public int next() {
            return ++count;
        }

        /** Java has no public annotation for this: the suite names the method in the runtime's args. */
        int nextNotInlined() {
            return ++count;
        }
    }

    private static final class Twos extends Counter {
        @Override
        public int next() {
            return count += 2;
        }
    }

    private static final class Threes extends Counter {
        @Override
        public int next() {
            return count += 3;
        }
    }

    private static final class Fours extends Counter {
        @Override
        public int next() {
            return count += 4;
        }
    }
}
