package labels

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

// Names says whether a name that a user gave stands for a runtime: as its whole
// name, or as the runtime of a variant or an earlier revision.
func (t *Table) Names(given, runtime string) bool {
	labels := t.labels[runtime]
	return given == runtime || given == labels.Runtime || given == Spell(schema.Labels{Runtime: labels.Runtime, Variant: labels.Variant})
}

// SetBaseline makes the named runtime a report's baseline. The name of a runtime
// with variants stands for the first of them, and so does a variant's own.
func SetBaseline(report *schema.Report, name string) error {
	t := Of(report)
	for _, matches := range []func(schema.Runtime) bool{
		func(r schema.Runtime) bool { return r.Name == name },
		func(r schema.Runtime) bool {
			return !t.IsEarlier(r.Name) && (t.Names(name, r.Name) || name != "" && t.labels[r.Name].Variant == name)
		},
	} {
		if i := slices.IndexFunc(report.Runtimes, matches); i >= 0 {
			report.Baseline = report.Runtimes[i].Name
			return nil
		}
	}
	if i := slices.IndexFunc(report.Results, func(r schema.Result) bool { return name != "" && r.Variant == name }); i >= 0 {
		return promote(report, i)
	}
	choices := strings.Join(append([]string{namesIn(report)}, ownVariants(report)...), ", ")
	return fmt.Errorf("there is no runtime %q to be the baseline; choose one of %s", name, choices)
}

// DefaultAcross compares code with its earlier self, and the variants of a single
// runtime, or else its thread counts, with each other. Several runtimes meet at each thread
// count. Otherwise every contender meets the baseline.
func DefaultAcross(report *schema.Report) schema.Across {
	t := Of(report)
	runtimes, variants, threads := map[string]bool{}, false, false
	for _, labels := range t.labels {
		runtimes[labels.Runtime], variants, threads = true, variants || labels.Variant != "", threads || labels.Threads > 0
	}
	switch {
	case t.HasRevisions():
		return schema.AcrossRevision
	case len(runtimes) == 1 && variants:
		return schema.AcrossVariant
	case len(runtimes) == 1 && threads:
		return schema.AcrossThreads
	case threads && !variants:
		return schema.AcrossRuntime
	}
	return schema.AcrossAll
}

// SetAcross regroups a report, unless that would leave nothing to compare.
func SetAcross(report *schema.Report, name string) error {
	across := schema.Across(strings.ToLower(name))
	if !slices.Contains(across.Choices(), string(across)) {
		return fmt.Errorf("--across %q is no label; choose one of %s", name, strings.Join(across.Choices(), ", "))
	}
	regrouped := *report
	regrouped.Across = across
	t := Of(&regrouped)
	always := across == schema.AcrossAll || across == schema.AcrossVariant && len(ownVariants(report)) > 0
	if !always && !slices.ContainsFunc(report.Runtimes, func(r schema.Runtime) bool { return t.Baseline(r.Name) != "" && t.Baseline(r.Name) != r.Name }) {
		return fmt.Errorf("--across %s has nothing to compare: no two of %s differ in that alone; %s", across, namesIn(report), remedies[across])
	}
	report.Across = across
	return nil
}

var remedies = map[schema.Across]string{
	schema.AcrossRuntime:  "give the same variant two runtimes, or use --across all",
	schema.AcrossVersion:  "give one adapter two runtimes",
	schema.AcrossVariant:  "list several implementations under a benchmark's go, java, csharp or js",
	schema.AcrossRevision: "run with --against GIT_REF",
	schema.AcrossThreads:  "run with --threads 1,2,4",
}

// Keep leaves in a report the runtimes that the names stand for, and their results.
// If the baseline is not among them, the first takes its place.
func Keep(report *schema.Report, names []string) error {
	t := Of(report)
	kept := map[string]bool{}
	var unknown []error
	for _, name := range names {
		found := false
		for _, runtime := range report.Runtimes {
			if t.Names(name, runtime.Name) {
				kept[runtime.Name], found = true, true
			}
		}
		if !found {
			unknown = append(unknown, fmt.Errorf("there is no runtime %q in this report; choose among %s", name, namesIn(report)))
		}
	}
	if len(unknown) > 0 {
		return errors.Join(unknown...)
	}
	report.Runtimes = slices.DeleteFunc(report.Runtimes, func(r schema.Runtime) bool { return !kept[r.Name] })
	report.Results = slices.DeleteFunc(report.Results, func(r schema.Result) bool { return !kept[r.Runtime] })
	if !kept[report.Baseline] {
		report.Baseline = report.Runtimes[0].Name
	}
	return nil
}

func namesIn(report *schema.Report) string {
	return strings.Join(lists.Map(report.Runtimes, func(runtime schema.Runtime) string { return runtime.Name }), ", ")
}
