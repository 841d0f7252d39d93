namespace Deep.Down;

public class Shapes
{
    public static string Identity() => typeof(Shapes).Module.ModuleVersionId.ToString();
    public static ulong Narrow(byte a, float b, char c) => ulong.MaxValue - a - (ulong)b - c;
    public static int Overloaded(int a, int b) => a + b;
    public static int Overloaded(int a) => a;
    public static long Overloaded(long a) => a;
    public static int Length(int[] numbers) => numbers.Length;
    public static async void Forgotten() => await Task.Yield();
    public static System.Collections.Generic.IEnumerable<int> Lazy() { yield return 1; }
    public int Instance() => 0;
}

static class Hidden
{
    public static int Run() => 1;
}
