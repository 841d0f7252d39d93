/** Each new object replaces the last in the state, so it must be on the heap and soon is garbage. */
public final class Allocations {
    // A final field would be a constant to javac.
    private int length = 16;
    private Point point;
    private int[] array;
    private Integer box;

    // Above the small integers for which some runtimes keep boxes ready.
    private int count = 1000;

    public static Allocations create() {
        return new Allocations();
    }

    public static int newObject(Allocations state) {
        state.point = new Point(++state.count, state.length);
        return state.point.x();
    }

    public static int newArray(Allocations state) {
        state.array = new int[state.length];
        state.array[0] = ++state.count;
        return state.array[0];
    }

    public static int box(Allocations state) {
        state.box = ++state.count;
        return state.box;
    }

    private record Point(int x, int y) {}
}
