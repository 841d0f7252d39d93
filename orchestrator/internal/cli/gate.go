package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/gate"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/revision"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

// mostExitCode stays below the codes that shells use.
const mostExitCode = 125

func gateFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "thresholds", Usage: "exit with 2 if a limit in `FILE` (JSON or YAML) is exceeded", TakesFile: true},
		&cli.StringFlag{Name: "max-slowdown", Usage: "exit with 2 if a benchmark got slower by more than `PERCENT`, such as 5%"},
		&cli.StringFlag{Name: "max-alloc-growth", Usage: "exit with 2 if a benchmark allocates more often, or more bytes, by more than `PERCENT`"},
		&cli.StringSliceFlag{Name: "accept", Usage: "raise the limits on a change for this run alone, as `REGEX=PERCENT` (repeatable)"},
		&cli.BoolFlag{Name: "strict", Usage: "also fail when a slowdown is inconclusive or a benchmark is missing"},
		&cli.IntFlag{Name: "inconclusive-exit", Usage: "exit with `CODE` if no limit is exceeded but one is inconclusive", Value: exitUnsure},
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

func isGated(c *cli.Context) bool {
	return c.IsSet("thresholds") || c.IsSet("max-slowdown") || c.IsSet("max-alloc-growth")
}

// loadGate returns nil if no limit was given.
func loadGate(c *cli.Context) (*commandGate, error) { return loadGateOr(c, nil) }

// loadGateOr falls back on recorded limits, which may be nil.
func loadGateOr(c *cli.Context, recorded *schema.Gate) (*commandGate, error) {
	if !isGated(c) && recorded == nil {
		for _, flag := range append(gateFlags(), gateBudgetFlag()) {
			if name := flag.Names()[0]; c.IsSet(name) {
				return nil, fmt.Errorf("--%s needs --thresholds FILE or --max-slowdown PERCENT", name)
			}
		}
		return nil, nil
	}
	if err := checkOutput(c, "junit"); err != nil {
		return nil, err
	}
	if code := c.Int("inconclusive-exit"); code < 0 || code > mostExitCode {
		return nil, fmt.Errorf("--inconclusive-exit %d is no exit code; choose one from 0 to %d", code, mostExitCode)
	}
	if c.Bool("strict") && inconclusiveExit(c) != exitThreshold {
		return nil, errors.New("--strict makes an inconclusive gate exit with 2; leave out either it or --inconclusive-exit")
	}
	file, err := readLimits(c)
	if err != nil {
		return nil, err
	}
	if !isGated(c) {
		file = gate.Recorded(recorded)
	}
	for _, text := range c.StringSlice("accept") {
		if err := file.Accept(text, ""); err != nil {
			return nil, fmt.Errorf("--accept %q: %w", text, err)
		}
	}
	file.Strict = file.Strict || c.Bool("strict")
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
	for _, by := range []struct {
		flag  string
		limit schema.Limit
	}{{"max-slowdown", schema.LimitSlowdown}, {"max-alloc-growth", schema.LimitAllocGrowth}} {
		if c.IsSet(by.flag) {
			percent, err := gate.ParsePercent(c.String(by.flag))
			if err != nil {
				return nil, fmt.Errorf("--%s: %w", by.flag, err)
			}
			file.Limit("--"+by.flag, by.limit, percent)
		}
	}
	return file, nil
}

// readTrailers accepts what the commits since --against do. One that cannot be read is only
// told of, since mending it takes a new history.
func (g *commandGate) readTrailers(c *cli.Context, dir string) error {
	if g == nil || !c.IsSet("against") {
		return nil
	}
	trailers, err := revision.Trailers(c.Context, dir, c.String("against"), gate.Trailer)
	for _, trailer := range trailers {
		if err := g.Accept(trailer.Value, trailer.Commit); err != nil {
			printError(c.App.ErrWriter, fmt.Errorf("%s in the commit %.12s is ignored: %w", gate.Trailer, trailer.Commit, err))
		}
	}
	return err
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
	describe := render.Describer(report)
	if c.IsSet("junit") {
		if err := store.WriteFile(c.String("junit"), func(w io.Writer) error { return gate.WriteJUnit(w, report.Gate, describe) }); err != nil {
			return err
		}
	}
	if len(report.Gate.Errors) > 0 {
		return fmt.Errorf("the gate could not be applied:%s", indented(report.Gate.Errors))
	}
	switch code := inconclusiveExit(c); {
	case report.Gate.Outcome == schema.OutcomeFail:
		return verdict{exitThreshold, "a threshold failed:" + indented(gate.Failures(report.Gate, describe)) + howToAccept(report.Gate)}
	case report.Gate.Outcome == schema.OutcomeInconclusive && code != 0:
		return verdict{code, "the gate is inconclusive:" + indented(gate.Inconclusive(report.Gate, describe)) + howToAccept(report.Gate)}
	}
	return nil
}

// inconclusiveExit also serves bisect, which has neither flag.
func inconclusiveExit(c *cli.Context) int {
	switch {
	case c.IsSet("inconclusive-exit"):
		return c.Int("inconclusive-exit")
	case c.Bool("strict"):
		return exitThreshold
	}
	return exitUnsure
}

// howToAccept does not indent its lines, which would no longer be trailers.
func howToAccept(g *schema.Gate) (text string) {
	for _, line := range g.ToAccept {
		text += "\n" + gate.Trailer + ": " + line
	}
	if text == "" {
		return ""
	}
	return "\nIf that is meant, put this in a commit's message, or give what follows the colon to --accept:" + text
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
