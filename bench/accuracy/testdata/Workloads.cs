using System;

/// <summary>The C# side of the accuracy benchmark; the Go side explains the workloads.</summary>
public static class Workloads
{
    private const int LiveTrees = 1 << 14;
    private const int TreeDepth = 6;

    public sealed class Sieves
    {
        internal readonly int Rounds = int.Parse(Environment.GetEnvironmentVariable("ROUNDS"));
        internal readonly bool[] Composite = new bool[5001];
    }

    public static Sieves NewSieves() => new Sieves();

    public static int RunSieves(Sieves s)
    {
        int total = 0;
        for (int round = 0; round < s.Rounds; round++)
        {
            total += Sieve(s.Composite);
        }
        return total / s.Rounds;
    }

    private static int Sieve(bool[] composite)
    {
        Array.Clear(composite, 0, composite.Length);
        int primes = 0;
        for (int i = 2; i < composite.Length; i++)
        {
            if (!composite[i])
            {
                primes++;
                for (int multiple = 2 * i; multiple < composite.Length; multiple += i)
                {
                    composite[multiple] = true;
                }
            }
        }
        return primes;
    }

    internal sealed class Node
    {
        internal Node Left, Right;
        internal long Payload;
    }

    public sealed class Heap
    {
        internal readonly Node[] Trees = new Node[LiveTrees];
        internal int Next;
    }

    public static Heap NewHeap()
    {
        var h = new Heap();
        for (int i = 0; i < LiveTrees; i++)
        {
            h.Trees[i] = Grow(TreeDepth);
        }
        return h;
    }

    public static int Churn(Heap h)
    {
        h.Next = (h.Next + 7919) % LiveTrees;
        for (int i = 0; i < 8; i++)
        {
            h.Trees[h.Next] = Grow(TreeDepth);
        }
        return h.Trees.Length;
    }

    private static Node Grow(int depth) =>
        depth == 0 ? new Node() : new Node { Left = Grow(depth - 1), Right = Grow(depth - 1), Payload = depth };
}
