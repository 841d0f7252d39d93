package analysis

import (
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/schema"
)

// addMeasure reads one measure from every result, and derives from it all that the report
// needs. With keep, the comparisons of time stay as they were stored.
func addMeasure(report *schema.Report, measure schema.Measure, cases [][]*schema.Result, table *labels.Table, keep bool) {
	var meetings []meeting
	var all, compared []*reading
	for _, results := range cases {
		readings := readingsOf(results, measure)
		meetings, all = append(meetings, meeting{results, readings}), append(all, readings...)
	}
	isMetric, isTime := measure == orTime(report.Metric), measure == schema.MeasureTime
	if isMetric || yardsticks[measure].alwaysCompared || slices.ContainsFunc(all, func(r *reading) bool { return isService(r.Processes) }) {
		compared = compareAll(meetings, table, report.Settings)
	}
	for _, r := range all {
		switch {
		case !isTime:
			r.Figures = append(r.Figures, schema.Figure{
				Measure: measure, Value: r.mean.Value, Interval: timeInterval(r.mean), Count: len(r.values), Comparison: r.comparison,
			})
		case !keep:
			r.Comparison = r.comparison
		case r.Comparison != nil:
			r.contrast.verdict = r.Comparison.Verdict
		}
	}
	if !isMetric && !isTime {
		return
	}
	means := geometricMeans(compared, table, report.Settings)
	if isMetric {
		report.Rankings = rankings(meetings, table, report.Settings)
		for i := range means {
			agreeWithRankings(&means[i], report.Rankings)
		}
	}
	if !isTime {
		report.MetricMeans = means
		return
	}
	if addScaling(all, table); !keep {
		report.GeoMeans = means
	}
	for i, mean := range report.GeoMeans {
		if j := slices.IndexFunc(means, func(m schema.GeoMean) bool { return m.Group == mean.Group && m.Runtime == mean.Runtime }); keep && j >= 0 {
			report.GeoMeans[i].Verdict, report.GeoMeans[i].Withheld = means[j].Verdict, means[j].Withheld
		}
	}
}
