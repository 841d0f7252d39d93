package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/schema"
)

// presentationFlags are the flags that presentation reads.
func presentationFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "title", Usage: "put `TEXT` above the results"},
		metricFlag("compare `FIGURE`"),
	}
}

func metricFlag(usage string) cli.Flag {
	choices := schema.MeasureTime.Choices()
	return &cli.StringFlag{
		Name: "metric", Usage: usage + ": " + strings.Join(choices, ", "), DefaultText: "time, or a saved report's own",
		Action: func(_ *cli.Context, name string) error {
			if !slices.Contains(choices, strings.ToLower(name)) {
				return fmt.Errorf("unknown metric %q; choose one of %s", name, strings.Join(choices, ", "))
			}
			return nil
		},
	}
}

// presentation sets the title and the metric of a plan or a report. Time is stored as no metric.
func presentation(c *cli.Context, title *string, metric *schema.Measure) {
	if c.IsSet("title") {
		*title = c.String("title")
	}
	if c.IsSet("metric") {
		*metric = schema.Measure(strings.ToLower(c.String("metric")))
	}
	if *metric == schema.MeasureTime {
		*metric = ""
	}
}

// present gives an analysed report its title and metric, and what an earlier release did not derive.
func present(c *cli.Context, report *schema.Report) error {
	if presentation(c, &report.Title, &report.Metric); !c.IsSet("metric") {
		analysis.Complete(report)
		return nil
	}
	analysis.Analyze(report)
	if report.Metric != "" && !slices.ContainsFunc(report.Results, func(r schema.Result) bool { return r.Figure(report.Metric) != nil }) {
		return fmt.Errorf("--metric %s has nothing to compare: no result records that figure; report --details shows those that are known", report.Metric)
	}
	return nil
}
