// Package profiler reads the profiles of Go programs, for plain functions and go test
// alike. Their harnesses answer with what runtime/pprof wrote. It is not an API.
package profiler

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/pprof/profile"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
)

// Of gives the profiler for a program whose own code is the module with that path.
func Of(module string) func(child.Link) adapters.Profiler {
	return func(link child.Link) adapters.Profiler { return &profiler{link: link, module: module} }
}

type profiler struct {
	link   child.Link
	module string
	kind   adapters.ProfileKind
	// stop ends the hastening of a CPU profile.
	stop func()
}

func (p *profiler) Begin(ctx context.Context, kind adapters.ProfileKind) error {
	p.kind, p.stop = kind, func() {}
	err := p.link.Begin(ctx, kind)
	if err == nil && kind == adapters.ProfileCPU {
		p.stop = hasten(ctx, p.link.PID)
	}
	return err
}

func (p *profiler) End(ctx context.Context) (adapters.Capture, error) {
	p.stop()
	var written []byte
	if err := p.link.Ask(ctx, "stacks", &written); err != nil {
		return adapters.Capture{}, err
	}
	parsed, err := profile.ParseData(written)
	if err != nil {
		return adapters.Capture{}, fmt.Errorf("reading Go's profile: %w", err)
	}
	wanted := map[adapters.ProfileKind]string{adapters.ProfileCPU: "samples", adapters.ProfileAlloc: "alloc_space"}[p.kind]
	column, err := parsed.SampleIndexByName(wanted)
	if err != nil {
		return adapters.Capture{}, fmt.Errorf("reading Go's profile: %w", err)
	}
	// Go compiles nothing while it runs.
	capture := adapters.Capture{SeesCollector: true, CompileNs: new(0.0)}
	for _, sample := range parsed.Sample {
		symbols := symbolsOf(sample)
		untimed := sample.Label[untimedLabel] != nil && slices.Contains(symbols, testLoop)
		if len(symbols) > 0 && !untimed {
			capture.Stacks = append(capture.Stacks, adapters.Stack{Frames: framesOf(symbols, p.module, p.kind), Weight: float64(sample.Value[column])})
		}
	}
	return capture, nil
}

// symbolsOf starts with the outermost, and includes inlined calls.
func symbolsOf(sample *profile.Sample) (symbols []string) {
	for _, location := range sample.Location {
		for _, line := range location.Line {
			symbols = append(symbols, line.Function.Name)
		}
	}
	slices.Reverse(symbols)
	return symbols
}
