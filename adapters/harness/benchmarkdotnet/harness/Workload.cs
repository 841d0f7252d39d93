using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Orchestrate.Attributed;

/// <summary>A method that is marked [Benchmark], in the class that it runs in.</summary>
internal sealed record Workload(Type Type, MethodInfo Method)
{
    private static readonly Type[] Deferred =
        [typeof(IEnumerable), typeof(IEnumerable<>), typeof(IAsyncEnumerable<>), typeof(IQueryable), typeof(IQueryable<>), typeof(Lazy<>)];

    public string Name => $"{Labels.FullName(Type)}.{Method.Name}";

    /// <summary>Is what Find takes.</summary>
    public string[] Address => [Type.AssemblyQualifiedName, Method.ToString()];

    public bool HasIterationHooks => (Hook("IterationSetup") ?? Hook("IterationCleanup")) is not null;

    public int OperationsPerInvoke => Method.Attributes("Benchmark")[0].Get("OperationsPerInvoke") as int? ?? 1;

    /// <summary>Why our loop cannot call it as BenchmarkDotNet's would, or null.</summary>
    public string OwnLoop => Method.IsDefined(typeof(STAThreadAttribute)) && OperatingSystem.IsWindows() ? "it needs a single-threaded apartment"
        : Method.ReturnType.GetMethod("GetAwaiter") is not null && Method.ReturnType.Namespace != "System.Threading.Tasks" ? "it returns an awaitable that is no task"
        : null;

    public static IEnumerable<Workload> In(Assembly assembly) =>
        from declared in Library.TypesOf(assembly)
        where declared.IsClass && !declared.IsAbstract && Marked(declared).Any()
        from type in Closed(declared)
        from method in Marked(type)
        select new Workload(type, method);

    public static Workload Find(string typeName, string signature)
    {
        Type type = Type.GetType(typeName, throwOnError: true);
        return new(type, Marked(type).First(method => method.ToString() == signature));
    }

    /// <summary>The method of a kind, such as GlobalSetup. One that names its targets goes before one for all.</summary>
    public MethodInfo Hook(string kind) => (
        from method in Type.GetMethods(Members.Any)
        from attribute in method.Attributes(kind)
        let targets = attribute.Each("Targets").ToArray()
        where targets.Length == 0 || targets.Contains(Method.Name)
        orderby targets.Length descending
        select method).FirstOrDefault();

    /// <summary>Refuses what BenchmarkDotNet refuses, where a time would mislead or a call would fail obscurely.</summary>
    public void Check()
    {
        Type returned = Method.ReturnType.IsGenericType ? Method.ReturnType.GetGenericTypeDefinition() : Method.ReturnType;
        if (Deferred.Contains(returned))
        {
            throw new UsageException($"{Method.Name} returns {returned.Name.Split('`')[0]}, which does no work until it is read; consume it in the method");
        }
        if (returned == typeof(void) && Method.IsDefined(typeof(AsyncStateMachineAttribute)))
        {
            throw new UsageException($"{Method.Name} is async void, so nothing can wait for its end; return Task");
        }
        if (OperationsPerInvoke < 1)
        {
            throw new UsageException($"the OperationsPerInvoke of {Method.Name} must be 1 or more");
        }
    }

    private static IEnumerable<MethodInfo> Marked(Type type) =>
        type.GetMethods(Members.Any).Where(method => method.Attributes("Benchmark").Length > 0).OrderBy(method => method.MetadataToken);

    private static IEnumerable<Type> Closed(Type type) => !type.IsGenericTypeDefinition ? [type] : type.Attributes("GenericTypeArguments")
        .Select(attribute => Close(type, (Type[])attribute.Get("GenericTypeArguments"))).Where(closed => closed is not null);

    /// <summary>BenchmarkDotNet also passes over arguments that break a constraint.</summary>
    private static Type Close(Type type, Type[] arguments)
    {
        try
        {
            return type.MakeGenericType(arguments);
        }
        catch (ArgumentException)
        {
            return null;
        }
    }
}
