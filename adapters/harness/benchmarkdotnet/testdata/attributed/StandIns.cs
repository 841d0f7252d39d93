// Stands in for BenchmarkDotNet's attributes, so that the tests need no NuGet package.
// Only their names and the members that the harness reads are the same.
using BenchmarkDotNet.Configs;

namespace BenchmarkDotNet.Attributes
{
    public class BenchmarkAttribute : Attribute { public int OperationsPerInvoke { get; set; } = 1; }

    public class ParamsAttribute(params object[] values) : Attribute { public object[] Values => values; }

    public class ParamsSourceAttribute(string name) : Attribute { public string Name => name; }

    public class ParamsAllValuesAttribute : Attribute;

    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public class ArgumentsAttribute(params object[] values) : Attribute { public object[] Values => values; }

    public class ArgumentsSourceAttribute(string name) : Attribute { public string Name => name; }

    [AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
    public class GenericTypeArgumentsAttribute(params Type[] types) : Attribute { public Type[] GenericTypeArguments => types; }

    public class TargetedAttribute : Attribute
    {
        public string[] Targets { get; set; } = [];

        public string Target { get => Targets[0]; set => Targets = [value]; }
    }

    public class GlobalSetupAttribute : TargetedAttribute;

    public class GlobalCleanupAttribute : TargetedAttribute;

    public class IterationSetupAttribute : TargetedAttribute;

    public class IterationCleanupAttribute : TargetedAttribute;

    /// <summary>Is any job: it takes the names and values of its settings in turn.</summary>
    [AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
    public class JobAttribute(params object[] settings) : Attribute, IConfigSource
    {
        public Config Config => new(new(settings.Chunk(2).ToDictionary(pair => (string)pair[0], pair => pair[1])));
    }

    public class GcServerAttribute(bool value) : JobAttribute("IsMutator", true, "Server", value);
}

namespace BenchmarkDotNet.Configs
{
    public interface IConfigSource { Config Config { get; } }

    public record Config(Job Job) { public Job[] GetJobs() => [Job]; }

    public record Job(Dictionary<string, object> Settings)
    {
        public IEnumerable<Characteristic> GetCharacteristicsWithValues() => Settings.Keys.Select(id => new Characteristic(id));
    }

    public record Characteristic(string Id) { public object this[Job job] => job.Settings[Id]; }
}
