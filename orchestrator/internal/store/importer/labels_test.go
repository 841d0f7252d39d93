package importer

import (
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	oneCommand  = `{"results":[{"command":"grep x","times":[4,4.1,3.9]}]}`
	twoCommands = `{"results":[{"command":"grep x","times":[2,2.1,1.9]},{"command":"rg x","times":[1,1.1,0.9]}]}`
)

func TestImportsAreLabelled(t *testing.T) {
	one, two := write(t, "one.json", oneCommand), write(t, "two.json", twoCommands)
	for _, c := range []struct {
		paths, runtimes []string
		across          schema.Across
		// runtime and variant are those of the last result.
		runtime, variant string
	}{
		{[]string{write(t, "go.txt", "BenchmarkA 1 1 ns/op\n")}, nil, "", "go", ""},
		{[]string{one}, nil, "", "command", ""},
		{[]string{two}, nil, schema.AcrossVariant, "command", "rg x"},
		{[]string{two}, []string{"ci"}, schema.AcrossVariant, "ci", "rg x"},
		{[]string{one, two}, nil, "", "two", "rg x"}, // the files are compared, not their commands
	} {
		report := mustImport(t, c.runtimes, c.paths...)
		labels, last := report.Runtimes[len(report.Runtimes)-1].Labels, report.Results[len(report.Results)-1]
		if report.Across != c.across || labels != (schema.Labels{Runtime: c.runtime}) || last.Runtime != c.runtime || last.Variant != c.variant {
			t.Errorf("%+v: across %q, labels %+v, runtime %q, variant %q", c, report.Across, labels, last.Runtime, last.Variant)
		}
	}
}
