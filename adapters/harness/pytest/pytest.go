// Package pytest measures the tests that use pytest-benchmark or pytest-codspeed,
// unchanged. It is not an API.
//
// pytest itself runs the test, with its fixtures and configuration. A plugin takes over
// where the benchmark fixture is called, and hands the function to the harness of plain
// Python functions. Listing runs each test to its end with a single call, so that one
// that is skipped has no row, and one whose assertions fail is a failed row.
package pytest

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/walk"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/lang/python"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

// teardown is how long a test's fixtures may take to clean up.
const teardown = 10 * time.Second

// Adapter runs the benchmarks of pytest.
var Adapter = (&driver.Driver[Implementation, *Implementation]{
	Name:   "pytest",
	Source: func(i *Implementation) string { return fmt.Sprintf("%q %q", i.Source, i.Args) },
	Build:  open,
}).Serve(adapters.Adapter{
	Name: "pytest", Key: "pytest", Influences: python.Adapter.Influences, Find: python.Adapter.Find, Discover: discover,
	Project: python.Adapter.Project, BenchmarkFiles: adapters.FilesLike(`/(test_\w*|\w*_test|\w*bench\w*)\.py$`, benchmarkTest.String()),
})

//go:embed hook/*.py
var hook embed.FS

// Implementation is the value of a benchmark's pytest key.
type Implementation struct {
	// Source is the test file.
	Source adapters.Path `yaml:"source" jsonschema:"required"`
	// Args are further arguments for pytest.
	Args             []string `yaml:"args"`
	driver.Selection `yaml:",inline"`
}

// benchmarkTest matches a test that takes the fixture or one named after it, and the markers of pytest-codspeed.
var benchmarkTest = regexp.MustCompile(`\bdef (?:test|bench)\w*\s*\([^)]*\b\w*benchmark\w*\s*[,:)]|\bmark\.(?:codspeed_)?benchmark\b`)

func discover(ctx context.Context, dir string) ([]adapters.Found, error) {
	names, err := walk.Files(ctx, dir, "build", "dist", "venv")
	var found []adapters.Found
	for _, name := range names {
		if base := filepath.Base(name); filepath.Ext(base) != ".py" || base == "conftest.py" {
			continue
		}
		text, _ := os.ReadFile(filepath.Join(dir, name))
		if (strings.Contains(name, "test") || strings.Contains(name, "bench")) && benchmarkTest.Match(text) {
			found = append(found, adapters.Found{Name: strings.TrimSuffix(name, ".py"), Keys: map[string]any{"source": name}})
		}
	}
	return found, err
}

// testFile is a file of tests, and what the latest listing found of each.
type testFile struct {
	*Implementation
	plugin, root string
	trials       sync.Map
}

// answer is what hook/plugin.py writes.
type answer struct {
	Names []string
	// Failures has the file's own under no name.
	Failures, Plugins map[string]string
	Files             []string
	Libraries         []schema.Library
}

// trial is a run of the tests to their end.
type trial struct {
	answer
	key *cache.Key
}

func open(ctx context.Context, job adapters.Job, implementation *Implementation) (driver.Harness, schema.Build, error) {
	plugin, _ := fs.Sub(hook, "hook")
	dir, built, err := cache.Embedded(python.Harness).Add("harness", plugin).Unpack(ctx, cache.NewKey("pytest"), nil)
	file := &testFile{Implementation: implementation, plugin: filepath.Join(dir, "harness", "plugin.py"), root: job.Dir}
	if markers := walk.Nearest(filepath.Dir(string(file.Source)), "pyproject.toml", "setup.py", ".git"); len(markers) > 0 {
		file.root = filepath.Dir(markers[0])
	}
	return file, built, err
}

func (f *testFile) command(job adapters.Job, mode, subject string) child.Command {
	return python.Command(job, slices.Concat([]string{f.plugin, mode, subject, string(f.Source)}, f.Args)...)
}

func (f *testFile) ask(ctx context.Context, job adapters.Job, mode string, names []string) (reply answer, _ error) {
	scratch, remove, err := cache.Scratch("pytest")
	if err != nil {
		return reply, err
	}
	defer remove()
	path := filepath.Join(scratch, "message.json")
	question, _ := json.Marshal(names)
	if err := os.WriteFile(path, question, 0o600); err != nil {
		return reply, err
	}
	job.Dir, job.Timeout = f.root, job.Timeout*time.Duration(1+len(names))
	output, err := child.Run(ctx, job, f.command(job, mode, path))
	if strings.Contains(output, "this Python has no pytest") {
		return reply, missing("pytest", job)
	} else if err != nil {
		return reply, fmt.Errorf("pytest could not run %s: %w\n%s", filepath.Base(string(f.Source)), err, strings.TrimSpace(output))
	}
	text, err := os.ReadFile(path)
	switch err = cmp.Or(err, json.Unmarshal(text, &reply)); {
	case err != nil:
		return reply, fmt.Errorf("pytest ended early: %w\n%s", err, output)
	case len(reply.Plugins) == 0:
		return reply, missing("pytest-benchmark or pytest-codspeed", job)
	case reply.Failures[""] != "":
		return reply, errors.New(child.NewOutput(job.Runtime).Hide(reply.Failures[""]))
	}
	return reply, nil
}

func missing(what string, job adapters.Job) error {
	return &adapters.MissingError{
		What: what + " for " + job.Toolchain.Path, Remedy: "activate the project's virtual environment, or make that the runtime's path",
	}
}

// caseOf calls a test in a class by its own name where it can, as pytest-benchmark does.
func caseOf(id string) driver.Case {
	path, _, _ := strings.Cut(id, "[")
	return driver.Case{ID: id, Names: []string{id[strings.LastIndex(path, ":")+1:], id}}
}

func (f *testFile) List(ctx context.Context, job adapters.Job, name string) ([]driver.Case, error) {
	all, err := f.ask(ctx, job, "collect", nil)
	if err != nil {
		return nil, err
	}
	wanted := slices.DeleteFunc(slices.Clone(all.Names), func(id string) bool {
		return !slices.ContainsFunc(caseOf(id).Names, func(own string) bool {
			return own == name || name == "" && (job.Wanted == nil || job.Wanted(own, false))
		})
	})
	tried := &trial{}
	if len(wanted) > 0 {
		if tried.answer, err = f.ask(ctx, job, "try", wanted); err != nil {
			return nil, err
		}
	}
	tried.key = cache.NewKey("pytest", job.Toolchain.Version, fmt.Sprint(tried.Libraries, f.Args)).Files(filepath.Dir(f.plugin)).Files(tried.Files...)
	var cases []driver.Case
	for _, id := range all.Names {
		// Those that were not tried stay, so that a name does not depend on the filter.
		c := caseOf(id)
		if slices.Contains(tried.Names, id) {
			f.trials.Store(id, tried)
		} else if slices.Contains(wanted, id) {
			c.Err = adapters.ErrSkipped
		}
		if failure := tried.Failures[id]; failure != "" {
			c.Err = errors.New(child.NewOutput(job.Runtime).Hide(failure))
		}
		cases = append(cases, c)
	}
	return cases, nil
}

func (f *testFile) Program(ctx context.Context, job adapters.Job, benchmark driver.Case, base adapters.Program) (adapters.Program, error) {
	if _, listed := f.trials.Load(benchmark.ID); !listed {
		if _, err := f.List(ctx, job, benchmark.ID); err != nil {
			return base, err
		}
	}
	stored, _ := f.trials.Load(benchmark.ID)
	tried, runs := stored.(*trial)
	if !runs {
		return base, errors.New("pytest skips this test")
	}
	if failure := tried.Failures[benchmark.ID]; failure != "" {
		return base, fmt.Errorf("the test fails:\n%s", child.NewOutput(job.Runtime).Hide(failure))
	}
	command := f.command(job, "serve", benchmark.ID)
	command.Teardown, job.Dir = teardown, f.root
	program := child.Program(job, command, base.Build)
	program.NoResult, program.Unedited, program.Libraries = true, tried.key.Unchanged, tried.Libraries
	var err error
	program.Build.Digest, err = tried.key.Digest()
	return program, err
}
