// Package labels says who is compared with whom.
//
// A contender has four labels: its runtime, its variant, its revision and its
// thread count. A comparison runs across one of them and holds the others equal.
// Two JSON libraries on two JDKs are four contenders. Across variant they form two
// groups, one for each JDK, and across runtime two others, one for each library.
//
// Each group has a baseline: the member that agrees with the report's baseline in
// the label that varies, or else the first. Across revision it is the earlier code.
// Analysis, gate and render ask a [Table] for this, and need no rule of their own
// for revisions or commands.
package labels

import (
	"cmp"

	"github.com/orchestrate/orchestrate/schema"
)

// Table holds the labels of a report's runtimes, by name.
type Table struct {
	// Across is never empty.
	Across schema.Across

	labels    map[string]schema.Labels
	peers     map[string]Peers
	baselines map[Peers]string
	// earlier is keyed by the labels of today's code.
	earlier map[schema.Labels]string
}

// Peers is equal for the contenders that are compared with each other.
type Peers struct {
	held    schema.Labels
	adapter string
}

// Of reads the labels of a report.
func Of(report *schema.Report) *Table {
	t := &Table{
		Across: report.Across, labels: map[string]schema.Labels{},
		peers: map[string]Peers{}, baselines: map[Peers]string{}, earlier: map[schema.Labels]string{},
	}
	for _, runtime := range report.Runtimes {
		t.labels[runtime.Name] = cmp.Or(runtime.Labels, schema.Labels{Runtime: runtime.Name})
		if t.IsEarlier(runtime.Name) {
			t.earlier[Today(runtime.Labels)], t.Across = runtime.Name, cmp.Or(t.Across, schema.AcrossRevision)
		}
	}
	t.Across = cmp.Or(t.Across, schema.AcrossAll)

	_, wanted := t.split(schema.Runtime{Name: report.Baseline})
	for _, runtime := range report.Runtimes {
		group, varied := t.split(runtime)
		t.peers[runtime.Name] = group
		switch {
		case t.Across == schema.AcrossRevision:
			if t.IsEarlier(runtime.Name) {
				t.baselines[group] = runtime.Name
			}
		case varied == wanted, t.baselines[group] == "":
			t.baselines[group] = runtime.Name
		}
	}
	return t
}

// split parts a runtime's labels into those that are held equal and those that vary.
func (t *Table) split(runtime schema.Runtime) (group Peers, varied schema.Labels) {
	held := t.labels[runtime.Name]
	switch t.Across {
	case schema.AcrossVersion:
		group.adapter = runtime.Adapter
		fallthrough
	case schema.AcrossRuntime:
		varied.Runtime, held.Runtime = held.Runtime, ""
	case schema.AcrossVariant:
		varied.Variant, held.Variant = held.Variant, ""
	case schema.AcrossRevision:
		varied.Revision, held.Revision = held.Revision, ""
	case schema.AcrossThreads:
		varied.Threads, held.Threads = held.Threads, 0
	default:
		varied, held = held, varied
	}
	group.held = held
	return group, varied
}

// Labels are those of the runtime with this name.
func (t *Table) Labels(name string) schema.Labels { return t.labels[name] }

// Peers is the same for this runtime and those that it is compared with.
func (t *Table) Peers(name string) Peers { return t.peers[name] }

// Baseline names the runtime that this one is compared with, which may be itself.
// It is empty across revision where there is no earlier code.
func (t *Table) Baseline(name string) string { return t.baselines[t.peers[name]] }

// MayStandIn says whether another member of a group may take the place of a
// baseline that lacks a benchmark. New code is no stand-in for old.
func (t *Table) MayStandIn() bool { return t.Across != schema.AcrossRevision }

// IsEarlier says whether a runtime ran earlier code, which is there only to be compared with.
func (t *Table) IsEarlier(name string) bool { return t.labels[name].Revision != "" }

// Earlier names the runtime that ran this one's earlier code, if any did.
func (t *Table) Earlier(name string) string { return t.earlier[t.labels[name]] }

// HasRevisions says whether any runtime ran earlier code.
func (t *Table) HasRevisions() bool { return len(t.earlier) > 0 }

// LinkRevisions sets each runtime's Before from the labels, for programs that read only that.
func LinkRevisions(report *schema.Report) {
	t := Of(report)
	for i, runtime := range report.Runtimes {
		report.Runtimes[i].Before = t.Earlier(runtime.Name)
	}
}
