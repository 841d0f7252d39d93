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

    public static object Result(string kind)
    {
        object[] endless = [null];
        endless[0] = endless;
        return kind switch
        {
            "bytes" => new byte[] { 97, 98, 99 },
            "view" => new ArraySegment<byte>([0, 97, 98, 99, 0], 1, 3),
            "numbers" => new double[] { 1, -2, 3 },
            "mixed" => new List<object> { 1.5000000000000002, true, null, "é", new byte[][] { [255] } },
            "objects" => new object[] { 1, new() },
            _ => endless,
        };
    }
}

static class Hidden
{
    public static int Run() => 1;
}
