using System.Threading;

/// <summary>Increments a field safely, with no other thread competing.</summary>
public sealed class Locks
{
    private static readonly ReaderWriterLockSlim ReaderWriter = new();

    private readonly object gate = new();
    private int count;

    public static Locks Create() => new();

    public static int Lock(Locks state)
    {
        lock (state.gate)
        {
            return ++state.count;
        }
    }

    public static int WriteLock(Locks state)
    {
        ReaderWriter.EnterWriteLock();
        try
        {
            return ++state.count;
        }
        finally
        {
            ReaderWriter.ExitWriteLock();
        }
    }

    public static int Atomic(Locks state) => Interlocked.Increment(ref state.count);
}
