using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Orchestrate.Attributed;

/// <summary>
/// Runs methods that carry BenchmarkDotNet's attributes. It is compiled together with
/// the .NET harness, whose channel, loop and timing it uses.
/// </summary>
internal static class Program
{
    private static Func<Fixture> setUp;
    private static Fixture fixture;

    /// <summary>Takes the project's assembly, a verb, and the verb's arguments.</summary>
    private static void Main(string[] args)
    {
        try
        {
            Assembly assembly = Library.Load(args[0]);
            switch (args[1])
            {
                case "list":
                    Catalog.Write(assembly, wanted: args[2], path: args[3]);
                    break;
                case "serve":
                    setUp = () => new(Workload.Find(args[2], args[3]), rows: args[4].Split(',').Select(int.Parse).ToArray(), invocations: long.Parse(args[5]));
                    Harness.Serve(Handle);
                    fixture?.Close();
                    break;
                default:
                    OwnLoop.Run(Workload.Find(args[2], args[3]), labels: args[4], twin: int.Parse(args[5]), jobKey: args[6], args.Skip(7).ToArray());
                    break;
            }
        }
        catch (Exception error)
        {
            Console.Error.WriteLine(Harness.Explain(error));
            Environment.Exit(1);
        }
        Environment.Exit(0); // Returning would wait for the benchmark's threads.
    }

    /// <summary>Only a request for threads comes before the one to set up.</summary>
    [MethodImpl(Timing.Untiered)]
    private static Json Handle(Channel request)
    {
        if (fixture is null)
        {
            if (request.Words()[0] != "setup")
            {
                return new Json().Add("unsupported", true);
            }
            fixture = setUp();
            return new Json();
        }
        Json answer = Harness.Handle(fixture.Benchmark, request);
        fixture.EndIteration();
        return answer;
    }
}
