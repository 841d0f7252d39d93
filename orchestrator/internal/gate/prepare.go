package gate

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/orchestrate/orchestrate/orchestrator/internal/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// Prepare finds the errors that need no measurement, and keeps the run from
// taking the shortcuts that a gate would refuse afterwards.
func (f *File) Prepare(plan *suite.Plan) error {
	outline, compared := outlineOf(plan)
	contenders := contendersOf(outline)
	thresholds, problems := f.assign(contenders)

	settings := &plan.Settings
	if settings.Samples < minSamples {
		problems = append(problems, fmt.Errorf("a gated run needs at least %d samples and this one would take %d; use --samples %[1]d", minSamples, settings.Samples))
	}
	if skipsWarmup(*settings) {
		problems = append(problems, errNoWarmup)
	}
	processes := max(settings.Processes, 1)
	settings.MinSamples = max(settings.MinSamples, (minSamples+processes-1)/processes)

	reported := map[int]bool{}
	for _, c := range contenders {
		for _, index := range c.thresholds {
			threshold := thresholds[index]
			if threshold.Limit == schema.LimitRSSGrowth {
				settings.MinSamples = max(settings.MinSamples, minSamples)
			}
			if threshold.Limit != schema.LimitSlowdown || reported[index] {
				continue
			}
			if err := checkComparable(compared[c.Key()+c.Runtime], processes); err != nil {
				reported[index] = true
				problems = append(problems, threshold.at.Errorf("slowdown of %s: %w", label(c.Result), err))
			}
		}
	}
	// A missing toolchain must stop the run instead of being skipped.
	for _, runtime := range plan.Runtimes {
		runtime.Named = true
	}
	return errors.Join(problems...)
}

func checkComparable(hasEarlier bool, processes int) error {
	switch {
	case !hasEarlier:
		return errNothingToCompare
	case processes < 2:
		return errOneProcess
	default:
		return nil
	}
}

// outlineOf is the report that a plan will give, without measurements. compared
// holds the key and runtime of each contender that has an earlier revision.
func outlineOf(plan *suite.Plan) (outline *schema.Report, compared map[string]bool) {
	outline = &schema.Report{Machines: []schema.Machine{{OS: runtime.GOOS, Arch: runtime.GOARCH}}}
	for _, planned := range plan.Runtimes {
		outline.Runtimes = append(outline.Runtimes, schema.Runtime{Name: planned.Name, Before: planned.Before})
	}
	compared = map[string]bool{}
	for _, planned := range plan.Cases {
		present := map[string]bool{}
		for _, c := range planned.Contenders {
			present[c.Runtime.Name] = true
		}
		for _, c := range planned.Contenders {
			result := schema.Result{Benchmark: planned.Benchmark, Params: planned.Params, Runtime: c.Runtime.Name}
			outline.Results = append(outline.Results, result)
			compared[result.Key()+result.Runtime] = present[c.Runtime.Before]
		}
	}
	return outline, compared
}
