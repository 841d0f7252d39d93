// Package stress runs load scripts one after another and records the CPU and
// memory that each costs, either in the script itself or in a target process.
package stress

import "time"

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
