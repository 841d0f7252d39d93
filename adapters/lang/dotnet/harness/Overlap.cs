using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;

namespace Orchestrate;

/// <summary>Keeps several calls in flight on the thread pool.</summary>
internal sealed class Overlap(Benchmark benchmark, long calls, int lanes, bool timed)
{
    private readonly MethodInfo asTask = benchmark.Method.ReturnType.GetMethod("AsTask");
    private readonly long[] callsNs = new long[timed ? calls : 0];
    private long started, ended, opened, closed, busyNs;

    /// <summary>Its elapsed time is that in which every lane was in use.</summary>
    public Json Time()
    {
        if (Await.For(benchmark.Method.ReturnType) is null || benchmark.Reset is not null)
        {
            throw new UsageException("--concurrency needs a function that returns a task and has no reset; for a plain one, use --threads");
        }
        Counters total = default, before = Counters.ReadCounters();
        var failed = new TaskCompletionSource<bool>();
        List<Task> all = Enumerable.Range(0, lanes).Select(_ => Task.Run(() => Work(failed))).ToList();
        Task.WhenAny(failed.Task, Task.WhenAll(all)).Result.GetAwaiter().GetResult();
        total.Add(before, Counters.ReadCounters());
        Json batch = new Json().Add("ops", calls).Add("elapsed_ns", Ns(closed - opened)).Add("busy_ns", busyNs);
        return total.AddTo(batch.Add("calls_ns", callsNs).Add("compiled", Counters.Compiled()));
    }

    private static long Ns(long ticks) => (long)(ticks * (1e9 / Stopwatch.Frequency));

    /// <summary>Tells of a failure at once, since the other calls may wait for this one.</summary>
    private async Task Work(TaskCompletionSource<bool> failed)
    {
        try
        {
            for (long call; (call = Interlocked.Increment(ref started)) <= calls;)
            {
                long start = Stopwatch.GetTimestamp();
                object pending = benchmark.Method.Invoke(null, benchmark.Inputs);
                await ((Task)(asTask?.Invoke(pending, null) ?? pending)).ConfigureAwait(false);
                long callNs = Ns(Stopwatch.GetTimestamp() - start);
                if (timed)
                {
                    callsNs[call - 1] = callNs;
                }
                if (lanes < call && call <= calls - lanes)
                {
                    Interlocked.Add(ref busyNs, callNs);
                }
                long done = Interlocked.Increment(ref ended);
                if (done == lanes)
                {
                    opened = Stopwatch.GetTimestamp();
                }
                else if (done == calls - lanes)
                {
                    closed = Stopwatch.GetTimestamp();
                }
            }
        }
        catch (Exception error)
        {
            failed.TrySetException(error is TargetInvocationException ? error.InnerException : error);
        }
    }
}
