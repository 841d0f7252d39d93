// Package assemble turns the stacks that profilers sampled into the profile that a report
// stores: without the harness, without untimed work, and small. It is not an API.
package assemble

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

// busyShare of the time spent waiting for a CPU is more than a profiler's own threads cause.
const busyShare = 0.1

// Process is what one profiled process gave.
type Process struct {
	CPU         adapters.Capture
	Allocations *adapters.Capture
	Span        schema.ProfiledProcess
}

// Profile joins the processes of one contender.
func Profile(processes []Process) (*schema.Profile, error) {
	profile := &schema.Profile{SeesCollector: processes[0].CPU.SeesCollector, Caveat: caveatOf(processes)}
	var cpu, allocations [][]adapters.Stack
	for _, process := range processes {
		stacks, span := timed(process.CPU.Stacks), process.Span
		if len(stacks) == 0 {
			return nil, errors.New("no sample fell in the timed calls, which are either very short or do nothing but wait")
		}
		span.CompileNs = process.CPU.CompileNs
		for _, stack := range stacks {
			if stack.Native {
				span.NativeSamples += stack.Weight
			}
		}
		cpu, profile.Processes = append(cpu, stacks), append(profile.Processes, span)
		if process.Allocations != nil {
			allocations = append(allocations, timed(process.Allocations.Stacks))
		}
	}
	functions := functionTable{indexes: map[schema.Function]int{}}
	profile.CPU = plant(cpu, &functions, cpuLimits)
	if len(allocations) == len(processes) {
		profile.Allocations = new(plant(allocations, &functions, allocationLimits))
	}
	profile.Functions = functions.all
	return profile, nil
}

// caveatOf says each thing once, whichever processes it is true of.
func caveatOf(processes []Process) string {
	var caveats []string
	var elapsedNs, starvedNs float64
	for _, process := range processes {
		if caveat := process.CPU.Caveat; caveat != "" && !slices.Contains(caveats, caveat) {
			caveats = append(caveats, caveat)
		}
		elapsedNs, starvedNs = elapsedNs+process.Span.ElapsedNs, starvedNs+process.Span.StarvedNs
	}
	if starvedNs > busyShare*elapsedNs {
		caveats = append(caveats, "The machine was busy while it was profiled, which distorts the shares; run again when it is quiet.")
	}
	return strings.Join(caveats, " ")
}

// timed keeps what lies above the timed loop, and what other threads of the benchmark did.
func timed(stacks []adapters.Stack) (kept []adapters.Stack) {
	for _, stack := range stacks {
		frames := stack.Frames
		for i, frame := range slices.Backward(frames) {
			if frame.Origin != adapters.OriginLoop {
				continue
			}
			if frames = frames[i+1:]; frame.Name != "" && (len(frames) == 0 || frames[0].Name != frame.Name) {
				frames = slices.Concat([]schema.Function{{Name: frame.Name, Where: frame.Where, Origin: schema.OriginOwn}}, frames)
			}
			break
		}
		if len(frames) == 0 || stack.Weight <= 0 || slices.ContainsFunc(frames, func(f schema.Function) bool { return f.Origin == adapters.OriginHarness }) {
			continue
		}
		// A function that calls itself is one frame, however deep it goes.
		stack.Frames = slices.Compact(slices.Clone(frames))
		for i, frame := range stack.Frames {
			if frame.Origin != schema.OriginOwn && frame.Origin != schema.OriginCollector {
				stack.Frames[i].Origin = schema.OriginLibrary
			}
			stack.Frames[i].Name = cmp.Or(frame.Name, "(unnamed)")
		}
		kept = append(kept, stack)
	}
	return kept
}
