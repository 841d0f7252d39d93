using System;
using System.ComponentModel;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using Microsoft.Win32.SafeHandles;

namespace Orchestrate;

/// <summary>
/// The two pipes. Streams and strings would go through the compiler's tiers for most
/// of a second, and warm-up would wait for them, so a batch's request uses neither.
/// </summary>
internal sealed unsafe class Channel
{
#if NET
    private readonly bool direct = !OperatingSystem.IsWindows();
#else
    private readonly bool direct;
#endif
    private readonly FileStream requests = Open("ORCHESTRATE_REQUESTS", FileAccess.Read);
    private readonly FileStream replies = Open("ORCHESTRATE_REPLIES", FileAccess.Write);
    private readonly int requestsDescriptor, repliesDescriptor;
    private byte[] line = new byte[256];
    private int length;

    public Channel()
    {
        requestsDescriptor = (int)requests.SafeFileHandle.DangerousGetHandle();
        repliesDescriptor = (int)replies.SafeFileHandle.DangerousGetHandle();
    }

    /// <summary>Returns false when the requests end. Only one is ever under way.</summary>
    [MethodImpl(Timing.Untiered)]
    public bool Receive()
    {
        length = 0;
        while (length == 0 || line[length - 1] != '\n')
        {
            if (length == line.Length)
            {
                Array.Resize(ref line, 2 * length);
            }
            int received;
            fixed (byte* free = &line[length])
            {
                received = direct ? (int)Read(requestsDescriptor, free, line.Length - length) : -1;
            }
            // The stream also deals with an interrupted or failed call.
            received = received < 0 ? requests.Read(line, length, line.Length - length) : received;
            if (received == 0)
            {
                return false;
            }
            length += received;
        }
        return true;
    }

    /// <summary>Returns N if the request is the verb and a number N, and else -1.</summary>
    [MethodImpl(Timing.Untiered)]
    public long CountAfter(string verb)
    {
        for (int i = 0; i <= verb.Length; i++)
        {
            if (line[i] != (i < verb.Length ? verb[i] : ' '))
            {
                return -1;
            }
        }
        long count = 0;
        for (int i = verb.Length + 1; i < length - 1; i++)
        {
            count = (10 * count) + line[i] - '0';
        }
        return count;
    }

    public string[] Words() => Encoding.ASCII.GetString(line, 0, length - 1).Split(' ');

    [MethodImpl(Timing.Untiered)]
    public void Reply(Json answer)
    {
        byte[] bytes = answer.Finish(out int total);
        int sent;
        fixed (byte* start = bytes)
        {
            sent = direct ? Math.Max(0, (int)Write(repliesDescriptor, start, total)) : 0;
        }
        if (sent < total)
        {
            replies.Write(bytes, sent, total - sent);
            replies.Flush();
        }
    }

    private static FileStream Open(string variable, FileAccess access)
    {
        string path = Environment.GetEnvironmentVariable(variable);
        if (Environment.OSVersion.Platform != PlatformID.Win32NT)
        {
            return new(path, FileMode.Open, access, FileShare.ReadWrite, bufferSize: 1);
        }
        // .NET Framework refuses the path of a pipe, but takes its handle.
        const uint GenericRead = 0x80000000, GenericWrite = 0x40000000;
        SafeFileHandle pipe = CreateFile(path, access == FileAccess.Read ? GenericRead : GenericWrite, FileShare.ReadWrite, 0, FileMode.Open, 0, 0);
        return pipe.IsInvalid ? throw new Win32Exception() : new(pipe, access, bufferSize: 1);
    }

    [DllImport("kernel32", EntryPoint = "CreateFileW", CharSet = CharSet.Unicode, SetLastError = true)]
    private static extern SafeFileHandle CreateFile(string path, uint access, FileShare share, nint security, FileMode mode, uint flags, nint template);

    [DllImport("libc", EntryPoint = "read")]
    private static extern nint Read(int descriptor, byte* buffer, nint count);

    [DllImport("libc", EntryPoint = "write")]
    private static extern nint Write(int descriptor, byte* buffer, nint count);
}
