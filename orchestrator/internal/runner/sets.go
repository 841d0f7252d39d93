package runner

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/engine"
	"github.com/orchestrate/orchestrate/orchestrator/internal/store"
	"github.com/orchestrate/orchestrate/schema"
)

// signalGrace covers schedulers that signal every process of a job at once. A child
// may then die before we hear of it, and must not be journalled as failed.
const signalGrace = 250 * time.Millisecond

// versions is what a runtime's child said of itself. A set's state holds them by runtime.
type versions struct {
	Runtime string `json:"runtime,omitempty"`
	Harness string `json:"harness,omitempty"`
}

// measureTrial adds sets until the stopping rule is met.
func (r *Run) measureTrial(ctx context.Context, index int) error {
	t := r.trials[index]
	for len(t.activeEntries()) > 0 {
		progress := r.progressOf(t)
		if stop := progress.Stop(r.report.Settings); stop != "" {
			for _, e := range t.activeEntries() {
				e.Stop = stop
			}
			return nil
		}
		r.options.Progress.Step(fmt.Sprintf("measuring %s (%d of %d)", t.title, index+1, len(r.trials)),
			progress.Remaining(r.report.Settings)+r.remainingAfter(index))
		set, err := r.measureSet(ctx, t)
		if err != nil {
			return err
		}
		r.absorb(t, set)
		if err := r.journal.CommitSet(t.key, set); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) progressOf(t *trial) engine.Progress {
	soFar := schema.Report{Settings: r.report.Settings, Baseline: r.report.Baseline, Runtimes: r.report.Runtimes}
	progress := engine.Progress{Sets: t.sets, Contenders: len(t.activeEntries()), Elapsed: t.elapsed}
	if t.sets >= r.report.Settings.Processes {
		for _, e := range t.activeEntries() {
			soFar.Results = append(soFar.Results, e.Result)
		}
		analysis.Analyze(&soFar)
		progress.WidthPct = analysis.WidthPct(&soFar)
	}
	return progress
}

// remainingAfter expects each later contender to take as long as the earlier ones did.
func (r *Run) remainingAfter(index int) time.Duration {
	var spent time.Duration
	var earlier, later int
	for _, t := range r.trials[:index] {
		spent, earlier = spent+t.elapsed, earlier+len(t.activeEntries())
	}
	for _, t := range r.trials[index+1:] {
		later += len(t.activeEntries())
	}
	if earlier == 0 {
		return engine.Progress{Contenders: later}.Remaining(r.report.Settings)
	}
	return spent / time.Duration(earlier) * time.Duration(later)
}

// measureSet returns the context's error instead of a set that was cut short.
func (r *Run) measureSet(ctx context.Context, t *trial) (store.Set, error) {
	entries := t.activeEntries()
	contenders := make([]engine.Contender, len(entries))
	for i, e := range entries {
		contenders[i] = engine.Contender{Program: e.program, Earlier: e.Processes}
	}
	measurer := engine.Set{
		Settings: r.report.Settings, Index: t.sets, Random: randomFor(*r.report.Seed, t),
		Cores: r.report.Machines[0].Cores, Now: time.Now,
		OnTurn: func(i int, samples schema.Samples) { r.journal.AppendTurn(t.key, entries[i].Runtime, t.sets, samples) },
	}
	start := time.Now()
	outcomes := measurer.Run(ctx, contenders)
	set := store.Set{Index: t.sets, Wall: time.Since(start)}
	if slices.ContainsFunc(outcomes, func(outcome engine.Outcome) bool { return outcome.Err != nil }) {
		time.Sleep(signalGrace)
	}
	if ctx.Err() != nil {
		return store.Set{}, ctx.Err()
	}
	state := map[string]versions{}
	for i, outcome := range outcomes {
		set.Results = append(set.Results, resultOf(entries[i], outcome))
		state[entries[i].Runtime] = versions{outcome.Info.RuntimeVersion, outcome.Info.HarnessVersion}
	}
	var err error
	set.State, err = json.Marshal(state)
	return set, err
}

// randomFor gives each set a stream of its own, so that filtering, sharding or
// resuming leaves the order of the other sets as it was.
func randomFor(seed int64, t *trial) *rand.Rand {
	stream := fnv.New64a()
	fmt.Fprint(stream, t.key, t.sets)
	return rand.New(rand.NewPCG(uint64(seed), stream.Sum64()))
}

func resultOf(e *entry, outcome engine.Outcome) schema.Result {
	result := schema.Result{
		Benchmark: e.Benchmark, Params: e.Params, Runtime: e.Runtime, Status: schema.StatusOK,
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
func (r *Run) absorb(t *trial, set store.Set) {
	t.sets, t.elapsed = t.sets+1, t.elapsed+set.Wall
	for _, result := range set.Results {
		for _, e := range t.activeEntries() {
			if e.Runtime == result.Runtime {
				e.absorb(result, t)
			}
		}
	}
	if t.sets == 1 {
		t.checkFirstResults()
	}
	var state map[string]versions
	_ = json.Unmarshal(set.State, &state) // Without it, the toolchains' versions stand.
	for i := range r.report.Runtimes {
		if runtime := &r.report.Runtimes[i]; state[runtime.Name].Runtime != "" {
			runtime.Version, runtime.HarnessVersion = state[runtime.Name].Runtime, state[runtime.Name].Harness
		}
	}
}

func (e *entry) absorb(result schema.Result, t *trial) {
	e.Status, e.Reason = result.Status, result.Reason
	if e.Output == "" || !e.active() {
		e.Output = result.Output
	}
	if e.Unmeasured == nil {
		e.Unmeasured = map[schema.Metric]string{}
	}
	maps.Copy(e.Unmeasured, result.Unmeasured)
	for _, note := range result.Notes {
		if !slices.Contains(e.Notes, note) {
			e.Notes = append(e.Notes, note)
		}
	}
	if len(e.Processes) == 0 {
		e.Value = result.Value
	} else if e.active() {
		t.checkRepeat(e, result.Value)
	}
	e.Processes = append(e.Processes, result.Processes...)
}
