using System;
using System.Threading;
using System.Threading.Tasks;

namespace Conformance;

public sealed class State
{
    public int Calls { get; set; }

    public bool IsClean { get; set; }
}

public static class Cases
{
    private static bool called;

    public static string Echo(int i, double f, bool b, string s) => i == -12 && f == 0.1 && b ? s : "wrong";

    public static long Big() => -9007199254740993;

    public static double Multiply(double a, double b) => a * b;

    public static State Prepare(int n) => new() { Calls = n };

    public static void Clean(State state) => state.IsClean = true;

    public static int Step(State state)
    {
        state.IsClean = state.IsClean ? false : throw new InvalidOperationException("not reset");
        return ++state.Calls;
    }

    public static int Bump(State state) => ++state.Calls;

    public static string Broken() => "\ud800";

    public static async Task<int> Later()
    {
        await Task.Yield();
        return 7;
    }

    public static void Fragile() => called = called ? throw new InvalidOperationException("second call") : true;

    public static bool Noisy()
    {
        Console.WriteLine("{\"error\":\"printed\"}");
        new Thread(() => Thread.Sleep(Timeout.Infinite)).Start();
        return true;
    }

    public static byte[] Allocate(int n) => new byte[n];

    public static double Divide(double x) => x / (x / (x / (x / (x / (x / (x / (x + 1) + 1) + 1) + 1) + 1) + 1) + 1);
}
