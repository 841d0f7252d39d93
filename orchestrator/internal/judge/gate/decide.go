package gate

import (
	"errors"
	"fmt"

	"github.com/orchestrate/orchestrate/schema"
)

// decide holds one threshold against a contender.
func decide(c contender, threshold schema.Threshold, rule ruling) (schema.Decision, error) {
	decision := schema.Decision{
		Benchmark: c.Benchmark, Params: c.Params, Runtime: c.Runtime,
		Limit: threshold.Limit, Unit: threshold.Limit.Unit(), Ceiling: *threshold.Ceiling,
	}
	if metUnchanged(threshold.Limit) {
		if err := checkCompared(c); err != nil {
			return decision, err
		}
		if c.accepted != nil {
			decision.Ceiling = max(decision.Ceiling, *c.accepted)
		}
		if threshold.Limit == schema.LimitAllocGrowth {
			err := rule.decideGrowth(&decision, c)
			return decision, err
		}
		rule.decideSlowdown(&decision, c)
		rule.holdCapacity(&decision, c)
		return decision, nil
	}
	measured, err := level(c.Result, threshold.Limit)
	decision.Measured, decision.Margin, decision.Outcome = measured, decision.Ceiling-measured, schema.OutcomePass
	if decision.Unit == schema.UnitNs {
		decision.Of = population(c.Summary)
	}
	switch peak := c.Summary.PeakRSSBytes; {
	case measured > decision.Ceiling:
		decision.Outcome = schema.OutcomeFail
	case threshold.Limit == schema.LimitRSS && peak != nil && *peak > decision.Ceiling:
		decision.Advice = fmt.Sprintf("rss is read between samples, and memory peaked at %s; the limit peak_rss covers that", formatAmount(*peak, schema.UnitBytes))
	}
	return decision, err
}

// level is the figure that any limit but one on a change is held against.
func level(result *schema.Result, limit schema.Limit) (float64, error) {
	summary := result.Summary
	if summary.Service != nil && limit.Unit() == schema.UnitNs {
		return serviceLatency(result, limit)
	}
	if limit == schema.LimitP99 {
		return 0, errors.New("only a service has it; use p95")
	}
	figure := map[schema.Limit]struct {
		value  *float64
		metric schema.Metric
	}{
		schema.LimitP50: {value: &summary.P50Ns}, schema.LimitP95: {value: &summary.P95Ns},
		schema.LimitRSS: {summary.RSSBytes, schema.RSSBytes}, schema.LimitPeakRSS: {summary.PeakRSSBytes, schema.RSSBytes},
		schema.LimitRSSGrowth: {summary.RSSGrowthBytes, schema.RSSBytes}, schema.LimitAllocBytes: {summary.AllocBytes, schema.AllocBytes},
		schema.LimitReadBytes: {summary.ReadBytes, schema.ReadBytes}, schema.LimitWriteBytes: {summary.WriteBytes, schema.WriteBytes},
	}[limit]
	if figure.value == nil {
		reason := ""
		if why := result.Unmeasured[figure.metric]; why != "" {
			reason = " (" + why + ")"
		}
		return 0, fmt.Errorf("it was not measured%s; narrow the limit to other runtimes, or set it to none for this one", reason)
	}
	for _, process := range result.Processes {
		if n := process.Samples.Len(); limit == schema.LimitRSSGrowth && n < minSamples {
			return 0, fmt.Errorf("it needs %d samples in every process, and one has %d; use --samples %[1]d", minSamples, n)
		}
	}
	return *figure.value, nil
}

var errNothingToCompare = errors.New("there is nothing to compare with; use run --against GIT_REF or compare OLD NEW")

// checkCompared says why a contender has no slowdown to decide.
func checkCompared(c contender) error {
	switch comparison := c.Comparison; {
	case c.earlier == "":
		return errNothingToCompare
	case comparison == nil || comparison.Baseline != c.earlier:
		return fmt.Errorf("%s has no measurement of it to compare with", c.earlier)
	case comparison.Interval == nil || comparison.Basis != schema.BetweenProcesses:
		return errOneProcess
	}
	return nil
}

var errOneProcess = errors.New("one process a side cannot show a slowdown; measure at least 2, as with --processes 5")

func population(summary *schema.Summary) schema.Population {
	switch {
	case summary.Service != nil:
		return schema.OfSingleCalls
	case summary.OpsPerSample == nil:
		return schema.OfSamples
	case *summary.OpsPerSample == 1:
		return schema.OfSingleCalls
	default:
		return schema.OfBatchMeans
	}
}
