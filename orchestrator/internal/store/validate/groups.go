package validate

import (
	"cmp"
	"fmt"

	"github.com/orchestrate/orchestrate/schema"
)

// groups says who is compared with whom.
type groups struct {
	across schema.Across
	labels map[string]schema.Labels
	// of gives each runtime the labels that its group shares, and baselines each group its own.
	of, baselines map[string]string
}

func groupsOf(report *schema.Report) groups {
	g := groups{across: report.Across, labels: map[string]schema.Labels{}, of: map[string]string{}, baselines: map[string]string{}}
	for _, runtime := range report.Runtimes {
		if _, told := g.labels[runtime.Name]; !told {
			g.labels[runtime.Name] = cmp.Or(runtime.Labels, schema.Labels{Runtime: runtime.Name})
		}
		if runtime.Before != "" {
			g.across = cmp.Or(g.across, schema.AcrossRevision)
		}
		if runtime.Before != "" && runtime.Labels.Runtime == "" {
			g.labels[runtime.Before] = schema.Labels{Runtime: runtime.Name, Revision: runtime.Before}
		}
	}
	_, wanted := g.divide(schema.Runtime{Name: report.Baseline})
	for _, runtime := range report.Runtimes {
		shared, own := g.divide(runtime)
		g.of[runtime.Name] = shared
		leads := own == wanted || g.baselines[shared] == ""
		if g.across == schema.AcrossRevision {
			leads = own != ""
		}
		if leads {
			g.baselines[shared] = runtime.Name
		}
	}
	return g
}

// divide spells the labels that a runtime shares with its group, and the one that is its own.
func (g groups) divide(runtime schema.Runtime) (shared, own string) {
	l := g.labels[runtime.Name]
	spell := func(labels ...any) string { return fmt.Sprintf("%#v", labels) }
	switch g.across {
	case schema.AcrossRuntime:
		return spell(l.Variant, l.Revision, l.Threads), l.Runtime
	case schema.AcrossVersion:
		return spell(runtime.Adapter, l.Variant, l.Revision, l.Threads), l.Runtime
	case schema.AcrossVariant:
		return spell(l.Runtime, l.Revision, l.Threads), l.Variant
	case schema.AcrossRevision:
		return spell(l.Runtime, l.Variant, l.Threads), l.Revision
	case schema.AcrossThreads:
		return spell(l.Runtime, l.Variant, l.Revision), fmt.Sprint(l.Threads)
	}
	return "", runtime.Name
}

func (g groups) isEarlierSelf(earlier, runtime string) bool {
	labels := g.labels[earlier]
	revision := labels.Revision
	labels.Revision = ""
	return revision != "" && labels == g.labels[runtime]
}
