// Package cpp builds a C or C++ function into a program that speaks the child protocol. It is not an API.
//
// A C++ file is included by a generated driver, and templates fit its functions to the
// harness. A C file is compiled as C, and the driver declares its functions.
package cpp

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/native"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
)

// Adapter runs C and C++ functions.
var Adapter = &adapters.Adapter{
	Name: "cpp", Key: "cpp",
	NewImplementation: func() any { return new(Implementation) },
	Influences:        []string{"MALLOC_*", "GLIBC_TUNABLES", "LD_PRELOAD", "OMP_*"},
	Files:             &adapters.Files{Extensions: []string{".c", ".cc", ".cpp", ".cxx"}, Functions: declaredFunctions},
	Find:              find,
	Build:             build,
}

// Harness also serves the programs of Google Benchmark.
//
//go:embed harness/*
var Harness embed.FS

var frames = native.Frames{
	Loop:    regexp.MustCompile(`timed_loop|timed_call|/tuple$|/invoke\.h$`),
	Harness: regexp.MustCompile(`orchestrate::(serve|\(anonymous)|/harness/(harness\.cpp|channel\.hpp)$`),
}

// Implementation is the value of a benchmark's cpp key.
type Implementation struct {
	adapters.Function `yaml:",inline"`
	// Sources are further C and C++ files to compile.
	Sources []adapters.Path `yaml:"sources"`
	// CompilerArgs go before the runtime's.
	CompilerArgs []string `yaml:"compiler_args"`
}

// Validate checks what the tags cannot.
func (i *Implementation) Validate() error {
	if i.Source == "" {
		return errors.New("source must name the C or C++ file that defines the function")
	}
	return nil
}

// find heeds CXX, as build tools do.
func find(ctx context.Context, runtime adapters.Runtime) (adapters.Toolchain, error) {
	for _, path := range []string{runtime.Env["CXX"], os.Getenv("CXX")} {
		if runtime.Path == "" {
			runtime.Path = path
		}
	}
	return toolchain.Cpp.Find(ctx, runtime)
}

// compiler makes objects, each cached under its text after preprocessing.
type compiler struct {
	job   adapters.Job
	flags []string
	// root is left out of the names of files, which would tell one revision's program from another's.
	root string
}

var (
	// linkerFlag would draw a warning from a compiler that does not link.
	linkerFlag = regexp.MustCompile(`^-(l|L|Wl,|static|fuse-ld)|^[^-].*\.(a|o|so|dylib)$`)
	// ownAllocator builds leave no next malloc to call, or need to see every call themselves.
	ownAllocator = regexp.MustCompile(`^-(static$|static-pie$|fsanitize=)`)
	lineMarker   = regexp.MustCompile(`(?m)^# \d+ ".*$`)
)

func build(ctx context.Context, job adapters.Job) (adapters.Program, error) {
	implementation := job.Implementation.(*Implementation)
	source := string(implementation.Source)
	flags := slices.Concat([]string{"-O2", "-DNDEBUG"}, implementation.CompilerArgs, job.Runtime.Args)
	binary, err := compiler{job, flags, job.Dir}.program(ctx, implementation)
	if err != nil {
		return adapters.Program{}, fmt.Errorf("building %s: %w", filepath.Base(source), err)
	}
	binary.Runtime = strings.Join(append([]string{child.ProgramName(job.Toolchain.Path), job.Toolchain.Version}, flags...), " ")
	binary.Frames = frames
	return binary.Program(ctx, job, binary.Command()), nil
}

func (c compiler) program(ctx context.Context, implementation *Implementation) (*native.Binary, error) {
	harness, _, err := cache.Embedded(Harness).Unpack(ctx, cache.NewKey("cpp"), nil)
	if err != nil {
		return nil, err
	}
	text, err := driver(implementation.Function)
	if err != nil {
		return nil, err
	}
	dir, remove, err := cache.Scratch("cpp")
	if err != nil {
		return nil, err
	}
	defer remove()
	sources := []string{filepath.Join(dir, "driver.cpp"), filepath.Join(harness, "harness", "harness.cpp")}
	if err := os.WriteFile(sources[0], []byte(text), 0o600); err != nil {
		return nil, err
	}
	for _, source := range append(slices.Clone(implementation.Sources), implementation.Source) {
		if (source != implementation.Source || isC(string(source))) && !slices.Contains(sources, string(source)) {
			sources = append(sources, string(source))
		}
	}
	link := []string{c.job.Toolchain.Path}
	for i, source := range sources {
		extra := []string{"-I" + filepath.Join(harness, "harness"), "-ffile-prefix-map=" + dir + "=."}
		if i > 1 {
			extra = append(extra, "-Dmain=orchestrate_unused_main")
		} else if i == 1 && slices.ContainsFunc(c.flags, ownAllocator.MatchString) {
			extra = append(extra, "-DORCHESTRATE_OWN_ALLOCATOR")
		}
		object, err := c.object(ctx, source, extra)
		if err != nil {
			return nil, err
		}
		link = append(link, object)
	}
	link = slices.Concat(link, slices.DeleteFunc(slices.Clone(c.flags), isStandard), []string{"-ffunction-sections", "-pthread"})
	if native.Relinks {
		link = append(link, "-ldl")
	}
	// What the linker finds by itself is not known, so it is asked every time.
	output := filepath.Join(dir, native.Executable)
	if _, err := c.run(ctx, append(link[1:], "-o", output)); err != nil {
		return nil, err
	}
	return native.Keep(ctx, cache.NewKey("cpp", link...).Files(output), func() (native.Linked, error) {
		return native.Linked{Path: output, Command: link, Dir: c.job.Dir, Outputs: []string{c.job.Dir, filepath.Dir(harness)}}, nil
	})
}

func isC(source string) bool { return filepath.Ext(source) == ".c" }

func isStandard(flag string) bool { return strings.HasPrefix(flag, "-std=") }

func (c compiler) object(ctx context.Context, source string, extra []string) (string, error) {
	language := []string{"-std=gnu++17", "-x", "c++"}
	if isC(source) {
		language = []string{"-x", "c"}
	}
	flags := slices.Concat(language, slices.DeleteFunc(slices.Clone(c.flags), func(flag string) bool {
		return linkerFlag.MatchString(flag) || isStandard(flag) && strings.Contains(flag, "++") == isC(source)
	}), []string{"-g1", "-ffunction-sections", "-pthread"})
	args := slices.Concat(flags, extra, []string{"-ffile-prefix-map=" + c.root + "=.", source})
	// The macros tell what -march=native stands for, in a cache that has come from another machine.
	text, err := c.run(ctx, append(args, "-E", "-dD"))
	if err != nil {
		return "", err
	}
	key := cache.NewKey("object", c.job.Toolchain.Path, c.job.Toolchain.Version, filepath.Base(source), lineMarker.ReplaceAllString(text, "")).Text(flags...)
	dir, _, err := cache.Get(ctx, key, func(dir string) error {
		_, err := c.run(ctx, append(args, "-c", "-o", filepath.Join(dir, "object.o")))
		return err
	})
	return filepath.Join(dir, "object.o"), err
}

func (c compiler) run(ctx context.Context, args []string) (string, error) {
	return cache.Compiler{Path: c.job.Toolchain.Path, Args: args, Dir: c.job.Dir, Env: child.Command{}.Prepare(c.job).Env}.Run(ctx)
}
