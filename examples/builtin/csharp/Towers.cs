using System;

public sealed class Towers
{
    sealed class Disc
    {
        public int Size;
        public Disc Below;
    }

    readonly Disc[] tops = new Disc[3];

    /// <summary>Solves the towers of Hanoi and returns the number of moves.</summary>
    public static int Run(int discs)
    {
        var pegs = new Towers();
        for (int size = discs; size > 0; size--)
        {
            pegs.tops[0] = new Disc { Size = size, Below = pegs.tops[0] };
        }
        return pegs.MoveTower(discs, 0, 1);
    }

    int MoveTower(int height, int from, int to)
    {
        if (height == 0)
        {
            return 0;
        }
        int spare = 3 - from - to;
        int moves = MoveTower(height - 1, from, spare);
        MoveDisc(from, to);
        return moves + 1 + MoveTower(height - 1, spare, to);
    }

    void MoveDisc(int from, int to)
    {
        Disc moved = tops[from], target = tops[to];
        if (target != null && target.Size < moved.Size)
        {
            throw new InvalidOperationException("a disc was put on a smaller one");
        }
        tops[from] = moved.Below;
        moved.Below = target;
        tops[to] = moved;
    }
}
