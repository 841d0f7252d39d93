package jmh

import (
	"context"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/lang/java"
	"github.com/orchestrate/orchestrate/adapters/lang/java/jfr"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/adapters/proc/limits"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// longBatch, on each thread, dwarfs what the start of an iteration costs: state that
	// was just set up and is not yet in the caches, or threads that must first meet.
	longBatch = 40 * time.Millisecond
	// teardownTime is for the trial's tear-down and the VM's shutdown hooks.
	teardownTime = 5 * time.Second
)

// untimedArgs keep what runs once in a batch interpreted, as it is in JMH's few long
// iterations. Its compilation would pass for the benchmark's.
var untimedArgs = []string{
	"-XX:CompileCommand=exclude,orchestrate.Jmh*::*",
	"-XX:CompileCommand=exclude,org.openjdk.jmh.runner.*::*",
	"-XX:CompileCommand=exclude,org.openjdk.jmh.results.*::*",
	"-XX:CompileCommand=exclude,*_jmhTest::*_AverageTime",
	"-XX:CompileCommand=exclude,*_jmhTest::*_SingleShotTime",
	"-XX:CompileCommand=exclude,*_jmhTest::_jmh_tryInit_*",
}

// sources and build files reach a benchmark as its class path, which the digest covers.
var sources = &adapters.Sources{Compiled: []string{"*.java", "*.kt", "pom.xml", "*.gradle", "*.gradle.kts", "gradle.properties"}}

// Program steps a benchmark if that keeps its meaning.
func (s *suite) Program(ctx context.Context, job adapters.Job, target driver.Case, native adapters.Program) (adapters.Program, error) {
	b, err := s.find(ctx, job, target.ID)
	if err != nil {
		return adapters.Program{}, err
	}
	native.Notes, native.Libraries, native.Sources = b.notes(), b.libraries, sources
	if job.Implementation.(*Implementation).Native {
		return native, nil
	}
	if obstacle := b.obstacle(job.Runtime); obstacle != "" {
		return native.InOwnLoop(obstacle), nil
	}
	command := child.Command{
		Path: job.Toolchain.Path, Env: b.env, Teardown: teardownTime,
		Args: slices.Concat(java.VMArgs(), untimedArgs, b.vmArgs(job.Runtime), []string{"@" + b.argsFile, "orchestrate.JmhHarness"}, b.harnessArgs(target.Params)),
	}
	profiled := jfr.Subject{Classpath: b.module.Classpath, Own: b.module.Own, Classes: []string{b.Class}, Mark: markLoop}
	program := child.Program(job, profiled.Equip(command), native.Build)
	program.NoResult, program.Notes, program.Libraries, program.Sources = true, native.Notes, native.Libraries, sources
	if !b.singleShot() && (b.threads() > 1 || b.hasFixture("Iteration")) {
		program.LeastBatch = longBatch * time.Duration(b.threads())
	}
	if !b.singleShot() && b.hasFixture("Iteration") {
		if program.Untimed = job.Untimed; !job.Untimed {
			program.Notes = append(program.Notes, growthNotes(ctx, program, command.Args)...)
		}
	}
	return program, nil
}

// obstacle says why short turns would change what is measured, if they would.
func (b *benchmark) obstacle(on adapters.Runtime) string {
	switch option := b.unknownOption(on); {
	case option != "":
		return "only JMH's runner heeds " + option
	case !b.Steppable:
		return "JMH " + b.Version + " is not built like the versions that can be stepped"
	case b.GroupThreads > 1:
		return "the threads of a @Group may wait for one another"
	case b.threads() > limits.Cores():
		return fmt.Sprintf("its %d threads must share %d CPUs", b.threads(), limits.Cores())
	case b.BatchSize > 1 && !b.singleShot():
		return "it counts timed iterations in batches of calls"
	}
	return ""
}

// harnessArgs are what JmhTarget takes. The loops of the average-time and throughput
// modes are the same, and that of sample mode only adds readings of the clock.
func (b *benchmark) harnessArgs(params schema.Params) []string {
	mode := "AverageTime"
	if b.singleShot() {
		mode = b.Mode
	}
	args := []string{
		b.Name, b.Class, b.Method, mode,
		strconv.Itoa(b.threads()), strconv.Itoa(b.OpsPerCall), strconv.Itoa(b.BatchSize), strconv.FormatBool(b.countable()),
	}
	for _, param := range params {
		args = append(args, base64.StdEncoding.EncodeToString([]byte(param.Name)), base64.StdEncoding.EncodeToString([]byte(param.Text)))
	}
	return args
}
