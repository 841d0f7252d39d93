package analysis

import (
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/schema"
)

// addScaling relates the results that differ only in their thread count, whatever the
// report compares. A time covers the calls of all threads, so a speed-up is a ratio of times.
func addScaling(times []*reading, table *labels.Table) {
	type sameButThreads struct {
		key    string
		labels schema.Labels
	}
	series := map[sameButThreads][]*reading{}
	for _, r := range times {
		if held := table.Labels(r.Runtime); held.Threads > 0 && r.comparable() {
			held.Threads = 0
			key := sameButThreads{r.Key(), held}
			series[key] = append(series[key], r)
		}
	}
	threads := func(r *reading) int { return table.Labels(r.Runtime).Threads }
	for _, readings := range series {
		if len(readings) < 2 {
			continue
		}
		base := slices.MinFunc(readings, func(a, b *reading) int { return threads(a) - threads(b) })
		for _, r := range readings {
			r.Scaling = &schema.Scaling{Baseline: base.Runtime, SpeedUp: 1, Efficiency: 1}
			if r != base {
				c := base.against(r)
				r.Scaling.SpeedUp, r.Scaling.Interval, r.Scaling.Withheld = c.Ratio, c.betweenProcesses().Interval(), c.Withheld
				r.Scaling.Efficiency = c.Ratio * float64(threads(base)) / float64(threads(r))
			}
		}
	}
}
