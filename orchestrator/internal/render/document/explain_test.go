package document

import (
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
