package validate

import (
	"fmt"
	"math"

	"github.com/orchestrate/orchestrate/schema"
)

// recomputeFigures returns the series of the report's metric, which may be the times.
func recomputeFigures(report *schema.Report, times []*series) []*series {
	measures := []schema.Measure{schema.MeasureRSS}
	switch report.Metric {
	case schema.MeasureCPU, schema.MeasureAlloc:
		measures = []schema.Measure{report.Metric, schema.MeasureRSS}
	case schema.MeasureStartup, schema.MeasureStartupRSS:
		measures = append(measures, schema.MeasureStartup, schema.MeasureStartupRSS)
	default:
	}
	report.MetricMeans = nil
	for i := range report.Results {
		report.Results[i].Figures = nil
	}
	compared := times
	for _, measure := range measures {
		all := seriesOf(report, measure, nil)
		if measure == report.Metric {
			compared, report.MetricMeans = all, compareResults(report, all)
		}
		for _, s := range all {
			if s != nil {
				s.Figures = append(s.Figures, schema.Figure{
					Measure: measure, Value: s.mean.value, Interval: s.mean.bounds(notNegative), Count: len(s.values), Comparison: s.comparison,
				})
			}
		}
	}
	return compared
}

func recomputeScaling(report *schema.Report, times []*series) {
	labels := groupsOf(report).labels
	kin := func(s *series) string {
		l := labels[s.Runtime]
		return fmt.Sprintf("%q %q %q %q", s.Key(), l.Runtime, l.Variant, l.Revision)
	}
	var threaded []*series
	fewest, members := map[string]*series{}, map[string]int{}
	for i, s := range times {
		if report.Results[i].Scaling = nil; s == nil || labels[s.Runtime].Threads == 0 || !s.dividable() {
			continue
		}
		key := kin(s)
		if members[key]++; members[key] == 1 || labels[s.Runtime].Threads < labels[fewest[key].Runtime].Threads {
			fewest[key] = s
		}
		threaded = append(threaded, s)
	}
	for _, s := range threaded {
		switch base := fewest[kin(s)]; {
		case members[kin(s)] == 1:
		case s == base:
			s.Scaling = &schema.Scaling{Baseline: s.Runtime, SpeedUp: 1, Efficiency: 1}
		default:
			slowdown, logRatio := divide(s, base)
			growth := float64(labels[s.Runtime].Threads) / float64(labels[base.Runtime].Threads)
			s.Scaling = &schema.Scaling{Baseline: base.Runtime, SpeedUp: 1 / slowdown, Efficiency: 1 / slowdown / growth, Withheld: doubtOver(s, base)}
			if logRatio.value = -logRatio.value; several(s, base) {
				s.Scaling.Interval = logRatio.bounds(math.Exp)
			}
		}
	}
}
