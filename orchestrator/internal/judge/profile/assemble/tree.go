package assemble

import (
	"cmp"
	"math"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

// limits keep a profile under 200 KB of a report, in which a function takes about 190 bytes and a call 18.
// Whole stacks get up to wholeCalls, and abridged ones up to calls.
type limits struct{ functions, wholeCalls, calls int }

var (
	cpuLimits        = limits{functions: 400, wholeCalls: 1800, calls: 2300}
	allocationLimits = limits{functions: 480, wholeCalls: 300, calls: 450}

	rareCallers   = schema.Function{Name: "(rare callers)", Origin: schema.OriginLibrary}
	rareFunctions = "(rare functions)"
)

type functionTable struct {
	all     []schema.Function
	indexes map[schema.Function]int
}

func (t *functionTable) index(function schema.Function) int {
	if _, known := t.indexes[function]; !known {
		t.indexes[function], t.all = len(t.all), append(t.all, function)
	}
	return t.indexes[function]
}

// lacks counts the functions that would be new.
func (t *functionTable) lacks(frames ...schema.Function) (count int) {
	for _, frame := range frames {
		if _, known := t.indexes[frame]; !known {
			count++
		}
	}
	return count
}

type sample struct {
	adapters.Stack
	process int
}

// plant keeps the heaviest stacks whole. Once a limit is reached it abridges the callers of
// the rest, and so keeps the time of each function itself, on which comparisons rest.
func plant(processes [][]adapters.Stack, functions *functionTable, most limits) schema.CallTree {
	var samples []sample
	selfWeights := map[schema.Function]float64{}
	for process, stacks := range processes {
		for _, stack := range stacks {
			samples = append(samples, sample{stack, process})
			selfWeights[leafOf(stack.Frames)] += stack.Weight
		}
	}
	// The hottest functions get their places first, and take at most half of them.
	slices.SortStableFunc(samples, func(a, b sample) int {
		return cmp.Compare(selfWeights[leafOf(b.Frames)], selfWeights[leafOf(a.Frames)])
	})
	room := (len(functions.all) + most.functions) / 2
	for _, s := range samples {
		if len(functions.all) < room {
			functions.index(leafOf(s.Frames))
		}
	}
	slices.SortStableFunc(samples, func(a, b sample) int { return cmp.Compare(b.Weight, a.Weight) })
	g := grower{functions: functions, calls: map[[2]int]int{}, tree: schema.CallTree{Weights: make([][]float64, len(processes))}}
	for _, s := range samples {
		frames := s.Frames
		if added := functions.lacks(frames...); added > 0 && len(functions.all)+added > most.functions || g.outgrows(frames, most.wholeCalls) {
			frames = abridge(frames, functions)
		}
		if g.outgrows(frames, most.calls) {
			frames = []schema.Function{rareCallers, leafOf(frames)}
		}
		call := g.add(frames)
		g.tree.Weights[s.process][call] += math.Round(s.Weight)
	}
	return g.tree
}

func leafOf(frames []schema.Function) schema.Function { return frames[len(frames)-1] }

// abridge keeps the two ends of a stack, and the user's function that is nearest to its leaf.
func abridge(frames []schema.Function, functions *functionTable) []schema.Function {
	leaf := leafOf(frames)
	if functions.lacks(leaf) > 0 {
		leaf = schema.Function{Name: rareFunctions, Origin: leaf.Origin}
	}
	if len(frames) == 1 {
		return []schema.Function{leaf}
	}
	short := []schema.Function{rareCallers}
	if functions.lacks(frames[0]) == 0 {
		short = []schema.Function{frames[0], rareCallers}
	}
	for _, frame := range slices.Backward(frames[1:]) {
		if frame.Origin == schema.OriginOwn {
			if leaf.Origin != schema.OriginOwn && functions.lacks(frame) == 0 {
				short = append(short, frame)
			}
			break
		}
	}
	return append(short, leaf)
}

type grower struct {
	functions *functionTable
	tree      schema.CallTree
	// calls finds a call by its parent and its function.
	calls map[[2]int]int
}

// outgrows says whether a stack would add calls past a limit.
func (g *grower) outgrows(frames []schema.Function, limit int) bool {
	parent := -1
	for i, frame := range frames {
		function, known := g.functions.indexes[frame]
		call, there := g.calls[[2]int{parent, function}]
		if !known || !there {
			return len(g.tree.Parent)+len(frames)-i > limit
		}
		parent = call
	}
	return false
}

// add returns the call at the end of a stack.
func (g *grower) add(frames []schema.Function) int {
	parent := -1
	for _, frame := range frames {
		key := [2]int{parent, g.functions.index(frame)}
		if _, there := g.calls[key]; !there {
			g.calls[key] = len(g.tree.Parent)
			g.tree.Parent, g.tree.Function = append(g.tree.Parent, key[0]), append(g.tree.Function, key[1])
			for process := range g.tree.Weights {
				g.tree.Weights[process] = append(g.tree.Weights[process], 0)
			}
		}
		parent = g.calls[key]
	}
	return parent
}
