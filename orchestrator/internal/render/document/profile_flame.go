package document

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/profile"
	"github.com/orchestrate/orchestrate/schema"
)

// leastDrawn is the share of a flame graph below which a call is left in its caller.
const leastDrawn = 0.002

// Flame is a flame graph that hangs from its first frame, the whole operation.
type Flame struct {
	Title, Legend string
	// Frames has each caller just before those that it calls.
	Frames []FlameFrame
	Depth  int
}

// FlameFrame is one bar. Left and Width are shares of the graph's width.
type FlameFrame struct {
	Name, Detail string
	// Kind is an origin or waiting, or in a differential graph slower, faster or unchanged.
	Kind        string
	Depth       int
	Left, Width float64
}

// call is one chain of calls in one or two contenders.
type call struct {
	function schema.Function
	// self and total are of the contender, then of its baseline.
	self, total [2]float64
	width       float64
	callees     []*call
	byFunction  map[schema.Function]*call
}

// Flames gives a differential graph for each pair of a case, and then one for each contender.
func Flames(c profile.Case) (flames []Flame) {
	for _, contender := range c.Contenders {
		if contender.Diff != nil {
			flames = append(flames, differentialFlame(contender))
		}
	}
	for _, contender := range c.Contenders {
		flame := Flame{Title: contender.Runtime, Legend: "Orange is your code, blue is libraries, purple is the collector and striped is waiting."}
		flame.add(merge(contender.Time), 0, 0, contender.Time.Total, func(c *call) (kind, detail string) {
			if kind = string(c.function.Origin); c.function.Name == schema.WaitingName || c.function.Name == schema.StarvedName {
				kind = "waiting"
			}
			return kind, fmt.Sprintf("%s (%s), self %s", duration(c.total[0]), share(c.total[0], contender.Time.Total), duration(c.self[0]))
		})
		flames = append(flames, flame)
	}
	return flames
}

// differentialFlame is as wide as the larger side of each call, so that one which has gone still shows.
func differentialFlame(contender *profile.Contender) Flame {
	changes := map[schema.Function]float64{}
	for _, change := range contender.Diff.Changes {
		changes[change.Function] = change.Ns()
	}
	flame := Flame{
		Title:  contender.Runtime + " against " + contender.Diff.Baseline.Runtime,
		Legend: "Red functions (+) became slower themselves, and green ones (−) faster. In grey ones no change of their own is shown, though what they call may have changed.",
	}
	root := merge(contender.Time, contender.Diff.Baseline.Time)
	flame.add(root, 0, 0, root.width, func(c *call) (kind, detail string) {
		detail = fmt.Sprintf("%s → %s, self %s → %s", duration(c.total[1]), duration(c.total[0]), duration(c.self[1]), duration(c.self[0]))
		switch changed := changes[c.function]; {
		case c == root:
			return "unchanged", duration(c.total[1]) + " → " + duration(c.total[0])
		case c.function.Name == schema.StarvedName:
			return "waiting", detail + ", which is the machine's"
		case changed*(c.self[0]-c.self[1]) <= 0:
			return "unchanged", detail + "; the samples show no change of its own"
		case changed > 0:
			return "slower", detail + ", which is slower"
		}
		return "faster", detail + ", which is faster"
	})
	return flame
}

func merge(trees ...*profile.Tree) *call {
	root := &call{function: schema.Function{Name: "one operation"}}
	for side, tree := range trees {
		root.total[side] = tree.Total
		calls := make([]*call, len(tree.Calls))
		for i, stored := range tree.Calls {
			caller := root
			if stored.Parent >= 0 {
				caller = calls[stored.Parent]
			}
			calls[i] = caller.callee(stored.Function)
			calls[i].self[side] += stored.Self
			calls[i].total[side] += stored.Total
		}
	}
	root.measure()
	return root
}

func (c *call) callee(function schema.Function) *call {
	if c.byFunction[function] == nil {
		if c.byFunction == nil {
			c.byFunction = map[schema.Function]*call{}
		}
		c.byFunction[function] = &call{function: function}
		c.callees = append(c.callees, c.byFunction[function])
	}
	return c.byFunction[function]
}

func (c *call) measure() {
	c.width = max(c.self[0], c.self[1])
	for _, callee := range c.callees {
		callee.measure()
		c.width += callee.width
	}
	slices.SortStableFunc(c.callees, func(a, b *call) int { return cmp.Compare(b.width, a.width) })
}

func (f *Flame) add(c *call, depth int, left, whole float64, describe func(*call) (kind, detail string)) {
	if c.width < leastDrawn*whole {
		return
	}
	kind, detail := describe(c)
	f.Depth = max(f.Depth, depth+1)
	f.Frames = append(f.Frames, FlameFrame{
		Name: c.function.Name, Detail: Join(" in ", c.function.Name, c.function.Where) + ": " + detail,
		Kind: kind, Depth: depth, Left: left / whole, Width: c.width / whole,
	})
	for _, callee := range c.callees {
		f.add(callee, depth+1, left, whole, describe)
		left += callee.width
	}
}
