package schedule

import (
	"context"
	"fmt"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/usage"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/question"
	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/policy"
	"github.com/orchestrate/orchestrate/schema"
)

// startup is the question of how long contenders take to start, or how much memory. Its set is one
// launch of each. The measured processes have filled the system's caches, so no launch is left out.
type startup struct{}

func (startup) Wants(evidence question.Evidence) (request question.Request) {
	var values [][]float64
	var runtimes []string
	for _, result := range evidence.Active() {
		own := result.Launches
		if own == nil {
			continue
		}
		if runtimes = append(runtimes, result.Runtime); evidence.Outline.Metric == schema.MeasureStartupRSS && len(own.RSSBytes) == len(own.ColdStartNs) {
			values = append(values, own.RSSBytes)
		} else {
			values = append(values, own.ColdStartNs)
		}
	}
	if len(values) > 0 {
		if request.Sets = policy.Launches(values, evidence.Spent(), evidence.Outline.Settings) - len(evidence.Walls); request.Sets > 0 {
			request.Runtimes = runtimes
		}
	}
	return request
}

// launchAll answers startup. A case that it does not finish keeps no launches.
func (r *run) launchAll(ctx context.Context) error {
	for _, mc := range r.cases {
		mc.walls, mc.closed = nil, false
		for _, c := range mc.activeContenders() {
			if c.program.Launch != nil && !c.program.WholeCommand {
				c.Launches = new(schema.Launches)
			}
		}
	}
	err := r.answer(ctx, startup{}, r.launchSet)
	for _, mc := range r.cases {
		for _, c := range mc.contenders {
			if !c.active() || mc.open() {
				c.Launches = nil
			} else if c.Launches != nil && len(c.Launches.RSSBytes) != len(c.Launches.ColdStartNs) {
				c.Launches.RSSBytes = nil
			}
		}
		mc.request = question.Request{}
	}
	return err
}

func (r *run) launchSet(ctx context.Context, mc *measuredCase, _ string) error {
	launched, start := mc.requested(), time.Now()
	for _, i := range randomFor(*r.report.Seed, mc).Perm(len(launched)) {
		if err := launched[i].launch(ctx); ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			fail(&launched[i].Result, fmt.Errorf("in launch %d: %w", len(mc.walls)+1, err))
		}
	}
	mc.walls = append(mc.walls, time.Since(start))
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
