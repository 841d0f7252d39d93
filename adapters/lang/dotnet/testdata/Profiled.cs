using System.Runtime.CompilerServices;

namespace Example;

public static class Profiled
{
    private static readonly Random Source = new();

    public static int[] Numbers() => new int[10_000];

    public static void Shuffle(int[] numbers) => Enumerable.Range(0, numbers.Length).Select(_ => Source.Next()).ToArray().CopyTo(numbers, 0);

    public static Task<long[]> Run(int[] numbers)
    {
        Sort(numbers);
        return Task.Run(Squares);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static int Descend(int depth) => depth == 0 ? Squares().Length : Descend(depth - 1) + 1;

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.NoOptimization)]
    private static void Sort(int[] numbers) => Array.Sort(numbers);

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static long[] Squares()
    {
        var squares = new long[10_000];
        for (int i = 1; i < squares.Length; i++)
        {
            squares[i] = ((squares[i - 1] * squares[i - 1]) + i) % 1_000_003;
        }
        return squares;
    }
}
