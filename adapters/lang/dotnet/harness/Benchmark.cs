using System;
using System.Diagnostics;
using System.Linq;
using System.Reflection;

namespace Orchestrate;

/// <summary>The user's function with its setup and reset, whose names may be empty.</summary>
internal sealed class Benchmark(string functionName, string setupName, string resetName, string[] assemblyPaths)
{
    private Library library;
    private Driver function;

    /// <summary>Is the function that Loop calls.</summary>
    public MethodInfo Method;

    /// <summary>Are its arguments on the first thread.</summary>
    public object[] Inputs;

    /// <summary>Calls the function a number of times.</summary>
    public Action<long> Loop;

    /// <summary>Is Loop without the call.</summary>
    public Action<long> EmptyLoop;

    /// <summary>Is null when the benchmark has no reset.</summary>
    public Action<long> Reset;

    /// <summary>Is null unless threads were asked for.</summary>
    public Crew Crew;

    /// <summary>What setup returned, if every call gets it as the call before left it; else null.</summary>
    public object KeptState { get; private set; }

    public void Hire(Crew crew) => Crew = resetName == "" ? crew
        : throw new UsageException("a function with a reset cannot be called from several threads; leave out one or the other");

    public void Setup(string[] words)
    {
        library ??= new Library(assemblyPaths);
        object[] inputs = setupName == "" ? null : RunSetup(library.Find(Qualify(setupName), words.Length), words);
        MethodInfo method = library.Find(functionName, inputs?.Length ?? words.Length);
        if (method.GetCustomAttributesData().Any(attribute => attribute.AttributeType.Name.EndsWith("IteratorStateMachineAttribute", StringComparison.Ordinal)))
        {
            throw new UsageException($"{method.Name} is an iterator, which does no work until it is iterated; time a method that loops over it");
        }
        KeptState = resetName == "" && inputs is [object state] ? state : null;
        inputs ??= ParseArguments(method, words);
        function = new Driver(method, inputs, timed: true, perThread: Crew is not null);
        Inputs = inputs;
        Method = method;
        Loop = function.Loop;
        EmptyLoop = function.EmptyLoop;
        if (resetName != "")
        {
            Reset = new Driver(library.Find(Qualify(resetName), inputs.Length), inputs, timed: false).Loop;
        }
        Crew?.Setup(this, words);
    }

    /// <summary>Returns the loop for a further thread, and must be called on that thread.</summary>
    public Action<long> Another(string[] words, bool sharesState) =>
        function.Another(sharesState || setupName == "" ? Inputs : RunSetup(library.Find(Qualify(setupName), words.Length), words)).Loop;

    public object Call(out long elapsedNs)
    {
        Reset?.Invoke(1);
        Loop(0); // Each setup emits a new loop, which is compiled here.
        long start = Stopwatch.GetTimestamp();
        Loop(1);
        elapsedNs = (long)((Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency);
        return function?.Result;
    }

    /// <summary>Returns the function's inputs: the state, or none if setup returns nothing.</summary>
    private static object[] RunSetup(MethodInfo method, string[] words)
    {
        var setup = new Driver(method, ParseArguments(method, words), timed: false);
        setup.Loop(1);
        return setup.HasResult ? [setup.Result] : [];
    }

    private static object[] ParseArguments(MethodInfo method, string[] words) =>
        words.Zip(method.GetParameters(), Values.ParseArgument).ToArray();

    /// <summary>A bare name is in the function's own class.</summary>
    private string Qualify(string name) =>
        name.Contains(".") ? name : functionName.Substring(0, functionName.LastIndexOf('.') + 1) + name;
}
