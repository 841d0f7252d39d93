package document

import (
	"github.com/orchestrate/orchestrate/orchestrator/internal/lists"
	"github.com/orchestrate/orchestrate/schema"
)

// librarySet is what some benchmarks of a runtime were built with.
type librarySet struct {
	// user is the runtime, with the benchmarks if they differ in their libraries.
	user      string
	libraries []schema.Library
}

func librarySets(x *Index) (sets []librarySet) {
	for _, runtime := range x.RuntimeNames {
		groups := GroupBy(x.byRuntime[runtime], func(r *schema.Result) string { return listLibraries(r.Libraries) })
		for _, users := range groups {
			set := librarySet{runtime, users[0].Libraries}
			if len(groups) > 1 {
				set.user += " in " + abridge(lists.Distinct(Map(users, func(r *schema.Result) string { return r.Benchmark })), 3)
			}
			sets = append(sets, set)
		}
	}
	return sets
}

func listLibraries(libraries []schema.Library) string {
	return Join(", ", Map(libraries, func(l schema.Library) string { return Join(" ", l.Name, l.Version) })...)
}

func librariesTable(x *Index) Table {
	t := NewTable("Libraries", 2, "runtime", "library", "version")
	for _, set := range librarySets(x) {
		for _, library := range set.libraries {
			t.Add(set.user, library.Name, library.Version)
		}
	}
	return t
}
