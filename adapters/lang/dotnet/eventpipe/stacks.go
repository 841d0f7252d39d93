package eventpipe

import (
	"slices"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/lang/dotnet/nettrace"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	sampleProvider  = "Microsoft-DotNETCore-SampleProfiler"
	runtimeProvider = "Microsoft-Windows-DotNETRuntime"
	gcKeyword       = 1

	// managedSample is the type of a sample whose thread was running managed code.
	managedSample = 2
	// maxFrames is where the runtime cuts a stack, keeping the innermost.
	maxFrames = 100
)

var (
	sampleEvent     = nettrace.Kind{Provider: sampleProvider}
	allocationEvent = nettrace.Kind{Provider: runtimeProvider, ID: 10}
)

// cutFrame stands for the outer frames of a stack that was too deep.
var cutFrame = schema.Function{Name: "(deep stack)", Origin: schema.OriginLibrary}

// stacksOf returns the samples that belong to the benchmark, which the loop calls.
func stacksOf(events []nettrace.Event, code codeMap, benchmark schema.Function) []adapters.Stack {
	benchmark.Origin = adapters.OriginLoop
	var whole, cut []adapters.Stack
	// timed says of each function whether any whole stack has it in timed work.
	timed := map[schema.Function]bool{}
	for _, event := range events {
		stack, isSample := weigh(event)
		if stack.Frames = code.frames(event.Stack); !isSample || len(stack.Frames) == 0 {
			continue
		}
		loop := slices.IndexFunc(stack.Frames, has(adapters.OriginLoop))
		isHarness := slices.ContainsFunc(stack.Frames[loop+1:], has(adapters.OriginHarness))
		if loop < 0 && !isHarness && len(event.Stack) >= maxFrames {
			cut = append(cut, stack)
			continue
		}
		if loop < 0 && !isHarness && !isWork(stack) {
			continue
		}
		for _, function := range stack.Frames {
			timed[function] = timed[function] || !isHarness
		}
		if !isHarness {
			nameLoop(stack.Frames, loop, benchmark)
			whole = append(whole, stack)
		}
	}
	for _, stack := range cut {
		if isTimed, seen := timed[stack.Frames[0]]; isTimed || !seen {
			stack.Frames = append([]schema.Function{cutFrame}, stack.Frames...)
			whole = append(whole, stack)
		}
	}
	return whole
}

func weigh(event nettrace.Event) (stack adapters.Stack, isSample bool) {
	switch event.Kind {
	case sampleEvent:
		return adapters.Stack{Weight: 1, Native: event.Payload.Uint32() != managedSample}, true
	case allocationEvent:
		event.Payload.Skip(10)
		return adapters.Stack{Weight: float64(event.Payload.Uint64())}, true
	}
	return adapters.Stack{}, false
}

// nameLoop lets the loop stand for the benchmark's function where that was inlined, or left by a tail call.
func nameLoop(frames []schema.Function, loop int, benchmark schema.Function) {
	if loop >= 0 && (loop+1 == len(frames) || frames[loop+1].Name != benchmark.Name || frames[loop+1].Where != benchmark.Where) {
		frames[loop] = benchmark
	}
}

func has(origin schema.Origin) func(schema.Function) bool {
	return func(f schema.Function) bool { return f.Origin == origin }
}

// isWork tells whether another thread works for the benchmark. One that is outside managed code, or
// only in the pool's own, is most often waiting for something to do. One more starts the trace.
func isWork(stack adapters.Stack) bool {
	return !stack.Native && stack.Frames[0].Where != "System.Diagnostics.Tracing" &&
		slices.ContainsFunc(stack.Frames, func(f schema.Function) bool { return f.Where != "System.Threading" })
}
