package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/schedule"
)

func monitorCommand() *cli.Command {
	return &cli.Command{
		Name:      "monitor",
		Usage:     "run load scripts one after another, and record the CPU and memory of each or of a target",
		ArgsUsage: "['SCRIPT'... | SUITE]",
		Description: `Quote each script. A .yaml file or a folder is a suite, whose monitor key is run;
without arguments that is ./orchestrate.yaml. Flags override a suite's keys.

Examples:
   orchestrate monitor 'node load.mjs 0.25 64 5' 'node load.mjs 0.75 256 5'
   orchestrate monitor --pid 4242 ./browse.sh ./checkout.sh --csv loads.csv
   orchestrate monitor examples/monitor/server.yaml`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringSliceFlag{Name: "name", Aliases: []string{"n"}, Usage: "call a script `NAME` (once for each, in order)"},
			&cli.IntFlag{Name: "pid", Usage: "watch the running process `ID` and its descendants", DefaultText: "each script itself"},
			&cli.StringFlag{Name: "target", Usage: "start `COMMAND` before the first script, watch it, and end it after the last"},
			&cli.StringFlag{Name: "ready", Usage: "repeat `COMMAND` until it succeeds, before the first script"},
			&cli.DurationFlag{Name: "interval", Usage: "take a sample every `DURATION`", DefaultText: "growing from 100ms to 2s"},
			&cli.DurationFlag{Name: "ramp-up", Usage: "trim `DURATION` from the start of each script", DefaultText: "a fifth of it"},
			&cli.DurationFlag{Name: "ramp-down", Usage: "trim `DURATION` from the end of each script", DefaultText: "a tenth of it"},
			&cli.DurationFlag{Name: "background", Usage: "watch the machine for `DURATION` before each script", DefaultText: "1s"},
			&cli.DurationFlag{Name: "timeout", Usage: "end a script that runs longer than `DURATION`", DefaultText: "no limit"},
			&cli.StringFlag{Name: "shell", Usage: "have `SHELL`, such as sh, interpret every command"},
		}, reportFlags()),
		Action: monitorLoads,
	}
}

func monitorLoads(c *cli.Context) error {
	batch, plan, err := monitorBatch(c)
	if err != nil {
		return err
	}
	var inputs []string
	if plan != nil {
		inputs = inputsOf(plan)
	}
	if err := checkOutputs(c, inputs); err != nil {
		return err
	}
	progress := newProgress(c.App.ErrWriter)
	defer progress.end()
	release, err := schedule.LockMachine(c.Context, c.Bool("no-lock"), progress)
	if err != nil {
		return err
	}
	defer release()
	batch.OnScript = func(index int, name string) {
		progress.Step(fmt.Sprintf("script %d of %d: %s", index+1, len(batch.Scripts), name), 0)
	}
	report, err := batch.Report(c.Context, plan, toolVersion())
	progress.end()
	if report == nil {
		return err
	}
	outcome, saveErr := schedule.Save(c.String("output"), report)
	return errors.Join(err, saveErr, publish(c, outcome), failuresIn(report))
}
