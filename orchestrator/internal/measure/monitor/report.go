package monitor

import (
	"context"
	"time"

	"github.com/orchestrate/orchestrate/adapters/proc/usage"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

// Report runs the scripts, after checking the fixtures of plan, which may be nil. If
// it ends early it gives a partial report with the error, or none if no script was complete.
func (b *Batch) Report(ctx context.Context, plan *suite.Plan, toolVersion string) (*schema.Report, error) {
	// Every report has these two settings, though loads use neither.
	preset, err := suite.Preset("")
	report := &schema.Report{
		Format: schema.Format, Version: schema.Version, ToolVersion: toolVersion, StartedAt: time.Now().UTC(),
		Settings: schema.Settings{Outliers: preset.Outliers, MarginPct: preset.MarginPct},
		Machines: []schema.Machine{usage.Machine()}, Runtimes: []schema.Runtime{{Name: b.Label(), Labels: schema.Labels{Runtime: b.Label()}}},
	}
	if err == nil && plan != nil {
		report.Suite = &plan.Suite
		report.Fixtures, err = plan.VerifyFixtures()
	}
	if err != nil {
		return nil, err
	}
	if report.Results, err = b.Run(ctx); len(report.Results) == 0 {
		return nil, err
	}
	report.FinishedAt, report.Partial = time.Now().UTC(), err != nil
	analysis.Analyze(report)
	return report, err
}
