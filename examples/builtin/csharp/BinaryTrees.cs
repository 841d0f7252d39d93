public static class BinaryTrees
{
    sealed class Tree
    {
        readonly Tree left, right;

        public Tree(Tree left, Tree right)
        {
            this.left = left;
            this.right = right;
        }

        public int Size() => left == null ? 1 : 1 + left.Size() + right.Size();
    }

    /// <summary>
    /// Builds a tree of the given depth, and while that is alive one a level deeper.
    /// Returns the number of nodes in both.
    /// </summary>
    public static int Run(int depth)
    {
        Tree kept = Grow(depth);
        return Grow(depth + 1).Size() + kept.Size();
    }

    static Tree Grow(int depth) =>
        depth == 0 ? new Tree(null, null) : new Tree(Grow(depth - 1), Grow(depth - 1));
}
