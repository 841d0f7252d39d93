package benchmarkdotnet

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/build/cache"
	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/adapters/harness/driver"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
)

// catalog is what harness/Catalog.cs writes.
type catalog struct {
	// Marked counts all the assembly's benchmarks, and Methods has those asked for.
	Marked  int
	Methods []*method
	// Unoptimized names the libraries that were built for debugging.
	Unoptimized []string
	// JobCalls are calls that set up a job in code, such as WithGcServer.
	JobCalls                              []string
	UsesJobsOrRunner, UsesConfigAttribute bool
}

type method struct {
	Name, Error, OwnLoop string
	Address              []string
	OperationsPerInvoke  int64
	HasJobs              bool
	Jobs                 []jobSettings
	Cases                []inputs
}

// inputs are one combination of params and arguments.
type inputs struct {
	Rows   []int
	Params []struct {
		Name, Text           string
		IsArgument, IsString bool
	}
}

// attributed is a case as our harness knows it.
type attributed struct {
	method *method
	inputs inputs
	job    jobSettings
	// twin counts the method's earlier inputs whose params look the same.
	twin        int
	unoptimized []string
}

// caseIndex holds the attributed cases by their ID. Those that Main listed are not in it.
type caseIndex struct{ sync.Map }

func (i *caseIndex) find(benchmark driver.Case) *attributed {
	found, _ := i.Load(benchmark.ID)
	c, _ := found.(*attributed)
	return c
}

// List asks Main only where the attributes cannot tell, or the suite wants
// BenchmarkDotNet's loop and nothing keeps Main from running it in one process.
func (p *project) List(ctx context.Context, job adapters.Job, name string) ([]driver.Case, error) {
	found, err := p.readCatalog(ctx, job, name)
	if err != nil {
		return nil, err
	}
	hasJobs := slices.ContainsFunc(found.Methods, func(m *method) bool { return m.HasJobs })
	if found.Marked == 0 || p.native && !hasJobs && !found.UsesJobsOrRunner {
		return p.listThroughMain(ctx, job, name)
	}
	var listed []driver.Case
	seen := map[string]int{}
	for _, m := range found.Methods {
		for _, c := range m.expand(found) {
			benchmark := c.describe()
			if seen[benchmark.ID]++; seen[benchmark.ID] > 1 {
				entry := fmt.Sprint(seen[benchmark.ID])
				benchmark.ID, benchmark.Params = benchmark.ID+" #"+entry, formats.AddParam(benchmark.Params, "entry", entry)
			}
			p.cases.Store(benchmark.ID, c)
			listed = append(listed, benchmark)
		}
	}
	if len(listed) == 0 && name != "" {
		return p.List(ctx, job, "") // so that the error can say what there is
	}
	return listed, nil
}

func (p *project) readCatalog(ctx context.Context, job adapters.Job, name string) (*catalog, error) {
	scratch, remove, err := cache.Scratch(adapterName)
	if err != nil {
		return nil, err
	}
	defer remove()
	path := filepath.Join(scratch, "catalog.json")
	name, _, _ = strings.Cut(name, "(")
	job, command := p.harness(job, nil, "list", name, path)
	if output, err := child.Run(ctx, job, command); err != nil {
		return nil, &adapters.Failure{Err: fmt.Errorf("cannot list the benchmarks of %s: %w", filepath.Base(p.assembly), err), Output: output}
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	found := new(catalog)
	return found, json.Unmarshal(content, found)
}

// expand gives a method that could not be listed one case, which then fails.
func (m *method) expand(found *catalog) []*attributed {
	if m.Error != "" {
		return []*attributed{{method: m}}
	}
	var cases []*attributed
	for _, job := range distinctJobs(m.Jobs) {
		if !found.UsesConfigAttribute {
			job.inCode = found.JobCalls
		}
		twins := map[string]int{}
		for _, in := range m.Cases {
			cases = append(cases, &attributed{method: m, inputs: in, job: job, twin: twins[in.labels()], unoptimized: found.Unoptimized})
			twins[in.labels()]++
		}
	}
	return cases
}

func (in inputs) labels() string {
	var text strings.Builder
	for _, param := range in.Params {
		fmt.Fprintf(&text, "%s=%s\n", param.Name, param.Text)
	}
	return text.String()
}

// describe gives an ID in the form of BenchmarkDotNet's full name, which has arguments before params.
func (c *attributed) describe() driver.Case {
	benchmark := driver.Case{ID: c.method.Name, Names: driver.DottedNames(c.method.Name)}
	words := map[bool][]string{}
	for _, param := range c.inputs.Params {
		benchmark.Params = formats.AddParam(benchmark.Params, param.Name, param.Text)
		if param.IsString {
			param.Text = `"` + param.Text + `"`
		}
		words[param.IsArgument] = append(words[param.IsArgument], param.Name+": "+param.Text)
	}
	if len(words) > 0 {
		benchmark.ID += "(" + strings.Join(append(words[true], words[false]...), ", ") + ")"
	}
	if c.job.label != "" {
		benchmark.ID, benchmark.Params = benchmark.ID+" "+c.job.label, formats.AddParam(benchmark.Params, "job", c.job.label)
	}
	return benchmark
}
