using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Text.Json;
using System.Text.RegularExpressions;

namespace Orchestrate.Attributed;

/// <summary>Writes an assembly's cases as JSON: methods × params × arguments, each with its jobs. It calls no benchmark.</summary>
internal static class Catalog
{
    private const int MaxCases = 10_000;

    public static void Write(Assembly assembly, string wanted, string path)
    {
        Workload[] workloads = Workload.In(assembly).ToArray();
        using var image = new PEReader(File.OpenRead(assembly.Location));
        MetadataReader metadata = image.GetMetadataReader();
        File.WriteAllText(path, JsonSerializer.Serialize(new
        {
            Marked = workloads.Length,
            Methods = workloads.Where(workload => workload.Name.Contains(wanted, StringComparison.Ordinal)).Select(Describe).ToArray(),
            Unoptimized = Unoptimized(assembly, []),
            // What Main does is known only by what the assembly refers to.
            UsesJobsOrRunner = metadata.TypeReferences.Select(metadata.GetTypeReference).Any(type =>
                metadata.GetString(type.Namespace) == "BenchmarkDotNet.Jobs" || metadata.GetString(type.Name) == "BenchmarkRunner"),
            UsesConfigAttribute = workloads.Any(workload => workload.Type.Attributes("Config").Length > 0),
            JobCalls = metadata.MemberReferences.Select(member => metadata.GetString(metadata.GetMemberReference(member).Name))
                .Where(name => Regex.IsMatch(name, "^With(Gc[A-Z].*|HeapCount|EnvironmentVariables?|Runtime|NuGet|Strategy|InvocationCount)$")).Distinct(),
        }));
    }

    /// <summary>Names the libraries beside it that it refers to, directly or not, and that the JIT will not optimise.</summary>
    private static string[] Unoptimized(Assembly assembly, HashSet<string> seen) => assembly.GetReferencedAssemblies()
        .Select(name => Path.Combine(Path.GetDirectoryName(assembly.Location), name.Name + ".dll"))
        .Where(path => File.Exists(path) && seen.Add(path) && !Path.GetFileName(path).StartsWith("BenchmarkDotNet", StringComparison.Ordinal))
        .Select(Assembly.LoadFrom)
        .SelectMany(library => Unoptimized(library, seen)
            .Concat(library.GetCustomAttribute<DebuggableAttribute>()?.IsJITOptimizerDisabled == true ? [library.GetName().Name] : []))
        .ToArray();

    /// <summary>A method that cannot be listed fails alone.</summary>
    private static object Describe(Workload workload)
    {
        try
        {
            workload.Check();
            object[] sources = Job.Sources(workload.Type, workload.Method).ToArray();
            object[] jobs = sources.SelectMany(source => source.Get("Config").Each("GetJobs")).ToArray();
            return new
            {
                workload.Name,
                workload.Address,
                workload.OperationsPerInvoke,
                workload.OwnLoop,
                HasJobs = jobs.Length > 0,
                Jobs = Job.Resolve(jobs, workload.HasIterationHooks),
                Cases = sources.Any(RulesOutThisSystem) ? [] : Cases(workload),
            };
        }
        catch (Exception error)
        {
            return new { workload.Name, Error = Harness.Explain(error) };
        }
    }

    /// <summary>These filters look at the machine, and not at the case that they are given.</summary>
    private static bool RulesOutThisSystem(object source) => source.GetType().Name.StartsWith("OperatingSystems", StringComparison.Ordinal) &&
        source.Get("Config").Each("GetFilters").Any(filter => filter.GetType().GetMethod("Predicate").Call(filter, [null]) is false);

    private static Case[] Cases(Workload workload)
    {
        var instance = new Lazy<object>(() => Members.New(workload.Type));
        Case[] cases = [new([], [])];
        foreach (Axis axis in Axis.Of(workload.Type, workload.Method))
        {
            Param[][] rows = axis.Rows(instance).Take(MaxCases + 1)
                .Select(row => axis.Names.Zip(row, (name, value) => new Param(name, Labels.Of(value), axis.Member is null, value is string)).ToArray()).ToArray();
            if ((long)cases.Length * rows.Length > MaxCases)
            {
                throw new UsageException($"{workload.Method.Name} has more than {MaxCases} combinations of params and arguments; give it fewer");
            }
            cases = cases.SelectMany(known => rows.Select((row, i) => new Case([.. known.Rows, i], [.. known.Params, .. row]))).ToArray();
        }
        return cases;
    }

    private sealed record Case(int[] Rows, Param[] Params);

    private sealed record Param(string Name, string Text, bool IsArgument, bool IsString);
}
