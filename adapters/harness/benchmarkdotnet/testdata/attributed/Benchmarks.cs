// Each benchmark prints what happens to it, and the test reads that.
using BenchmarkDotNet.Attributes;
using static System.Console;

namespace Demo;

public enum Order { Up, Down }

public class Values
{
    [Params(1, 2)]
    public long N;

    [ParamsAllValues]
    public Order? Order { get; set; }

    [ParamsSource(nameof(Texts))]
    public string Text { get; set; }

    public static string[] Texts => ["a text that is too long to show"];

    [GlobalSetup]
    public void Setup() => Write($"{N} {Order} {Text.Length};");

    [Benchmark]
    public long Run() => N;
}

public class Arguments
{
    private int counter;

    public IEnumerable<object[]> Spans() => [[new[] { 1, 2 }, "x"], [new[] { 3, 4 }, "x"]];

    [Benchmark, Arguments(1, null), Arguments(2, "b")]
    public void Plain(double number, string text) => Write($"{number / 4}{text};");

    [Benchmark, ArgumentsSource(nameof(Spans))]
    public ReadOnlySpan<char> Span(Span<int> numbers, in ReadOnlySpan<char> text)
    {
        Write($"{numbers[1]}{text};");
        return text;
    }

    [Benchmark, Arguments(5)]
    public ref int Reference(ref int step)
    {
        Write($"{counter += step++};");
        return ref counter;
    }
}

public abstract class Base
{
    [GlobalSetup]
    public async Task Setup()
    {
        await Task.Delay(1);
        Write("setup;");
    }

    [GlobalCleanup]
    public void Cleanup() => Write("cleanup;");

    [Benchmark]
    public virtual void Inherited() => Write("base;");
}

public class Hooks : Base
{
    [GlobalSetup(Target = nameof(Fresh))]
    public void OwnSetup() => Write("own;");

    [IterationSetup(Targets = [nameof(Fresh), nameof(Shared)])]
    public void Before() => Write("(");

    [IterationCleanup(Targets = [nameof(Fresh), nameof(Shared)])]
    public void After() => Write(")");

    public override void Inherited() => Write("derived;");

    [Benchmark]
    public void Fresh() => Write("f");

    [Benchmark, Job("InvocationCount", 2, "UnrollFactor", 1)]
    public void Shared() => Write("s");

    [Benchmark(OperationsPerInvoke = 10)]
    public void Ten() => Write("t");

    [Benchmark]
    public async ValueTask<int> Awaited()
    {
        Write("<");
        await Task.Delay(1);
        Write(">");
        return 1;
    }
}

[GenericTypeArguments(typeof(int)), GenericTypeArguments(typeof(string))]
public class Generic<T> where T : struct
{
    [Benchmark]
    public void Run() => Write(typeof(T).Name[0]);
}

[GcServer(true)]
public class Jobs
{
    [GlobalSetup]
    public void Setup() => Write($"{Environment.GetEnvironmentVariable("DOTNET_gcServer")} {System.Runtime.GCSettings.LatencyMode} " +
        $"{AppContext.GetData("System.Runtime.TieredPGO")} {File.ReadAllText("input.txt")}");

    [Benchmark, Job("Id", "Short", "WarmupCount", 3, "Runtime", "Mono")]
    public void One() { }

    [Benchmark, Job("Concurrent", false), Job("Id", "Usual"), Job("Platform", "X86")]
    public void Several() { }

    [Benchmark, Job("RunStrategy", "ColdStart")]
    public void Cold() { }
}

public class Mistakes
{
    [Benchmark]
    public IEnumerable<int> Lazy() => Enumerable.Range(0, 9).Select(i => i * i);

    [Benchmark]
    public async IAsyncEnumerable<int> Stream()
    {
        await Task.Yield();
        yield return 1;
    }

    [Benchmark]
    public async void Forgotten() => await Task.Yield();

    [Benchmark]
    public void Unbalanced() { }

    [GlobalCleanup(Target = nameof(Unbalanced))]
    public void Audit() => throw new InvalidOperationException("the books do not add up");

    [Benchmark, ArgumentsSource("Missing")]
    public int Source(int n) => n;

    [Benchmark]
    public void Throws() => throw new InvalidOperationException("as planned");
}

public class Profiled
{
    private int[] numbers;

    [IterationSetup]
    public void Shuffle() => numbers = Enumerable.Range(0, 10_000).Select(_ => Random.Shared.Next()).ToArray();

    [Benchmark(OperationsPerInvoke = 2)]
    public long[] Sort()
    {
        Array.Sort(numbers, 0, numbers.Length, null);
        return new long[5000];
    }
}
