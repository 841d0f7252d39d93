package importer

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/adapters/formats"
	"github.com/orchestrate/orchestrate/schema"
)

// nameRuntimes applies the user's names. Without any, files that measure the same
// contender may be an old and a new version, so each is named after itself.
func nameRuntimes(sources []*source, names []string) {
	if len(names) == 0 && overlap(sources) {
		names = fileNames(sources)
	}
	if len(names) > 0 {
		for i, s := range sources {
			s.rename(names[i%len(names)])
		}
	}
}

func overlap(sources []*source) bool {
	seen := map[[2]string]bool{}
	for _, s := range sources {
		for i := range s.Results {
			key := formats.Contender(&s.Results[i])
			if seen[key] {
				return true
			}
			seen[key] = true
		}
	}
	return false
}

// fileNames are without folder and extension, unless two would then be equal.
func fileNames(sources []*source) []string {
	var stems, paths []string
	for _, s := range sources {
		paths = append(paths, s.path)
		name := strings.TrimSuffix(filepath.Base(s.path), ".gz")
		stem := strings.TrimSuffix(name, filepath.Ext(name))
		if stem != "" && !slices.Contains(stems, stem) {
			stems = append(stems, stem)
		}
	}
	if len(stems) < len(paths) {
		return paths
	}
	return stems
}

// rename keeps several runtimes in one file apart, as "name/runtime".
func (s *source) rename(name string) {
	several := slices.ContainsFunc(s.Results, func(r schema.Result) bool { return r.Runtime != s.Results[0].Runtime })
	renamed := func(old string) string {
		if several {
			return name + "/" + old
		}
		return name
	}
	for i := range s.Results {
		s.Results[i].Runtime = renamed(s.Results[i].Runtime)
	}
	for i := range s.Runtimes {
		s.Runtimes[i].Name = renamed(s.Runtimes[i].Name)
	}
}

// assembly is a report under construction, with indexes into it.
type assembly struct {
	*schema.Report
	results  map[[2]string]int
	runtimes map[string]int
}

func assemble(sources []*source) *schema.Report {
	a := assembly{
		Report:  &schema.Report{Format: schema.Format, Version: schema.Version, Settings: schema.Settings{Outliers: outliers, MarginPct: marginPct}},
		results: map[[2]string]int{}, runtimes: map[string]int{},
	}
	for _, s := range sources {
		a.add(s)
		a.Imported = append(a.Imported, filepath.Base(s.path))
	}
	// One file without a date leaves the whole without one.
	a.StartedAt = slices.MinFunc(sources, func(x, y *source) int { return x.StartedAt.Compare(y.StartedAt) }).StartedAt
	a.Baseline = a.Runtimes[0].Name
	if len(a.Runtimes) == 1 && slices.ContainsFunc(a.Results, func(r schema.Result) bool { return r.Variant != "" }) {
		a.Across = schema.AcrossVariant
	}
	switch {
	case len(a.Machines) > 1:
		a.Warnings = append(a.Warnings, schema.Warning{
			Code:    "machines-differ",
			Message: "the files do not describe their machines alike, so a ratio between them may compare machines instead of code",
			Advice:  "Measure both sides on one machine with orchestrate run.",
		})
	case a.Machines[0] == schema.Machine{}:
		a.Machines = nil
	}
	return a.Report
}

func (a *assembly) add(s *source) {
	a.Errors = append(a.Errors, s.Errors...)
	machine := slices.Index(a.Machines, s.Machine)
	if machine < 0 {
		machine, a.Machines = len(a.Machines), append(a.Machines, s.Machine)
	}
	for _, runtime := range s.Runtimes {
		a.addRuntime(runtime)
	}
	for _, result := range s.Results {
		result.Machine = machine
		a.addRuntime(schema.Runtime{Name: result.Runtime})
		a.addResult(result)
	}
}

func (a *assembly) addRuntime(runtime schema.Runtime) {
	index, known := a.runtimes[runtime.Name]
	if !known {
		runtime.Labels = schema.Labels{Runtime: runtime.Name}
		a.runtimes[runtime.Name], a.Runtimes = len(a.Runtimes), append(a.Runtimes, runtime)
	} else if first := a.Runtimes[index].Version; first != "" && runtime.Version != "" && first != runtime.Version {
		a.Warnings = append(a.Warnings, schema.Warning{
			Code:    "versions-differ",
			Message: fmt.Sprintf("the runtime %s holds samples from both %s and %s", runtime.Name, first, runtime.Version),
			Advice:  "Give --runtime once for each file to keep them apart.",
		})
	}
}

// addResult pools the processes of one contender. A failure in any file stands.
func (a *assembly) addResult(result schema.Result) {
	index, known := a.results[formats.Contender(&result)]
	if !known {
		index = len(a.Results)
		a.results[formats.Contender(&result)], a.Results = index, append(a.Results, result)
	}
	pooled := &a.Results[index]
	switch {
	case !known:
	case pooled.Status == schema.StatusOK && result.Status == schema.StatusOK:
		pooled.Processes = append(pooled.Processes, result.Processes...)
		pooled.Reported = append(pooled.Reported, result.Reported...)
		for _, note := range result.Notes {
			if !slices.Contains(pooled.Notes, note) {
				pooled.Notes = append(pooled.Notes, note)
			}
		}
	case pooled.Status == schema.StatusSkipped, result.Status == schema.StatusFailed:
		*pooled = result
	}
	for i := range pooled.Processes {
		pooled.Processes[i].Set = i
	}
}
