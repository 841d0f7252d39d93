package page

import (
	"fmt"
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/history"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/rendertest"
)

func TestATrendNamesItsFilesInDateOrder(t *testing.T) {
	for want, names := range map[string][]string{
		"reports, oldest first: b-20260105.txt a-2026-02-01.txt; 0 caveats": {"ci/a-2026-02-01.txt", "ci/b-20260105.txt"},
		"reports, in the order given: new/a.txt nightly/a.txt; 1 caveats":   {"ci/new/a.txt", "ci/nightly/a.txt"},
	} {
		report := rendertest.ReportOf("go", rendertest.Measured("parse", "go", 100, 0.01))
		report.StartedAt = time.Time{}
		var builder history.Builder
		for _, name := range names {
			builder.Add(name, report)
		}
		trend := newTrend(document.NewIndex(report), builder.Build())
		c := trend.Plots[0]
		if got := fmt.Sprintf("%s: %s %s; %d caveats", c.X.Name, c.X.Ticks[0].Label, c.X.Ticks[1].Label, len(trend.Caveats)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
