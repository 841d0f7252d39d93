package workloads

import "math/rand/v2"

const (
	liveTrees = 1 << 14
	treeDepth = 6
)

type node struct {
	left, right *node
	payload     int64
}

// Heap keeps two million nodes alive and replaces them tree by tree.
type Heap struct {
	trees []*node
	next  int
}

// NewHeap fills the heap.
func NewHeap() *Heap {
	h := &Heap{trees: make([]*node, liveTrees)}
	for i := range h.trees {
		h.trees[i] = grow(treeDepth)
	}
	return h
}

// Churn makes eight trees, of which one outlives the call.
func Churn(h *Heap) int {
	h.next = (h.next + 7919) % liveTrees
	for range 8 {
		h.trees[h.next] = grow(treeDepth)
	}
	return len(h.trees)
}

func grow(depth int) *node {
	if depth == 0 {
		return &node{}
	}
	return &node{grow(depth - 1), grow(depth - 1), int64(depth)}
}

// NewChain seeds RunChain.
func NewChain() uint64 { return 1 }

// RunChain is the yardstick for the large heaps. Each step waits for the last, so
// a busy neighbour on the core hardly changes its speed.
func RunChain(x uint64) uint64 {
	for range 10_000 {
		x = x*x + 0x9e3779b97f4a7c15
	}
	return x
}

// Walk goes through memory in steps of one cache line.
type Walk struct {
	lines [][8]int64
	at    int64
}

// NewChase links the lines of an array into one cycle in random order.
func NewChase(kib int) *Walk {
	w := &Walk{lines: make([][8]int64, kib*16)}
	order := rand.New(rand.NewPCG(1, 1)).Perm(len(w.lines))
	for i, line := range order {
		w.lines[line][0] = int64(order[(i+1)%len(order)])
	}
	return w
}

// NewStream links 128 MiB in address order, which sweeps every cache.
func NewStream(int) *Walk {
	w := &Walk{lines: make([][8]int64, 128<<14)}
	for line := range w.lines {
		w.lines[line][0] = int64((line + 1) % len(w.lines))
	}
	return w
}

// Step follows 4096 links.
func Step(w *Walk) int64 {
	at := w.at
	for range 4096 {
		at = w.lines[at][0]
	}
	w.at = at
	return at
}
