package gate

import (
	"cmp"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/schema"
)

// An undecided slowdown gets these multiples of the settings' most processes, and of
// their budget for one contender.
const processesFactor, budgetFactor = 3, 20

// RuleFor is how far a run with these settings may go to decide a slowdown. A budget
// of zero is the default one. An exact number of processes stays exact.
func RuleFor(settings schema.Settings, budget time.Duration) *schema.Rule {
	most := settings.Processes
	if settings.MaxProcesses > most {
		most = processesFactor * settings.MaxProcesses
	}
	return &schema.Rule{
		Looks: most - settings.Processes + 1, FalseAlarmRate: falseAlarmRate,
		MaxProcesses: most, Budget: cmp.Or(budget, budgetFactor*settings.Budget),
	}
}

func (f *File) startRun(settings schema.Settings, slowdowns int) {
	f.run = &ruling{slowdowns: slowdowns}
	if slowdowns > 0 {
		f.run.Rule = RuleFor(settings, f.Budget)
	}
}

// ruleFor keeps the rule of a saved run, whose samples ended where that rule said.
func (f *File) ruleFor(report *schema.Report) *schema.Rule {
	switch {
	case f.run != nil:
		return f.run.Rule
	case report.Gate != nil:
		return report.Gate.Rule
	}
	return nil
}

// Undecided names the runtimes of one case that need another set of processes: those with
// too few samples, and both sides of each inconclusive slowdown while the budget lasts.
// More processes would not mend times that cannot be trusted.
// spent is the case's wall time so far.
func (f *File) Undecided(outline *schema.Report, results []schema.Result, spent time.Duration) []string {
	report := *outline
	report.Results = slices.Clone(results)
	analysis.Analyze(&report)
	contenders := contendersOf(&report)
	// Limits on other cases match nothing here, which is no fault.
	thresholds, _ := f.assign(contenders)
	var runtimes []string
	for _, c := range contenders {
		// Another harness's own loop may give one sample a process.
		if len(c.thresholds) > 0 && c.Summary != nil && c.Summary.Samples < minSamples && report.Settings.MaxProcesses > report.Settings.Processes {
			runtimes = append(runtimes, c.Runtime)
		}
		for _, index := range c.thresholds {
			if threshold := thresholds[index].Threshold; threshold.Limit == schema.LimitSlowdown && spent < f.run.Budget && len(c.Processes) < f.run.MaxProcesses {
				if decision, err := decide(c, threshold, *f.run); err == nil && decision.Outcome == schema.OutcomeInconclusive && f.run.distrust(c) == "" {
					runtimes = append(runtimes, c.earlier, c.Runtime)
				}
			}
		}
	}
	return runtimes
}
