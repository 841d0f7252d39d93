package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/gate"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render"
)

func proposeCommand() *cli.Command {
	return &cli.Command{
		Name:      "propose",
		Usage:     "write a thresholds file from a report, with headroom",
		ArgsUsage: "REPORT",
		Description: `Sets a ceiling on everything that the report measured. Read the result, and keep
the limits that you mean to defend.

Example:
   orchestrate propose report.json --output thresholds.json`,
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "headroom", Value: "25%", Usage: "set ceilings on memory and I/O `PERCENT` above what was measured"},
			&cli.StringFlag{Name: "time-headroom", Value: "100%", Usage: "set ceilings on time `PERCENT` above what was measured"},
			&cli.StringFlag{Name: "output", Usage: "write to `FILE` instead of standard output", TakesFile: true},
		},
		Action: propose,
	}
}

func propose(c *cli.Context) error {
	if c.NArg() != 1 {
		return errors.New("propose takes one report, as in: orchestrate propose report.json")
	}
	var headroom gate.Headroom
	var err error
	if headroom.BytesPct, err = gate.ParsePercent(c.String("headroom")); err != nil {
		return fmt.Errorf("--headroom: %w", err)
	}
	if headroom.TimePct, err = gate.ParsePercent(c.String("time-headroom")); err != nil {
		return fmt.Errorf("--time-headroom: %w", err)
	}
	if err := checkOutput(c, "output"); err != nil {
		return err
	}
	report, err := loadAnalysed(c.Args().First())
	if err != nil {
		return err
	}
	return emit(c, "", func(w io.Writer, _ render.Options) error { return gate.Propose(w, report, headroom) })
}
