using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace Orchestrate;

/// <summary>Times batches and single calls.</summary>
internal static class Timing
{
    /// <summary>
    /// AggressiveOptimization, which older runtimes lack and ignore. Such a method is
    /// compiled once, so the compiler activity that warm-up waits for is the benchmark's.
    /// </summary>
    public const MethodImplOptions Untiered = (MethodImplOptions)512;

    /// <summary>
    /// A method is promoted by how often it is entered. A loop entered once per batch
    /// would stay in on-stack replacement code, which is slower than tier 1.
    /// </summary>
    private const long EntriesPerBatch = 64;

    /// <summary>With a reset, counters are read around each call, which would swamp more and shorter calls.</summary>
    private const long MaxCountedCalls = 100;

    private static readonly double NsPerTick = 1e9 / Stopwatch.Frequency;

    [MethodImpl(Untiered)]
    public static Json TimeBatch(Benchmark benchmark, Action<long> loop, long ops)
    {
        long spans = benchmark.Reset is null ? 1 : ops, callsPerSpan = benchmark.Reset is null ? ops : 1;
        bool counted = spans <= MaxCountedCalls;
        long elapsedNs = 0;
        Counters total = default;
        for (long span = 0; span < spans; span++)
        {
            benchmark.Reset?.Invoke(1);
            Counters before = counted ? Counters.ReadCounters() : default;
            elapsedNs += TimeSpan(loop, callsPerSpan);
            if (counted)
            {
                total.Add(before, Counters.ReadCounters());
            }
        }
        Json batch = new Json().Add("ops", ops).Add("elapsed_ns", elapsedNs).Add("compiled", Counters.Compiled());
        return counted ? total.AddTo(batch) : batch;
    }

    [MethodImpl(Untiered)]
    public static Json TimeCrew(Crew crew, long ops)
    {
        Counters total = default, before = Counters.ReadCounters();
        long elapsedNs = (long)(crew.Time(ops) * NsPerTick);
        total.Add(before, Counters.ReadCounters());
        return total.AddTo(new Json().Add("ops", ops).Add("elapsed_ns", elapsedNs).Add("compiled", Counters.Compiled()));
    }

    [MethodImpl(Untiered)]
    public static Json TimeCalls(Benchmark benchmark, long calls)
    {
        var callsNs = new long[calls];
        for (long i = 0; i < calls; i++)
        {
            benchmark.Reset?.Invoke(1);
            callsNs[i] = TimeSpan(benchmark.Loop, 1);
        }
        return new Json().Add("calls_ns", callsNs);
    }

    [MethodImpl(Untiered)]
    private static long TimeSpan(Action<long> loop, long calls)
    {
        long perEntry = Math.Max(1, calls / EntriesPerBatch);
        long start = Stopwatch.GetTimestamp();
        for (long left = calls; left > 0; left -= perEntry)
        {
            loop(Math.Min(left, perEntry));
        }
        return (long)((Stopwatch.GetTimestamp() - start) * NsPerTick);
    }
}
