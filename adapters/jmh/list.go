package jmh

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/child"
	"github.com/orchestrate/orchestrate/adapters/driver"
	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
)

const maxCombinations = 50_000

var paramLine = regexp.MustCompile(`^  param "(.+?)" = \{(.*)\}$`)

// jar is the path of a benchmarks jar.
type jar string

// command ignores JMH's own lock, since a run of ours holds one already.
func (j jar) command(job adapters.Job, args ...string) child.Command {
	return child.Command{Path: job.Toolchain.Path, Args: slices.Concat([]string{"-Djmh.ignoreLock=true", "-cp", string(j), "org.openjdk.jmh.Main"}, args)}
}

// List multiplies out the values of each benchmark's @Param fields.
func (j jar) List(ctx context.Context, job adapters.Job, _ string) ([]driver.Case, error) {
	var stdout strings.Builder
	command := j.command(job, "-lp")
	command.Stdout = &stdout
	if kept, err := child.Run(ctx, job, command); err != nil {
		return nil, &adapters.Failure{Err: fmt.Errorf("JMH could not list the benchmarks of %s, which must hold JMH too: %w", j, err), Output: kept}
	}
	_, listing, _ := strings.Cut(stdout.String(), "Benchmarks:")
	var done, current []driver.Case
	for line := range strings.Lines(listing) {
		line = strings.TrimRight(line, " \r\n")
		if match := paramLine.FindStringSubmatch(line); match != nil {
			values := strings.Split(match[2], ", ")
			if len(done)+len(current)*len(values) > maxCombinations {
				return nil, fmt.Errorf("%s has more than %d combinations of params; build a jar with fewer", j, maxCombinations)
			}
			current = multiply(current, match[1], values)
		} else if line != "" && !strings.Contains(line, " ") {
			done = append(done, current...)
			current = []driver.Case{{ID: line, Names: driver.DottedNames(line), AnyValue: true}}
		}
	}
	return append(done, current...), nil
}

func multiply(cases []driver.Case, name string, values []string) []driver.Case {
	var product []driver.Case
	for _, benchmark := range cases {
		for _, value := range values {
			combined := benchmark
			combined.Params = formats.AddParam(benchmark.Params, name, value)
			// JMH prints them in the order of a hash table.
			slices.SortFunc(combined.Params, func(a, b schema.Param) int { return strings.Compare(a.Name, b.Name) })
			product = append(product, combined)
		}
	}
	return product
}
