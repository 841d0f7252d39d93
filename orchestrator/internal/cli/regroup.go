package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

func acrossFlag() cli.Flag {
	return &cli.StringFlag{
		Name: "across", Usage: "compare contenders that differ only in `LABEL`: " + strings.Join(schema.Across("").Choices(), ", "),
		DefaultText: "revision with --against, variant on one runtime, else all",
	}
}

// applyAcross checks --across against a plan's runtimes, before anything is measured.
func applyAcross(c *cli.Context, plan *suite.Plan) error {
	if !c.IsSet("across") {
		return nil
	}
	outline := plan.Outline()
	err := labels.SetAcross(outline, c.String("across"))
	plan.Across = outline.Across
	return err
}

// regroupFlags are the flags that regroup reads.
func regroupFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "baseline", Usage: "compare with the runtime or variant `NAME`"},
		acrossFlag(),
		&cli.StringSliceFlag{Name: "runtime", Usage: "show only the runtime `NAME`, with its variants and revisions (repeatable)"},
		&cli.StringFlag{Name: "filter", Usage: "show only the benchmarks whose name, params or whole group match `REGEX`"},
		excludeFlag(),
		&cli.StringFlag{Name: "outliers", Usage: "filter the descriptive statistics by `METHOD`: iqr, mad, zscore, grubbs or none"},
	}
}

// regroup leaves a report as it was stored unless a flag changes its analysis.
func regroup(c *cli.Context, report *schema.Report) error {
	if !slices.ContainsFunc(regroupFlags(), func(flag cli.Flag) bool { return c.IsSet(flag.Names()[0]) }) {
		return nil
	}
	if c.IsSet("outliers") {
		method := schema.OutlierMethod(strings.ToLower(c.String("outliers")))
		if !slices.Contains(method.Choices(), string(method)) {
			return fmt.Errorf("unknown outlier method %q; choose one of %s", c.String("outliers"), strings.Join(method.Choices(), ", "))
		}
		report.Settings.Outliers = method
	}
	if err := narrow(c, report); err != nil {
		return err
	}
	if c.IsSet("baseline") {
		if err := labels.SetBaseline(report, c.String("baseline")); err != nil {
			return err
		}
		// Old and new code have no use for a baseline, so naming one asks for another comparison.
		if labels.Of(report).Across == schema.AcrossRevision {
			report.Across = schema.AcrossAll
		}
	}
	if c.IsSet("across") {
		if err := labels.SetAcross(report, c.String("across")); err != nil {
			return err
		}
	}
	analysis.Analyze(report)
	return nil
}

// narrow applies --runtime and --filter. The gate's decisions stay whole, since its verdict is on the whole run.
func narrow(c *cli.Context, report *schema.Report) error {
	if c.IsSet("runtime") {
		wasDefault := labels.Of(report).Across == labels.DefaultAcross(report)
		if err := labels.Keep(report, c.StringSlice("runtime")); err != nil {
			return err
		}
		if wasDefault {
			report.Across = labels.DefaultAcross(report)
		}
	}
	filter, err := suite.NewFilter(c.String("filter"), c.String("exclude"))
	if err != nil {
		return err
	}
	report.Results = slices.DeleteFunc(report.Results, func(r schema.Result) bool { return !filter.Selects(r.Benchmark, r.Params, r.Group) })
	if len(report.Results) == 0 && !filter.All() {
		return errors.New("no benchmark matches --filter and escapes --exclude; without them, orchestrate report shows their names")
	}
	return nil
}
