// Package profiler reads the profiles of Go programs, for plain functions and go test
// alike. Their harnesses answer with what runtime/pprof wrote. It is not an API.
package profiler

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/google/pprof/profile"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/proc/child"
	"github.com/orchestrate/orchestrate/schema"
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
	functions := map[string]*profile.Function{}
	for _, function := range parsed.Function {
		functions[function.Name] = function
	}
	for _, sample := range parsed.Sample {
		symbols := symbolsOf(sample)
		untimed := sample.Label[untimedLabel] != nil && slices.Contains(symbols, testLoop)
		if len(symbols) > 0 && !untimed {
			capture.Stacks = append(capture.Stacks, adapters.Stack{Frames: p.placed(framesOf(symbols, p.module, p.kind), symbols, functions), Weight: float64(sample.Value[column])})
		}
	}
	return capture, nil
}

// placed says where the user's own functions begin. A build without paths names a file by its module.
func (p *profiler) placed(frames []schema.Function, symbols []string, functions map[string]*profile.Function) []schema.Function {
	for i := range frames {
		if frames[i].Origin != schema.OriginOwn {
			continue
		}
		function := functions[symbols[i]]
		file, inModule := strings.CutPrefix(function.Filename, p.module+"/")
		if !inModule {
			file = path.Base(function.Filename)
		}
		frames[i].File, frames[i].Line = file, int(function.StartLine)
	}
	return frames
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
