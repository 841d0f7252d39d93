package cli

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/changes"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
	"github.com/orchestrate/orchestrate/schema"
)

func measureAllFlag() cli.Flag {
	return &cli.BoolFlag{Name: "measure-all", Usage: "also measure the benchmarks that run no changed code"}
}

// spareUnchanged is for a plan that gets earlier revisions.
func spareUnchanged(c *cli.Context, plan *suite.Plan) {
	if across := cmp.Or(c.String("across"), string(plan.Across)); !c.Bool("measure-all") && (across == "" || across == string(schema.AcrossRevision)) {
		// A thresholds file may name sub-benchmarks.
		plan.Options.Changes = &changes.Finder{Dir: plan.Dir, Suite: plan.Suite.Name, Unlisted: !c.IsSet("thresholds")}
	}
}
