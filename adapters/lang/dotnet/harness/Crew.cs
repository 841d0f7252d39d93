using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Orchestrate;

/// <summary>Calls the function from several threads at once. The one that serves requests is thread 0.</summary>
internal sealed class Crew(int threads, bool sharesState, Channel channel)
{
    /// <summary>Each thread claims about this many chunks of a batch, so that all end together.</summary>
    private const long Chunks = 64;

    private readonly Gate[] gates = new Gate[threads];
    private readonly long[] elapsedTicks = new long[threads];
    private Action<long> firstLoop;
    private long start, chunk, unclaimed;
    private int busy;

    /// <summary>Follows the setup of thread 0. The others take turns, since a setup need not be safe for threads.</summary>
    public void Setup(Benchmark benchmark, string[] words)
    {
        firstLoop = benchmark.Loop;
        gates[0] = new Gate();
        for (int i = 1; i < gates.Length; i++)
        {
            int thread = i;
            gates[thread] = new Gate();
            busy = 1;
            new Thread(() => Serve(thread, () => benchmark.Another(words, sharesState))) { IsBackground = true }.Start();
            gates[0].Pass();
        }
    }

    /// <summary>Returns the ticks from the release of the threads until the last call has ended.</summary>
    [MethodImpl(Timing.Untiered)]
    public long Time(long ops)
    {
        chunk = (ops / Chunks / gates.Length) + 1;
        unclaimed = ops;
        busy = gates.Length - 1;
        start = Stopwatch.GetTimestamp();
        for (int i = 1; i < gates.Length; i++)
        {
            gates[i].Open();
        }
        try
        {
            Work(0, firstLoop);
        }
        catch (Exception error)
        {
            Abort(error);
        }
        if (gates.Length > 1)
        {
            gates[0].Pass();
        }
        long longest = 0;
        foreach (long elapsed in elapsedTicks)
        {
            longest = Math.Max(longest, elapsed);
        }
        return longest;
    }

    [MethodImpl(Timing.Untiered)]
    private void Serve(int thread, Func<Action<long>> setUp)
    {
        try
        {
            for (Action<long> loop = setUp(); ; Work(thread, loop))
            {
                if (Interlocked.Decrement(ref busy) == 0)
                {
                    gates[0].Open();
                }
                gates[thread].Pass();
            }
        }
        catch (Exception error)
        {
            Abort(error);
        }
    }

    [MethodImpl(Timing.Untiered)]
    private void Work(int thread, Action<long> loop)
    {
        bool worked = false;
        for (long left; (left = Interlocked.Add(ref unclaimed, -chunk) + chunk) > 0; worked = true)
        {
            loop(Math.Min(left, chunk));
        }
        // A thread that wakes when all is done has held nothing up.
        elapsedTicks[thread] = worked ? Stopwatch.GetTimestamp() - start : 0;
    }

    /// <summary>A thread that fails may hold a lock that the others wait for, so it sends the reply itself.</summary>
    private void Abort(Exception error)
    {
        lock (gates)
        {
            channel.Reply(new Json().Add("error", Harness.Explain(error)));
            Environment.Exit(1);
        }
    }
}
