// Package command times whole programs: each operation is one launch. It is not an API.
//
// To the engine a command looks like any process, so commands take turns in rounds as
// functions do. A small launcher of ours starts each one and takes its readings, which
// keeps the orchestrator's own size out of the time and memory.
package command

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

// Adapter is registered in the catalog.
var Adapter = &adapters.Adapter{
	Name:              "command",
	Key:               "command",
	NewImplementation: func() any { return new(Implementation) },
	Project:           &adapters.Project{BuildFiles: []string{"Makefile", "*.sh", "*.rb"}, RunsAny: true},
	Find:              find,
	Build:             build,
}

// Implementation is a benchmark's command key. In every text but Shell, {name}
// stands for the value of a param.
type Implementation struct {
	// Run is the command line to time.
	Run string `yaml:"run" jsonschema:"required"`
	// Shell, such as sh, interprets every command line. Without it no shell is involved.
	Shell string `yaml:"shell"`
	// Build runs once, before anything is measured.
	Build string `yaml:"build"`
	// Prepare runs before every launch. It is not timed.
	Prepare string `yaml:"prepare"`
	// Cleanup runs after every launch. It is not timed.
	Cleanup string `yaml:"cleanup"`
	// Input is a file that becomes the standard input.
	Input string `yaml:"input"`
	// ExitCode is the code that every launch must end with, by default 0.
	ExitCode *int `yaml:"exit_code"`
	// Output is what every launch must print, apart from white space at both ends.
	Output *string `yaml:"output"`
	// OutputContains is a text that every launch must print.
	OutputContains string `yaml:"output_contains"`
	// Result makes the output, or its SHA-256, the value that is compared with
	// expect or with the other contenders.
	Result Result `yaml:"result"`
}

// Validate finds the faults that do not depend on params.
func (i *Implementation) Validate() error {
	if strings.TrimSpace(i.Run) == "" {
		return errors.New("the command is empty; give the command line to time")
	}
	for _, line := range []string{i.Run, i.Build, i.Prepare, i.Cleanup} {
		if _, err := Split(line, i.Shell, nil); err != nil {
			return err
		}
	}
	return nil
}

// find has nothing to look for unless the runtime names a program.
func find(_ context.Context, runtime adapters.Runtime) (adapters.Toolchain, error) {
	if runtime.Path == "" {
		return adapters.Toolchain{Origin: "named by each command"}, nil
	}
	return toolchain.Named(runtime)
}

// steps are an implementation's command lines as arguments. Only run must be there.
type steps struct{ build, prepare, run, cleanup []string }

func stepsOf(job adapters.Job, i *Implementation) (steps, error) {
	if err := checkPlaceholders(strings.Join([]string{i.Run, i.Build, i.Prepare, i.Cleanup, i.Input}, "\n"), job.Params); err != nil {
		return steps{}, err
	}
	written := native()
	if _, shell := parseShell(i.Shell); shell == "cmd" {
		written = cmdShell
	}
	run, args := strings.TrimSpace(i.Run), written.join(job.Runtime.Args...)
	if job.Toolchain.Path != "" {
		run = written.join(job.Toolchain.Path) + " " + args + " " + run
	} else if args != "" {
		run += " " + args
	}
	var errs []error
	split := func(line string) []string {
		words, err := Split(line, i.Shell, job.Params)
		errs = append(errs, err)
		return words
	}
	all := steps{build: split(i.Build), prepare: split(i.Prepare), run: split(run), cleanup: split(i.Cleanup)}
	return all, errors.Join(errs...)
}

func build(ctx context.Context, job adapters.Job) (adapters.Program, error) {
	implementation, _ := job.Implementation.(*Implementation)
	steps, err := stepsOf(job, implementation)
	if err != nil {
		return adapters.Program{}, err
	}
	if len(steps.build) > 0 {
		if output, err := child.Run(ctx, job, child.Command{Path: steps.build[0], Args: steps.build[1:]}); err != nil {
			return adapters.Program{}, &adapters.Failure{Err: fmt.Errorf("in build: %w", err), Output: output}
		}
	}
	return adapters.Program{
		Traits: adapters.Traits{WholeCommand: true, ChecksItself: implementation.expectsOutput()},
		Build:  schema.Build{Digest: digest(job.Dir, steps)},
		Launch: func(ctx context.Context, _ adapters.Launch) (adapters.Process, error) {
			return start(ctx, job, implementation, steps)
		},
	}, nil
}

// digest covers the command lines and the program, if that exists yet.
func digest(dir string, steps steps) string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", steps)
	program := steps.run[0]
	if filepath.Base(program) != program && !filepath.IsAbs(program) {
		program = filepath.Join(dir, program)
	}
	path, _ := exec.LookPath(program)
	if file, err := os.Open(path); err == nil {
		defer file.Close()
		_, _ = io.Copy(hash, file) // What cannot be read may still be run.
	}
	return hex.EncodeToString(hash.Sum(nil))
}
