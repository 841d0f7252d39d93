using System;

/// <summary>One guarded call, which the state makes pass or throw. Passes count up and catches down.</summary>
public sealed class Exceptions
{
    private bool fails;
    private int count;

    public static Exceptions Passing() => new();

    public static Exceptions Failing() => new() { fails = true };

    public static int Attempt(Exceptions state)
    {
        try
        {
            return state.Next();
        }
        catch (InvalidOperationException)
        {
            return --state.count;
        }
    }

    private int Next() => fails ? throw new InvalidOperationException("refused") : ++count;
}
