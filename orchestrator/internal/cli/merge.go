package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/gate"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/shard"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

func mergeCommand() *cli.Command {
	return &cli.Command{
		Name:      "merge",
		Usage:     "join the shards of one run into one report",
		ArgsUsage: "REPORT...",
		Description: `Takes the reports of run --shard I/N. Ratios are combined across machines; times
stay with the machine that measured them. A missing, partial, repeated or foreign
shard is an error. If the shards were gated, their limits are decided for the whole.

Example:
   orchestrate merge shard-1.json shard-2.json --output report.json`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "save the merged report as `FILE` (required)", TakesFile: true},
			&cli.BoolFlag{Name: "allow-partial", Usage: "accept missing or partial shards, and mark the report partial"},
		}, presentationFlags(), gateFlags(), outputFlags()),
		Action: merge,
	}
}

func merge(c *cli.Context) error {
	output := c.String("output")
	if !c.Args().Present() || output == "" {
		return errors.New("merge needs reports and an output, as in: orchestrate merge shard-*.json --output report.json")
	}
	if err := store.CheckWritable(output); err != nil {
		return err
	}
	report, gates, err := mergeFiles(c.Args().Slice(), c.Bool("allow-partial"))
	if err != nil {
		return err
	}
	if report.Gate, err = gate.Join(gates); err != nil && !isGated(c) {
		return fmt.Errorf("%w; give merge the limits, with --thresholds or --max-slowdown", err)
	}
	thresholds, err := loadGateOr(c, report.Gate)
	if err != nil {
		return err
	}
	analysis.Analyze(report)
	if err := present(c, report); err != nil {
		return err
	}
	thresholds.apply(report)
	if err := store.Write(output, report); err != nil {
		return err
	}
	if err := printReport(c, report); err != nil {
		return err
	}
	fmt.Fprintln(c.App.ErrWriter, "report saved to", output)
	return thresholds.finish(c, report)
}

func mergeFiles(paths []string, allowPartial bool) (report *schema.Report, gates []*schema.Gate, err error) {
	var parts []shard.Part
	for _, path := range paths {
		if report, err = store.Read(path); err != nil {
			return nil, nil, err
		}
		parts, gates = append(parts, shard.Part{Name: path, Report: report}), append(gates, report.Gate)
	}
	if report, err = shard.Merge(parts); err != nil {
		return nil, nil, err
	}
	if err := shard.CheckComplete(parts); err != nil && !allowPartial {
		return nil, nil, fmt.Errorf("%w; finish the run, or pass --allow-partial", err)
	}
	return report, gates, nil
}
