// Package jvm compiles a Maven or Gradle project and gives its class path. It is not an API.
//
// Both tools write beside the sources, so the build runs in a copy. It stops once the
// classes exist: no test runs and nothing is packaged. The classes are kept under a
// digest of the tree, so that a tool starts only when a file has changed. Libraries
// stay where the tool keeps them.
//
// A caller names source files rather than modules, since only the build knows which
// module and which of its source sets a file belongs to.
package jvm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/schema"
)

// Projects serves the adapters of the JVM.
var Projects = &adapters.Project{
	BuildFiles: []string{pomName, "*.gradle", "*.kts"},
	Leftovers:  []string{"target", "build"},
}

// Project is one whole build, with all its modules.
type Project struct {
	Root   string
	gradle bool
}

// assembly is a project with all that is built together with it.
type assembly struct {
	Project
	// siblings are other builds of the repository that it needs, and top the folder that holds them all.
	siblings []string
	top      string
	// multiRelease is true if its jars have classes for later releases of Java.
	multiRelease bool
}

// Module is compiled code with all that it needs to run.
type Module struct {
	// Classpath begins with the module's own classes.
	Classpath []string
	// Own is the part of it that was built from the project's sources.
	Own []string `json:"-"`
	// Published names the project's own artifacts that came from a repository
	// rather than from its sources, because the module asks for another version.
	Published []string
}

// Notes warn of what would be taken for the project's code, but is not.
func (m Module) Notes() []schema.Warning {
	if len(m.Published) == 0 {
		return nil
	}
	return []schema.Warning{{
		Code:    "dependencies-shared",
		Message: "it uses " + strings.Join(m.Published, ", ") + " from Maven's repository, so changes to that code in this project are not measured",
		Advice:  "Make the benchmarks depend on the version that the project builds.",
	}}
}

// Request says what to compile.
type Request struct {
	// Sources are absolute paths of source files.
	Sources []string
	// Profiles activates each Maven profile of theirs whose text holds this, if it is not empty.
	Profiles string
}

// Holding returns the build that a folder or file belongs to.
func Holding(path string) (Project, bool) {
	for _, dir := range upwards(path) {
		switch {
		case has(dir, pomName):
			return Project{Root: mavenRoot(dir)}, true
		case has(dir, gradleFiles...):
			return Project{Root: gradleRoot(dir), gradle: true}, true
		}
	}
	return Project{}, false
}

// Build compiles the modules that hold the sources, or reuses an earlier build. An
// older JDK than the job's is preferred, so that all runtimes get the same classes.
func (p Project) Build(ctx context.Context, job adapters.Job, request Request) (modules []Module, cached bool, err error) {
	producers := p.producers(ctx)
	modules, cached, err = p.withSiblings(producers).build(ctx, job, request)
	return modules, cached, cmp.Or(err, p.checkInstalled(modules, producers))
}

func (p assembly) build(ctx context.Context, job adapters.Job, request Request) ([]Module, bool, error) {
	files, err := p.files()
	if err != nil {
		return nil, false, err
	}
	p.multiRelease = slices.ContainsFunc(files, func(name string) bool {
		return slices.Contains([]string{".xml", ".gradle", ".kts", ".MF", ".bnd"}, filepath.Ext(name)) && bytes.Contains(textOf(p.top, name), []byte("Multi-Release"))
	})
	// An older JDK would leave out the classes for this one.
	if usual, missing := toolchain.Java.Find(ctx, adapters.Runtime{}); missing == nil && release(usual) < release(job.Toolchain) && !p.multiRelease {
		return p.buildOldest(ctx, job, usual, request, files)
	}
	return p.buildWith(ctx, job, request, files)
}

// buildOldest remembers code that needs the job's own JDK, to spare it a failing attempt on every run.
func (p assembly) buildOldest(ctx context.Context, job adapters.Job, usual adapters.Toolchain, request Request, files []string) ([]Module, bool, error) {
	needsOwn := p.key(usual, request, files).Text("needs", job.Toolchain.Version)
	if _, _, err := cache.Get(ctx, needsOwn, func(string) error { return os.ErrNotExist }); err != nil {
		withUsual := job
		withUsual.Toolchain = usual
		modules, cached, err := p.buildWith(ctx, withUsual, request, files)
		if _, failed := errors.AsType[*cache.CompileError](err); !failed {
			return modules, cached, err
		}
	}
	modules, cached, err := p.buildWith(ctx, job, request, files)
	if err == nil {
		_, _, err = cache.Get(ctx, needsOwn, func(string) error { return nil })
	}
	return modules, cached, err
}

// failures spares each further contender of a run the wait for the same errors.
var failures sync.Map

func (p assembly) buildWith(ctx context.Context, job adapters.Job, request Request, files []string) ([]Module, bool, error) {
	key := p.key(job.Toolchain, request, files)
	for attempt := 0; ; attempt++ {
		dir, built, err := cache.Get(ctx, key, func(dir string) error {
			digest, _ := key.Digest() // Get has seen its error.
			if failure, failed := failures.Load([2]string{p.Root, digest}); failed {
				return failure.(error)
			}
			err := p.fill(ctx, job, request, files, dir)
			if _, failed := errors.AsType[*cache.CompileError](err); failed {
				failures.Store([2]string{p.Root, digest}, err)
			}
			return err
		})
		if err != nil {
			return nil, false, err
		}
		modules, err := readModules(dir, files)
		if err == nil || attempt > 0 {
			return modules, built.Cached, err
		}
		// The tool's own store was emptied, and only a build fills it again.
		if err := os.RemoveAll(dir); err != nil {
			return nil, false, err
		}
	}
}

func (p assembly) key(jdk adapters.Toolchain, request Request, files []string) *cache.Key {
	key := cache.NewKey("jvm-build", jdk.Version, gradleScript, request.Profiles, os.Getenv("MAVEN_ARGS")).Text(mavenFlags...)
	key.Text(p.relative(request.Sources)...).Text(p.relative(p.siblings)...).Text(fmt.Sprint(p.multiRelease))
	for _, name := range files {
		if !isSuiteOrReport(p.top, name) {
			key.Text(filepath.ToSlash(name)).Files(filepath.Join(p.top, name))
		}
	}
	return key
}

// release is such as 17.
func release(jdk adapters.Toolchain) (major int) {
	_, _ = fmt.Sscanf(jdk.Version, "%d", &major)
	return major
}
