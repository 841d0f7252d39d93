// Package java runs public static methods on a JDK. It is not an API.
//
// The harness finds a method by reflection, so one build serves every function
// and param of a source file.
package java

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/buildcache"
	"github.com/orchestrate/orchestrate/adapters/child"
	"github.com/orchestrate/orchestrate/adapters/toolchain"
)

// Adapter is registered in the catalog.
var Adapter = &adapters.Adapter{
	Name:              "java",
	Key:               "java",
	NewImplementation: func() any { return new(Implementation) },
	Influences:        []string{"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"},
	Find:              toolchain.Java.Find,
	Build:             build,
}

// Implementation is a benchmark's java key. Its functions are named as
// Class.method; the package of Source may be left out.
type Implementation struct {
	adapters.Function `yaml:",inline"`
	// Sources lists further .java files, or folders of them, to compile with the source.
	Sources []adapters.Path `yaml:"sources"`
	// Classpath lists jars, folders of classes and patterns such as lib/*.jar. A
	// function that is already compiled there needs no source.
	Classpath []string `yaml:"classpath"`
	// CompilerArgs are passed to javac.
	CompilerArgs []string `yaml:"compiler_args"`
}

// Validate checks what the keys' types cannot.
func (i *Implementation) Validate() error {
	if i.Source == "" && len(i.Sources) == 0 && len(i.Classpath) == 0 {
		return errors.New("a java implementation needs a source, sources or a classpath")
	}
	if i.Source == "" && !strings.Contains(i.Function.Function, ".") {
		return errors.New("without a source, the function needs its class, as in com.example.Sieve.run")
	}
	return nil
}

// vmArgs are what the harness needs. A runtime's own args come later, and win.
var vmArgs = slices.Concat(internalsArgs, []string{
	"--add-opens=java.management/sun.management=ALL-UNNAMED",
	// Counters in a shared file can stall collections, and a killed VM leaves it behind.
	"-XX:+PerfDisableSharedMem",
	"-XX:+UnlockExperimentalVMOptions",
	"-XX:CompileCommand=quiet",
	"-XX:CompileCommand=blackhole,orchestrate.Blackhole::consume",
	// Compiled alone, the timed loops are the same whoever calls them.
	"-XX:CompileCommand=dontinline,orchestrate.Driver::*oop",
	// The empty loop must be compiled by the time that the rehearsal ends.
	"-XX:CompileCommand=BackgroundCompilation,orchestrate.Driver::emptyLoop,false",
	// The untimed rest stays interpreted, or its compilation would pass for the benchmark's.
	"-XX:CompileCommand=exclude,orchestrate.Harness::*",
	"-XX:CompileCommand=exclude,orchestrate.Channel::*",
	"-XX:CompileCommand=exclude,orchestrate.Counters::*",
	"-XX:CompileCommand=exclude,orchestrate.CompilerWatch::*",
})

func build(ctx context.Context, job adapters.Job) (adapters.Program, error) {
	implementation := job.Implementation.(*Implementation)
	libraries, err := expandClasspath(job.Dir, implementation.Classpath)
	if err != nil {
		return adapters.Program{}, err
	}
	harness, err := compileHarness(ctx, job.Toolchain)
	if err != nil {
		return adapters.Program{}, err
	}
	classes, built, err := compileBenchmark(ctx, job, implementation, libraries)
	if err != nil {
		return adapters.Program{}, err
	}
	classpath := joinPaths(append([]string{harness, classes}, libraries...))
	args := slices.Concat(vmArgs, job.Runtime.Args, []string{"-cp", classpath, "orchestrate.Harness"}, implementation.harnessArgs())
	program := child.Program(job, child.Command{Path: job.Toolchain.Path, Args: args, Env: localeEnv(), Teardown: teardown(job.Runtime)}, built)
	program.Unchanged = buildcache.NewKey("classpath").Files(libraries...).Unchanged
	program.Notes = staleNotes(libraries)
	return program, nil
}

var packageClause = regexp.MustCompile(`(?m)^\s*package\s+([^\s;]+)\s*;`)

// harnessArgs are the source's package, then function, setup and reset, each with a class.
func (i *Implementation) harnessArgs() []string {
	packageName := ""
	source, _ := os.ReadFile(string(i.Source)) // There may be none, and javac has read any other.
	if match := packageClause.FindSubmatch(source); match != nil {
		packageName = string(match[1])
	}
	function := withClass(i.Function.Function, strings.TrimSuffix(filepath.Base(string(i.Source)), ".java"))
	class := function[:strings.LastIndex(function, ".")]
	return []string{packageName, function, withClass(i.Setup, class), withClass(i.Reset, class)}
}

func withClass(method, class string) string {
	if method == "" || strings.Contains(method, ".") {
		return method
	}
	return class + "." + method
}
