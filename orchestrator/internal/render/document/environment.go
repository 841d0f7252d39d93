package document

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

type Fact struct{ Name, Value string }

// Environment lists what is known of where and how the samples were taken.
func Environment(x *Index) []Fact {
	facts := []Fact{{"orchestrate", x.ToolVersion}, {"started", Moment(x.StartedAt)}, {"finished", Moment(x.FinishedAt)}}
	if x.Suite != nil {
		facts = append(facts, Fact{"suite", x.Suite.Name}, Fact{"suite digest", x.Suite.Digest})
	}
	facts = append(facts, Fact{"imported from", enumerate(x.Imported)})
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
	facts = append(facts, Fact{"baseline", x.baselineNames()}, Fact{"compared across", string(x.Across)}, Fact{"preset", x.Settings.Preset},
		Fact{"layouts", x.span(func(s *schema.Summary) int { return s.Layouts })})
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
	return Join(", ", labelled("version", r.Version), labelled("adapter", r.Adapter), labelled("harness", r.HarnessVersion), options(r))
}

func labelled(label, value string) string {
	if value == "" {
		return ""
	}
	return label + " " + value
}

// options are the flags and the variables that a runtime was given.
func options(r schema.Runtime) string {
	variables := Map(slices.Sorted(maps.Keys(r.Env)), func(name string) string { return name + "=" + r.Env[name] })
	return Join(" ", slices.Concat(r.Args, variables)...)
}

// describeMachines names each kind that took part.
func describeMachines(machines []schema.Machine) string {
	return Join("; ", lists.Distinct(Map(machines, describeMachine))...)
}

// Heading is the user's title, or else says what was measured.
func Heading(x *Index) string {
	var against string
	if earlier := Find(x.RuntimeNames, x.Labels.IsEarlier); earlier != nil {
		against = " against " + x.Labels.Labels(*earlier).Revision
	}
	return cmp.Or(x.Title, "Benchmark results"+against)
}

// Origin says from what, when and where the samples were taken, as far as that is known.
func Origin(x *Index) string {
	return Join(" · ", cmp.Or(x.Suite, &schema.Suite{}).Name, abridge(x.Imported, mostNamed), Moment(x.StartedAt), describeMachines(x.Machines))
}
