package gate

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAParentsLimitCoversItsSubBenchmarks(t *testing.T) {
	report := reportOf(measured("Sort/a/x", "go", 1), measured("Sort/b", "go", 1), measured("Sorted", "go", 1), measured("json", "go", 1), measured("json/big", "go", 1))
	gate := mustRead(t, `{"*": {"*": {p50: 100ns}, Sort: {p50: 200ns}, Sort/a: {p50: 300ns}, json: {p50: 400ns}}}`).Apply(report)
	var got []string
	for _, d := range gate.Decisions {
		got = append(got, fmt.Sprint(d.Benchmark, " ", d.Ceiling))
	}
	if diff := cmp.Diff([]string{"Sort/a/x 300", "Sort/b 200", "Sorted 100", "json 400", "json/big 100"}, got); diff != "" || !gate.Passed {
		t.Errorf("%s%v", diff, gate.Errors)
	}
}

func TestAWildcardSparesAnAddedBenchmark(t *testing.T) {
	file := mustRead(t, `{"*": {"*": {slowdown: 5%}}}`)
	gate := file.Apply(reportOf(measured("a", "go@old", 1, 1, 1), measured("a", "go", 0.999, 1, 1.001), measured("b", "go", 1, 1, 1)))
	if !gate.Passed || len(gate.Decisions) != 1 {
		t.Errorf("%+v", gate)
	}
	if err := file.Prepare(planned()); err != nil {
		t.Error(err)
	}
}
