using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Orchestrate;

/// <summary>Running totals, or their sums over a batch. What a runtime lacks is left out of the reply.</summary>
internal struct Counters
{
    private static readonly bool IsWindows = RuntimeInformation.IsOSPlatform(OSPlatform.Windows);
    private static readonly int ProcessCpuClock = RuntimeInformation.IsOSPlatform(OSPlatform.OSX) ? 12 : 2;

    private long gcCount, gcPauseNs, allocBytes, cpuNs;

    /// <summary>Allocates nothing, so the harness adds no bytes to a batch.</summary>
    [MethodImpl(Timing.Untiered)]
    public static Counters ReadCounters() => new()
    {
        gcCount = GC.CollectionCount(0),
#if NET7_0_OR_GREATER
        gcPauseNs = GC.GetTotalPauseDuration().Ticks * 100,
        allocBytes = GC.GetTotalAllocatedBytes(precise: true),
#endif
        cpuNs = CpuNs(),
    };

    [MethodImpl(Timing.Untiered)]
    public static long Compiled() =>
#if NET
        System.Runtime.JitInfo.GetCompiledMethodCount();
#else
        0; // Mono and .NET Framework compile a method once, when it is first called.
#endif

    [MethodImpl(Timing.Untiered)]
    public void Add(Counters before, Counters after)
    {
        gcCount += after.gcCount - before.gcCount;
        gcPauseNs += after.gcPauseNs - before.gcPauseNs;
        allocBytes += after.allocBytes - before.allocBytes;
        cpuNs += after.cpuNs - before.cpuNs;
    }

    [MethodImpl(Timing.Untiered)]
    public readonly Json AddTo(Json batch) => batch
        .Add("gc_count", gcCount)
#if NET7_0_OR_GREATER
        .Add("gc_pause_ns", gcPauseNs)
        .Add("alloc_bytes", allocBytes)
#endif
        .Add("cpu_ns", cpuNs);

    /// <summary>Process.TotalProcessorTime allocates, and on Linux ticks every 10 ms.</summary>
    [MethodImpl(Timing.Untiered)]
    private static unsafe long CpuNs()
    {
        if (IsWindows)
        {
            long created, exited, system, user;
            _ = GetProcessTimes(-1, &created, &exited, &system, &user);
            return (system + user) * 100;
        }
        nint* secondsAndNs = stackalloc nint[2];
        _ = ClockGetTime(ProcessCpuClock, secondsAndNs);
        return (secondsAndNs[0] * 1_000_000_000L) + secondsAndNs[1];
    }

    [DllImport("kernel32")]
    private static extern unsafe int GetProcessTimes(nint process, long* created, long* exited, long* system, long* user);

    [DllImport("libc", EntryPoint = "clock_gettime")]
    private static extern unsafe int ClockGetTime(int clock, nint* time);
}
