using System;

public static class Fannkuch
{
    /// <summary>
    /// Takes every order of n pancakes and flips the top ones, as many as the topmost says,
    /// until the smallest is on top. Returns 100 times the alternating sum of the flips, plus
    /// the most flips that any order took.
    /// </summary>
    public static int Run(int n)
    {
        int[] order = new int[n], stack = new int[n], turns = new int[n];
        for (int i = 0; i < n; i++)
        {
            order[i] = i;
        }
        int checksum = 0, most = 0, sign = 1;
        do
        {
            Array.Copy(order, stack, n);
            int flips = CountFlips(stack);
            checksum += sign * flips;
            most = Math.Max(most, flips);
            sign = -sign;
        } while (NextOrder(order, turns));
        return 100 * checksum + most;
    }

    static int CountFlips(int[] stack)
    {
        int flips = 0;
        for (; stack[0] != 0; flips++)
        {
            for (int low = 0, high = stack[0]; low < high; low++, high--)
            {
                (stack[low], stack[high]) = (stack[high], stack[low]);
            }
        }
        return flips;
    }

    /// <summary>Rotates ever longer prefixes, like the wheels of an odometer.</summary>
    static bool NextOrder(int[] order, int[] turns)
    {
        for (int end = 1; end < order.Length; end++)
        {
            int top = order[0];
            for (int i = 0; i < end; i++)
            {
                order[i] = order[i + 1];
            }
            order[end] = top;
            if (++turns[end] <= end)
            {
                return true;
            }
            turns[end] = 0;
        }
        return false;
    }
}
