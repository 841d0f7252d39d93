package gate

import (
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// planned has the benchmark a with an earlier revision, and b without.
func planned() *suite.Plan {
	old := &suite.Runtime{Runtime: adapters.Runtime{Name: "go@old"}, Labels: schema.Labels{Runtime: "go", Revision: "old"}}
	current := &suite.Runtime{Runtime: adapters.Runtime{Name: "go"}, Labels: schema.Labels{Runtime: "go"}}
	return &suite.Plan{
		Settings: schema.Settings{Processes: 4, Samples: 30, MinSamples: 3},
		Runtimes: []*suite.Runtime{old, current},
		Cases: []suite.Case{
			{Benchmark: "a", Contenders: []suite.Contender{{Runtime: old}, {Runtime: current}}},
			{Benchmark: "b", Contenders: []suite.Contender{{Runtime: current}}},
		},
	}
}

func TestPrepareKeepsEnoughSamples(t *testing.T) {
	for limit, want := range map[string]int{"slowdown: 5%": 8, "rss_growth: 1MB": 30} {
		plan := planned()
		if err := mustRead(t, `{"*": {a: {`+limit+`}}}`).Prepare(plan); err != nil || plan.Settings.MinSamples != want || !plan.Runtimes[1].Named {
			t.Errorf("%s: %v; at least %d samples, want %d", limit, err, plan.Settings.MinSamples, want)
		}
	}
}

func TestPrepareFindsErrorsBeforeMeasuring(t *testing.T) {
	for _, c := range []struct {
		want, platforms string
		change          func(*schema.Settings)
	}{
		{"no section for", `{aix/ppc64: {a: {p50: 1s}}}`, nil},
		{"matches no benchmark", `{"*": {c: {p50: 1s}}}`, nil},
		{"one process a side", `{"*": {a: {slowdown: 5%}}}`, func(s *schema.Settings) { s.Processes = 1 }},
		{"--samples 30", `{"*": {a: {p50: 1s}}}`, func(s *schema.Settings) { s.Samples = 29 }},
		{"1 warm-up", `{"*": {a: {p50: 1s}}}`, func(s *schema.Settings) { s.WarmupMode = schema.ModeFixed }},
	} {
		plan := planned()
		if c.change != nil {
			c.change(&plan.Settings)
		}
		if err := mustRead(t, c.platforms).Prepare(plan); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
