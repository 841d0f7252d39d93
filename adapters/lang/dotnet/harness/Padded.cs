using System.Runtime.InteropServices;

namespace Orchestrate;

/// <summary>Keeps the fields of one thread's driver off the cache lines of other objects. It is public because drivers extend it.</summary>
public class Padded
{
    public Line Before { get; }

    /// <summary>Processors fetch lines of 64 bytes in pairs, or have lines of 128.</summary>
    [StructLayout(LayoutKind.Sequential, Size = 128)]
    public struct Line
    {
        public long Unused { get; }
    }
}
