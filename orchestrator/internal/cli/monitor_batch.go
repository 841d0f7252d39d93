package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/monitor"
	"github.com/orchestrate/orchestrate/orchestrator/internal/plan/suite"
)

var yamlName = regexp.MustCompile(`(?i)\.ya?ml$`)

// monitorBatch reads the scripts from the arguments or from a suite. For a suite
// it also returns a plan that holds its identity and fixtures.
func monitorBatch(c *cli.Context) (batch *monitor.Batch, plan *suite.Plan, err error) {
	batch = new(monitor.Batch)
	if c.NArg() == 0 || (c.NArg() == 1 && namesSuite(c.Args().First())) {
		if plan, err = readMonitorKey(c.Args().First(), batch); err != nil {
			return nil, nil, err
		}
	} else {
		for _, line := range c.Args().Slice() {
			batch.Scripts = append(batch.Scripts, monitor.Script{Run: line})
		}
	}
	if err := applyMonitorFlags(c, &batch.Spec); err != nil {
		return nil, nil, err
	}
	return batch, plan, batch.Validate()
}

// namesSuite tells a suite from a script, which may have a YAML file as its last word.
func namesSuite(argument string) bool {
	info, err := os.Stat(argument)
	if err != nil {
		return yamlName.MatchString(argument) && !strings.Contains(argument, " ")
	}
	// A folder called make does not turn that command into a suite.
	if info.IsDir() {
		_, err := exec.LookPath(argument)
		return err != nil
	}
	return yamlName.MatchString(argument)
}

func readMonitorKey(name string, batch *monitor.Batch) (*suite.Plan, error) {
	file, root, identity, err := suite.Open(name)
	if err != nil {
		return nil, err
	}
	if !file.Monitor.Present() {
		return nil, fmt.Errorf("%s has no monitor key; add one, or name scripts as in orchestrate monitor './load.sh 10'", cmp.Or(name, "the default suite"))
	}
	batch.Dir = root.Dir()
	fixtures, err := suite.FixturesOf(file)
	if err != nil {
		return nil, err
	}
	return &suite.Plan{Suite: identity, Dir: batch.Dir, Fixtures: fixtures}, file.Monitor.Decode(&batch.Spec)
}

func applyMonitorFlags(c *cli.Context, spec *monitor.Spec) error {
	names := c.StringSlice("name")
	if len(names) > len(spec.Scripts) {
		return fmt.Errorf("--name is given %d times for %d scripts; quote each script as one argument", len(names), len(spec.Scripts))
	}
	for i, name := range names {
		spec.Scripts[i].Name = name
	}
	if c.IsSet("pid") || c.IsSet("target") {
		spec.Target = &monitor.Target{PID: c.Int("pid"), Run: c.String("target")}
	}
	if c.IsSet("ready") {
		if spec.Target == nil {
			return errors.New("--ready needs a target to wait for; add --target or --pid")
		}
		spec.Target.Ready = c.String("ready")
	}
	given := func(flag string) *time.Duration {
		if !c.IsSet(flag) {
			return nil
		}
		return new(c.Duration(flag))
	}
	spec.Interval, spec.Timeout = *cmp.Or(given("interval"), &spec.Interval), *cmp.Or(given("timeout"), &spec.Timeout)
	spec.RampUp, spec.RampDown = cmp.Or(given("ramp-up"), spec.RampUp), cmp.Or(given("ramp-down"), spec.RampDown)
	spec.Background, spec.Shell = cmp.Or(given("background"), spec.Background), cmp.Or(c.String("shell"), spec.Shell)
	return nil
}
