/** @typedef {{left: Tree, right: Tree} | {left: null, right: null}} Tree */

/**
 * Builds a tree of the given depth, and while that is alive one a level deeper.
 * @param {number} depth
 * @returns {number} the number of nodes in both
 */
export function binaryTrees(depth) {
  const kept = grow(depth);
  return size(grow(depth + 1)) + size(kept);
}

/**
 * @param {number} depth
 * @returns {Tree}
 */
function grow(depth) {
  return depth === 0 ? { left: null, right: null } : { left: grow(depth - 1), right: grow(depth - 1) };
}

/**
 * @param {Tree} tree
 * @returns {number}
 */
function size(tree) {
  return tree.left === null ? 1 : 1 + size(tree.left) + size(tree.right);
}
