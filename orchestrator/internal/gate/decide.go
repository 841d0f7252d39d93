package gate

import (
	"errors"
	"fmt"

	"github.com/orchestrate/orchestrate/schema"
)

// decide holds one threshold against a result. before names the runtime with
// the result's earlier revision, if there is one.
func decide(result *schema.Result, threshold schema.Threshold, before string) (schema.Decision, error) {
	decision := schema.Decision{
		Benchmark: result.Benchmark, Params: result.Params, Runtime: result.Runtime,
		Limit: threshold.Limit, Unit: threshold.Limit.Unit(), Ceiling: *threshold.Ceiling,
	}
	var err error
	if threshold.Limit == schema.LimitSlowdown {
		decision.Measured, decision.Interval, err = slowdown(result, before)
	} else {
		decision.Measured, err = level(result, threshold.Limit)
	}
	if decision.Unit == schema.UnitNs {
		decision.Of = population(result.Summary)
	}
	decision.Margin = decision.Ceiling - decision.Measured

	low, high := decision.Measured, decision.Measured
	if decision.Interval != nil {
		low, high = decision.Interval.Low, decision.Interval.High
	}
	switch {
	case high <= decision.Ceiling:
		decision.Outcome = schema.OutcomePass
	case low <= decision.Ceiling:
		decision.Outcome = schema.OutcomeInconclusive
	default:
		decision.Outcome = schema.OutcomeFail
	}
	return decision, err
}

// level is the figure that any limit but slowdown is held against.
func level(result *schema.Result, limit schema.Limit) (float64, error) {
	summary := result.Summary
	var value *float64
	var metric schema.Metric
	switch limit {
	case schema.LimitP50:
		return summary.P50Ns, nil
	case schema.LimitP95:
		return summary.P95Ns, nil
	case schema.LimitRSS:
		value, metric = summary.RSSBytes, schema.RSSBytes
	case schema.LimitRSSGrowth:
		value, metric = summary.RSSGrowthBytes, schema.RSSBytes
	case schema.LimitAllocBytes:
		value, metric = summary.AllocBytes, schema.AllocBytes
	case schema.LimitReadBytes:
		value, metric = summary.ReadBytes, schema.ReadBytes
	case schema.LimitWriteBytes:
		value, metric = summary.WriteBytes, schema.WriteBytes
	}
	if value == nil {
		reason := ""
		if why := result.Unmeasured[metric]; why != "" {
			reason = " (" + why + ")"
		}
		return 0, fmt.Errorf("it was not measured%s; narrow the limit to other runtimes, or set it to none for this one", reason)
	}
	for _, process := range result.Processes {
		if n := process.Samples.Len(); limit == schema.LimitRSSGrowth && n < minSamples {
			return 0, fmt.Errorf("it needs %d samples in every process, and one has %d; use --samples %[1]d", minSamples, n)
		}
	}
	return *value, nil
}

var errNothingToCompare = errors.New("there is nothing to compare with; use run --against GIT_REF or compare OLD NEW, and give a new benchmark slowdown: none")

// slowdown is the change in time from the earlier revision, in percent.
func slowdown(result *schema.Result, before string) (float64, *schema.Interval, error) {
	comparison := result.Comparison
	if before == "" {
		return 0, nil, errNothingToCompare
	}
	if comparison == nil || comparison.Baseline != before {
		return 0, nil, fmt.Errorf("%s has no measurement of it to compare with; if the benchmark is new, give it slowdown: none", before)
	}
	if comparison.Interval == nil || comparison.Basis != schema.BetweenProcesses {
		return 0, nil, errOneProcess
	}
	percent := func(ratio float64) float64 { return (ratio - 1) * 100 }
	return percent(comparison.Ratio), &schema.Interval{Low: percent(comparison.Interval.Low), High: percent(comparison.Interval.High)}, nil
}

var errOneProcess = errors.New("one process a side cannot show a slowdown; measure at least 2, as with --processes 5")

func population(summary *schema.Summary) schema.Population {
	switch {
	case summary.OpsPerSample == nil:
		return schema.OfSamples
	case *summary.OpsPerSample == 1:
		return schema.OfSingleCalls
	default:
		return schema.OfBatchMeans
	}
}
