package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/catalog"
	"github.com/orchestrate/orchestrate/orchestrator/internal/discover"
	"github.com/orchestrate/orchestrate/orchestrator/internal/suite"
)

// planFlags are the flags that loadPlan reads.
func planFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "preset", Usage: "start from the settings called `NAME`: " + strings.Join(suite.PresetNames(), ", ")},
		&cli.StringSliceFlag{Name: "runtime", Usage: "use only the runtime `NAME`, from the suite or an adapter such as deno (repeatable)"},
		&cli.StringFlag{Name: "filter", Usage: "use only the benchmarks whose name, params or whole group match `REGEX`"},
		&cli.StringFlag{Name: "baseline", Usage: "compare the others with the runtime or variant `NAME`"},
	}
}

// loadPlan reads the target that the command's one optional argument names. The plan is not yet listed.
func loadPlan(c *cli.Context) (*suite.Plan, error) {
	if c.NArg() > 1 {
		return nil, fmt.Errorf("%s takes one suite, not %d (%s); repeat --runtime for each runtime, and choose benchmarks with --filter",
			c.Command.Name, c.NArg(), strings.Join(c.Args().Slice(), ", "))
	}
	return openTarget(c, c.Args().First(), planOptions(c), c.IsSet("against"))
}

// openTarget searches the project where an old revision is wanted and no suite is
// at hand, since the built-in suite has no history.
func openTarget(c *cli.Context, target string, options suite.Options, hasRevisions bool) (*suite.Plan, error) {
	if _, hasSuite := suite.FileIn("."); target == "" && hasRevisions && !hasSuite {
		target = discover.Everything
	}
	return discover.Open(c.Context, target, options)
}

func planOptions(c *cli.Context) suite.Options {
	return suite.Options{
		Adapters: catalog.All,
		Preset:   c.String("preset"),
		Runtimes: c.StringSlice("runtime"),
		Filter:   c.String("filter"),
		Baseline: c.String("baseline"),
	}
}
