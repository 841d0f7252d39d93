using System;

public static class Sorting
{
    /// <summary>Makes n pseudo-random numbers.</summary>
    public static int[] Unsorted(int n)
    {
        var numbers = new int[n];
        int seed = 1;
        for (int i = 0; i < n; i++)
        {
            seed = (seed * 25173 + 13849) & 0xffff;
            numbers[i] = seed;
        }
        return numbers;
    }

    /// <summary>Sorts a copy with the standard library, and returns the sum of rank * number.</summary>
    public static long Run(int[] numbers)
    {
        var sorted = (int[])numbers.Clone();
        Array.Sort(sorted);
        long sum = 0;
        for (int rank = 0; rank < sorted.Length; rank++)
        {
            sum += (long)rank * sorted[rank];
        }
        return sum;
    }
}
