package render

import (
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/rendertest"
	"github.com/orchestrate/orchestrate/schema"
)

func TestAHistorysNamesStayText(t *testing.T) {
	const name = "=<script>\x1b[2J\n::error::@all"
	var reports []*schema.Report
	for i := range 12 {
		report := rendertest.ReportOf(name, rendertest.Measured(name, name, float64(100+100*(i/5)), 0.01))
		report.Git, report.Suite.Name = &schema.Git{Commit: strings.Repeat(string(rune('a'+i/5)), 40)}, name
		if i >= 10 {
			report.Machines[0].CPU = name
		}
		reports = append(reports, report)
	}
	for format, forbidden := range map[Format][]string{Table: {"\n::"}, Markdown: {"\n::", "| =<"}, HTML: {"<script"}, CSV: {"\n=", "\n\"="}} {
		var out strings.Builder
		if err := History(&out, rendertest.HistoryOf(reports...), Options{Format: format}); err != nil || !strings.Contains(out.String(), "aaaaaaaaaa") {
			t.Fatal(format, err, &out)
		}
		for _, text := range append(forbidden, "\x1b") {
			if strings.Contains(out.String(), text) {
				t.Errorf("%s holds %q", format, text)
			}
		}
	}
}
