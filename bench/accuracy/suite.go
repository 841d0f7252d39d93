package main

import (
	"context"
	"regexp"

	"github.com/orchestrate/orchestrate/schema"
)

// notedRow matches a row of the table that ends in the letters of notes.
var notedRow = regexp.MustCompile(`(?m) [µmn]?s +±.*  [a-z]{1,4}$`)

// referenceTrial gives the ratios of the built-in suite that the fast preset is held against.
func referenceTrial(ctx context.Context, l *lab, _ int) ([]observation, error) {
	report, err := l.orchestrate(ctx, "builtin:default", "--preset", "high-precision")
	if err != nil {
		return nil, err
	}
	return ratiosOf(report), nil
}

// firstRunTrial is the README's command, with the builds cached. Its first observation is the whole run.
func firstRunTrial(ctx context.Context, l *lab, _ int) ([]observation, error) {
	run, table, err := l.watch(ctx, "builtin:default", "--preset", "fast")
	if err != nil {
		return nil, err
	}
	report := new(schema.Report)
	if err := readJSON(l.latestReport(), report); err != nil {
		return nil, err
	}
	run.Workload, run.Notes = wholeRun, len(notedRow.FindAllString(table, -1))
	return append([]observation{run}, ratiosOf(report)...), nil
}

const wholeRun = "whole run"

// ratiosOf names each observation by its contender.
func ratiosOf(report *schema.Report) (ratios []observation) {
	for i, result := range report.Results {
		if result.Comparison.Verdict != schema.VerdictBaseline {
			ratios = append(ratios, observe(report, i, result.Benchmark+" on "+result.Runtime, 0))
		}
	}
	return ratios
}

// against gives each observation the mean ratio of its namesakes in the reference as its truth.
func (t tally) against(reference tally) (held tally) {
	for _, o := range t {
		if namesakes := reference.where(func(r observation) bool { return r.Workload == o.Workload }); len(namesakes) > 0 {
			o.Truth = namesakes.mean(ratio)
			held = append(held, o)
		}
	}
	return held
}
