package schedule

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/usage"
	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/policy"
	"github.com/orchestrate/orchestrate/schema"
)

// launchCase starts and ends each contender many times, in rounds of random order. The
// measured processes have filled the system's caches, so no launch is left out.
func (r *run) launchCase(ctx context.Context, index int) error {
	mc := r.cases[index]
	launched := slices.DeleteFunc(mc.activeContenders(), func(c *contender) bool { return c.program.Launch == nil || c.program.WholeCommand })
	for _, c := range launched {
		c.Launches = new(schema.Launches)
	}
	r.options.Progress.Step("launching "+mc.title, 0)
	random, start := randomFor(*r.report.Seed, mc), time.Now()
	for round := 0; len(launched) > 0 && round < policy.Launches(r.launchValues(launched), time.Since(start), r.report.Settings); round++ {
		for _, i := range random.Perm(len(launched)) {
			if err := launched[i].launch(ctx); ctx.Err() != nil {
				for _, c := range launched {
					c.Launches = nil
				}
				return ctx.Err()
			} else if err != nil {
				launched[i].Launches = nil
				fail(&launched[i].Result, fmt.Errorf("in launch %d: %w", round+1, err))
			}
		}
		launched = slices.DeleteFunc(launched, func(c *contender) bool { return !c.active() })
	}
	for _, c := range launched {
		if len(c.Launches.RSSBytes) != len(c.Launches.ColdStartNs) {
			c.Launches.RSSBytes = nil
		}
	}
	return nil
}

func (c *contender) launch(ctx context.Context) error {
	process, err := c.program.Launch(ctx, adapters.Launch{})
	if err != nil {
		return err
	}
	defer process.Close()
	if resident := usage.ResidentBytes(process.Info().PID); resident != nil {
		c.Launches.RSSBytes = append(c.Launches.RSSBytes, *resident)
	}
	c.Launches.ColdStartNs = append(c.Launches.ColdStartNs, *process.Info().ColdStartNs)
	return nil
}

func (r *run) launchValues(launched []*contender) (values [][]float64) {
	for _, c := range launched {
		if own := c.Launches; r.report.Metric == schema.MeasureStartupRSS && len(own.RSSBytes) == len(own.ColdStartNs) {
			values = append(values, own.RSSBytes)
		} else {
			values = append(values, own.ColdStartNs)
		}
	}
	return values
}
