using System.Collections.Concurrent;
using System.Runtime.CompilerServices;

namespace Example;

/// <summary>Its twin is Crewed.java, and package crewtest says what both must do.</summary>
public static class Crewed
{
    private static readonly ConcurrentDictionary<Thread, bool> Callers = new();
    private static readonly ConcurrentDictionary<State, bool> States = new();
    private static readonly SemaphoreSlim Lock = new(1);
    private static Thread first;
    private static CountdownEvent arrivals;
    private static int calls, strangers;

    public sealed class State
    {
        public Thread Maker { get; } = Thread.CurrentThread;
    }

    public static State Setup(int threads)
    {
        first ??= Thread.CurrentThread;
        arrivals = new(threads);
        return new();
    }

    public static State SetupOnce(int threads) => first is null ? Setup(threads) : throw new InvalidOperationException("no luck");

    public static string Meet(State state)
    {
        if (Interlocked.Increment(ref calls) > 1 && Callers.TryAdd(Thread.CurrentThread, true))
        {
            States[state] = true;
            Interlocked.Add(ref strangers, state.Maker == Thread.CurrentThread ? 0 : 1);
            arrivals.Signal();
            arrivals.Wait();
        }
        return $"{calls} calls, {Callers.Count} threads, {States.Count} states, {strangers} strangers";
    }

    public static void FailHoldingALock(State state)
    {
        bool isFirst = Thread.CurrentThread == first;
        if (!isFirst)
        {
            Lock.Wait();
        }
        Meet(state);
        if (!isFirst)
        {
            throw new InvalidOperationException("no luck");
        }
        Lock.Wait();
        Lock.Release();
    }

    public static long[] Fill(State state)
    {
        var squares = new long[1000];
        if (Thread.CurrentThread != first)
        {
            Next(squares);
        }
        return squares;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Next(long[] squares)
    {
        for (int i = 1; i < squares.Length; i++)
        {
            squares[i] = ((squares[i - 1] * squares[i - 1]) + 1) % 1_000_003;
        }
    }
}
