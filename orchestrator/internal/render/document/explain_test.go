package document

import (
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/profile"
	"github.com/orchestrate/orchestrate/schema"
)

func TestOnlyAChangeInTheDirectionOfTheWholeIsBlamed(t *testing.T) {
	faster := profile.Change{Function: schema.Function{Name: "parse"}, BeforeNs: 500, AfterNs: 200, ErrorNs: 100}
	slower := profile.Change{Function: schema.Function{Name: "write"}, BeforeNs: 100, AfterNs: 900, ErrorNs: 100}
	for _, c := range []struct {
		verdict schema.Verdict
		changes []profile.Change
		want    string
	}{
		{schema.VerdictSlower, []profile.Change{slower, faster}, "write +800 ns (±100 ns) of the +500 ns against old."},
		{schema.VerdictUnclear, []profile.Change{faster}, "no function accounts for the +500 ns against old: those that are listed went the other way."},
		{schema.VerdictUnclear, nil, "no function's time differs from old by more than the noise."},
		{schema.VerdictSlower, nil, "no function's time differs from old by more than the noise. A larger --profile-budget, such as 30s, sees smaller changes."},
	} {
		contender := &profile.Contender{
			Result: &schema.Result{Comparison: &schema.Comparison{Verdict: c.verdict}, Profile: &schema.Profile{}},
			Diff:   &profile.Diff{Baseline: &profile.Contender{Result: &schema.Result{Runtime: "old", Profile: &schema.Profile{}}}, TotalNs: 500, Changes: c.changes},
		}
		if got := Blame(contender); got != c.want {
			t.Errorf("got  %q\nwant %q", got, c.want)
		}
	}
}

func TestTheUsersOwnFunctionIsNamedFirstWithItsLine(t *testing.T) {
	own := schema.Function{Name: "parse", Origin: schema.OriginOwn}
	placed := own
	placed.File, placed.Line = "json/parse.go", 12
	library := profile.Change{Function: schema.Function{Name: "runtime.memmove"}, AfterNs: 300, ErrorNs: 10}
	called := library
	called.Caller = &own
	for want, changes := range map[string][]profile.Change{
		"parse (json/parse.go:12) +200 ns":                      {library, {Function: own, AfterNs: 200}},
		"runtime.memmove +300 ns":                               {library, {Function: own, AfterNs: 20}},
		"parse (json/parse.go:12), in runtime.memmove, +300 ns": {called},
	} {
		got := Blame(&profile.Contender{
			Result: &schema.Result{Comparison: &schema.Comparison{}, Profile: &schema.Profile{Functions: []schema.Function{placed}}},
			Diff:   &profile.Diff{Baseline: &profile.Contender{Result: &schema.Result{Runtime: "old"}}, TotalNs: 500, StarvedNs: 900, Changes: changes},
		})
		if !strings.HasPrefix(got, want) || !strings.HasSuffix(got, "leaves out +900 ns of waiting for a CPU, which is the machine's.") {
			t.Errorf("got %q, want it to start %q", got, want)
		}
	}
}
