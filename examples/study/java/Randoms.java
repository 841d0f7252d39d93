import java.util.concurrent.ThreadLocalRandom;

/** Libraries differ in their generators, so a draw is stored, and the result counts the draws that were in range. */
public final class Randoms {
    // A final field would be a constant to javac.
    private int bound = 1000;
    private int bits = (int) 2463534242L;
    private int integer;
    private double fraction;
    private int inRange;

    public static Randoms create() {
        return new Randoms();
    }

    public static int nextInt(Randoms state) {
        state.integer = ThreadLocalRandom.current().nextInt(state.bound);
        return state.integer < state.bound ? ++state.inRange : -1;
    }

    public static int nextDouble(Randoms state) {
        state.fraction = ThreadLocalRandom.current().nextDouble();
        return state.fraction < 1 ? ++state.inRange : -1;
    }

    public static int xorshift(Randoms state) {
        int x = state.bits;
        x ^= x << 13;
        x ^= x >>> 17;
        x ^= x << 5;
        state.bits = x;
        return x;
    }
}
