// Package gate holds a report against a thresholds file.
//
// Its one rule is that nothing passes by accident. Whatever keeps a limit from
// being applied, from a misspelt name to a metric that was not measured, is an
// error and never a silent pass. A slowdown that the samples cannot decide is
// inconclusive, and a run asks the gate which ones are, so as to measure them further.
package gate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/phrase"
	"github.com/orchestrate/orchestrate/schema"
)

// minSamples is the least number of samples that a decision rests on. It is also
// the window of each process in which rss_growth is looked for.
const minSamples = 30

// Apply decides every threshold that reaches a result of an analysed report.
func (f *File) Apply(report *schema.Report) *schema.Gate {
	f = new(*f)
	if f.accepted = f.acceptedFor(report); f.run != nil && lacksShards(report) {
		f.part = &schema.GatePart{Changes: f.run.slowdowns}
	}
	contenders := contendersOf(report)
	gate := &schema.Gate{Edition: schema.Edition, Strict: f.Strict, File: f.name, SHA256: f.sha256, Rule: f.ruleFor(report), Accepted: f.accepted, Part: f.part}
	thresholds, problems := f.assign(contenders)
	for _, threshold := range thresholds {
		gate.Thresholds = append(gate.Thresholds, threshold.Threshold)
	}
	problems = append(incomplete(report, f.part != nil), problems...)

	rule := ruling{gate.Rule, countSlowdowns(contenders, thresholds)}
	if f.part != nil {
		rule.slowdowns = f.part.Changes
	}
	for _, c := range contenders {
		problems = append(problems, unmeasuredLimits(c, thresholds)...)
		if len(c.thresholds) > 0 && cutOff(c, report.Settings) {
			gate.Open = append(gate.Open, label(c.Result))
			continue
		}
		if c.Status == schema.StatusSkipped && c.skippedByOne() && len(c.thresholds) > 0 {
			problems = append(problems, fmt.Errorf("%s has a limit on a figure, but was skipped: %s", label(c.Result), phrase.FirstLine(c.Reason)))
		}
		if c.Status != schema.StatusOK || len(c.thresholds) == 0 {
			continue
		}
		if err := checkSampling(c.Result, report.Settings); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", label(c.Result), err))
			continue
		}
		for _, index := range c.thresholds {
			decision, err := decide(c, thresholds[index].Threshold, rule)
			if err != nil {
				problems = append(problems, thresholds[index].at.Errorf("%s of %s: %w", decision.Limit, label(c.Result), err))
				continue
			}
			decision.Threshold = index
			gate.Decisions = append(gate.Decisions, decision)
		}
	}
	for _, problem := range problems {
		gate.Errors = append(gate.Errors, problem.Error())
	}
	gate.ToAccept = toAccept(gate, f.listUnpaired(gate, report, contenders))
	Conclude(gate)
	return gate
}

// Conclude gives a gate the outcome that follows from all else in it.
func Conclude(gate *schema.Gate) {
	unsaid := func(schema.Decision) string { return "" }
	switch {
	case len(gate.Errors) > 0 || len(Failures(gate, unsaid)) > 0:
		gate.Outcome = schema.OutcomeFail
	case len(Inconclusive(gate, unsaid)) > 0:
		gate.Outcome = schema.OutcomeInconclusive
	default:
		gate.Outcome = schema.OutcomePass
	}
	gate.Passed = gate.Outcome == schema.OutcomePass
}

// Failures describes what fails a gate, apart from its errors.
func Failures(gate *schema.Gate, describe Describer) []string {
	failures := describeAll(gate, schema.OutcomeFail, describe)
	if gate.Strict {
		return append(failures, Inconclusive(gate, describe)...)
	}
	return failures
}

// Inconclusive describes the limits that were neither met nor exceeded.
func Inconclusive(gate *schema.Gate, describe Describer) []string {
	return slices.Concat(gate.Missing, describeAll(gate, schema.OutcomeInconclusive, describe), describeOpen(gate))
}

func lacksShards(report *schema.Report) bool {
	return report.Shards != nil && len(report.Shards.Held) < report.Shards.Count
}

// incomplete lists the ways in which a report falls short of its whole plan, or of its part of it.
func incomplete(report *schema.Report, part bool) []error {
	var problems []error
	if report.Partial {
		problems = append(problems, errors.New("the report is partial; finish the run with --resume"))
	}
	if shards := report.Shards; lacksShards(report) && !part {
		problems = append(problems, fmt.Errorf("the report holds %d of %d shards; merge them all, then check the merged report", len(shards.Held), shards.Count))
	}
	for _, warning := range report.Warnings {
		if warning.Code == "not-listed" {
			problems = append(problems, errors.New(phrase.FirstLine(warning.Message)))
		}
	}
	for _, message := range report.Errors {
		problems = append(problems, fmt.Errorf("the run had an error: %s", message))
	}
	for _, c := range contendersOf(report) {
		if c.Status != schema.StatusOK && c.Status != schema.StatusUnchanged && !c.skippedByOne() && c.Stop != schema.StopTimeLimit {
			problems = append(problems, fmt.Errorf("%s has the status %s: %s", label(c.Result), c.Status, phrase.FirstLine(c.Reason)))
		}
	}
	return problems
}

func checkSampling(result *schema.Result, settings schema.Settings) error {
	if result.Summary == nil {
		return errors.New("it has no timed samples to hold against a limit")
	}
	if result.Summary.Samples < minSamples {
		return fmt.Errorf("a gate needs at least %d samples and it has %d; measure more", minSamples, result.Summary.Samples)
	}
	cold := skipsWarmup(settings)
	for _, process := range result.Processes {
		// Another harness warms up in its own way, and need not say so.
		ours := result.Design == schema.DesignPaired || len(process.Samples.Round) > 0
		cold = cold || ours && (process.Warmup == nil || process.Warmup.Samples.Len() == 0)
	}
	if cold {
		return errNoWarmup
	}
	return nil
}

var errNoWarmup = errors.New("a gate needs at least 1 warm-up iteration; raise --warmup or leave it out")

func skipsWarmup(settings schema.Settings) bool {
	return settings.WarmupMode == schema.ModeFixed && settings.WarmupIterations < 1
}
