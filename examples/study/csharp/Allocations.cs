/// <summary>Each new object replaces the last in the state, so it must be on the heap and soon is garbage.</summary>
public sealed class Allocations
{
    private readonly int length = 16;
    private Point point;
    private int[] array;
    private object box;

    // Above the small integers for which some runtimes keep boxes ready.
    private int count = 1000;

    public static Allocations Create() => new();

    public static int NewObject(Allocations state)
    {
        state.point = new Point { X = ++state.count, Y = state.length };
        return state.point.X;
    }

    public static int NewArray(Allocations state)
    {
        state.array = new int[state.length];
        return state.array[0] = ++state.count;
    }

    public static int Box(Allocations state)
    {
        state.box = ++state.count;
        return (int)state.box;
    }

    private sealed class Point
    {
        public int X;
        public int Y;
    }
}
