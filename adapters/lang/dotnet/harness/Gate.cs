using System;
using System.ComponentModel;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Orchestrate;

/// <summary>
/// A semaphore of the system's, which on Unix is a pipe. Those of .NET spin, and would
/// go through the compiler's tiers while warm-up waits.
/// </summary>
internal sealed unsafe class Gate
{
    private const int Forever = -1;

    private readonly bool isWindows = Environment.OSVersion.Platform == PlatformID.Win32NT;
    private readonly nint semaphore;
    private readonly int readEnd, writeEnd;

    public Gate()
    {
        int* ends = stackalloc int[2];
        if (isWindows ? (semaphore = CreateSemaphore(0, 0, int.MaxValue, 0)) == 0 : Pipe(ends) != 0)
        {
            throw new Win32Exception();
        }
        (readEnd, writeEnd) = (ends[0], ends[1]);
    }

    /// <summary>Lets one thread pass, now or later.</summary>
    [MethodImpl(Timing.Untiered)]
    public void Open()
    {
        byte token = 0;
        if (isWindows ? ReleaseSemaphore(semaphore, 1, 0) == 0 : Write(writeEnd, &token, 1) != 1)
        {
            throw new IOException("a thread could not be woken");
        }
    }

    [MethodImpl(Timing.Untiered)]
    public void Pass()
    {
        byte token;
        // Only a signal makes this fail.
        while (isWindows ? WaitForSingleObject(semaphore, Forever) != 0 : Read(readEnd, &token, 1) != 1)
        {
        }
    }

    [DllImport("kernel32", EntryPoint = "CreateSemaphoreW", SetLastError = true)]
    private static extern nint CreateSemaphore(nint security, int count, int limit, nint name);

    [DllImport("kernel32")]
    private static extern int ReleaseSemaphore(nint semaphore, int count, nint previous);

    [DllImport("kernel32")]
    private static extern int WaitForSingleObject(nint handle, int milliseconds);

    [DllImport("libc", EntryPoint = "pipe", SetLastError = true)]
    private static extern int Pipe(int* ends);

    [DllImport("libc", EntryPoint = "read")]
    private static extern nint Read(int descriptor, byte* buffer, nint count);

    [DllImport("libc", EntryPoint = "write")]
    private static extern nint Write(int descriptor, byte* buffer, nint count);
}
