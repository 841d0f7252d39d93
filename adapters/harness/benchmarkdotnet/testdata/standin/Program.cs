// Stands in for BenchmarkDotNet, so that the tests need no NuGet package. It takes
// only options that BenchmarkDotNet's CommandLineOptions.cs declares, and exports
// the shape of its full JSON. Like the real tool, it exits 0 after a failure.
using System.Text;
using System.Text.Json;

string[] switches = ["--inProcess", "--memory"];
string[] valued = ["--filter", "--launchCount", "--warmupCount", "--iterationCount", "--iterationTime",
    "--invocationCount", "--unrollFactor", "--outliers", "--exporters", "--artifacts"];
var options = new Dictionary<string, string>();
for (int i = 0; i < args.Length; i++)
{
    if (valued.Contains(args[i])) options.Add(args[i], args[++i]);
    else if (!switches.Contains(args[i])) throw new ArgumentException(args[i]);
}
if (options["--exporters"] != "fulljson") return;

IEnumerable<object> Iterations(string stage, string option, int nsPerOp) => Enumerable.Repeat(
    new { IterationMode = "Workload", IterationStage = stage, LaunchIndex = 1, Operations = 16, Nanoseconds = 16 * nsPerOp },
    int.Parse(options[option]));

// The filter is ignored, as if it had matched too much.
var benchmarks = new[] { 500, 5000, 0 }.Select(n => new
{
    FullName = n == 0 ? "Demo.Sieve.Broken" : $"Demo.Sieve.Run(N: {n})",
    Parameters = n == 0 ? "" : $"N={n}",
    Statistics = n == 0 ? null : new object(),
    Memory = new { TotalOperations = 16, BytesAllocatedPerOperation = n + 24 },
    Measurements = Iterations("Warmup", "--warmupCount", 9 * n)
        .Concat(Iterations("Actual", "--iterationCount", 2 * n))
        .Concat(Iterations("Result", "--iterationCount", n)),
});
string results = Directory.CreateDirectory(Path.Combine(options["--artifacts"], "results")).FullName;
File.WriteAllText(Path.Combine(results, "Demo.Sieve-report-full.json"), JsonSerializer.Serialize(new { Benchmarks = benchmarks }), Encoding.UTF8);
