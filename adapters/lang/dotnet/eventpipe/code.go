package eventpipe

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/adapters/lang/dotnet/nettrace"
	"github.com/orchestrate/orchestrate/schema"
)

const rundownProvider = "Microsoft-Windows-DotNETRuntimeRundown"

var (
	methodEvent = nettrace.Kind{Provider: rundownProvider, ID: 144}
	moduleEvent = nettrace.Kind{Provider: rundownProvider, ID: 154}
)

// safePoint is where a thread stops for the sampler of its own accord. Code that passes one
// every few microseconds is sampled nowhere else, wherever its time goes.
var safePoint = schema.Function{Name: "(unknown code before a safe point)", Origin: schema.OriginLibrary}

// code is one compilation of a method.
type code struct {
	start, end              uint64
	assembly, class, method string
}

// codeMap finds the function at an address.
type codeMap struct {
	sorted []code
	own    []string
	// known holds the zero function for an address that is left out.
	known map[uint64]schema.Function
}

func newCodeMap(events []nettrace.Event, own []string) codeMap {
	assemblies := map[uint64]string{}
	for _, event := range events {
		if event.Kind == moduleEvent {
			id := event.Payload.Uint64()
			event.Payload.Skip(16)
			file := path.Base(strings.ReplaceAll(event.Payload.Text(), `\`, "/"))
			assemblies[id] = strings.TrimSuffix(strings.TrimSuffix(file, ".dll"), ".exe")
		}
	}
	m := codeMap{own: own, known: map[uint64]schema.Function{}}
	for _, event := range events {
		if fields := event.Payload; event.Kind == methodEvent {
			fields.Skip(8)
			module, start, size := fields.Uint64(), fields.Uint64(), fields.Uint32()
			fields.Skip(8)
			m.sorted = append(m.sorted, code{start, start + uint64(size), assemblies[module], fields.Text(), fields.Text()})
		}
	}
	slices.SortFunc(m.sorted, func(a, b code) int { return cmp.Compare(a.start, b.start) })
	return m
}

// frames start with the outermost, and lack plumbing and the runtime's nameless stubs.
func (m codeMap) frames(stack []uint64) (frames []schema.Function) {
	for _, address := range slices.Backward(stack) {
		function, found := m.known[address]
		if !found {
			function = m.find(address)
			m.known[address] = function
		}
		if function.Origin != "" {
			frames = append(frames, function)
		}
	}
	return frames
}

func (m codeMap) find(address uint64) schema.Function {
	at, exact := slices.BinarySearchFunc(m.sorted, address, func(c code, address uint64) int { return cmp.Compare(c.start, address) })
	if !exact {
		at--
	}
	if at < 0 || address > m.sorted[at].end || m.sorted[at].isPlumbing() {
		return schema.Function{}
	}
	c := m.sorted[at]
	function := functionOf(c.class, c.method)
	switch {
	case c.class == "System.Threading.Thread" && strings.Contains(c.method, "PollGC"):
		function = safePoint
	case c.assembly == "OrchestrateDriver" && strings.HasPrefix(c.class, "Driver") && c.method == "Loop":
		function = schema.Function{Origin: adapters.OriginLoop}
	case c.assembly == "OrchestrateDriver", c.assembly == "OrchestrateHarness":
		function.Origin = adapters.OriginHarness
	case slices.Contains(m.own, c.assembly):
		function.Origin = schema.OriginOwn
	}
	return function
}

// isPlumbing is true for what only passes a call on, or waits for its task.
func (c code) isPlumbing() bool {
	switch c.class {
	case "Orchestrate.Await", "System.Reflection.MethodBaseInvoker", "System.Reflection.MethodInvoker":
		return true
	case "System.Reflection.RuntimeMethodInfo", "System.Reflection.MethodBase", "System.RuntimeMethodHandle":
		return strings.Contains(c.method, "Invoke")
	}
	return c.assembly == "OrchestrateCaller" || strings.HasPrefix(c.method, "IL_STUB_") || strings.HasPrefix(c.method, "InvokeStub_")
}
