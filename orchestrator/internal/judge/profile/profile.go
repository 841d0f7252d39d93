// Package profile turns the profiles of a report into times per operation, and finds the
// functions in which two contenders differ. It is not an API.
//
// A profiler's counts do not track time, and it slows what it watches. So a profile gives
// only shares, and these divide the time that was measured without it. What a profiler
// cannot see, such as a pause for collection, comes from the measured samples.
// docs/profiles.md gives the definitions.
package profile

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/schema"
)

// Case is the profiled contenders of one benchmark with one combination of params.
type Case struct {
	Title      string
	Contenders []*Contender
}

// Contender says where the time and the allocations of one result go.
type Contender struct {
	*schema.Result
	// Time is in nanoseconds per operation, and adds up to the measured time.
	Time *Tree
	// Allocations are in bytes per operation. They are nil unless both sampled and measured.
	Allocations *Tree
	Parts       Parts
	// Diff is nil unless its baseline has a profile in the same language.
	Diff *Diff

	measured []division
}

// Explain covers every result that has a profile and a time.
func Explain(report *schema.Report) []Case {
	var cases []Case
	index, adapters := map[string]int{}, map[string]string{}
	for _, runtime := range report.Runtimes {
		adapters[runtime.Name] = runtime.Adapter
	}
	table := labels.Of(report)
	for i := range report.Results {
		result := &report.Results[i]
		if result.Profile == nil || result.Summary == nil || result.Summary.TimeNs <= 0 {
			continue
		}
		if _, seen := index[result.Key()]; !seen {
			index[result.Key()], cases = len(cases), append(cases, Case{Title: result.Title()})
		}
		lanes := max(1, table.Labels(result.Runtime).Threads)
		if result.Machine < len(report.Machines) {
			lanes = min(lanes, max(1, report.Machines[result.Machine].Cores))
		}
		c := &cases[index[result.Key()]]
		c.Contenders = append(c.Contenders, contenderOf(result, float64(lanes)))
	}
	for _, c := range cases {
		for _, contender := range c.Contenders {
			i := slices.IndexFunc(c.Contenders, func(other *Contender) bool {
				return other != contender && contender.Comparison != nil && other.Runtime == contender.Comparison.Baseline
			})
			if i >= 0 && adapters[c.Contenders[i].Runtime] == adapters[contender.Runtime] {
				contender.Diff = diffOf(contender, c.Contenders[i])
			}
		}
	}
	return cases
}

func contenderOf(result *schema.Result, lanes float64) *Contender {
	c, profile := &Contender{Result: result}, result.Profile
	var mean division
	for i := range result.Processes {
		c.measured = append(c.measured, divide(&result.Processes[i], profile, lanes, result.Unmeasured))
		mean.add(c.measured[i], 1/float64(len(result.Processes)))
	}
	c.Time = treeOf(profile, &profile.CPU, mean.sampledNs, mean.besideNs/cmp.Or(mean.besideNs+lanes*mean.totalNs(), 1))
	c.Time.addUnseen(collector, mean.pausedNs)
	c.Time.addUnseen(waiting, mean.unseenWaitNs)
	c.Time.addUnseen(starved, mean.starvedNs)
	c.Parts = partsOf(c, mean)
	if bytes := result.Summary.AllocBytes; profile.Allocations != nil && bytes != nil && *bytes >= 1 && len(profile.Allocations.Parent) > 0 {
		c.Allocations = treeOf(profile, profile.Allocations, *bytes, 0)
	}
	return c
}

// Place is such as "parse.go:12", and empty where the profiler does not tell the function's file.
func (c *Contender) Place(function schema.Function) string {
	for _, f := range c.Profile.Functions {
		if identity(f) == function && f.File != "" && f.Line > 0 {
			return f.File + ":" + strconv.Itoa(f.Line)
		}
	}
	return ""
}
