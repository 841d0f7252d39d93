package render

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/orchestrate/orchestrate/schema"
)

type fact struct{ Name, Value string }

// environment lists what is known of where and how the samples were taken.
func environment(x *index) []fact {
	facts := []fact{{"orchestrate", x.ToolVersion}, {"started", moment(x.StartedAt)}, {"finished", moment(x.FinishedAt)}}
	if x.Suite != nil {
		facts = append(facts, fact{"suite", x.Suite.Name}, fact{"suite digest", x.Suite.Digest})
	}
	if x.Git != nil {
		facts = append(facts, fact{"commit", x.Git.Commit}, fact{"against", x.Git.Against})
		if x.Git.Dirty {
			facts = append(facts, fact{"working tree", "has uncommitted changes"})
		}
	}
	for _, machine := range x.Machines {
		facts = append(facts, fact{"machine", join(", ", describeMachine(machine), machine.Kernel, machine.Hostname)})
	}
	for _, runtime := range x.Runtimes {
		facts = append(facts, fact{"runtime " + runtime.Name, describeRuntime(runtime)})
	}
	for _, f := range x.Fixtures {
		facts = append(facts, fact{"fixture " + f.Path, fmt.Sprintf("%s, cache %s, SHA-256 %s", size(float64(f.Bytes)), f.Cache, f.SHA256)})
	}
	facts = append(facts, fact{"baseline", x.Baseline}, fact{"preset", x.Settings.Preset})
	if x.Seed != nil {
		facts = append(facts, fact{"seed", fmt.Sprint(*x.Seed)})
	}
	for setting, value := range reflect.ValueOf(x.Settings).Fields() {
		if name := setting.Tag.Get("yaml"); name != "-" && !value.IsZero() {
			facts = append(facts, fact{name, fmt.Sprint(value)})
		}
	}
	return slices.DeleteFunc(facts, func(f fact) bool { return f.Value == "" })
}

func moment(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format("2006-01-02 15:04 UTC")
}

func describeMachine(m schema.Machine) string {
	var cores, memory string
	if m.Cores > 0 {
		cores = plural(m.Cores, "core")
	}
	if m.MemoryBytes > 0 {
		memory = size(float64(m.MemoryBytes))
	}
	return join(", ", m.CPU, cores, memory, join("/", m.OS, m.Arch))
}

func describeRuntime(r schema.Runtime) string {
	parts := []string{join(" ", r.Adapter, r.Version), strings.Join(r.Args, " ")}
	for _, name := range slices.Sorted(maps.Keys(r.Env)) {
		parts = append(parts, name+"="+r.Env[name])
	}
	if r.HarnessVersion != "" {
		parts = append(parts, "harness "+r.HarnessVersion)
	}
	return join(", ", parts...)
}

// environmentSheet opens with what the other sheets have no column for.
func environmentSheet(x *index) sheet {
	d := document{Alerts: alerts(x)}
	d.addGate(x.Gate)
	var rows [][]value
	for _, r := range slices.Concat(d.Alerts, d.GateOutcome) {
		rows = append(rows, []value{textValue(strings.TrimSuffix(r.Label, ":")), textValue(join("\n", r.Text, strings.Join(r.Lines, "\n")))})
	}
	for _, f := range environment(x) {
		rows = append(rows, []value{textValue(f.Name), textValue(f.Value)})
	}
	return sheet{[]string{"name", "value"}, slices.Values(rows)}
}
