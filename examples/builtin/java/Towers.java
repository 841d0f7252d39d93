public final class Towers {
    private static final class Disc {
        final int size;
        Disc below;

        Disc(int size, Disc below) {
            this.size = size;
            this.below = below;
        }
    }

    private final Disc[] tops = new Disc[3];

    /** Solves the towers of Hanoi and returns the number of moves. */
    public static int run(int discs) {
        Towers pegs = new Towers();
        for (int size = discs; size > 0; size--) {
            pegs.tops[0] = new Disc(size, pegs.tops[0]);
        }
        return pegs.moveTower(discs, 0, 1);
    }

    private int moveTower(int height, int from, int to) {
        if (height == 0) {
            return 0;
        }
        int spare = 3 - from - to;
        int moves = moveTower(height - 1, from, spare);
        moveDisc(from, to);
        return moves + 1 + moveTower(height - 1, spare, to);
    }

    private void moveDisc(int from, int to) {
        Disc moved = tops[from], target = tops[to];
        if (target != null && target.size < moved.size) {
            throw new IllegalStateException("a disc was put on a smaller one");
        }
        tops[from] = moved.below;
        moved.below = target;
        tops[to] = moved;
    }
}
