using System.IO;
using System.Reflection;

namespace Orchestrate;

/// <summary>The orchestrator takes profiles from outside. This tells it what a trace does not.</summary>
internal static class Profiler
{
    public static Json Describe(MethodInfo function) => new Json()
        .Add("class", function.DeclaringType.FullName)
        .Add("method", function.Name)
        .Add("assembly", function.Module.Assembly.GetName().Name)
#if NET
        .Add("compile_ns", System.Runtime.JitInfo.GetCompilationTime().Ticks * 100)
#endif
        .Add("temp_dir", Path.GetTempPath());
}
