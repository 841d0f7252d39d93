package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/gate"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

func gateFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "thresholds", Usage: "exit with 2 if a limit in `FILE` (JSON or YAML) is exceeded", TakesFile: true},
		&cli.BoolFlag{Name: "strict", Usage: "also fail when a slowdown's interval straddles its limit"},
		&cli.StringFlag{Name: "junit", Usage: "write the gate's decisions to `FILE` as JUnit XML", TakesFile: true},
	}
}

// commandGate is the gate that a command was asked for. A nil one does nothing.
type commandGate struct {
	*gate.File
}

// loadGate returns nil without --thresholds.
func loadGate(c *cli.Context) (*commandGate, error) {
	if !c.IsSet("thresholds") {
		for _, flag := range gateFlags() {
			if name := flag.Names()[0]; c.IsSet(name) {
				return nil, fmt.Errorf("--%s needs --thresholds FILE", name)
			}
		}
		return nil, nil
	}
	if c.String("thresholds") == "" {
		return nil, errors.New("--thresholds is empty; name a file")
	}
	if c.IsSet("shard") {
		return nil, errors.New("a shard cannot pass a gate; leave out --thresholds here, merge the shards, then run orchestrate check")
	}
	if err := checkOutput(c, "junit"); err != nil {
		return nil, err
	}
	file, err := gate.Read(c.String("thresholds"))
	if err != nil {
		return nil, err
	}
	file.Strict = c.Bool("strict")
	return &commandGate{file}, nil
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
	if report.Gate.Passed {
		return nil
	}
	var failures []string
	for _, decision := range gate.Failures(report.Gate) {
		failures = append(failures, gate.Describe(decision))
	}
	return fmt.Errorf("%w:%s", errThreshold, indented(failures))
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
