package schedule

import (
	"context"
	"fmt"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/orchestrator/internal/measure/engine"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

// signalGrace covers schedulers that signal every process of a job at once. A child
// may then die before we hear of it, and must not be journalled as failed.
const signalGrace = 250 * time.Millisecond

// addSet measures the set that a case's question asked for, and puts it in the journal.
func (r *run) addSet(ctx context.Context, mc *measuredCase, step string) error {
	set, err := r.measureSet(ctx, mc, step)
	// Old code that never works loses its limit, as if the change had repaired it. One mishap must not do that.
	if set.Index == 0 && r.options.Gate != nil && r.failed(set, true) && !r.failed(set, false) {
		set, err = r.measureSet(ctx, mc, step)
	}
	if err != nil {
		return err
	}
	r.absorb(mc, set)
	return r.journal.CommitSet(mc.key, set)
}

func (r *run) failed(set store.Set, earlier bool) bool {
	return slices.ContainsFunc(set.Results, func(result schema.Result) bool {
		return result.Status.Broken() && r.labels.IsEarlier(result.Runtime) == earlier
	})
}

// measureSet returns the context's error instead of a set that was cut short.
func (r *run) measureSet(ctx context.Context, mc *measuredCase, step string) (store.Set, error) {
	active := mc.requested()
	measurer := r.engineSet(mc)
	measurer.Index, measurer.Layout = len(mc.walls), r.options.SkippedLayouts+len(mc.walls)+1
	measurer.MostSamples, measurer.Brief = mc.request.Samples, mc.request.Brief
	measurer.OnLongWarmup = func(i int) { r.options.Progress.Step(step+", waiting for "+active[i].Runtime+" to warm up", 0) }
	start := time.Now()
	outcomes := measurer.Run(ctx, engineContenders(active))
	set := store.Set{Index: len(mc.walls), Wall: time.Since(start), Versions: map[string]store.Versions{}}
	if ctx.Err() == nil && slices.ContainsFunc(outcomes, func(outcome engine.Outcome) bool { return outcome.Err != nil }) {
		time.Sleep(signalGrace)
	}
	if err := mc.examine(ctx, active, outcomes); err != nil {
		return store.Set{}, err
	}
	for i, outcome := range outcomes {
		set.Results = append(set.Results, resultOf(active[i], outcome))
		set.Versions[active[i].Runtime] = store.Versions{
			Runtime: outcome.Info.RuntimeVersion, Harness: outcome.Info.HarnessVersion, Collector: outcome.Heap.Collector, HeapLimitBytes: outcome.Heap.LimitBytes,
		}
	}
	return set, nil
}

func (r *run) engineSet(mc *measuredCase) engine.Set {
	return engine.Set{
		Settings: r.report.Settings, Random: randomFor(*r.report.Seed, mc), Machine: r.report.Machines[0], Now: time.Now, OnLongWarmup: func(int) {},
	}
}

func engineContenders(active []*contender) []engine.Contender {
	return lists.Map(active, func(c *contender) engine.Contender { return engine.Contender{Program: c.program, Earlier: c.Processes} })
}

// randomFor gives each set a stream of its own, so that filtering, sharding or
// resuming leaves the order of the other sets as it was.
func randomFor(seed int64, mc *measuredCase) *rand.Rand {
	stream := fnv.New64a()
	fmt.Fprint(stream, mc.key, len(mc.walls))
	return rand.New(rand.NewPCG(uint64(seed), stream.Sum64()))
}

func resultOf(c *contender, outcome engine.Outcome) schema.Result {
	result := schema.Result{
		Benchmark: c.Benchmark, Params: c.Params, Runtime: c.Runtime, Status: schema.StatusOK,
		Output: outcome.Exit.Output, Value: outcome.Info.Value, Notes: outcome.Notes, Unmeasured: outcome.Exit.Unmeasured,
	}
	if outcome.Err != nil {
		fail(&result, outcome.Err)
	} else {
		result.Processes = []schema.Process{outcome.Process}
	}
	return result
}

// absorb adds a set, whether just measured or read back from the journal.
func (r *run) absorb(mc *measuredCase, set store.Set) {
	mc.walls = append(mc.walls, set.Wall)
	for _, result := range set.Results {
		for _, c := range mc.activeContenders() {
			if c.Runtime == result.Runtime {
				c.absorb(result, mc)
			}
		}
	}
	if len(mc.walls) == 1 {
		mc.checkFirstResults()
	}
	for i, runtime := range r.report.Runtimes {
		if told := set.Versions[runtime.Name]; told.Runtime != "" {
			r.report.Runtimes[i].Version, r.report.Runtimes[i].HarnessVersion = told.Runtime, told.Harness
		}
		if told := set.Versions[runtime.Name]; told.Collector != "" {
			r.report.Runtimes[i].Collector, r.report.Runtimes[i].HeapLimitBytes = told.Collector, told.HeapLimitBytes
		}
	}
}

func (c *contender) absorb(result schema.Result, mc *measuredCase) {
	c.Status, c.Reason = result.Status, result.Reason
	if c.Output == "" || !c.active() {
		c.Output = result.Output
	}
	if c.Unmeasured == nil {
		c.Unmeasured = map[schema.Metric]string{}
	}
	maps.Copy(c.Unmeasured, result.Unmeasured)
	c.Notes = lists.Distinct(c.Notes, result.Notes)
	if len(c.Processes) == 0 {
		c.Value = result.Value
	} else if c.active() {
		mc.checkRepeat(c, result.Value)
	}
	c.Processes = append(c.Processes, result.Processes...)
}
