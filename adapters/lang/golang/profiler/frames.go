package profiler

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	// testLoop calls a benchmark of go test, whose goroutine has untimedLabel while its time does not count.
	testLoop     = "testing.(*B).ownRunN"
	untimedLabel = "orchestrate-untimed"
	// loneModule is the module of a file that belongs to none.
	loneModule = "benchmark"
)

var (
	loops   = regexp.MustCompile(`^(main\.orchestrate(Loop|NewWorker\.func\d+)|testing\.\(\*B\)\.(ownRunN|RunParallel\.func\d+))$`)
	harness = regexp.MustCompile(`^(testing|testing/internal/testdeps|runtime/pprof|.*/orchestratedriver/harness)$`)
	// collecting matches the entries to the collector, and allocating those to the allocator.
	collecting = regexp.MustCompile(`^(runtime\.(gc[A-Z]|bgsweep|bgscavenge|sweepone|deductSweepCredit|wbBuf|wbMove|wbZero|bulkBarrier|GC$)|gcWriteBarrier)`)
	allocating = regexp.MustCompile(`^runtime\.(mallocgc|newobject|newarray|makeslice$)`)
	// waking matches where the runtime's threads sleep. One counts as running from when it is
	// woken, so a signal finds it there for as long as it waits for a core.
	waking = regexp.MustCompile(`^runtime\.(futex|usleep)$|\.Syscall6$`)

	typeArguments = regexp.MustCompile(`\[.*\]`)
	majorVersion  = regexp.MustCompile(`^v\d+$`)
)

// framesOf ends a stack where it enters the collector, whose insides a user cannot change.
func framesOf(symbols []string, module string, kind adapters.ProfileKind) []schema.Function {
	collector := schema.Function{Name: schema.CollectorName, Origin: schema.OriginCollector}
	// Preemptions are brief, but our signals meet them too often.
	if preempted := slices.Index(symbols, "runtime.asyncPreempt"); preempted > 0 {
		symbols = symbols[:preempted]
	}
	frames := make([]schema.Function, len(symbols))
	for i, symbol := range symbols {
		frames[i] = describe(symbol, module)
	}
	collects, allocates := slices.IndexFunc(symbols, collecting.MatchString), slices.IndexFunc(symbols, allocating.MatchString)
	onlyRuntime := !slices.ContainsFunc(frames, func(f schema.Function) bool {
		return f.Where != "runtime" && !strings.HasPrefix(f.Where, "internal/")
	})
	switch {
	case onlyRuntime && (kind == adapters.ProfileAlloc || waking.MatchString(symbols[len(symbols)-1])):
		return nil
	case onlyRuntime && collects >= 0:
		collector.Background = true
		return []schema.Function{collector}
	case onlyRuntime:
		return []schema.Function{{Name: "(scheduler)", Where: "runtime", Origin: schema.OriginLibrary, Background: true}}
	case allocates >= 0 && kind == adapters.ProfileAlloc:
		return frames[:allocates]
	case allocates >= 0 && collects < 0:
		return append(frames[:allocates], schema.Function{Name: "(allocator)", Origin: schema.OriginCollector})
	case allocates >= 0:
		return append(frames[:min(allocates, collects)], collector)
	case collects >= 0:
		return append(frames[:collects], collector)
	}
	return frames
}

// describe names a function as its callers write it, such as xxhash.Sum64.
func describe(symbol, module string) schema.Function {
	symbol = typeArguments.ReplaceAllString(symbol, "")
	folder, base := path.Split(symbol)
	last, name, qualified := strings.Cut(base, ".")
	if !qualified { // as some routines in assembly are
		return schema.Function{Name: symbol, Where: "runtime", Origin: schema.OriginLibrary}
	}
	last, _ = url.PathUnescape(last)
	function := schema.Function{Where: folder + last, Origin: schema.OriginLibrary}
	if majorVersion.MatchString(last) && folder != "" {
		last = path.Base(folder)
	}
	function.Name = last + "." + name
	switch tested := strings.TrimSuffix(function.Where, "_test"); {
	case loops.MatchString(symbol):
		return schema.Function{Origin: adapters.OriginLoop}
	case harness.MatchString(function.Where):
		function.Origin = adapters.OriginHarness
	case tested == "main", tested == loneModule:
		return schema.Function{Name: name, Origin: schema.OriginOwn}
	case tested == module, strings.HasPrefix(tested, module+"/"):
		function.Origin = schema.OriginOwn
	}
	return function
}
