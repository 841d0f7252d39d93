package suite

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/command"
	"github.com/orchestrate/orchestrate/schema"
)

// Commands are the command lines of exec or http.
type Commands struct {
	Via *adapters.Adapter
	// Case is what the cases have in common. A thresholds file refers to them by its Benchmark.
	Case            Case
	Implementations []any
	Names           []string
	// Named counts the first names, which the user chose. Params are filled into those.
	Named int
	// Baseline is the index of the command that the others are compared with.
	Baseline int
}

// Plan has one benchmark whose variants are the commands, run in the current
// folder with each combination of params.
func (c Commands) Plan(combinations []schema.Params, preset string) (plan *Plan, err error) {
	plan = &Plan{Baseline: c.name(c.Baseline, combinations[0])}
	if plan.Settings, err = Preset(preset); err != nil {
		return nil, err
	}
	if plan.Dir, err = os.Getwd(); err != nil {
		return nil, err
	}
	for _, params := range combinations {
		c.Case.Params = params
		plan.Cases = append(plan.Cases, c.Case)
	}
	owners, runtimes := map[string]int{}, map[string]*Runtime{}
	for _, i := range c.order(combinations[0]) {
		for n, params := range combinations {
			name := c.name(i, params)
			if runtimes[name] == nil {
				owners[name], runtimes[name] = i, c.runtime(name)
				plan.Runtimes = append(plan.Runtimes, runtimes[name])
			}
			if owners[name] != i || name == "" {
				return nil, fmt.Errorf("--name %q becomes %q, which is empty or repeated; give each command a name of its own", c.Names[i], name)
			}
			plan.Cases[n].Contenders = append(plan.Cases[n].Contenders, Contender{Runtime: runtimes[name], Implementation: c.Implementations[i], Dir: plan.Dir})
		}
	}
	asked := []any{c.Names, c.Implementations, combinations}
	if c.Case.Traffic.Requests != nil {
		asked = append(asked, c.Case.Traffic, c.Case.Expect)
	}
	content, err := json.Marshal(asked)
	plan.Suite = schema.Suite{Name: c.Case.Benchmark, Digest: fmt.Sprintf("%x", sha256.Sum256(content))}
	return plan, err
}

func (c Commands) name(i int, params schema.Params) string {
	if i >= c.Named {
		return c.Names[i]
	}
	return command.Fill(c.Names[i], params)
}

// order puts a baseline whose name varies first, since a case that lacks the
// plan's baseline is compared with its first contender.
func (c Commands) order(params schema.Params) []int {
	var order []int
	for i := range c.Names {
		if i == c.Baseline && c.name(i, params) != c.Names[i] {
			order = slices.Insert(order, 0, i)
		} else {
			order = append(order, i)
		}
	}
	return order
}

func (c Commands) runtime(name string) *Runtime {
	return &Runtime{
		Runtime: adapters.Runtime{Name: name, Adapter: c.Via.Name}, Via: c.Via, Named: true,
		Labels: schema.Labels{Runtime: c.Via.Name, Variant: name},
	}
}
