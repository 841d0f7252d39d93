using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;

namespace Orchestrate;

/// <summary>The .NET side of docs/protocol.md.</summary>
internal static class Harness
{
    private const int ProtocolVersion = 1;
    private const string HarnessVersion = "1";

    /// <summary>Takes the names of function, setup and reset, then the assemblies that hold them.</summary>
    private static void Main(string[] args)
    {
        var requests = new StreamReader(Open("ORCHESTRATE_REQUESTS", FileAccess.Read));
        var replies = Open("ORCHESTRATE_REPLIES", FileAccess.Write);
        Serve(new Benchmark(args[0], args[1], args[2], args.Skip(3).ToArray()), requests, replies);
        Environment.Exit(0); // Returning would wait for the benchmark's threads.
    }

    private static FileStream Open(string variable, FileAccess access) =>
        new(Environment.GetEnvironmentVariable(variable), FileMode.Open, access, FileShare.ReadWrite, bufferSize: 1);

    private static void Serve(Benchmark benchmark, TextReader requests, Stream replies)
    {
        Reply(replies, new Json().Add("protocol", ProtocolVersion).Add("harness_version", HarnessVersion).Add("runtime_version", RuntimeVersion()));
        while (requests.ReadLine() is string request)
        {
            Json answer;
            try
            {
                answer = Handle(benchmark, request.Split(' '));
            }
            catch (Exception error)
            {
                answer = new Json().Add("error", error is UsageException ? error.Message : error.ToString());
            }
            Reply(replies, answer);
        }
    }

    private static Json Handle(Benchmark benchmark, string[] words)
    {
        switch (words[0])
        {
            case "setup":
                benchmark.Setup(words.Skip(1).ToArray());
                return new Json();
            case "call":
                return Values.Describe(benchmark.Call()) is Json value ? new Json().Add("value", value) : new Json();
            case "run":
                return Timing.TimeBatch(benchmark, benchmark.Loop, Count(words));
            case "empty":
                return Timing.TimeBatch(benchmark, benchmark.EmptyLoop, Count(words));
            case "latency":
                return Timing.TimeCalls(benchmark, Count(words));
            case "collect":
                GC.Collect();
                GC.WaitForPendingFinalizers();
                return new Json();
            default:
                return new Json().Add("unsupported", true);
        }
    }

    private static long Count(string[] words) => long.Parse(words[1], CultureInfo.InvariantCulture);

    private static void Reply(Stream replies, Json answer)
    {
        byte[] line = Encoding.ASCII.GetBytes(answer + "\n");
        replies.Write(line, 0, line.Length);
        replies.Flush();
    }

    /// <summary>Mono's Environment.Version is that of the .NET Framework it imitates.</summary>
    private static string RuntimeVersion()
    {
        var mono = Type.GetType("Mono.Runtime")?.GetMethod("GetDisplayName", BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic);
        string description = mono?.Invoke(null, null) as string ?? System.Runtime.InteropServices.RuntimeInformation.FrameworkDescription;
        return description.Split(' ').First(word => char.IsDigit(word[0]));
    }
}

/// <summary>A mistake in the suite, for which a stack trace would not help.</summary>
internal sealed class UsageException(string message) : Exception(message);
