package document

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

type Fact struct{ Name, Value string }

// Environment lists what is known of where and how the samples were taken.
func Environment(x *Index) []Fact {
	facts := []Fact{{"orchestrate", x.ToolVersion}, {"started", Moment(x.StartedAt)}, {"finished", Moment(x.FinishedAt)}}
	if x.Suite != nil {
		facts = append(facts, Fact{"suite", x.Suite.Name}, Fact{"suite digest", x.Suite.Digest})
	}
	if x.Git != nil {
		facts = append(facts, Fact{"commit", x.Git.Commit}, Fact{"against", x.Git.Against})
		if x.Git.Dirty {
			facts = append(facts, Fact{"working tree", "has uncommitted changes"})
		}
	}
	for _, machine := range x.Machines {
		facts = append(facts, Fact{"machine", Join(", ", describeMachine(machine), machine.Kernel, machine.Hostname)})
	}
	for _, runtime := range x.Runtimes {
		facts = append(facts, Fact{"runtime " + runtime.Name, describeRuntime(runtime)})
	}
	for _, set := range librarySets(x) {
		facts = append(facts, Fact{"libraries of " + set.user, listLibraries(set.libraries)})
	}
	for _, f := range x.Fixtures {
		facts = append(facts, Fact{"fixture " + f.Path, fmt.Sprintf("%s, cache %s, SHA-256 %s", size(float64(f.Bytes)), f.Cache, f.SHA256)})
	}
	facts = append(facts, Fact{"baseline", x.baselineNames()}, Fact{"compared across", string(x.Across)}, Fact{"preset", x.Settings.Preset})
	if x.Seed != nil {
		facts = append(facts, Fact{"seed", fmt.Sprint(*x.Seed)})
	}
	for setting, value := range reflect.ValueOf(x.Settings).Fields() {
		if name := setting.Tag.Get("yaml"); name != "-" && !value.IsZero() {
			facts = append(facts, Fact{name, fmt.Sprint(value)})
		}
	}
	return slices.DeleteFunc(facts, func(f Fact) bool { return f.Value == "" })
}

func Moment(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format("2006-01-02 15:04 UTC")
}

func describeMachine(m schema.Machine) string {
	var cores, memory string
	if m.Cores > 0 {
		cores = Plural(m.Cores, "core")
	}
	if m.MemoryBytes > 0 {
		memory = size(float64(m.MemoryBytes))
	}
	return Join(", ", m.CPU, cores, memory, Join("/", m.OS, m.Arch))
}

func describeRuntime(r schema.Runtime) string {
	parts := []string{Join(" ", r.Adapter, r.Version), strings.Join(r.Args, " ")}
	for _, name := range slices.Sorted(maps.Keys(r.Env)) {
		parts = append(parts, name+"="+r.Env[name])
	}
	if r.HarnessVersion != "" {
		parts = append(parts, "harness "+r.HarnessVersion)
	}
	return Join(", ", parts...)
}

// describeMachines names each kind that took part.
func describeMachines(machines []schema.Machine) string {
	return Join("; ", distinct(Map(machines, describeMachine))...)
}

// Heading is the user's title, or else the suite's name.
func Heading(x *Index) string { return cmp.Or(x.Title, suiteName(x), "Benchmark results") }

// Origin says when and where the samples were taken, as far as that is known.
func Origin(x *Index) string {
	if x.Title == "" {
		return Join(" · ", Moment(x.StartedAt), describeMachines(x.Machines))
	}
	return Join(" · ", suiteName(x), Moment(x.StartedAt), describeMachines(x.Machines))
}

func suiteName(x *Index) string { return cmp.Or(x.Suite, &schema.Suite{}).Name }
