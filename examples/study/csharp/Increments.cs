/// <summary>Adds one to a number that lives in different places.</summary>
public sealed class Increments
{
    private static int shared;

    private int count;

    private int Count { get; set; }

    public static Increments Create() => new();

    public static int Nothing() => 0;

    public static int Local(Increments state)
    {
        int local = state.count;
        local++;
        return local;
    }

    public static int Field(Increments state) => ++state.count;

    public static int Property(Increments state) => ++state.Count;

    public static int Static() => ++shared;
}
