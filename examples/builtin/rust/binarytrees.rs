struct Tree(Option<(Box<Tree>, Box<Tree>)>);

/// Builds a tree of the given depth, and while that is alive one a level deeper. It returns the number of nodes in both.
pub fn binary_trees(depth: u32) -> usize {
    let kept = grow(depth);
    size(&grow(depth + 1)) + size(&kept)
}

fn grow(depth: u32) -> Box<Tree> {
    Box::new(Tree((depth > 0).then(|| (grow(depth - 1), grow(depth - 1)))))
}

fn size(tree: &Tree) -> usize {
    tree.0.as_ref().map_or(1, |(left, right)| 1 + size(left) + size(right))
}
