package document

import (
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

// librarySet is what some benchmarks of a runtime were built with.
type librarySet struct {
	// user is the runtime, with the benchmarks if they differ in their libraries.
	user      string
	libraries []schema.Library
}

func librarySets(x *Index) (sets []librarySet) {
	byRuntime := map[string]*Ordered[*schema.Result]{}
	for _, runtime := range x.Runtimes {
		byRuntime[runtime.Name] = new(Ordered[*schema.Result])
	}
	for i := range x.Results {
		if result := &x.Results[i]; byRuntime[result.Runtime] != nil {
			byRuntime[result.Runtime].Add(listLibraries(result.Libraries), result)
		}
	}
	for _, runtime := range x.Runtimes {
		lists := byRuntime[runtime.Name]
		for _, list := range lists.Keys {
			set := librarySet{runtime.Name, lists.Values[list][0].Libraries}
			if len(lists.Keys) > 1 {
				var benchmarks []string
				for _, result := range lists.Values[list] {
					benchmarks = append(benchmarks, result.Benchmark)
				}
				set.user += " in " + abridge(slices.Compact(benchmarks), 3)
			}
			sets = append(sets, set)
		}
	}
	return sets
}

func listLibraries(libraries []schema.Library) string {
	names := make([]string, len(libraries))
	for i, library := range libraries {
		names[i] = Join(" ", library.Name, library.Version)
	}
	return strings.Join(names, ", ")
}

func libraryFacts(x *Index) (facts []Fact) {
	for _, set := range librarySets(x) {
		facts = append(facts, Fact{"libraries of " + set.user, listLibraries(set.libraries)})
	}
	return facts
}

func librariesTable(x *Index) Table {
	table := Table{Title: "Libraries", Columns: []Column{Left("runtime"), Left("library"), Left("version")}, Keys: 2}
	for _, set := range librarySets(x) {
		for _, library := range set.libraries {
			table.Rows = append(table.Rows, Row{Cells: Cells(set.user, library.Name, library.Version)})
		}
	}
	return table
}
