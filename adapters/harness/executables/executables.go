// Package executables is a project whose benchmarks are compiled into several programs, each of
// which lists its own and steps one by name. It serves Rust and C++, and is not an API.
package executables

import (
	"context"
	"fmt"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/native"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
)

// separator stands between the names of a program and of one of its benchmarks.
const separator = "::"

// Set is a [driver.Harness].
type Set struct {
	// Names lists a program's benchmarks, and Command launches one of them.
	Names   func(ctx context.Context, job adapters.Job, binary *native.Binary) ([]string, error)
	Command func(job adapters.Job, binary *native.Binary, name string) child.Command

	programs []program
}

type program struct {
	name, dir string
	binary    *native.Binary
	err       error
}

// Add takes a program that is to run in dir, or the error of its build, which fails no other.
func (s *Set) Add(name, dir string, binary *native.Binary, err error) {
	s.programs = append(s.programs, program{name, dir, binary, err})
}

// List gives a program that cannot be listed one case, which has the error.
func (s *Set) List(ctx context.Context, job adapters.Job, _ string) ([]driver.Case, error) {
	var cases []driver.Case
	for _, p := range s.programs {
		var names []string
		err := p.err
		if job.Dir = p.dir; err == nil {
			names, err = s.Names(ctx, job, p.binary)
		}
		if err != nil && (len(s.programs) == 1 || ctx.Err() != nil) {
			return nil, err
		} else if err != nil {
			cases = append(cases, driver.Case{ID: p.name, Names: []string{p.name}, Err: fmt.Errorf("%s: %w", p.name, err)})
		}
		for _, name := range names {
			id := p.name + separator + name
			cases = append(cases, driver.Case{ID: id, Names: []string{name, id}, FullName: id})
		}
	}
	return cases, nil
}

// Program steps a case.
func (s *Set) Program(ctx context.Context, job adapters.Job, benchmark driver.Case, base adapters.Program) (adapters.Program, error) {
	for _, p := range s.programs {
		if name, own := strings.CutPrefix(benchmark.ID, p.name+separator); own {
			job.Dir = p.dir
			program := p.binary.Program(ctx, job, s.Command(job, p.binary, name))
			program.NoResult = true
			return program, nil
		}
	}
	return base, benchmark.Err
}
