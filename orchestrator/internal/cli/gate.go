package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/gate"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

// mostExitCode stays below the codes that shells use.
const mostExitCode = 125

func gateFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "thresholds", Usage: "exit with 2 if a limit in `FILE` (JSON or YAML) is exceeded", TakesFile: true},
		&cli.StringFlag{Name: "max-slowdown", Usage: "exit with 2 if a benchmark got slower by more than `PERCENT`, such as 5%"},
		&cli.BoolFlag{Name: "strict", Usage: "also fail when a slowdown is inconclusive or a benchmark is missing"},
		&cli.IntFlag{Name: "inconclusive-exit", Usage: "exit with `CODE` if no limit is exceeded but one is inconclusive"},
		&cli.StringFlag{Name: "junit", Usage: "write the gate's decisions to `FILE` as JUnit XML", TakesFile: true},
	}
}

// gateBudgetFlag is for the commands that measure.
func gateBudgetFlag() cli.Flag {
	return &cli.DurationFlag{
		Name: "gate-budget", Usage: "measure a benchmark for up to `DURATION` while its slowdown is undecided",
		DefaultText: "20 times the preset's budget",
	}
}

// commandGate is the gate that a command was asked for. A nil one does nothing.
type commandGate struct {
	*gate.File
}

func isGated(c *cli.Context) bool { return c.IsSet("thresholds") || c.IsSet("max-slowdown") }

// loadGate returns nil if no limit was given.
func loadGate(c *cli.Context) (*commandGate, error) {
	if !isGated(c) {
		for _, flag := range append(gateFlags(), gateBudgetFlag()) {
			if name := flag.Names()[0]; c.IsSet(name) {
				return nil, fmt.Errorf("--%s needs --thresholds FILE or --max-slowdown PERCENT", name)
			}
		}
		return nil, nil
	}
	if c.IsSet("shard") {
		return nil, errors.New("a shard cannot pass a gate; leave out the limits here, merge the shards, then run orchestrate check")
	}
	if err := checkOutput(c, "junit"); err != nil {
		return nil, err
	}
	if code := c.Int("inconclusive-exit"); code < 0 || code > mostExitCode {
		return nil, fmt.Errorf("--inconclusive-exit %d is no exit code; choose one from 0 to %d", code, mostExitCode)
	}
	if c.Bool("strict") && c.IsSet("inconclusive-exit") && c.Int("inconclusive-exit") != exitThreshold {
		return nil, errors.New("--strict makes an inconclusive gate exit with 2; leave out either it or --inconclusive-exit")
	}
	file, err := readLimits(c)
	if err != nil {
		return nil, err
	}
	file.Strict = c.Bool("strict")
	file.Budget, err = gateBudget(c)
	return &commandGate{file}, err
}

func gateBudget(c *cli.Context) (time.Duration, error) {
	if c.IsSet("gate-budget") && c.Duration("gate-budget") <= 0 {
		return 0, errors.New("--gate-budget must be above zero, such as 2m")
	}
	return c.Duration("gate-budget"), nil
}

func readLimits(c *cli.Context) (file *gate.File, err error) {
	file = new(gate.File)
	if c.IsSet("thresholds") {
		if c.String("thresholds") == "" {
			return nil, errors.New("--thresholds is empty; name a file")
		}
		if file, err = gate.Read(c.String("thresholds")); err != nil {
			return nil, err
		}
	}
	if c.IsSet("max-slowdown") {
		percent, err := gate.ParsePercent(c.String("max-slowdown"))
		if err != nil {
			return nil, fmt.Errorf("--max-slowdown: %w", err)
		}
		file.LimitSlowdown("--max-slowdown", percent)
	}
	return file, nil
}

// apply records the decisions in an analysed report.
func (g *commandGate) apply(report *schema.Report) {
	if g != nil {
		report.Gate = g.Apply(report)
	}
}

// finish writes the JUnit file and turns the gate's outcome into the command's.
func (g *commandGate) finish(c *cli.Context, report *schema.Report) error {
	if g == nil {
		return nil
	}
	if c.IsSet("junit") {
		if err := store.WriteFile(c.String("junit"), func(w io.Writer) error { return gate.WriteJUnit(w, report.Gate) }); err != nil {
			return err
		}
	}
	if len(report.Gate.Errors) > 0 {
		return fmt.Errorf("the gate could not be applied:%s", indented(report.Gate.Errors))
	}
	if !report.Gate.Passed {
		return verdict{exitThreshold, "a threshold failed:" + indented(gate.Failures(report.Gate))}
	}
	if code := c.Int("inconclusive-exit"); code != 0 && report.Gate.Outcome == schema.OutcomeInconclusive {
		return verdict{code, "the gate is inconclusive:" + indented(gate.Inconclusive(report.Gate))}
	}
	return nil
}

// checkOutput refuses a flag's file if it cannot be written, or is one that the
// command also reads or saves its report in.
func checkOutput(c *cli.Context, flag string) error {
	if !c.IsSet(flag) {
		return nil
	}
	path := c.String(flag)
	if err := store.CheckWritable(path); err != nil {
		return fmt.Errorf("--%s: %w", flag, err)
	}
	others := append(c.Args().Slice(), c.String("thresholds"))
	if flag != "output" {
		others = append(others, c.String("output"))
	}
	return checkNotReplaced(c, flag, others)
}

// indented sets the first few lines below the message that they belong to.
func indented(lines []string) string {
	const shown = 20
	text := "\n  " + strings.Join(lines[:min(len(lines), shown)], "\n  ")
	if len(lines) > shown {
		text += fmt.Sprintf("\n  and %d more", len(lines)-shown)
	}
	return text
}
