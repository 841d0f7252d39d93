using System;
using System.Runtime.CompilerServices;

/// <summary>Reaches a method that counts its calls, by each kind of dispatch.</summary>
public sealed class Calls
{
    private readonly Ones exact = new();
    private readonly Counter derived = new Ones();
    private readonly ICounter[] mixed = [new Ones(), new Twos(), new Threes(), new Fours()];
    private readonly ICounter implementation;
    private readonly Func<int> function;
    private int turn;

    private Calls()
    {
        implementation = mixed[0];
        function = exact.Next;
    }

    private interface ICounter
    {
        int Next();
    }

    public static Calls Create() => new();

    public static int Direct(Calls state) => state.exact.Next();

    public static int NotInlined(Calls state) => state.exact.NextNotInlined();

    public static int Virtual(Calls state) => state.derived.Next();

    public static int Interface(Calls state) => state.implementation.Next();

    public static int Mixed(Calls state) => state.mixed[state.turn++ & 3].Next();

    public static int Delegate(Calls state) => state.function();

    private abstract class Counter : ICounter
    {
        protected int count;

        public abstract int Next();
    }

    private sealed class Ones : Counter
    {
        public override int Next() => ++count;

        [MethodImpl(MethodImplOptions.NoInlining)]
        public int NextNotInlined() => ++count;
    }

    private sealed class Twos : Counter
    {
        public override int Next() => count += 2;
    }

    private sealed class Threes : Counter
    {
        public override int Next() => count += 3;
    }

    private sealed class Fours : Counter
    {
        public override int Next() => count += 4;
    }
}
