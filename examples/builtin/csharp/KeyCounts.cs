using System.Collections.Generic;

public static class KeyCounts
{
    const int Keys = 2048;

    /// <summary>
    /// Counts n pseudo-random keys in a map that grows as it goes, then looks up every
    /// possible key. Returns the sum of key * count * count.
    /// </summary>
    public static long Run(int n)
    {
        var counts = new Dictionary<int, int>();
        int seed = 1;
        for (int i = 0; i < n; i++)
        {
            seed = (seed * 25173 + 13849) & 0xffff;
            counts.TryGetValue(seed >> 5, out int count);
            counts[seed >> 5] = count + 1;
        }
        long sum = 0;
        for (int key = 0; key < Keys; key++)
        {
            counts.TryGetValue(key, out int count);
            sum += key * count * count;
        }
        return sum;
    }
}
