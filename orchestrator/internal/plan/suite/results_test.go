package suite_test

import (
	"math"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// builtin:programs holds the default suite too. Only the first call is made,
// since that is the one that a run checks.
func TestBenchmarksReturnWhatTheirSuitesExpect(t *testing.T) {
	examples := filepath.Join(repository, "examples")
	for name, contenders := range map[string]int{
		"builtin:programs":                     14*4 + 12,
		filepath.Join(examples, "collectors"):  6,
		filepath.Join(examples, "js-runtimes"): 2 * 3,
		filepath.Join(examples, "project"):     2,
	} {
		plan := load(t, name, suite.Options{})
		for _, runtime := range plan.Runtimes {
			toolchain, err := runtime.Via.Find(t.Context(), runtime.Runtime)
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range load(t, name, suite.Options{Runtimes: []string{runtime.Name}}).Cases {
				contenders--
				t.Run(c.Title()+" on "+runtime.Name, func(t *testing.T) {
					t.Parallel()
					got := firstResult(t, runtime.Via, adapters.Job{
						Runtime: runtime.Runtime, Toolchain: toolchain, Implementation: c.Contenders[0].Implementation,
						Params: c.Params, Dir: plan.Dir, Timeout: plan.Settings.Timeout,
					})
					if got == nil || c.Expect == nil || !matches(*got, *c.Expect, c.Tolerance) {
						t.Errorf("got %v, want %v", got, c.Expect)
					}
				})
			}
		}
		if contenders != 0 {
			t.Errorf("%s is %d contenders short", name, contenders)
		}
	}
}

func firstResult(t *testing.T, adapter *adapters.Adapter, job adapters.Job) *schema.Value {
	t.Helper()
	program, err := adapter.Build(t.Context(), job)
	if err != nil {
		t.Fatal(err)
	}
	process, err := program.Launch(t.Context(), adapters.Launch{})
	if err != nil {
		t.Fatal(err)
	}
	defer process.Close()
	return process.Info().Value
}

func matches(got, want schema.Value, tolerance float64) bool {
	if want.Type != schema.TypeFloat {
		return got == want
	}
	a, _ := strconv.ParseFloat(got.Text, 64)
	b, _ := strconv.ParseFloat(want.Text, 64)
	return math.Abs(a/b-1) <= tolerance
}
