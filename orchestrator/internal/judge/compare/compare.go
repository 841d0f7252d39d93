// Package compare joins two reports into one, in which each runtime of the new
// report is compared with its earlier self. The two were measured at different
// times, so the machine's drift does not cancel as it does in paired rounds.
package compare

import (
	"errors"
	"slices"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/analysis"
	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/labels"
	"github.com/orchestrate/orchestrate/schema"
)

// oldRevision labels the old report's runtimes.
const oldRevision = "old"

// contenderKey is a result's key and runtime.
type contenderKey [2]string

// joiner builds the joined report.
type joiner struct {
	report *schema.Report
	// oldName maps a new runtime to the name that it has in the old report.
	oldName func(string) string
	// earlier holds the old results that have not been paired yet.
	earlier map[contenderKey]schema.Result
	// renamed maps an old runtime that has a successor to its name in the joined report.
	renamed map[string]string
	// firstOldMachine is where the old report's machines start in the joined one.
	firstOldMachine int
	changes
}

// Reports returns the joined, analysed report. It shares samples with its inputs.
// What was added or removed, and what weakens the comparison, is in its warnings.
func Reports(old, current *schema.Report) (*schema.Report, error) {
	oldRuntimes, oldResults := latest(old)
	runtimes, results := latest(current)

	report := *current
	report.Baseline, report.Runtimes, report.Results, report.GeoMeans, report.Gate = "", nil, nil, nil, nil
	report.Across = schema.AcrossRevision
	report.Machines = slices.Concat(machinesOf(current), machinesOf(old))
	j := joiner{
		report: &report, oldName: func(name string) string { return name },
		earlier: map[contenderKey]schema.Result{}, renamed: map[string]string{}, firstOldMachine: len(machinesOf(current)),
	}
	if len(oldRuntimes) == 1 && len(runtimes) == 1 {
		j.oldName = func(string) string { return oldRuntimes[0].Name }
	}
	for _, result := range oldResults {
		j.earlier[contenderKey{result.Key(), result.Runtime}] = result
	}
	j.addRuntimes(oldRuntimes, runtimes)
	labels.LinkRevisions(&report)
	for _, result := range results {
		j.addResult(result)
	}
	if len(j.added) == len(results) {
		return nil, errors.New("no benchmark has the same name, params and runtime in both files; orchestrate report shows what each holds, and orchestrate import --runtime renames a runtime")
	}
	for _, result := range oldResults {
		if _, unpaired := j.earlier[contenderKey{result.Key(), result.Runtime}]; unpaired {
			j.removed = append(j.removed, label(result))
			j.addOld(result)
		}
	}
	analysis.Analyze(&report)
	report.Warnings = slices.Concat(report.Warnings, j.warnings(), differences(old, current))
	return &report, nil
}

func (j *joiner) addResult(result schema.Result) {
	result.Design = schema.DesignImported
	key := contenderKey{result.Key(), j.oldName(result.Runtime)}
	old, found := j.earlier[key]
	delete(j.earlier, key)
	if found {
		old.Group = result.Group
		j.checkPair(&old, &result)
		j.addOld(old)
	} else {
		j.added = append(j.added, label(result))
	}
	j.report.Results = append(j.report.Results, result)
}

// addOld leaves out the results of a runtime that the new report lacks.
func (j *joiner) addOld(old schema.Result) {
	if name, kept := j.renamed[old.Runtime]; kept {
		old.Runtime, old.Design = name, schema.DesignImported
		old.Machine += j.firstOldMachine
		j.report.Results = append(j.report.Results, old)
	}
}

func (j *joiner) addRuntimes(oldRuntimes, runtimes []schema.Runtime) {
	for _, runtime := range runtimes {
		i := slices.IndexFunc(oldRuntimes, func(old schema.Runtime) bool { return old.Name == j.oldName(runtime.Name) })
		if i >= 0 {
			old := oldRuntimes[i]
			j.checkRuntime(old, runtime)
			j.renamed[old.Name] = unusedName(old.Name, runtimes)
			old.Name, old.Labels = j.renamed[old.Name], runtime.Labels
			old.Labels.Revision = oldRevision
			j.report.Runtimes = append(j.report.Runtimes, old)
		}
		j.report.Runtimes = append(j.report.Runtimes, runtime)
	}
}

// latest leaves out the earlier revisions that a run with --against holds.
func latest(report *schema.Report) (runtimes []schema.Runtime, results []schema.Result) {
	table := labels.Of(report)
	for _, runtime := range report.Runtimes {
		if !table.IsEarlier(runtime.Name) {
			runtime.Labels = table.Labels(runtime.Name)
			runtimes = append(runtimes, runtime)
		}
	}
	for _, result := range report.Results {
		if !table.IsEarlier(result.Runtime) {
			results = append(results, result)
		}
	}
	return runtimes, results
}

// machinesOf has a blank entry for an unknown machine, so that results can point at it.
func machinesOf(report *schema.Report) []schema.Machine {
	if len(report.Machines) == 0 {
		return []schema.Machine{{}}
	}
	return report.Machines
}

func unusedName(oldName string, runtimes []schema.Runtime) string {
	name := labels.Spell(schema.Labels{Runtime: oldName, Revision: oldRevision})
	if slices.ContainsFunc(runtimes, func(runtime schema.Runtime) bool { return runtime.Name == name }) {
		return unusedName(name, runtimes)
	}
	return name
}
