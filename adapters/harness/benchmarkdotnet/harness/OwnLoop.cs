using System;
using System.Linq;
using System.Reflection;

namespace Orchestrate.Attributed;

/// <summary>
/// Has BenchmarkDotNet measure one case in this process. Its own --inProcess will not do
/// for a class that has a job: that adds a second one, and builds a project for the first.
/// </summary>
internal static class OwnLoop
{
    /// <param name="workload">What is measured.</param>
    /// <param name="labels">The case's params, each as name=text and a line end.</param>
    /// <param name="twin">How many cases before it have the same labels.</param>
    /// <param name="jobKey">The Key of its job, after a + if all of that job can be applied.</param>
    /// <param name="arguments">BenchmarkDotNet's command line.</param>
    public static void Run(Workload workload, string labels, int twin, string jobKey, string[] arguments)
    {
        bool taken = false;
        bool IsWanted(object candidate)
        {
            object descriptor = candidate.Get("Descriptor"), parameters = candidate.Get("Parameters");
            if (taken || !workload.Type.Equals(descriptor.Get("Type")) || descriptor.Get("WorkloadMethod").ToString() != workload.Method.ToString() ||
                string.Concat(parameters.Each("Items").Select(item => $"{item.Get("Name")}={Labels.Of(item.Get("Value"))}\n")) != labels)
            {
                return false;
            }
            var job = Job.From(candidate.Get("Job"), workload.HasIterationHooks);
            if (jobKey != job.Key && (jobKey != "+" + job.Key || job.Unapplied.Count > 0))
            {
                return false;
            }
            return taken = twin-- == 0;
        }

        object config = Invoke("Configs.ManualConfig", null, "Create", Find("Configs.DefaultConfig").GetField("Instance").GetValue(null));
        object inProcess = Find("Jobs.Job").GetField("InProcess").GetValue(null);
        Invoke("Configs.ManualConfig", config, "AddJob", ListOf("Jobs.Job", Invoke("Jobs.JobExtensions", null, "AsMutator", inProcess)));
        object filter = Activator.CreateInstance(Find("Filters.SimpleFilter"), (Func<object, bool>)IsWanted);
        Invoke("Configs.ManualConfig", config, "AddFilter", ListOf("Filters.IFilter", filter));
        Type declared = workload.Type.IsGenericType ? workload.Type.GetGenericTypeDefinition() : workload.Type;
        object switcher = Invoke("Running.BenchmarkSwitcher", null, "FromTypes", [new[] { declared }]);
        Invoke("Running.BenchmarkSwitcher", switcher, "Run", arguments, config);
    }

    private static Type Find(string name) => Type.GetType($"BenchmarkDotNet.{name}, BenchmarkDotNet", throwOnError: true);

    private static object Invoke(string type, object owner, string name, params object[] arguments) =>
        Find(type).InvokeMember(name, BindingFlags.InvokeMethod | BindingFlags.Public | BindingFlags.Static | BindingFlags.Instance, null, owner, arguments);

    private static object ListOf(string type, object element)
    {
        var list = Array.CreateInstance(Find(type), 1);
        list.SetValue(element, 0);
        return list;
    }
}
