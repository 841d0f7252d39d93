// Package java runs public static methods, and Kotlin's functions, on a JDK. It is not an API.
//
// The harness finds a method by reflection, so one build serves every function
// and param of a source file. Loose files are compiled with javac. A project is built by
// its own tool, and its sources are only searched for the module that has the function.
package java

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/jvm"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/lang/java/jfr"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

// Adapter is registered in the catalog.
var Adapter = &adapters.Adapter{
	Name:              "java",
	Key:               "java",
	NewImplementation: func() any { return new(Implementation) },
	Influences:        []string{"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"},
	Project:           jvm.Projects,
	Files:             sourceFiles,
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
	// Project is the folder of a Maven or Gradle build, or of one of its modules. It is
	// built in place of all the above.
	Project adapters.Path `yaml:"project"`
}

// Validate checks what the keys' types cannot.
func (i *Implementation) Validate() error {
	direct := i.Source != "" || len(i.Sources)+len(i.Classpath) > 0
	switch {
	case i.Project != "" && (direct || len(i.CompilerArgs) > 0):
		return errors.New("a project names its own sources and libraries; remove source, sources, classpath and compiler_args")
	case i.Project != "":
		return nil
	case !direct:
		return errors.New("a java implementation needs a source, sources, a classpath or a project")
	case slices.Contains([]string{".kt", ".xml", ".gradle", ".kts"}, filepath.Ext(string(i.Source))):
		return errors.New("source takes a .java file; for Kotlin, Maven or Gradle, name the folder of the build with project")
	case i.Source == "" && !strings.Contains(i.Function.Function, "."):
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
	"-XX:CompileCommand=exclude,orchestrate.Crew*::*",
	"-XX:CompileCommand=exclude,orchestrate.Channel::*",
	"-XX:CompileCommand=exclude,orchestrate.Counters::*",
	"-XX:CompileCommand=exclude,orchestrate.CompilerWatch::*",
})

// code is the user's code once built.
type code struct {
	classpath []string
	// own is the part of it that a project has built.
	own []string
	// function is Class.method, and may leave out packageName.
	packageName, function string
	build                 schema.Build
	unchanged             func() error
	notes                 []schema.Warning
}

func build(ctx context.Context, job adapters.Job) (adapters.Program, error) {
	implementation := job.Implementation.(*Implementation)
	buildCode := buildFiles
	if implementation.Project != "" {
		buildCode = buildProject
	}
	built, err := buildCode(ctx, job, implementation)
	if err != nil {
		return adapters.Program{}, err
	}
	harness, err := compileHarness(ctx, job.Toolchain)
	if err != nil {
		return adapters.Program{}, err
	}
	class := built.function[:strings.LastIndex(built.function, ".")]
	args := slices.Concat(vmArgs, job.Runtime.Args, []string{
		"-cp", joinPaths(append([]string{harness}, built.classpath...)), "orchestrate.Harness",
		built.packageName, built.function, withClass(implementation.Setup, class), withClass(implementation.Reset, class),
	})
	command := child.Command{Path: job.Toolchain.Path, Args: args, Env: toolchain.JavaEnv(), Teardown: teardown(job.Runtime)}
	profiled := jfr.Subject{Classpath: built.classpath, Own: built.own, Classes: []string{built.packageName + "." + class, class}, Mark: markLoop}
	program := child.Program(job, profiled.Equip(command), built.build)
	program.Unedited, program.Notes, program.Libraries = built.unchanged, built.notes, Libraries(built.classpath)
	return program, nil
}

func buildFiles(ctx context.Context, job adapters.Job, implementation *Implementation) (code, error) {
	libraries, err := expandClasspath(job.Dir, implementation.Classpath)
	if err != nil {
		return code{}, err
	}
	classes, built, err := compileBenchmark(ctx, job, implementation, libraries)
	var module jvm.Module
	if _, failed := errors.AsType[*cache.CompileError](err); failed && len(libraries) == 0 && implementation.Source != "" {
		// A file in a project may need the project's other classes and its libraries.
		if project, found := jvm.Holding(string(implementation.Source)); found {
			if module, err = moduleAround(ctx, job, project, string(implementation.Source)); err == nil {
				libraries = module.Classpath
				classes, built, err = compileBenchmark(ctx, job, implementation, libraries)
			}
		}
	}
	source, _ := os.ReadFile(string(implementation.Source)) // There may be none, and javac has read any other.
	return code{
		classpath:   append([]string{classes}, libraries...),
		own:         module.Own,
		packageName: packageOf(source),
		function:    withClass(implementation.Function.Function, strings.TrimSuffix(filepath.Base(string(implementation.Source)), ".java")),
		build:       built,
		unchanged:   cache.NewKey("classpath").Files(libraries...).Unchanged,
		notes:       append(staleNotes(libraries), module.Notes()...),
	}, err
}

func withClass(method, class string) string {
	if method == "" || strings.Contains(method, ".") {
		return method
	}
	return class + "." + method
}
