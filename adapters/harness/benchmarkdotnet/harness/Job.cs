using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Orchestrate.Attributed;

/// <summary>
/// What a BenchmarkDotNet job asks for. Each setting is applied, or left to the suite,
/// or needs BenchmarkDotNet's own loop. Any other is reported as not applied.
/// </summary>
internal sealed class Job
{
    /// <summary>These say how long and how carefully to measure, or change nothing in the process.</summary>
    private static readonly string[] LeftToTheSuite =
    [
        "Id", "Baseline", "IsMutator", "IsDefault", "LaunchCount", "IterationCount", "MinIterationCount", "MaxIterationCount", "IterationTime",
        "WarmupCount", "MinWarmupIterationCount", "MaxWarmupIterationCount", "MaxRelativeError", "MaxAbsoluteError", "MinIterationTime",
        "MinInvokeCount", "EvaluateOverhead", "OutlierMode", "AnalyzeLaunchVariance", "Clock", "PowerPlanMode", "AllowVeryLargeObjects",
        "InvocationCount", "UnrollFactor", "RunStrategy", "MemoryRandomization", "EngineFactory",
    ];

    private static readonly Dictionary<string, string> CollectorVariables = new()
    {
        ["Server"] = "DOTNET_gcServer",
        ["Concurrent"] = "DOTNET_gcConcurrent",
        ["RetainVm"] = "DOTNET_GCRetainVM",
        ["CpuGroups"] = "DOTNET_GCCpuGroup",
        ["NoAffinitize"] = "DOTNET_GCNoAffinitize",
        ["HeapCount"] = "DOTNET_GCHeapCount",
        ["HeapAffinitizeMask"] = "DOTNET_GCHeapAffinitizeMask",
    };

    private Job(Dictionary<string, object> settings, bool hasIterationHooks)
    {
        foreach ((string name, object value) in settings.OrderBy(setting => setting.Key, StringComparer.Ordinal))
        {
            if (CollectorVariables.TryGetValue(name, out string variable))
            {
                Env.Add($"{variable}={Convert.ToInt32(value):x}");
            }
            else if (name == "EnvironmentVariables")
            {
                Env.AddRange(((IEnumerable)value).Cast<object>().Select(entry => $"{entry.Get("Key")}={entry.Get("Value")}"));
            }
            else if (!LeftToTheSuite.Contains(name) && !HoldsAlready(name, value))
            {
                Unapplied.Add($"{name}={(value is IEnumerable list and not string ? string.Join(" ", list.Cast<object>()) : value)}");
            }
        }
        Id = settings.GetValueOrDefault("Id") as string;
        Invocations = hasIterationHooks ? Convert.ToInt64(settings.GetValueOrDefault("InvocationCount", 1)) : 1;
        Cold = settings.GetValueOrDefault("RunStrategy")?.ToString() == "ColdStart";
        OwnLoop = Cold ? "its job measures cold starts"
            : settings.GetValueOrDefault("MemoryRandomization") is true ? "its job shuffles memory between iterations"
            : settings.ContainsKey("EngineFactory") ? "its job has an engine of its own"
            : hasIterationHooks && settings.ContainsKey("UnrollFactor") && !settings.ContainsKey("InvocationCount") ? "its job leaves open how many calls share an [IterationSetup]"
            : null;
    }

    public string Id { get; }

    public List<string> Env { get; } = [];

    public List<string> Unapplied { get; } = [];

    /// <summary>How many calls share one [IterationSetup].</summary>
    public long Invocations { get; }

    public bool Cold { get; }

    /// <summary>Why only BenchmarkDotNet's loop will do, or null.</summary>
    public string OwnLoop { get; }

    /// <summary>Is equal for jobs that would be measured alike.</summary>
    public string Key => $"{string.Join(" ", Env)}|{Invocations}|{OwnLoop}";

    public static Job From(object job, bool hasIterationHooks) => new(Settings(job), hasIterationHooks);

    /// <summary>The attributes of a method, its class and its assembly that carry a configuration, weakest first.</summary>
    public static IEnumerable<object> Sources(Type type, MethodInfo method) =>
        type.Assembly.GetCustomAttributes().Concat(type.GetCustomAttributes(inherit: true)).Concat(method.GetCustomAttributes(inherit: true))
            .Where(attribute => attribute.Is("BenchmarkDotNet.Configs.IConfigSource"));

    /// <summary>A mutator, such as [GcServer], changes all the others. A default counts only where it is alone.</summary>
    public static Job[] Resolve(object[] declared, bool hasIterationHooks)
    {
        var all = declared.Select(Settings).ToLookup(settings =>
            settings.GetValueOrDefault("IsMutator") is true ? "mutator" : settings.GetValueOrDefault("IsDefault") is true ? "default" : "job");
        return (all.Contains("job") ? all["job"] : all["default"].DefaultIfEmpty([])).Select(settings =>
        {
            foreach ((string name, object value) in all["mutator"].SelectMany(mutator => mutator).Where(setting => setting.Key != "Id"))
            {
                settings[name] = value;
            }
            return new Job(settings, hasIterationHooks);
        }).ToArray();
    }

    private static Dictionary<string, object> Settings(object job) => job.Each("GetCharacteristicsWithValues")
        .Where(characteristic => characteristic.Get("HasChildCharacteristics") is not true)
        .Select(characteristic => (Name: (string)characteristic.Get("Id"), Value: Read(characteristic, job)))
        .Where(setting => setting.Value is not null)
        .ToDictionary(setting => setting.Name, setting => setting.Value);

    private static object Read(object characteristic, object job) =>
        characteristic.GetType().GetMethods().First(method => method.Name == "get_Item").Call(characteristic, job);

    private static bool HoldsAlready(string name, object value) => name switch
    {
        "Runtime" => value.Is("BenchmarkDotNet.Environments.CoreRuntime") && $"net{Environment.Version.ToString(2)}".Equals(value.Get("MsBuildMoniker")),
        "Toolchain" => value.Get("IsInProcess") is true,
        "Platform" => $"{value}" == "AnyCpu" || $"{value}" == $"{RuntimeInformation.ProcessArchitecture}",
        "Jit" => $"{value}" is "RyuJit" or "Default",
        "Force" => value is false,
        "BuildConfiguration" => $"{value}" == "Release",
        _ => false,
    };
}
