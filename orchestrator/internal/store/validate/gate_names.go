package validate

import (
	"strings"

	"github.com/orchestrate/orchestrate/schema"
)

type earlierKey struct {
	result string
	labels schema.Labels
}

func (r *gateCheck) keyOf(result *schema.Result) earlierKey {
	key := earlierKey{result.Key(), r.groups.labels[result.Runtime]}
	key.labels.Revision = ""
	return key
}

func (r *gateCheck) indexResults() {
	r.benchmarks, r.earlier = map[string]bool{}, map[earlierKey]bool{}
	for i := range r.report.Results {
		result := &r.report.Results[i]
		if r.benchmarks[result.Benchmark] = true; r.groups.labels[result.Runtime].Revision != "" {
			r.earlier[r.keyOf(result)] = true
		}
	}
}

func (r *gateCheck) isAdded(result *schema.Result) bool {
	return len(r.earlier) > 0 && !r.earlier[r.keyOf(result)]
}

// namesOf goes from a benchmark's own name through its parents to the wildcard. The
// first release, whose gates have no outcome, knew no parents.
func (r *gateCheck) namesOf(result *schema.Result) []string {
	names := []string{result.Benchmark}
	for name := result.Benchmark; r.gate.Outcome != "" && strings.Contains(name, "/"); {
		if name = name[:strings.LastIndex(name, "/")]; !r.benchmarks[name] {
			names = append(names, name)
		}
	}
	return append(names, "*")
}
