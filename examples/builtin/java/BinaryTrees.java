public final class BinaryTrees {
    private record Tree(Tree left, Tree right) {
        int size() {
            return left == null ? 1 : 1 + left.size() + right.size();
        }
    }

    /**
     * Builds a tree of the given depth, and while that is alive one a level deeper.
     * Returns the number of nodes in both.
     */
    public static int run(int depth) {
        Tree kept = grow(depth);
        return grow(depth + 1).size() + kept.size();
    }

    private static Tree grow(int depth) {
        return depth == 0 ? new Tree(null, null) : new Tree(grow(depth - 1), grow(depth - 1));
    }
}
