package benchmarks

type tree struct{ left, right *tree }

// BinaryTrees builds a tree of the given depth, and while that is alive one a
// level deeper. It returns the number of nodes in both.
func BinaryTrees(depth int) int {
	kept := growTree(depth)
	return growTree(depth+1).size() + kept.size()
}

func growTree(depth int) *tree {
	if depth == 0 {
		return &tree{}
	}
	return &tree{growTree(depth - 1), growTree(depth - 1)}
}

func (t *tree) size() int {
	if t.left == nil {
		return 1
	}
	return 1 + t.left.size() + t.right.size()
}
