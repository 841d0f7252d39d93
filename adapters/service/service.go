// Package service measures HTTP servers. It is not an API.
//
// To the engine a server is a process whose batch is a slice of requests, so servers
// take turns in rounds as functions do. Each has a generator beside it, a process of
// ours on other CPUs, that sends the requests and checks every response.
package service

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/build/toolchain"
	"github.com/orchestrate/orchestrate/adapters/command"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
)

// Adapter is registered in the catalog.
var Adapter = &adapters.Adapter{
	Name:              "service",
	Key:               "service",
	NewImplementation: func() any { return new(Implementation) },
	Find:              find,
	Build:             build,
}

// Implementation is a benchmark's service key. In its command lines, {name} stands for the value of a param.
type Implementation struct {
	// Run starts the server, which listens at 127.0.0.1 on the port that it gets as {port} and in PORT.
	Run string `yaml:"run" jsonschema:"required"`
	// Shell, such as sh, interprets every command line. Without it no shell is involved.
	Shell string `yaml:"shell"`
	// Prepare runs before each start of the server, and Cleanup after its end.
	Prepare string `yaml:"prepare"`
	Cleanup string `yaml:"cleanup"`
	// Input is a file that becomes the server's standard input.
	Input adapters.Path `yaml:"input"`
	// Folder holds all of the server. It is copied to the cache, and the commands run in the copy.
	Folder adapters.Path `yaml:"folder"`
	// Compile runs in that copy, and again only once the folder or the toolchain has changed.
	Compile string `yaml:"compile"`
}

// Validate finds the faults that do not depend on params.
func (i *Implementation) Validate() error {
	switch {
	case strings.TrimSpace(i.Run) == "":
		return errors.New("the command is empty; give the one that starts the server")
	case i.Compile != "" && i.Folder == "":
		return errors.New("compile needs the folder to compile in; add one, or use build, which runs beside the suite")
	}
	for _, line := range []string{i.Run, i.Prepare, i.Cleanup, i.Compile} {
		if _, err := command.Split(line, i.Shell, nil); err != nil {
			return err
		}
	}
	return nil
}

// find takes a runtime's path for the name of a toolchain, as doctor knows it, or else for a program.
func find(ctx context.Context, runtime adapters.Runtime) (adapters.Toolchain, error) {
	if i := slices.IndexFunc(toolchain.Kinds, func(kind *toolchain.Kind) bool { return kind.Name == runtime.Path }); i >= 0 {
		return toolchain.Kinds[i].Find(ctx, adapters.Runtime{Version: runtime.Version})
	}
	if runtime.Version != "" {
		return adapters.Toolchain{}, errors.New("a service's version needs a toolchain as its path, such as path: java")
	}
	return command.Adapter.Find(ctx, runtime)
}

// service is a contender that is ready to be started.
type service struct {
	*Implementation
	job adapters.Job
}

func build(ctx context.Context, job adapters.Job) (program adapters.Program, err error) {
	s := service{job.Implementation.(*Implementation), job}
	program.Schedule.Length = job.Traffic.Duration
	if program.Schedule.Rate, err = RateOf(job.Params); err != nil {
		return program, err
	}
	requests, err := requestsOf(job.Traffic, job.Params)
	if err != nil {
		return program, err
	}
	key := cache.NewKey("service", s.Run, s.Prepare, s.Cleanup, fmt.Sprint(requests, job.Traffic.Connections, job.Traffic.Duration)).Text(job.Runtime.Args...)
	if s.Folder != "" {
		if s.job.Dir, program.Build, err = s.compile(ctx); err != nil {
			return program, err
		}
	}
	run, err := s.command(s.Run)
	if err != nil {
		return program, err
	}
	// An argument may also name a file that the server writes, so only code counts.
	for i, word := range append([]string{run.Path}, run.Args...) {
		if !filepath.IsAbs(word) {
			word = filepath.Join(s.job.Dir, word)
		}
		if info, err := os.Stat(word); err == nil && info.Mode().IsRegular() && (i == 0 || slices.Contains(codeExtensions, filepath.Ext(word))) {
			key.Files(word)
		}
	}
	program.Build.Digest, err = key.Text(program.Build.Digest).Digest()
	program.Service, program.Unedited = true, key.Unchanged
	program.Launch = func(ctx context.Context, _ adapters.Launch) (adapters.Process, error) { return s.start(ctx, requests) }
	return program, err
}

var codeExtensions = []string{".py", ".rb", ".js", ".mjs", ".cjs", ".ts", ".php", ".sh", ".java", ".jar", ".dll"}

// compile can reach no source outside the copy, so the cache cannot hold a stale build.
func (s service) compile(ctx context.Context) (string, schema.Build, error) {
	key := cache.NewKey("service", command.Fill(s.Compile, s.job.Params), s.Shell, s.job.Toolchain.Version, fmt.Sprint(s.job.Runtime.Env)).Files(string(s.Folder))
	return cache.Get(ctx, key, func(dir string) error {
		if err := os.CopyFS(dir, os.DirFS(string(s.Folder))); err != nil {
			return fmt.Errorf("copying the folder %s: %w", s.Folder, err)
		}
		s.job.Dir, s.job.Timeout = dir, 0
		return s.step(ctx, "compile", s.Compile)
	})
}

// step runs a command line to its end, unless it is empty.
func (s service) step(ctx context.Context, name, line string) error {
	step, err := s.command(line)
	if err != nil || step.Path == "" {
		return err
	}
	if output, err := child.Run(ctx, s.job, step); err != nil {
		return &adapters.Failure{Err: fmt.Errorf("in %s: %w", name, err), Output: output}
	}
	return nil
}

// command prefers the programs of the runtime's toolchain to those on PATH.
func (s service) command(line string) (child.Command, error) {
	words, err := command.Split(line, s.Shell, s.job.Params)
	if len(words) == 0 {
		return child.Command{}, err
	}
	c := child.Command{Path: words[0], Args: words[1:]}
	if s.job.Toolchain.Path != "" {
		tools := filepath.Dir(s.job.Toolchain.Path)
		c.Env = []string{"PATH=" + tools + string(os.PathListSeparator) + os.Getenv("PATH")}
		if tool, err := exec.LookPath(filepath.Join(tools, c.Path)); err == nil && filepath.Base(c.Path) == c.Path {
			c.Path = tool
		}
	}
	return c, nil
}
