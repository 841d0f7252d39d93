// Package cppbench measures the programs of Google Benchmark in a CMake project, unchanged. It is not an API.
//
// CMake builds them in a folder of ours, and records how it links each. We link again with a hook
// that takes the place of RunSpecifiedBenchmarks, and asks the library for one batch at a time.
package cppbench

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/native"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/harness/executables"
	"github.com/orchestrate/orchestrate/adapters/lang/cpp"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

// Adapter runs the benchmarks of Google Benchmark.
var Adapter = (&driver.Driver[Implementation, *Implementation]{
	Name:   "Google Benchmark",
	Source: func(i *Implementation) string { return fmt.Sprintf("%q %q %q", i.Project, i.Targets, i.Args) },
	Build:  build,
}).Serve(adapters.Adapter{
	Name: "cppbench", Key: "cppbench", Influences: append([]string{"CXXFLAGS", "CFLAGS", "LDFLAGS", "BENCHMARK_*"}, cpp.Adapter.Influences...),
	Find: cpp.Adapter.Find, Discover: discover,
	Project:        &adapters.Project{BuildFiles: []string{"CMakeLists.txt", "*.cmake"}, Leftovers: buildFolders},
	BenchmarkFiles: adapters.FilesLike(sourceName.String(), registers.String()),
})

// Implementation is the value of a benchmark's cppbench key.
type Implementation struct {
	// Project is the folder of the top CMakeLists.txt.
	Project adapters.Path `yaml:"project" jsonschema:"required"`
	// Targets names the programs to build. By default they are all that link the library.
	Targets []string `yaml:"targets"`
	// Args are further arguments for configuring, such as -DNAME=value.
	Args             []string `yaml:"args"`
	driver.Selection `yaml:",inline"`
}

//go:embed hook/hook.cpp
var hook embed.FS

var (
	buildFolders = []string{"build", "_build", "out", "cmake-build-*", "_deps"}
	otherPeoples = []string{"third_party", "third-party", "thirdparty", "3rdparty", "external", "extern", "deps", "googlebenchmark"}
	sourceName   = regexp.MustCompile(`\.(cc|cpp|cxx)$`)
	registers    = regexp.MustCompile(`\bbenchmark::State\s*&|(?m)^BENCHMARK(_\w+)?\([\w:]`)

	frames = native.Frames{
		Loop:    regexp.MustCompile(`^benchmark::internal::|^\(libbenchmark|orchestrate::.*time_batch`),
		Harness: regexp.MustCompile(`^orchestrate::|^benchmark::RunSpecified`),
		Caveat:  "what a benchmark does outside its loop, or with its timer paused, is not timed, but is in the profile",
	}
)

// discover gives the outermost CMake project around each source with a benchmark.
func discover(ctx context.Context, dir string) ([]adapters.Found, error) {
	names, err := walk.Files(ctx, dir, slices.Concat(buildFolders, otherPeoples)...)
	var found []adapters.Found
	for _, name := range names {
		if !sourceName.MatchString(name) {
			continue
		}
		top := ""
		for folder := name; folder != "."; {
			if folder = path.Dir(folder); walk.IsFile(filepath.Join(dir, folder, "CMakeLists.txt")) {
				top = folder
			}
		}
		if top == "" || slices.ContainsFunc(found, func(f adapters.Found) bool { return f.Name == top }) {
			continue
		}
		if text, _ := os.ReadFile(filepath.Join(dir, name)); registers.Match(text) {
			found = append(found, adapters.Found{Name: top, Keys: map[string]any{"project": top}})
		}
	}
	return found, err
}

func build(ctx context.Context, job adapters.Job, implementation *Implementation) (driver.Harness, schema.Build, error) {
	if !native.Relinks {
		return nil, schema.Build{}, errors.New("programs of Google Benchmark are measured on Linux only; elsewhere, import what --benchmark_out writes")
	}
	p, err := configure(ctx, job, string(implementation.Project), implementation.Args)
	if err != nil {
		return nil, schema.Build{}, err
	}
	defer p.close()
	targets, err := p.targets()
	targets = slices.DeleteFunc(targets, func(t target) bool {
		return len(implementation.Targets) > 0 && !slices.Contains(implementation.Targets, t.Name) || len(implementation.Targets) == 0 && !t.linksHarness()
	})
	if err == nil && len(targets) == 0 {
		err = errors.New("CMake has no such program that links Google Benchmark. If an option turns them on, give it in the suite, as in args: [-DWITH_PERF=ON]")
	}
	all := &executables.Set{Names: list, Command: command}
	for _, t := range targets {
		job.Tell("building " + t.Name)
		binary, err := p.buildWithHook(ctx, t)
		all.Add(t.Name, p.source, binary, err)
	}
	return all, schema.Build{}, errors.Join(err, ctx.Err())
}

func (p *project) buildWithHook(ctx context.Context, t target) (*native.Binary, error) {
	linked, err := p.build(ctx, t)
	if err != nil {
		return nil, err
	}
	channel, _ := fs.Sub(cpp.Harness, "harness")
	files, flags := cache.Embedded(hook).Add("hook", channel), t.compileFlags()
	// The program's digest covers the library's header, which the hook is compiled with.
	key := cache.NewKey("cppbench", linked.Command...).Files(linked.Path).Files(linked.SharedLibraries()...).Own(files)
	binary, err := native.Keep(ctx, key, func() (native.Linked, error) {
		dir := filepath.Join(p.dir, "orchestrate")
		if err := files.Write(dir); err != nil {
			return linked, err
		}
		object := filepath.Join(dir, "hook.o")
		linked.Command, linked.Amended = slices.Insert(linked.Command, 1, object, "-Wl,--allow-multiple-definition"), true
		_, err := cache.Compiler{
			Path: linked.Command[0], Args: append(slices.Clone(flags), "-w", "-fno-lto", "-c", filepath.Join(dir, "hook", "hook.cpp"), "-o", object), Dir: linked.Dir,
		}.Run(ctx)
		return linked, err
	})
	if err == nil {
		told := slices.DeleteFunc(flags, func(flag string) bool { return !tunesCode.MatchString(flag) })
		binary.Runtime, binary.Frames = strings.Join(append([]string{child.ProgramName(p.job.Toolchain.Path), p.job.Toolchain.Version}, told...), " "), frames
	}
	return binary, err
}

var tunesCode = regexp.MustCompile(`^-(O|m|std=|flto|fsanitize|ffast-math|DNDEBUG)`)

func command(job adapters.Job, binary *native.Binary, name string) child.Command {
	command := binary.Command(job.Runtime.Args...)
	// The library's patterns are POSIX's, in which a closing bracket or brace is not escaped.
	pattern := strings.NewReplacer(`\]`, `]`, `\}`, `}`).Replace(regexp.QuoteMeta(name))
	command.Env, command.Teardown = append(command.Env, "ORCHESTRATE_BENCHMARK=^"+pattern+"$"), 5*time.Second
	return command
}

func list(ctx context.Context, job adapters.Job, binary *native.Binary) ([]string, error) {
	dir, remove, err := cache.Scratch("cppbench")
	if err != nil {
		return nil, err
	}
	defer remove()
	file, lister := filepath.Join(dir, "list"), binary.Command(job.Runtime.Args...)
	// A flag would do too, but some programs take their first argument for their own.
	lister.Env = append(lister.Env, "ORCHESTRATE_LIST="+file, "BENCHMARK_LIST_TESTS=true")
	if output, err := child.Run(ctx, job, lister); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, output)
	}
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, errors.New("its main does not call benchmark::RunSpecifiedBenchmarks() without arguments, as BENCHMARK_MAIN does")
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' }), nil
}
