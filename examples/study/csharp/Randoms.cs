using System;

/// <summary>
/// Libraries differ in their generators, so a draw is stored, and the result
/// counts the draws that were in range.
/// </summary>
public sealed class Randoms
{
    // With a seed, .NET would fall back to an older and slower generator.
    private readonly Random random = new();
    private readonly int bound = 1000;
    private uint bits = 2463534242;
    private int integer;
    private double fraction;
    private int inRange;

    public static Randoms Create() => new();

    public static int NextInt(Randoms state)
    {
        state.integer = state.random.Next(state.bound);
        return state.integer < state.bound ? ++state.inRange : -1;
    }

    public static int NextDouble(Randoms state)
    {
        state.fraction = state.random.NextDouble();
        return state.fraction < 1 ? ++state.inRange : -1;
    }

    public static int Xorshift(Randoms state)
    {
        uint x = state.bits;
        x ^= x << 13;
        x ^= x >> 17;
        x ^= x << 5;
        state.bits = x;
        return (int)x;
    }
}
