package profile

import (
	"cmp"
	"maps"
	"slices"

	"github.com/orchestrate/orchestrate/schema"
)

// Tree divides an amount per operation among calls.
type Tree struct {
	// Calls has each caller before those that it calls.
	Calls []Call
	Total float64

	// shares has each function's own part of the samples, in each process.
	shares map[schema.Function][]float64
	// samples is the sum of all weights, and processes their number of columns.
	samples   float64
	processes int
}

// Call is a function under one chain of callers.
type Call struct {
	// Parent is an index into the calls, or -1.
	Parent   int
	Function schema.Function
	// Self leaves out what the functions that it calls take, and Total does not.
	Self, Total float64
}

// Cost is a function under all its callers.
type Cost struct {
	schema.Function
	Self, Total float64
	// Caller is the user's function from which most of a library's or the collector's Self is reached.
	Caller *schema.Function
}

// treeOf leaves out the runtime's background work, as far as it ran beside the benchmark.
// Beside is the share of all CPU time that did.
func treeOf(profile *schema.Profile, stored *schema.CallTree, amount, beside float64) *Tree {
	t := &Tree{Calls: make([]Call, len(stored.Parent)), Total: amount, shares: map[schema.Function][]float64{}}
	background := make([]bool, len(t.Calls))
	for i, parent := range stored.Parent {
		function := profile.Functions[stored.Function[i]]
		background[i], t.Calls[i] = function.Background || parent >= 0 && background[parent], Call{Parent: parent, Function: identity(function)}
	}
	columns := slices.DeleteFunc(slices.Clone(stored.Weights), func(weights []float64) bool { return sum(weights) == 0 })
	t.processes = len(columns)
	for process, weights := range columns {
		weights = withoutBeside(weights, background, beside)
		total := sum(weights)
		t.samples += total
		for i, weight := range weights {
			if call := &t.Calls[i]; weight > 0 {
				if t.shares[call.Function] == nil {
					t.shares[call.Function] = make([]float64, t.processes)
				}
				t.shares[call.Function][process] += weight / total
				call.Self += amount * weight / total / float64(t.processes)
			}
		}
	}
	for i := range slices.Backward(t.Calls) {
		call := &t.Calls[i]
		if call.Total += call.Self; call.Parent >= 0 {
			t.Calls[call.Parent].Total += call.Total
		}
	}
	return t
}

// identity is what stays the same of a function in every process and revision.
func identity(f schema.Function) schema.Function {
	return schema.Function{Name: f.Name, Where: f.Where, Origin: f.Origin}
}

func withoutBeside(weights []float64, background []bool, beside float64) []float64 {
	behind := 0.0
	for i, weight := range weights {
		if background[i] {
			behind += weight
		}
	}
	kept, all := slices.Clone(weights), sum(weights)
	for i := range kept {
		if background[i] && 0 < behind && behind < all {
			kept[i] *= max(0, 1-beside*all/behind)
		}
	}
	return kept
}

func (t *Tree) addUnseen(function schema.Function, amount float64) {
	if amount > 0 {
		t.Calls, t.Total = append(t.Calls, Call{Parent: -1, Function: function, Self: amount, Total: amount}), t.Total+amount
	}
}

// Costs lists the functions, with the largest Self first.
func (t *Tree) Costs() []Cost {
	costs := map[schema.Function]*Cost{}
	for i, call := range t.Calls {
		if costs[call.Function] == nil {
			costs[call.Function] = &Cost{Function: call.Function}
		}
		costs[call.Function].Self += call.Self
		// Under recursion, only the outermost call counts.
		if t.above(i, func(f schema.Function) bool { return f == call.Function }) == nil {
			costs[call.Function].Total += call.Total
		}
	}
	callers := t.callers()
	var all []Cost
	for function, cost := range costs {
		if cost.Caller = chief(callers[function], cost.Self); cost.Total > 0 {
			all = append(all, *cost)
		}
	}
	slices.SortFunc(all, func(a, b Cost) int {
		return cmp.Or(cmp.Compare(b.Self, a.Self), cmp.Compare(b.Total, a.Total), byName(a.Function, b.Function))
	})
	return all
}

func byName(a, b schema.Function) int {
	return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Where, b.Where), cmp.Compare(a.Origin, b.Origin))
}

// above finds the nearest caller that matches.
func (t *Tree) above(call int, matches func(schema.Function) bool) *schema.Function {
	for i := t.Calls[call].Parent; i >= 0; i = t.Calls[i].Parent {
		if matches(t.Calls[i].Function) {
			return &t.Calls[i].Function
		}
	}
	return nil
}

// callers divides the Self of each function that is not the user's among the user's nearest ones.
func (t *Tree) callers() map[schema.Function]map[schema.Function]float64 {
	callers := map[schema.Function]map[schema.Function]float64{}
	for i, call := range t.Calls {
		if call.Function.Origin == schema.OriginOwn {
			continue
		}
		if caller := t.above(i, func(f schema.Function) bool { return f.Origin == schema.OriginOwn }); caller != nil {
			if callers[call.Function] == nil {
				callers[call.Function] = map[schema.Function]float64{}
			}
			callers[call.Function][*caller] += call.Self
		}
	}
	return callers
}

// chief is the function that has more than half of an amount, if one has.
func chief(parts map[schema.Function]float64, amount float64) (found *schema.Function) {
	most := 0.5
	for _, function := range slices.SortedFunc(maps.Keys(parts), byName) {
		if share := parts[function] / amount; share > most {
			most, found = share, &function
		}
	}
	return found
}
