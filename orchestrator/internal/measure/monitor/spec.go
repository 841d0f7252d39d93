// Package monitor runs load scripts one after another and records the CPU and memory
// that each costs, either in the script itself or in a target process.
//
// Nothing is timed per call here. A script is watched from outside, at intervals, for
// as long as it runs. Its start and end are trimmed, since a load needs time to build
// up, and the machine is watched just before it, so that what others use can be told apart.
package monitor

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/adapters/command"
)

// minInterval spans several of the ticks in which systems count the machine's time.
const minInterval = 50 * time.Millisecond

// Spec is the value of a suite's monitor key.
type Spec struct {
	// Target is the process to watch. Without it each script is watched itself.
	Target *Target `yaml:"target"`
	// Scripts run one after another.
	Scripts []Script `yaml:"scripts" jsonschema:"required"`
	// Interval is the time between samples. Without it, it grows to 2 s.
	Interval time.Duration `yaml:"interval"`
	// RampUp is trimmed from the start of each script, by default a fifth of it.
	RampUp *time.Duration `yaml:"ramp_up"`
	// RampDown is trimmed from the end of each script, by default a tenth of it.
	RampDown *time.Duration `yaml:"ramp_down"`
	// Background is how long the machine is watched before each script, by default 1 s.
	Background *time.Duration `yaml:"background"`
	// Timeout ends a script that runs longer. Without it there is no limit.
	Timeout time.Duration `yaml:"timeout"`
	// Shell interprets every command line. Without it no shell is involved.
	Shell string `yaml:"shell"`
}

// Target is either a running process or a command that starts one.
type Target struct {
	// PID is the id of a process that is already running.
	PID int `yaml:"pid"`
	// Run is started before the first script and ended after the last.
	Run string `yaml:"run"`
	// Ready is a command that is repeated until it succeeds, before the first script.
	Ready string `yaml:"ready"`
}

// Script is one load.
type Script struct {
	// Name labels the script's row. The default is its command line.
	Name string `yaml:"name"`
	// Run is the command line.
	Run string `yaml:"run" jsonschema:"required"`
}

func (s Script) name() string { return cmp.Or(s.Name, strings.Join(strings.Fields(s.Run), " ")) }

// Validate finds what is wrong before anything is started.
func (s *Spec) Validate() error {
	if len(s.Scripts) == 0 {
		return errors.New("there are no scripts; add one, as in scripts: [{run: ./load.sh}]")
	}
	return cmp.Or(s.checkTimes(), s.checkTarget(), s.checkScripts())
}

func (s *Spec) checkTimes() error {
	if s.Interval != 0 && s.Interval < minInterval {
		return fmt.Errorf("the interval must be at least %v, not %v", minInterval, s.Interval)
	}
	if s.Background != nil && *s.Background != 0 && *s.Background < minInterval {
		return fmt.Errorf("the background must be 0s or at least %v, not %v", minInterval, *s.Background)
	}
	for _, length := range []*time.Duration{s.RampUp, s.RampDown, &s.Timeout} {
		if length != nil && *length < 0 {
			return fmt.Errorf("a ramp or timeout cannot be negative, as %v is", *length)
		}
	}
	return nil
}

func (s *Spec) checkTarget() error {
	target := s.Target
	switch {
	case target == nil:
		return nil
	case target.PID < 0:
		return fmt.Errorf("%d is not the id of a process", target.PID)
	case (target.PID == 0) == (strings.TrimSpace(target.Run) == ""):
		return errors.New("the target needs either a pid or a command that starts it, and not both")
	}
	_, runErr := command.Split(target.Run, s.Shell, nil)
	_, readyErr := command.Split(target.Ready, s.Shell, nil)
	return cmp.Or(runErr, readyErr)
}

func (s *Spec) checkScripts() error {
	names := map[string]bool{}
	for _, script := range s.Scripts {
		args, err := command.Split(script.Run, s.Shell, nil)
		switch {
		case err != nil:
			return err
		case len(args) == 0:
			return errors.New("a script is empty; give its command line")
		case names[script.name()]:
			return fmt.Errorf("two scripts are called %q; give each its own name", script.name())
		}
		names[script.name()] = true
	}
	return nil
}
